//! Making `io::Error`s, and turning them into text.

use std::error::Error;
use std::io::{self, ErrorKind};
use std::time::Duration;

type Cause = Box<dyn Error + Send + Sync>;

/// The folder or a setting is wrong.
pub(crate) fn invalid_input(cause: impl Into<Cause>) -> io::Error {
    io::Error::new(ErrorKind::InvalidInput, cause)
}

/// The server's answer can't be taken for the whole folder.
pub(crate) fn invalid_data(cause: impl Into<Cause>) -> io::Error {
    io::Error::new(ErrorKind::InvalidData, cause)
}

/// The server refuses us, or we refuse the server.
pub(crate) fn denied(cause: impl Into<Cause>) -> io::Error {
    io::Error::new(ErrorKind::PermissionDenied, cause)
}

pub(crate) fn unsupported(cause: impl Into<Cause>) -> io::Error {
    io::Error::new(ErrorKind::Unsupported, cause)
}

/// `error`, said of the entry `name`.
pub(crate) fn about(name: &[u8], error: io::Error) -> io::Error {
    let name = String::from_utf8_lossy(name);
    io::Error::new(error.kind(), format!("cannot examine `{name}`: {}", with_causes(&error)))
}

/// Whether the same request may succeed if it is sent again.
pub(crate) fn may_pass(error: &io::Error) -> bool {
    use ErrorKind::{ConnectionAborted, NotConnected, ResourceBusy, TimedOut};
    matches!(error.kind(), TimedOut | NotConnected | ConnectionAborted | ResourceBusy)
}

/// The result of `work`, unless it takes longer than `timeout`.
pub(crate) async fn within<T>(
    timeout: Duration,
    work: impl Future<Output = io::Result<T>>,
) -> io::Result<T> {
    tokio::time::timeout(timeout, work).await.unwrap_or_else(|_| {
        Err(io::Error::new(ErrorKind::TimedOut, format!("no answer within {timeout:?}")))
    })
}

/// The message of `error`, followed by those of its causes that it doesn't hold already.
pub(crate) fn with_causes(error: &io::Error) -> String {
    chain(error).map(ToString::to_string).fold(error.to_string(), |text, cause| {
        if text.contains(&cause) { text } else { format!("{text}: {cause}") }
    })
}

/// `error` and its causes.
pub(crate) fn chain<'a>(
    error: &'a (dyn Error + 'static),
) -> impl Iterator<Item = &'a (dyn Error + 'static)> {
    std::iter::successors(Some(error), |&error| error.source())
}

//! The errors of other crates as `io::Error`s of the right kind, and back.

use std::error::Error;
use std::io::{self, ErrorKind};

use http::StatusCode;
use object_store::client::{HttpError, HttpErrorKind};

type Cause = Box<dyn Error + Send + Sync>;

/// The folder or a setting is wrong.
pub(crate) fn invalid_input(cause: impl Into<Cause>) -> io::Error {
    io::Error::new(ErrorKind::InvalidInput, cause)
}

/// The server's answer can't be taken for the whole folder.
pub(crate) fn invalid_data(cause: impl Into<Cause>) -> io::Error {
    io::Error::new(ErrorKind::InvalidData, cause)
}

/// The server answered with another status than the one that means success.
pub(crate) fn from_status(status: StatusCode) -> io::Error {
    let kind = match status {
        StatusCode::NOT_FOUND | StatusCode::GONE => ErrorKind::NotFound,
        StatusCode::UNAUTHORIZED | StatusCode::FORBIDDEN => ErrorKind::PermissionDenied,
        StatusCode::REQUEST_TIMEOUT | StatusCode::GATEWAY_TIMEOUT => ErrorKind::TimedOut,
        StatusCode::TOO_MANY_REQUESTS
        | StatusCode::INTERNAL_SERVER_ERROR
        | StatusCode::BAD_GATEWAY
        | StatusCode::SERVICE_UNAVAILABLE => ErrorKind::ResourceBusy,
        _ => ErrorKind::Other,
    };
    io::Error::new(kind, format!("the server answered {status}"))
}

pub(crate) fn from_request(error: reqwest::Error) -> io::Error {
    let kind = if error.is_timeout() {
        ErrorKind::TimedOut
    } else if error.is_connect() {
        ErrorKind::NotConnected
    } else if error.is_builder() {
        ErrorKind::InvalidInput
    } else {
        ErrorKind::ConnectionAborted
    };
    io::Error::new(kind, error.without_url())
}

pub(crate) fn from_transport(error: HttpError) -> io::Error {
    io::Error::new(transport_kind(&error), error)
}

/// Hands `error` to `object_store`, which retries it if it may pass. Its kind is kept.
pub(crate) fn to_transport(error: io::Error) -> HttpError {
    let kind = match error.kind() {
        ErrorKind::TimedOut
        | ErrorKind::NotConnected
        | ErrorKind::ConnectionAborted
        | ErrorKind::ResourceBusy => HttpErrorKind::Interrupted,
        _ => HttpErrorKind::Unknown,
    };
    HttpError::new(kind, error)
}

pub(crate) fn from_store(error: object_store::Error) -> io::Error {
    use object_store::Error::{InvalidPath, NotFound, PermissionDenied, Unauthenticated};
    let kind = match &error {
        NotFound { .. } => ErrorKind::NotFound,
        PermissionDenied { .. } | Unauthenticated { .. } => ErrorKind::PermissionDenied,
        InvalidPath { .. } => ErrorKind::InvalidData,
        _ => chain(&error).find_map(|e| e.downcast_ref()).map_or(ErrorKind::Other, transport_kind),
    };
    io::Error::new(kind, error)
}

fn transport_kind(error: &HttpError) -> ErrorKind {
    let ours = error.source().and_then(|cause| cause.downcast_ref::<io::Error>());
    match (ours, error.kind()) {
        (Some(ours), _) => ours.kind(),
        (None, HttpErrorKind::Timeout) => ErrorKind::TimedOut,
        (None, HttpErrorKind::Connect) => ErrorKind::NotConnected,
        (None, HttpErrorKind::InvalidRequest) => ErrorKind::InvalidInput,
        (None, _) => ErrorKind::ConnectionAborted,
    }
}

/// The message of `error`, followed by those of its causes that it doesn't hold already.
pub(crate) fn with_causes(error: &io::Error) -> String {
    chain(error).map(ToString::to_string).fold(error.to_string(), |text, cause| {
        if text.contains(&cause) { text } else { format!("{text}: {cause}") }
    })
}

fn chain<'a>(error: &'a (dyn Error + 'static)) -> impl Iterator<Item = &'a (dyn Error + 'static)> {
    std::iter::successors(Some(error), |&error| error.source())
}

//! What every system tells about one entry.

use std::io;

use crate::listing::{EntryKind, Nanos};

#[derive(Clone, Copy)]
pub(super) struct Facts {
    /// `Unknown` for a link that was not followed.
    pub kind: EntryKind,
    pub size: u64,
    pub modified: Nanos,
}

/// Whether `error` says that nothing has the path. An unreachable share does not say so, although
/// Windows' errors for that are of the kind `NotFound` too.
pub(super) fn is_not_there(error: &io::Error) -> bool {
    #[cfg(windows)]
    {
        use windows_sys::Win32::Foundation::{ERROR_FILE_NOT_FOUND, ERROR_PATH_NOT_FOUND};
        let codes = [ERROR_FILE_NOT_FOUND, ERROR_PATH_NOT_FOUND];
        codes.iter().any(|&code| error.raw_os_error() == Some(code as i32))
    }
    #[cfg(not(windows))]
    matches!(error.kind(), io::ErrorKind::NotFound | io::ErrorKind::NotADirectory)
}

/// A circle of links has no stable `ErrorKind`.
pub(super) fn is_circle(error: &io::Error) -> bool {
    #[cfg(unix)]
    let circle = Some(rustix::io::Errno::LOOP.raw_os_error());
    #[cfg(windows)]
    let circle = Some(windows_sys::Win32::Foundation::ERROR_CANT_RESOLVE_FILENAME as i32);
    #[cfg(not(any(unix, windows)))]
    let circle = None;
    circle.is_some() && error.raw_os_error() == circle
}

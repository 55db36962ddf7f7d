//! The errors of `smb2` as `io::Error`s of the right kind.

use std::io::{self, ErrorKind};

use smb2::Error;
use smb2::types::status::NtStatus;

pub(super) fn from_smb(error: Error) -> io::Error {
    use smb2::ErrorKind as Smb;
    let kind = match error.kind() {
        _ if matches!(error, Error::ConnectFailed { .. }) => ErrorKind::NotConnected,
        // It has been deleted, and someone still has it open.
        _ if error.status() == Some(NtStatus::DELETE_PENDING) => ErrorKind::NotFound,
        Smb::DfsTargetNotAllowed => {
            let message =
                format!("{error}; to allow it, name the server in the option `dfs_hosts`");
            return io::Error::new(ErrorKind::PermissionDenied, message);
        }
        Smb::NotFound => ErrorKind::NotFound,
        Smb::NotADirectory => ErrorKind::NotADirectory,
        Smb::AccessDenied | Smb::AuthRequired | Smb::GuestSessionRefused | Smb::SigningRequired => {
            ErrorKind::PermissionDenied
        }
        Smb::ConnectionLost | Smb::Io | Smb::SessionExpired => ErrorKind::ConnectionAborted,
        Smb::TimedOut => ErrorKind::TimedOut,
        Smb::SharingViolation => ErrorKind::ResourceBusy,
        Smb::InvalidData | Smb::SignatureInvalid => ErrorKind::InvalidData,
        Smb::InvalidName => ErrorKind::InvalidInput,
        Smb::Unsupported => ErrorKind::Unsupported,
        _ => ErrorKind::Other,
    };
    io::Error::new(kind, error)
}

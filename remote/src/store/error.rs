//! The errors of `object_store` as `io::Error`s of the right kind.

use std::error::Error;
use std::io::{self, ErrorKind};

use object_store::client::{HttpError, HttpErrorKind};

use crate::error::chain;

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

pub(crate) fn transport_kind(error: &HttpError) -> ErrorKind {
    let ours = error.source().and_then(|cause| cause.downcast_ref::<io::Error>());
    match (ours, error.kind()) {
        (Some(ours), _) => ours.kind(),
        (None, HttpErrorKind::Timeout) => ErrorKind::TimedOut,
        (None, HttpErrorKind::Connect) => ErrorKind::NotConnected,
        (None, HttpErrorKind::InvalidRequest) => ErrorKind::InvalidInput,
        (None, _) => ErrorKind::ConnectionAborted,
    }
}

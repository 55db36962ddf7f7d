//! The packets of SFTP version 3 (draft-ietf-secsh-filexfer-02) that listing and reading take.
//!
//! Names and handles are bytes. The `russh-sftp` crate makes lossy text of both, so that two files
//! can get one name and a handle can be corrupted, and is not used for that reason.

use std::io::{self, ErrorKind};
use std::time::{Duration, UNIX_EPOCH};

use bytes::{Buf, BufMut, Bytes};
use fileselect::EntryKind;

use crate::error::invalid_data;
use crate::examine::Facts;

/// The first packet: its length, `SSH_FXP_INIT`, and the version.
pub(super) const INIT: [u8; 9] = [0, 0, 0, 5, 1, 0, 0, 0, 3];
/// How the server's first packet starts: `SSH_FXP_VERSION`, and the version.
pub(super) const VERSION: [u8; 5] = [2, 0, 0, 0, 3];

#[derive(Clone, Copy)]
pub(super) enum Request<'a> {
    OpenFile(&'a [u8]),
    Close(&'a [u8]),
    Read {
        handle: &'a [u8],
        offset: u64,
        length: u32,
    },
    /// Unlike `Stat`, it doesn't follow a link.
    LinkStat(&'a [u8]),
    OpenFolder(&'a [u8]),
    ReadFolder(&'a [u8]),
    RealPath(&'a [u8]),
    Stat(&'a [u8]),
}

impl Request<'_> {
    pub fn encode(&self, id: u32) -> Vec<u8> {
        let (code, subject) = match *self {
            Request::OpenFile(path) => (3, path),
            Request::Close(handle) => (4, handle),
            Request::Read { handle, .. } => (5, handle),
            Request::LinkStat(path) => (7, path),
            Request::OpenFolder(path) => (11, path),
            Request::ReadFolder(handle) => (12, handle),
            Request::RealPath(path) => (16, path),
            Request::Stat(path) => (17, path),
        };
        let mut body = vec![code];
        body.put_u32(id);
        body.put_u32(subject.len() as u32);
        body.put_slice(subject);
        match *self {
            Request::OpenFile(_) => {
                const FOR_READING: u32 = 1;
                const NO_ATTRIBUTES: u32 = 0;
                body.put_u32(FOR_READING);
                body.put_u32(NO_ATTRIBUTES);
            }
            Request::Read { offset, length, .. } => {
                body.put_u64(offset);
                body.put_u32(length);
            }
            _ => {}
        }
        [&(body.len() as u32).to_be_bytes()[..], &body].concat()
    }
}

pub(super) enum Reply {
    Done,
    /// There are no more entries or bytes.
    End,
    Refused(io::Error),
    Handle(Bytes),
    Data(Bytes),
    Names(Vec<(Bytes, Attributes)>),
    Attributes(Attributes),
}

pub(super) struct Attributes {
    /// Their kind is unknown for a link, and if the server doesn't say.
    pub facts: Facts,
    pub is_link: bool,
}

impl Reply {
    /// The reply in `packet`, which lacks its length, and the id of its request.
    pub fn decode(mut packet: Bytes) -> io::Result<(u32, Reply)> {
        let code = packet.try_get_u8()?;
        let id = packet.try_get_u32()?;
        let packet = &mut packet;
        let reply = match code {
            101 => status(packet)?,
            102 => Reply::Handle(string(packet)?),
            103 => Reply::Data(string(packet)?),
            104 => Reply::Names(
                (0..packet.try_get_u32()?).map(|_| entry(packet)).collect::<io::Result<_>>()?,
            ),
            105 => Reply::Attributes(attributes(packet)?),
            _ => return Err(invalid_data(format!("the server sent a packet of type {code}"))),
        };
        Ok((id, reply))
    }

    /// The error for a reply that isn't the one that was hoped for.
    pub fn into_error(self) -> io::Error {
        match self {
            Reply::Refused(error) => error,
            _ => invalid_data("the server's reply doesn't fit the request"),
        }
    }
}

fn string(packet: &mut Bytes) -> io::Result<Bytes> {
    let length = packet.try_get_u32()? as usize;
    if length > packet.len() {
        return Err(invalid_data("the server sent a packet that breaks off"));
    }
    Ok(packet.split_to(length))
}

fn status(packet: &mut Bytes) -> io::Result<Reply> {
    let code = packet.try_get_u32()?;
    let kind = match code {
        0 => return Ok(Reply::Done),
        1 => return Ok(Reply::End),
        // Some servers also use the codes of later versions: here "no such path".
        2 | 10 => ErrorKind::NotFound,
        3 => ErrorKind::PermissionDenied,
        8 => ErrorKind::Unsupported,
        _ => ErrorKind::Other,
    };
    let message = string(packet).unwrap_or_default();
    let message =
        format!("the server answered `{}` (status {code})", String::from_utf8_lossy(&message));
    Ok(Reply::Refused(io::Error::new(kind, message)))
}

fn entry(packet: &mut Bytes) -> io::Result<(Bytes, Attributes)> {
    let name = string(packet)?;
    let _line_of_ls = string(packet)?;
    Ok((name, attributes(packet)?))
}

fn attributes(packet: &mut Bytes) -> io::Result<Attributes> {
    const SIZE: u32 = 0x1;
    const OWNERS: u32 = 0x2;
    const MODE: u32 = 0x4;
    const TIMES: u32 = 0x8;
    const EXTENSIONS: u32 = 0x8000_0000;

    let flags = packet.try_get_u32()?;
    let has = |flag| flags & flag != 0;
    let size = has(SIZE).then(|| packet.try_get_u64()).transpose()?;
    let _owners = has(OWNERS).then(|| packet.try_get_u64()).transpose()?;
    let mode = has(MODE).then(|| packet.try_get_u32()).transpose()?;
    let _accessed = has(TIMES).then(|| packet.try_get_u32()).transpose()?;
    let modified = has(TIMES).then(|| packet.try_get_u32()).transpose()?;
    for _ in 0..has(EXTENSIONS).then(|| packet.try_get_u32()).transpose()?.unwrap_or(0) {
        let _name_and_value = (string(packet)?, string(packet)?);
    }
    let modified = modified.map(|seconds| UNIX_EPOCH + Duration::from_secs(seconds.into()));
    let known = |kind| Facts { kind, size, modified, etag: None };
    // The type bits of POSIX's `st_mode`.
    let (facts, is_link) = match mode.unwrap_or(0) & 0o170_000 {
        0o100_000 => (known(EntryKind::File), false),
        0o040_000 => (known(EntryKind::Folder), false),
        0o120_000 => (Facts::of_kind(EntryKind::Unknown), true),
        0 => (known(EntryKind::Unknown), false),
        _ => (known(EntryKind::Other), false),
    };
    Ok(Attributes { facts, is_link })
}

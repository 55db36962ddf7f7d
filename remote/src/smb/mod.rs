//! Folders on Windows shares, over SMB 2 and 3.
//!
//! `login` says whom to connect to, and `share` connects and follows DFS links. `handle` sends the
//! requests about one open folder or file, `entries` reads a page of a listing, and `folder` puts
//! them together. The `smb2` crate's own listing is not used, since it drops short names.

mod encryption;
mod entries;
mod error;
mod folder;
mod handle;
mod login;
mod share;

pub(crate) use folder::{Shares, SmbFolder};
pub(crate) use login::OPTIONS;

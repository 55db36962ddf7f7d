//! Folders on SFTP servers.
//!
//! `login` says whom to connect to, `known_hosts` whether the server is the right one, and `ssh`
//! connects and signs in. Over that connection `session` sends the requests that `packet` encodes,
//! and `folder` lists and reads with them.

mod folder;
mod known_hosts;
mod login;
mod packet;
mod session;
mod ssh;

pub(crate) use folder::{Sessions, SftpFolder};
pub(crate) use login::OPTIONS;

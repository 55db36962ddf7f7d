//! All tests, as one program. Those in `servers` run under `tools/with-servers`.

mod bucket;
mod clouds;
mod dav;
mod disk;
mod environment;
mod executors;
mod head;
mod index;
mod mock;
mod open;
mod recorded;
mod registered;
mod secrets;
#[cfg(all(feature = "sftp", feature = "smb"))]
mod servers;
mod support;
mod trees;

//! The real servers that `tools/with-servers` starts, all over one folder on disk.

mod every;
mod relay;
mod served;
mod sftp;
mod smb;
mod web;

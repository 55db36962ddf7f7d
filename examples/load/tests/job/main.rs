//! The loading example, as a command and as a job that is interrupted.

mod archive;
mod command_line;
mod config;
mod inbox;
mod nights;
#[cfg(unix)]
mod released;
#[cfg(feature = "remote")]
mod remote;
mod senders;

//! All tests, as one program. Those in `servers` run under `tools/with-servers`.

mod clouds;
mod dav;
mod disk;
mod environment;
mod executors;
mod head;
mod index;
mod mock;
mod registered;
mod secrets;
mod servers;
mod support;

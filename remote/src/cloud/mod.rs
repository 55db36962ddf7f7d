//! The clients of S3, GCS and Azure, as stores.
//!
//! `clients` sets them up, with the configuration that `options` works out. `guard` sits below each
//! as its HTTP client, and has `page` check and rewrite every page of keys.

#[cfg(feature = "azure")]
mod azure;
mod clients;
mod guard;
mod options;
mod page;

pub(crate) use clients::{Clouds, knows_option};

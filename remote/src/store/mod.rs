//! Folders in object stores, which have only keys.
//!
//! `pages` asks a store for keys, and `entries` makes a folder's entries of them. `folder` lists
//! one folder by its own requests, unless `tree` can serve it from a `flat` listing of many.

mod entries;
mod error;
mod escape;
mod flat;
mod folder;
mod pages;
mod tree;

pub(crate) use folder::StoreFolder;
pub(crate) use pages::Store;
#[cfg(any(feature = "s3", feature = "gcs", feature = "azure"))]
pub(crate) use {
    error::transport_kind,
    escape::escape,
    folder::Connect,
    pages::{Dialect, ReadsFile},
};

//! Lets [`fileselect`] list folders that are URLs.
//!
//! [`RemoteLister`] goes by the scheme, so one lister serves sources on disk and on servers, from
//! blocking or async code.
//!
//! ```
//! use std::sync::Arc;
//!
//! use fileselect::{FileGroup, FileSelector};
//! use fileselect_remote::RemoteLister;
//! use fileselect_remote::object_store::{ObjectStoreExt, memory::InMemory};
//!
//! // An in-memory store stands in for the bucket. `RemoteLister::new()` would go to S3.
//! let bucket = Arc::new(InMemory::new());
//! for key in ["in/ITEM_2024.csv", "in/item.csv", "in/OTHER.csv"] {
//!     futures_executor::block_on(bucket.put(&key.into(), "1,2".into()))?;
//! }
//! let lister = RemoteLister::builder().store("s3://landing", bucket).build()?;
//!
//! let items = FileGroup::builder("s3://landing/in", "ITEM", ".csv").build()?;
//! assert!(items.select(&lister)?.names().eq(["item.csv", "ITEM_2024.csv"]));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! | Folder | Listed as |
//! | --- | --- |
//! | A path, `file://` | The file system |
//! | `s3://`, `s3a://` | Amazon S3, or a server that speaks its API |
//! | `gs://` | Google Cloud Storage |
//! | `az://`, `azure://`, `adl://`, `abfs://`, `abfss://` | Azure Blob Storage |
//! | `dav://`, `webdav://`; with TLS `davs://`, `webdavs://` | WebDAV |
//! | `http://`, `https://` | An HTML index, such as nginx's `autoindex` |
//!
//! A URL is percent-encoded text: the folder `50% #1` is `s3://landing/50%25%20%231`.
//!
//! The three clouds are configured by the environment variables that [`object_store`] reads, and
//! by [`option`](RemoteListerBuilder::option). WebDAV and HTML indexes take a user and password
//! from the URL. Errors and `Debug` show no password, query or secret option.
//!
//! # A listing is whole, or an error
//!
//! An answer that breaks off is an error, and so is a login page in the place of an index. An
//! object store has no folders, so a prefix without any key counts as a missing folder. For an
//! inbox that can run empty, see [`assume_exists`](RemoteListerBuilder::assume_exists).

mod body;
mod builder;
mod disk;
mod error;
mod lister;
mod place;
mod runtime;
mod secrets;
mod settings;
mod store;
mod web;

pub use builder::RemoteListerBuilder;
pub use lister::RemoteLister;
pub use object_store;

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;

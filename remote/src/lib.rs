//! Lets [`fileselect`] list folders that are URLs, and reads the files that it selects.
//!
//! [`RemoteLister`] goes by the scheme, so one lister serves sources on disk and on servers, from
//! blocking or async code.
//!
//! ```
//! # #[cfg(feature = "object-store")] {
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
//! let selection = items.select(&lister)?;
//! assert!(selection.names().eq(["item.csv", "ITEM_2024.csv"]));
//! for file in &selection {
//!     assert_eq!(std::io::read_to_string(lister.open(&file)?)?, "1,2");
//! }
//! # }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! | Folder | Listed as | Cargo feature |
//! | --- | --- | --- |
//! | A path, `file://` | The file system | |
//! | `s3://`, `s3a://` | Amazon S3, or a server that speaks its API | `s3` |
//! | `gs://` | Google Cloud Storage | `gcs` |
//! | `az://`, `azure://`, `adl://`, `abfs://`, `abfss://`, `wasb://`, `wasbs://` | Azure Blob Storage | `azure` |
//! | `dav://`, `webdav://`; with TLS `davs://`, `webdavs://` | WebDAV | `web` |
//! | `http://`, `https://` | An HTML index, such as nginx's `autoindex` | `web` |
//! | `sftp://user@host/path` | SFTP | `sftp`, off by default |
//! | `smb://user:password@host/share/path` | A Windows share | `smb`, off by default |
//! | Any other | By a [lister](RemoteListerBuilder::lister) or store of your own | `object-store`, for a store |
//!
//! A URL is percent-encoded text: the folder `50% #1` is `s3://landing/50%25%20%231`.
//!
//! The three clouds are configured by the environment variables that `object_store` reads, and by
//! [`option`](RemoteListerBuilder::option), as are SFTP and SMB. Servers take a user and password
//! from the URL. Errors and `Debug` show no password, query or secret option.
//!
//! # A listing is whole, or an error
//!
//! An answer that breaks off is an error, and so is a login page in the place of an index. An
//! object store has no folders, so a prefix without any key counts as a missing folder. For an
//! inbox that can run empty, see [`assume_exists`](RemoteListerBuilder::assume_exists).

// The schemes share helpers, and a build without some of them leaves a few unused.
#![cfg_attr(
    not(all(feature = "s3", feature = "azure", feature = "web", feature = "sftp")),
    allow(dead_code)
)]

#[cfg(any(feature = "sftp", feature = "smb"))]
mod account;
#[cfg(any(feature = "web", feature = "object-store"))]
mod answer;
mod builder;
#[cfg(any(feature = "s3", feature = "gcs", feature = "azure"))]
mod cloud;
mod error;
mod examine;
mod folder;
mod lister;
mod own;
mod place;
#[cfg(any(feature = "sftp", feature = "smb"))]
mod pool;
mod reader;
mod router;
mod runtime;
mod secrets;
mod settings;
#[cfg(feature = "sftp")]
mod sftp;
#[cfg(feature = "smb")]
mod smb;
#[cfg(feature = "object-store")]
mod store;
#[cfg(feature = "web")]
mod web;

pub use builder::RemoteListerBuilder;
pub use lister::RemoteLister;
#[cfg(feature = "object-store")]
pub use object_store;
pub use reader::{AsyncFileReader, FileReader};

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;

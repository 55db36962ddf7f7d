//! Folders on web servers: WebDAV and HTML indexes.
//!
//! A [`Site`] sends the requests about one folder. `dav` and `index` are the two kinds of folder,
//! `multistatus` and `children` read their answers, and `head` asks about single files.

mod children;
mod dav;
mod head;
mod html;
mod index;
mod links;
mod multistatus;
mod site;

pub(crate) use dav::DavFolder;
pub(crate) use index::IndexFolder;
pub(crate) use site::{Site, client};

//! Folders on web servers: WebDAV and HTML indexes.

mod dav;
mod head;
mod html;
mod index;
mod links;
mod site;

pub(crate) use dav::list_dav;
pub(crate) use head::examine;
pub(crate) use index::list_index;
pub(crate) use site::{Site, client};

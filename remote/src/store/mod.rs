//! Folders in object stores.

mod cloud;
mod entries;
mod folder;
mod guard;
mod pages;

pub(crate) use cloud::{Clouds, knows_option};
pub(crate) use entries::entries;
pub(crate) use folder::StoreFolder;
pub(crate) use pages::Store;

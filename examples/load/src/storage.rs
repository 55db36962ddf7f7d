//! Where files are listed and read: on disk, or with the `remote` feature at any URL.

use std::io::Read;

use anyhow::{Context, Result};
use fileselect::{DirectoryLister, FsLister, SelectedFile};

pub struct Storage(FsLister);

impl Storage {
    pub fn new() -> Result<Storage> {
        Ok(Storage(FsLister::new()))
    }

    pub fn open(&self, file: SelectedFile<'_>) -> Result<impl Read> {
        Ok(std::fs::File::open(file.path().context("it is not on disk")?)?)
    }

    pub fn lister(&self) -> &dyn DirectoryLister {
        &self.0
    }
}

//! Where files are listed and read: on disk, or with the `remote` feature at any URL.

use std::io::Read;

use anyhow::Result;
use fileselect::SelectedFile;

#[cfg(not(feature = "remote"))]
pub use disk::*;
#[cfg(feature = "remote")]
pub use remote::*;

#[cfg(not(feature = "remote"))]
mod disk {
    use anyhow::Context;
    pub use fileselect::FsLister as Lister;

    use super::*;

    pub fn lister() -> Result<Lister> {
        Ok(Lister::new())
    }

    pub fn open(_: &Lister, file: SelectedFile<'_>) -> Result<impl Read> {
        Ok(std::fs::File::open(file.path().context("it is not on disk")?)?)
    }
}

#[cfg(feature = "remote")]
mod remote {
    pub use fileselect_remote::RemoteLister as Lister;

    use super::*;

    pub fn lister() -> Result<Lister> {
        Ok(Lister::new()?)
    }

    pub fn open(lister: &Lister, file: SelectedFile<'_>) -> Result<impl Read> {
        Ok(lister.open(file)?)
    }
}

//! A folder as a source reaches it. Every file knows its own.

use std::sync::Arc;

use crate::location::Location;

/// Two of these can be one real folder. The walk knows that, and reads them together.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Folder {
    /// Spelled from the source's own folder on.
    pub location: Arc<Location>,
    /// Its path below the source's folder, with a `/` after each level.
    pub relative: Box<[u8]>,
    pub depth: usize,
}

impl Folder {
    /// A source's own folder.
    pub fn root(location: Arc<Location>) -> Folder {
        Folder { location, relative: Box::default(), depth: 0 }
    }

    pub fn child(&self, name: &[u8]) -> Folder {
        Folder {
            location: self.location.join(name).into(),
            relative: [&self.relative, name, b"/"].concat().into(),
            depth: self.depth + 1,
        }
    }

    /// The name of each level below the source's folder.
    pub fn levels(&self) -> impl Iterator<Item = &[u8]> {
        self.relative.split(|&byte| byte == b'/').take(self.depth)
    }

    /// The path of the entry `name` below the source's folder.
    pub fn relative_path(&self, name: &[u8]) -> Vec<u8> {
        [&self.relative, name].concat()
    }

    /// That path, with U+FFFD for any bytes that aren't UTF-8.
    pub fn relative_text(&self, name: &[u8]) -> String {
        String::from_utf8_lossy_owned(self.relative_path(name))
    }
}

//! What the targets share: the layout of an input, and a lister that touches no disk.

use std::borrow::Cow;

use fileselect::{Batches, Case, DirectoryLister, ListRequest, Listing};

/// A byte of options, then fields with tabs between them: a crash can be read as it is.
pub struct Input<'a> {
    pub options: u8,
    rest: &'a [u8],
}

impl<'a> Input<'a> {
    pub fn new(data: &'a [u8]) -> Self {
        let (&options, rest) = data.split_first().unwrap_or((&0, &[]));
        Input { options, rest }
    }

    pub fn case(&self) -> Case {
        if self.options & 0x80 == 0 { Case::Sensitive } else { Case::Insensitive }
    }

    /// The next field; empty once there are no more.
    pub fn text(&mut self) -> Cow<'a, str> {
        let field = self.fields().next().unwrap_or_default();
        self.rest = self.rest.get(field.len() + 1..).unwrap_or_default();
        String::from_utf8_lossy(field)
    }

    /// The fields that are left.
    pub fn fields(&self) -> impl Iterator<Item = &'a [u8]> + Clone + use<'a> {
        self.rest.split(|&byte| byte == b'\t')
    }
}

/// Gives the same entries for every folder.
pub struct Everywhere(pub Listing);

impl DirectoryLister for Everywhere {
    fn list(&self, _: &ListRequest) -> std::io::Result<Batches<'_>> {
        Ok(Batches::one(&self.0))
    }
}

/// Writes out a result, which must not panic any more than making it.
pub fn shown<T>(result: Result<T, fileselect::Error>) -> Option<T> {
    result.map_err(|error| std::hint::black_box(error.to_string())).ok()
}

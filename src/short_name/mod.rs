//! 8.3 short names, as NTFS on Windows 7 and later makes them.
//!
//! Windows can give a file a second, short name, and a `dir` wildcard lists the file if either
//! name matches: that is why `*.xls` finds `b.xlsx`. Selectors deal with this through
//! [`ShortNames`](crate::ShortNames); this module is the generator by itself.
//!
//! ```
//! use fileselect::short_name;
//!
//! let first = short_name::candidates("Quarterly.csv").next().unwrap();
//! assert_eq!(first.as_str(), "QUARTE~1.CSV");
//!
//! let folder = short_name::assign(["report one.csv", "a.csv", "report two.csv"]);
//! let folder: Vec<_> = folder.iter().map(|short| short.map(|short| short.to_string())).collect();
//! assert_eq!(folder, [Some("REPORT~1.CSV".into()), None, Some("REPORT~2.CSV".into())]);
//! ```

mod family;
mod folder;

use std::fmt;

pub(crate) use family::{Extension, Family, is_short_name_byte};
pub(crate) use folder::Folder;

/// A generated short name: at most 12 ASCII characters, as `BASE.EXT` or `BASE`.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct ShortName {
    bytes: [u8; 15],
    len: u8,
}

impl ShortName {
    /// The name as text.
    pub fn as_str(&self) -> &str {
        std::str::from_utf8(self.as_ref()).expect("short names are ASCII")
    }
}

impl AsRef<[u8]> for ShortName {
    #[inline]
    fn as_ref(&self) -> &[u8] {
        &self.bytes[..self.len.into()]
    }
}

impl fmt::Display for ShortName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.as_str())
    }
}

impl fmt::Debug for ShortName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.as_str().fmt(f)
    }
}

/// The short names that Windows tries for `name`, in order, until one is free.
/// There are none for a name that is already legal 8.3.
pub fn candidates(name: impl AsRef<[u8]>) -> impl Iterator<Item = ShortName> {
    let name = name.as_ref();
    let family = Family::of(name).map(|family| (family, family.hashed(name)));
    family.into_iter().flat_map(|(family, hashed)| {
        let plain = family.plain_tails().map(move |tail| family.numbered(tail));
        plain.chain((1..=family::LAST_TAIL).map(move |tail| hashed.numbered(tail)))
    })
}

/// The short name of each entry of a folder, given their names in the order of their creation.
///
/// A name that is already legal 8.3 gets none, and is kept free from the start. The time is linear
/// in the number of names, however alike they are.
pub fn assign<N: AsRef<[u8]>>(names: impl IntoIterator<Item = N>) -> Vec<Option<ShortName>> {
    let names: Vec<N> = names.into_iter().collect();
    let mut folder = Folder::default();
    names.iter().for_each(|name| folder.reserve(name.as_ref()));
    names.iter().map(|name| folder.create(name.as_ref())).collect()
}

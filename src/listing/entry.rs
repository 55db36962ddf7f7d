//! One entry of a listing: to add it, and to read it back.

use std::borrow::Cow;
use std::fmt;
use std::ops::BitOr;
use std::time::SystemTime;

use super::{Listing, Nanos};

/// What an entry is. A link counts as what it points to. Only a `File` is ever selected.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum EntryKind {
    /// A regular file.
    #[default]
    File,
    /// A folder.
    Folder,
    /// A socket, pipe or device.
    Other,
    /// Not known yet, as with a link. The lister's `metadata` is asked if the name matches.
    Unknown,
    /// A link to nothing.
    DanglingLink,
    /// An entry that was listed and has gone since.
    Vanished,
}

/// Which of the facts that can be costly to get are needed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Fields {
    /// The size.
    pub size: bool,
    /// The modification time.
    pub modified: bool,
    /// The size and time must be the file's own at this moment, because an age, a marker or a
    /// receipt depends on them. A lister whose listings can lag behind a writer, as NTFS's do,
    /// leaves them out and gives them in `metadata`.
    pub current: bool,
}

impl Fields {
    /// Size and modification time.
    pub const ALL: Fields = Fields { size: true, modified: true, current: false };
    pub(crate) const CURRENT: Fields = Fields { current: true, ..Fields::ALL };
}

/// Something that a lister may have to look up about an entry.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Fact {
    /// Its [`EntryKind`].
    Kind,
    /// Its size.
    Size,
    /// Its modification time.
    Modified,
}

impl fmt::Display for Fact {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Fact::Kind => "kind",
            Fact::Size => "size",
            Fact::Modified => "modification time",
        })
    }
}

impl BitOr for Fields {
    type Output = Fields;

    fn bitor(self, other: Fields) -> Fields {
        Fields {
            size: self.size || other.size,
            modified: self.modified || other.modified,
            current: self.current || other.current,
        }
    }
}

/// An entry to add to a [`Listing`]. What isn't set is unknown.
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub struct Entry {
    pub(super) name: Box<[u8]>,
    pub(super) kind: EntryKind,
    pub(super) hidden: bool,
    pub(super) link: bool,
    pub(super) size: Option<u64>,
    pub(super) modified: Option<SystemTime>,
    pub(super) short_name: Option<Box<[u8]>>,
    pub(super) etag: Option<Box<str>>,
}

impl Entry {
    /// An entry of any kind. The name is the last component of a path, in any bytes.
    pub fn new(name: impl AsRef<[u8]>, kind: EntryKind) -> Self {
        Entry {
            name: name.as_ref().into(),
            kind,
            hidden: false,
            link: false,
            size: None,
            modified: None,
            short_name: None,
            etag: None,
        }
    }

    /// A file.
    pub fn file(name: impl AsRef<[u8]>) -> Self {
        Self::new(name, EntryKind::File)
    }

    /// A folder.
    pub fn folder(name: impl AsRef<[u8]>) -> Self {
        Self::new(name, EntryKind::Folder)
    }

    /// Sets the size in bytes.
    pub fn size(self, size: u64) -> Self {
        Entry { size: Some(size), ..self }
    }

    /// Sets the modification time.
    pub fn modified(self, modified: SystemTime) -> Self {
        Entry { modified: Some(modified), ..self }
    }

    /// Sets the 8.3 short name. An empty one says that the entry is known to have none.
    pub fn short_name(self, short_name: impl AsRef<[u8]>) -> Self {
        Entry { short_name: Some(short_name.as_ref().into()), ..self }
    }

    /// Sets whether the entry has Windows' hidden or system attribute. A leading dot is neither.
    pub fn hidden(self, hidden: bool) -> Self {
        Entry { hidden, ..self }
    }

    /// Sets whether the entry is a symbolic link or a junction. Its kind is that of its target. A
    /// wildcard follows a link to a folder only under
    /// [`follow_links`](crate::SelectorBuilder::follow_links).
    pub fn link(self, link: bool) -> Self {
        Entry { link, ..self }
    }

    /// Sets the ETag, which changes whenever the content does.
    pub fn etag(self, etag: &str) -> Self {
        Entry { etag: Some(etag.into()), ..self }
    }
}

/// An entry in a [`Listing`].
#[derive(Clone, Copy)]
pub struct EntryRef<'a> {
    pub(super) listing: &'a Listing,
    pub(super) index: usize,
}

impl<'a> EntryRef<'a> {
    /// The name, with U+FFFD for any bytes that aren't UTF-8.
    pub fn name(&self) -> Cow<'a, str> {
        String::from_utf8_lossy(self.name_bytes())
    }

    /// The name, exactly.
    #[inline]
    pub fn name_bytes(&self) -> &'a [u8] {
        self.listing.name(self.index)
    }

    /// The listing's bytes from the start of the name on, and how many of them are the name.
    #[inline]
    pub(crate) fn name_and_beyond(&self) -> (&'a [u8], usize) {
        let span = self.listing.names.span(self.index);
        (&self.listing.names.bytes()[span.start..], span.len())
    }

    /// What the entry is.
    #[inline]
    pub fn kind(&self) -> EntryKind {
        self.listing.kinds.get(self.index)
    }

    /// Whether it has Windows' hidden or system attribute.
    #[inline]
    pub fn is_hidden(&self) -> bool {
        self.listing.details().hidden.get(self.index)
    }

    /// Whether it is a symbolic link or a junction.
    #[inline]
    pub fn is_link(&self) -> bool {
        self.listing.details().links.get(self.index)
    }

    /// The size in bytes, if known.
    #[inline]
    pub fn size(&self) -> Option<u64> {
        self.listing.details().sizes.get(self.index)
    }

    /// The modification time, if known.
    pub fn modified(&self) -> Option<SystemTime> {
        self.nanos().to_time()
    }

    /// The short name that the lister gave: empty if there is none, `None` if that is unknown.
    #[inline]
    pub fn short_name(&self) -> Option<&'a [u8]> {
        self.listing.details().short_names.get_ref(self.index)
    }

    /// The ETag, if the lister gave one.
    pub fn etag(&self) -> Option<&'a str> {
        self.listing.details().etags.get_ref(self.index)
    }

    /// Whether its kind is unknown, or it is a file of which some of `want` is. These are the
    /// entries that a lister's [`metadata`](crate::DirectoryLister::metadata) has to examine.
    pub fn lacks(&self, want: Fields) -> bool {
        self.unknown_fact(want).is_some()
    }

    #[inline]
    pub(crate) fn nanos(&self) -> Nanos {
        self.listing.details().times.get(self.index)
    }

    /// The value in the column `slot`, as bytes that sort as the values do.
    #[inline]
    pub(crate) fn cell(&self, slot: usize) -> &'a [u8] {
        self.listing.details().values[slot].get(self.index)
    }

    /// The first fact that it takes to judge this entry and that is unknown.
    #[inline]
    pub(crate) fn unknown_fact(&self, want: Fields) -> Option<Fact> {
        match self.kind() {
            EntryKind::Unknown => Some(Fact::Kind),
            EntryKind::File if want.size && self.size().is_none() => Some(Fact::Size),
            EntryKind::File if want.modified && !self.nanos().is_known() => Some(Fact::Modified),
            _ => None,
        }
    }
}

impl fmt::Debug for EntryRef<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("EntryRef")
            .field("name", &self.name())
            .field("kind", &self.kind())
            .field("hidden", &self.is_hidden())
            .field("link", &self.is_link())
            .field("size", &self.size())
            .field("modified", &self.modified())
            .field("short_name", &self.short_name().map(String::from_utf8_lossy))
            .field("etag", &self.etag())
            .finish()
    }
}

//! A folder's entries, stored by column.
//!
//! A lister hands over each batch as a [`Listing`], and every later stage reads it in place. A
//! *row* is an entry's place in a listing. A set of rows is a bitmap, [`Matches`].

mod arena;
mod column;
mod details;
mod entry;
mod groups;
mod matches;
mod repeats;
mod time;

use std::any::Any;
use std::borrow::Cow;
use std::fmt;
use std::panic::RefUnwindSafe;
use std::sync::Weak;
use std::time::SystemTime;

pub(crate) use arena::{Arena, Offsets};
pub(crate) use column::Column;
use details::Details;
pub use entry::{Entry, EntryKind, EntryRef, Fact, Fields};
pub(crate) use groups::Groups;
pub use matches::Matches;
pub(crate) use matches::ones;
pub(crate) use repeats::{drop_repeats, may_repeat};
pub(crate) use time::Nanos;

/// A lister's own handle on a folder, for as long as it keeps that folder open.
pub(crate) type FolderHandle = Weak<dyn Any + Send + Sync + RefUnwindSafe>;

/// Names in one byte arena, with whatever else is known about each entry beside them.
///
/// A listing of plain file names takes their bytes plus 4 an entry (8 once it holds more than
/// 4 GiB of names). The other columns take no room until an entry has a value for them.
///
/// ```
/// use fileselect::{Entry, Listing};
///
/// let mut listing: Listing = ["a.csv", "b.csv"].into_iter().collect();
/// listing.push(Entry::file("c.csv").size(120));
/// let sizes: Vec<_> = listing.iter().map(|entry| entry.size()).collect();
/// assert_eq!(sizes, [None, None, Some(120)]);
/// ```
#[derive(Clone, Default)]
pub struct Listing {
    names: Arena,
    kinds: Column<EntryKind>,
    details: Option<Box<Details>>,
    /// So many of the first names are known not to be [bad](is_bad_name).
    sound_names: usize,
    /// Lets a lister examine these entries in the very folder that it listed.
    pub(crate) open_folder: Option<FolderHandle>,
}

impl Listing {
    /// An empty listing.
    pub fn new() -> Self {
        Self::default()
    }

    /// The number of entries.
    #[inline]
    pub fn len(&self) -> usize {
        self.names.len()
    }

    /// Whether there are no entries.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The entry at `index`, if there are that many.
    pub fn get(&self, index: usize) -> Option<EntryRef<'_>> {
        (index < self.len()).then(|| self.entry(index))
    }

    /// The entries, in the order that they were added.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = EntryRef<'_>> + DoubleEndedIterator {
        (0..self.len()).map(|index| self.entry(index))
    }

    /// Adds an entry.
    pub fn push(&mut self, entry: Entry) {
        let index = self.len();
        self.push_name(&entry.name, entry.kind);
        let details = self.details_mut();
        details.hidden.set(index, entry.hidden);
        details.links.set(index, entry.link);
        details.sizes.set(index, entry.size);
        details.times.set(index, entry.modified.map(Nanos::from).unwrap_or_default());
        details.short_names.set(index, entry.short_name);
        details.etags.set(index, entry.etag);
    }

    /// Adds an entry of which only name and kind are known, without the allocation of an [`Entry`].
    #[inline]
    pub fn push_name(&mut self, name: impl AsRef<[u8]>, kind: EntryKind) {
        self.kinds.set(self.len(), kind);
        self.names.push(name.as_ref());
    }

    /// Sets the kind of the entry at `index`.
    ///
    /// # Panics
    ///
    /// If there is no such entry. The other setters do the same.
    pub fn set_kind(&mut self, index: usize, kind: EntryKind) {
        self.kinds.set(self.checked(index), kind);
    }

    /// Marks the entry at `index` as a [link](Entry::link).
    pub fn set_link(&mut self, index: usize) {
        self.details_at(index).links.set(index, true);
    }

    /// Sets the size in bytes of the entry at `index`.
    pub fn set_size(&mut self, index: usize, size: u64) {
        self.details_at(index).sizes.set(index, Some(size));
    }

    /// Sets the modification time of the entry at `index`.
    pub fn set_modified(&mut self, index: usize, modified: SystemTime) {
        self.details_at(index).times.set(index, modified.into());
    }

    /// Sets the ETag of the entry at `index`.
    pub fn set_etag(&mut self, index: usize, etag: &str) {
        self.details_at(index).etags.set(index, Some(etag.into()));
    }

    #[cfg(feature = "fs")]
    #[inline]
    pub(crate) fn set_size_and_time(&mut self, index: usize, size: u64, modified: Nanos) {
        let len = self.len();
        let details = self.details_mut();
        details.sizes.reserve(len);
        details.sizes.set(index, Some(size));
        details.times.reserve(len);
        details.times.set(index, modified);
    }

    #[cfg(all(feature = "fs", target_os = "linux"))]
    pub(crate) fn reserve(&mut self, names: usize, bytes: usize) {
        self.names.reserve(names, bytes);
    }

    fn checked(&self, index: usize) -> usize {
        assert!(index < self.len(), "no entry {index} in a listing of {}", self.len());
        index
    }

    #[inline]
    fn details(&self) -> &Details {
        self.details.as_deref().unwrap_or(Details::NONE)
    }

    #[inline]
    fn details_mut(&mut self) -> &mut Details {
        self.details.get_or_insert_default()
    }

    /// The details, to change those of the entry at `index`, which must exist.
    fn details_at(&mut self, index: usize) -> &mut Details {
        self.checked(index);
        self.details_mut()
    }

    pub(crate) fn sizes(&self) -> &Column<Option<u64>> {
        &self.details().sizes
    }

    pub(crate) fn times(&self) -> &Column<Nanos> {
        &self.details().times
    }

    /// A column for each value that a selector has read from the names.
    #[inline]
    pub(crate) fn values(&self) -> &[Arena] {
        &self.details().values
    }

    pub(crate) fn set_values(&mut self, columns: Vec<Arena>) {
        self.details_mut().values = columns;
    }

    #[inline]
    pub(crate) fn entry(&self, index: usize) -> EntryRef<'_> {
        EntryRef { listing: self, index }
    }

    #[inline]
    pub(crate) fn name(&self, index: usize) -> &[u8] {
        self.names.get(index)
    }

    pub(crate) fn names(&self) -> &Arena {
        &self.names
    }

    /// Whether every entry is a visible file.
    pub(crate) fn is_plain(&self) -> bool {
        self.kinds.given() == 0 && self.details().hidden.given() == 0
    }

    /// Whether every entry is a file that has all of `want`.
    pub(crate) fn is_complete(&self, want: Fields) -> bool {
        self.kinds.given() == 0
            && (!want.size || self.details().sizes.given() == self.len())
            && (!want.modified || self.details().times.given() == self.len())
    }

    pub(crate) fn reports_short_names(&self) -> bool {
        self.details().short_names.given() > 0
    }

    /// Appends the entries of `other` at `rows`.
    pub(crate) fn append(&mut self, other: &Listing, rows: &[usize]) {
        let start = self.len();
        let stays_sound = self.has_sound_names() && other.has_sound_names();
        self.names.append(&other.names, rows);
        if stays_sound {
            self.vouch_for_names();
        }
        self.copy_facts(start, other, rows);
    }

    /// Notes that no name so far is [bad](is_bad_name), so that no selection has to look.
    pub(crate) fn vouch_for_names(&mut self) {
        self.sound_names = self.len();
    }

    fn has_sound_names(&self) -> bool {
        self.sound_names == self.len()
    }

    /// The row of a name that is not the last component of a path, if there is one among `rows`.
    pub(crate) fn find_bad_name(&self, rows: &Matches) -> Option<usize> {
        if self.has_sound_names() {
            return None;
        }
        let mut suspects = rows.clone();
        // Where most names count, one search through all of them is quicker than one for each.
        suspects.retain_blocks(|block, count| {
            count < 8
                || cfg!(windows)
                || has_separator(&self.names.bytes()[self.names.stretch(block.clone())])
                || self.names.shortest(block) <= 2
        });
        suspects.iter().find(|&row| is_bad_name(self.name(row)))
    }

    /// Copies all but the names at `rows` of `other` to the entries from `start` on.
    fn copy_facts(&mut self, start: usize, other: &Listing, rows: &[usize]) {
        self.kinds.copy(start, &other.kinds, rows);
        if let Some(details) = &other.details {
            self.details_mut().copy(start, details, rows);
        }
    }

    /// Gives the entry at `index` all that is known of `examined`.
    pub(crate) fn update(&mut self, index: usize, examined: EntryRef<'_>) {
        self.kinds.set(index, examined.kind());
        let details = self.details_mut();
        details.hidden.set(index, examined.is_hidden());
        details.links.set(index, examined.is_link());
        details.sizes.set(index, examined.size());
        details.times.set(index, examined.nanos());
        details.etags.set(index, examined.etag().map(Box::from));
    }

    /// How many entries are something other than a file.
    pub(crate) fn other_kinds(&self) -> usize {
        self.kinds.given()
    }

    /// A copy of the entries at `rows`.
    pub(crate) fn gather(&self, rows: &[usize]) -> Listing {
        let mut gathered = Listing::new();
        gathered.append(self, rows);
        gathered
    }
}

/// Whether `name` could not be the last component of a path.
#[inline]
pub(crate) fn is_bad_name(name: &[u8]) -> bool {
    matches!(name, b"" | b"." | b"..") || has_separator(name)
}

/// On Windows, a `\` or a drive would also lead out of the folder.
#[inline]
fn has_separator(text: &[u8]) -> bool {
    memchr::memchr(b'/', text).is_some()
        || cfg!(windows) && (text.contains(&b'\\') || text.get(1) == Some(&b':'))
}

impl<N: AsRef<[u8]>> FromIterator<N> for Listing {
    /// A listing of files with these names.
    fn from_iter<I: IntoIterator<Item = N>>(names: I) -> Self {
        let mut listing = Listing::new();
        names.into_iter().for_each(|name| listing.names.push(name.as_ref()));
        listing.names.shrink_to_fit();
        listing
    }
}

impl FromIterator<Entry> for Listing {
    fn from_iter<I: IntoIterator<Item = Entry>>(entries: I) -> Self {
        let mut listing = Listing::new();
        entries.into_iter().for_each(|entry| listing.push(entry));
        listing.names.shrink_to_fit();
        listing
    }
}

impl From<Listing> for Cow<'_, Listing> {
    fn from(listing: Listing) -> Self {
        Cow::Owned(listing)
    }
}

impl<'a> From<&'a Listing> for Cow<'a, Listing> {
    fn from(listing: &'a Listing) -> Self {
        Cow::Borrowed(listing)
    }
}

impl fmt::Debug for Listing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.iter()).finish()
    }
}

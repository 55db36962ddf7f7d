//! The builder that [`Selector`](super::Selector) and every preset share.

use std::ops::RangeBounds;
use std::sync::Arc;
use std::time::{Duration, SystemTime};

use super::options::{Closure, Count, Options};
use super::{DoneMarker, ShortNames};
use crate::listing::{EntryRef, Fields};
use crate::location::Location;
use crate::order::SortOrder;
use crate::pattern::Pattern;

/// Builds a selector. `S` holds the settings that are particular to a preset, each of which adds
/// its own setters and `build`; all have the options below.
///
/// Whatever the order of the calls, a selector filters, checks the expected count, drops what is
/// already loaded, sorts, and then applies the limit.
#[derive(Clone, Debug)]
#[must_use]
pub struct SelectorBuilder<S = Location> {
    pub(crate) settings: S,
    pub(crate) options: Options,
}

impl<S> SelectorBuilder<S> {
    pub(crate) fn new(settings: S) -> Self {
        SelectorBuilder { settings, options: Options::default() }
    }

    fn set(mut self, change: impl FnOnce(&mut Options)) -> Self {
        change(&mut self.options);
        self
    }

    /// Takes the files that match `pattern`, or any other include. Without one, every file is
    /// taken. In a preset, a file must match the preset's own pattern as well.
    pub fn include(self, pattern: Pattern) -> Self {
        self.set(|options| options.includes.push(pattern))
    }

    /// Leaves the files whose long name matches `pattern`.
    pub fn exclude(self, pattern: Pattern) -> Self {
        self.set(|options| options.excludes.push(pattern))
    }

    /// Sets which short names a `Dir` include can match. The default is [`ShortNames::Reported`],
    /// and [`ShortNames::Emulate`] for a [`FileGroup`](crate::FileGroup).
    pub fn short_names(self, mode: ShortNames) -> Self {
        self.set(|options| options.short_names = Some(mode))
    }

    /// Treats composed and decomposed names alike (`ü`, and `u` + U+0308 as macOS writes it) by
    /// matching both name and pattern in form NFC. Results keep the stored spelling.
    pub fn normalize_unicode(self) -> Self {
        self.set(|options| options.normalize_unicode = true)
    }

    /// Leaves the files that other programs keep beside their work: `~$*`, `._*`, `.*.crc`,
    /// `.~lock.*#`, `*.part`, `*.partial`, `*.filepart`, `*.crdownload` and `*.tmp`, in any case.
    /// By default no name is special.
    pub fn skip_temporary(self) -> Self {
        self.set(|options| options.skip_temporary = true)
    }

    /// Sets whether to leave files with Windows' hidden or system attribute. Only a
    /// [`FileGroup`](crate::FileGroup) does by default. A leading dot hides nothing.
    pub fn skip_hidden(self, skip: bool) -> Self {
        self.set(|options| options.skip_hidden = Some(skip))
    }

    /// Leaves files of fewer bytes than this.
    pub fn min_size(self, bytes: u64) -> Self {
        self.set(|options| options.min_size = Some(bytes))
    }

    /// Leaves files of more bytes than this.
    pub fn max_size(self, bytes: u64) -> Self {
        self.set(|options| options.max_size = Some(bytes))
    }

    /// Leaves files that were last modified before `time`.
    pub fn modified_since(self, time: SystemTime) -> Self {
        self.set(|options| options.modified_since = Some(time))
    }

    /// Leaves files that were last modified at `time` or later.
    pub fn modified_before(self, time: SystemTime) -> Self {
        self.set(|options| options.modified_before = Some(time))
    }

    /// Lets a file wait until it has been unchanged for this long, by the clock at each run.
    pub fn min_age(self, age: Duration) -> Self {
        self.set(|options| options.min_age = Some(age))
    }

    /// Lets a file wait until it has a marker that is not older than itself.
    pub fn done_marker(self, marker: DoneMarker) -> Self {
        self.set(|options| options.done_marker = Some(marker))
    }

    /// Leaves the files for which `keep` is false. Their sizes and times are fetched for it.
    pub fn keep_if(self, keep: impl Fn(EntryRef<'_>) -> bool + Send + Sync + 'static) -> Self {
        self.set(|options| {
            options.closures.push(Closure { keep: Arc::new(keep), fields: Fields::ALL })
        })
    }

    /// Leaves the files for whose name `keep` is false.
    pub fn keep_name_if(self, keep: impl Fn(&str) -> bool + Send + Sync + 'static) -> Self {
        let keep = Arc::new(move |entry: EntryRef<'_>| keep(&entry.name()));
        self.set(|options| options.closures.push(Closure { keep, fields: Fields::default() }))
    }

    /// Makes it an error unless this many files pass the filters: `1..` for at least one, `1..=1`
    /// for exactly one. Files that are already loaded or past the limit count.
    /// By default no match is an empty selection.
    pub fn expect_count(self, count: impl RangeBounds<usize>) -> Self {
        self.set(|options| options.expect = Some(Count::new(count)))
    }

    /// Sets the order. Each preset has its tool's by default, and a `Selector` that of the bytes.
    pub fn sort(self, order: SortOrder) -> Self {
        self.set(|options| options.sort = Some(order))
    }

    /// Takes only the first so many files of the order. Those already loaded don't count.
    pub fn limit(self, files: usize) -> Self {
        self.set(|options| options.limit = Some(files))
    }

    /// Fetches each file's size and time even if no filter or order needs them.
    pub fn with_metadata(self) -> Self {
        self.set(|options| options.with_metadata = true)
    }
}

//! The builder that `Selector` and every preset share.

use std::ops::RangeBounds;
use std::sync::Arc;
use std::time::{Duration, SystemTime};

use jiff::tz::TimeZone;

use super::options::{Closure, Options};
use super::temporary::temporary_files;
use super::{Clause, DoneMarker, Identity, Latest, ShortNames, Together, WantedFile};
use crate::count::Count;
use crate::listing::EntryRef;
use crate::location::Location;
use crate::order::SortOrder;
use crate::pattern::{AnyPattern, PathPattern, Pattern};
use crate::value::Condition;

/// Builds a selector. `S` holds the settings that are particular to a preset, each of which adds
/// its own setters and `build`; all have the options below.
///
/// Whatever the order of the calls, the rules apply in the order of this page: whose file it is,
/// whether it is wanted, whether it is the latest, whether it is ready, and then the expected
/// count, receipts, sort and limit.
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

    /// Puts a Windows drive, share or folder onto a folder of the lister. The root and the folders
    /// below it match in any letter case. Where several folders fit, the exact spelling wins, and
    /// without one it is an error. Of several roots that fit, the longest is used.
    pub fn map_root(self, root: impl AsRef<str>, onto: impl Into<Location>) -> Self {
        self.set(|options| options.roots.0.push((root.as_ref().into(), onto.into())))
    }

    /// Reads the subfolders too, at every depth. Name patterns then apply at every level.
    pub fn recursive(self) -> Self {
        self.set(|options| options.recursive = true)
    }

    /// Reads subfolders down to this depth, where 0 is the folder alone. Without a path pattern to
    /// say which, it reads them all, as [`recursive`](Self::recursive) does.
    pub fn max_depth(self, levels: usize) -> Self {
        self.set(|options| options.max_depth = Some(levels))
    }

    /// Lets wildcards follow links to folders. Each real folder is still read once, under the path
    /// that has the fewest links, and of those the first in the order of bytes.
    pub fn follow_links(self) -> Self {
        self.set(|options| options.follow_links = true)
    }

    /// Takes the files that match `pattern`, or any other include. Without one, every file is
    /// taken. In a preset, a file must match the preset's own pattern as well.
    pub fn include(self, pattern: Pattern) -> Self {
        self.include_any(pattern.into())
    }

    /// An [`include`](Self::include) for the path below the folder. Only the subfolders that could
    /// hold a match are listed.
    pub fn include_path(self, pattern: PathPattern) -> Self {
        self.include_any(pattern.into())
    }

    /// An [`include`](Self::include) for a pattern of either kind, such as one that a user typed.
    pub fn include_any(self, pattern: AnyPattern) -> Self {
        self.set(|options| options.includes.push(pattern))
    }

    /// Takes only files that match `pattern`, whatever the includes are. A preset of your own
    /// should set its pattern this way, so that its user's includes can only narrow it.
    pub fn require(self, pattern: Pattern) -> Self {
        self.require_any(pattern.into())
    }

    /// A [`require`](Self::require) for the path below the folder.
    pub fn require_path(self, pattern: PathPattern) -> Self {
        self.require_any(pattern.into())
    }

    /// A [`require`](Self::require) for a pattern of either kind.
    pub fn require_any(self, pattern: AnyPattern) -> Self {
        self.set(|options| options.requires.push(pattern))
    }

    /// Sets which short names a `Dir` include can match. The default is [`ShortNames::Reported`],
    /// and [`ShortNames::Emulate`] for a [`FileGroup`](crate::FileGroup).
    pub fn short_names(self, mode: ShortNames) -> Self {
        self.set(|options| options.short_names = Some(mode))
    }

    /// Treats composed and decomposed names alike (`ü`, and `u` + U+0308 as macOS writes it) by
    /// matching both name and pattern in form NFC. Results keep the stored spelling.
    pub fn normalize_unicode(self) -> Self {
        self.set(|options| options.normalizer = Some(Clause::normalized))
    }

    /// Skips the files whose long name matches `pattern`, at every level.
    pub fn exclude(self, pattern: Pattern) -> Self {
        self.exclude_any(pattern.into())
    }

    /// Skips the files whose path below the folder matches `pattern`. A folder that it covers
    /// whole, as `tmp/**` does, is not listed.
    pub fn exclude_path(self, pattern: PathPattern) -> Self {
        self.exclude_any(pattern.into())
    }

    /// An [`exclude`](Self::exclude) for a pattern of either kind.
    pub fn exclude_any(self, pattern: AnyPattern) -> Self {
        self.set(|options| options.excludes.push(pattern))
    }

    /// Skips what upload tools, editors and operating systems write beside the real files, such as
    /// `a.csv.part`, `a.csv._COPYING_`, `~$a.xlsx` and `Thumbs.db`. `docs/selecting.md` has the
    /// whole list. By default no name is special.
    pub fn skip_temporary(self) -> Self {
        self.set(|options| options.temporary_files = Some(temporary_files()))
    }

    /// Skips the files whose value `name` doesn't meet `condition`, and the folders that could hold
    /// no other. This is `where` in a config file.
    pub fn where_value(self, name: &str, condition: Condition) -> Self {
        self.set(|options| options.conditions.push((name.into(), Arc::new(condition))))
    }

    /// Sets where `today` is, for conditions on dates. See [`time_zone`](crate::time_zone).
    pub fn time_zone(self, zone: TimeZone) -> Self {
        self.set(|options| options.time_zone = Some(zone))
    }

    /// Skips the files for whose name `keep` is false. No size or time is fetched for them.
    pub fn keep_name_if(self, keep: impl Fn(&str) -> bool + Send + Sync + 'static) -> Self {
        self.set(|options| options.name_tests.push(Closure(Arc::new(keep))))
    }

    /// Sets whether to skip files with Windows' hidden or system attribute. Only a
    /// [`FileGroup`](crate::FileGroup) does by default. A leading dot hides nothing.
    pub fn skip_hidden(self, skip: bool) -> Self {
        self.set(|options| options.skip_hidden = Some(skip))
    }

    /// Skips files of fewer bytes than this.
    pub fn min_size(self, bytes: u64) -> Self {
        self.set(|options| options.min_size = Some(bytes))
    }

    /// Skips files of more bytes than this.
    pub fn max_size(self, bytes: u64) -> Self {
        self.set(|options| options.max_size = Some(bytes))
    }

    /// Skips files that were last modified before `time`.
    pub fn modified_since(self, time: SystemTime) -> Self {
        self.set(|options| options.modified_since = Some(time))
    }

    /// Skips files that were last modified at `time` or later.
    pub fn modified_before(self, time: SystemTime) -> Self {
        self.set(|options| options.modified_before = Some(time))
    }

    /// Skips files that have been unchanged for longer than this, by the clock at each run.
    pub fn max_age(self, age: Duration) -> Self {
        self.set(|options| options.max_age = Some(age))
    }

    /// Skips the files for which `keep` is false. Their sizes and times are fetched for it.
    pub fn keep_if(self, keep: impl Fn(EntryRef<'_>) -> bool + Send + Sync + 'static) -> Self {
        self.set(|options| options.file_tests.push(Closure(Arc::new(keep))))
    }

    /// Adds a rule of your own over all the wanted files, waiting and loaded ones included. They
    /// come in the selector's order, with their sizes and times. Remove those to skip.
    ///
    /// ```
    /// use fileselect::{Entry, FileSelector, MemoryLister, Selector};
    /// use std::time::UNIX_EPOCH;
    ///
    /// let largest = Selector::builder("in").keep_among(|files| {
    ///     let most = files.iter().map(|file| file.size()).max();
    ///     files.retain(|file| Some(file.size()) == most);
    /// });
    /// let files = [("a", 9), ("b", 2), ("c", 9)];
    /// let files = files.map(|(name, size)| Entry::file(name).size(size).modified(UNIX_EPOCH));
    /// let lister = MemoryLister::new().folder("in", files.into_iter().collect());
    /// assert!(largest.build()?.select(&lister)?.names().eq(["a", "c"]));
    /// # Ok::<(), fileselect::Error>(())
    /// ```
    pub fn keep_among(
        self,
        keep: impl Fn(&mut Vec<WantedFile<'_>>) + Send + Sync + 'static,
    ) -> Self {
        self.set(|options| options.list_rules.push(Closure(Arc::new(keep))))
    }

    /// Takes only the last file of an order, in all or [for each value](Latest::per). Files that
    /// wait or are loaded count, so an older version never follows a newer one.
    pub fn latest(self, latest: impl Into<Latest>) -> Self {
        self.set(|options| options.latest = Some(latest.into()))
    }

    /// Lets a file wait until it has been unchanged for this long, by the clock at each run. A file
    /// that is dated in the future waits too, unless the age is zero.
    pub fn min_age(self, age: Duration) -> Self {
        self.set(|options| options.min_age = Some(age))
    }

    /// Lets a file wait until it has a marker that is not older than itself.
    pub fn done_marker(self, marker: DoneMarker) -> Self {
        self.set(|options| options.done_marker = Some(marker))
    }

    /// Lets the files of a group wait until the group is complete.
    pub fn together(self, group: Together) -> Self {
        self.set(|options| options.together = Some(group))
    }

    /// Takes files in the order of the `int` value `name`, from the least that is there up to the
    /// first [gap](crate::Selection::gap) or waiting file. A loaded file counts as present. A
    /// [`sort`](Self::sort) orders the files that have one number.
    pub fn sequence(self, name: &str) -> Self {
        self.set(|options| options.sequence = Some(name.into()))
    }

    /// Takes nothing that comes after a waiting file in the order.
    pub fn stop_at_waiting(self) -> Self {
        self.set(|options| options.stop_at_waiting = true)
    }

    /// Makes it an error unless this many files are ready: `1..` for at least one, `1..=1` for
    /// exactly one. Files that are already loaded or past the limit count.
    /// By default no match is an empty selection.
    pub fn expect_count(self, count: impl RangeBounds<usize>) -> Self {
        self.set(|options| options.expect_count = Some(Count::new(count)))
    }

    /// Sets what a [`Receipt`](crate::Receipt) holds, and so what makes a file new. The default is
    /// [`Identity::ALL`].
    pub fn identity(self, identity: Identity) -> Self {
        self.set(|options| options.identity = Some(identity))
    }

    /// Sets the order. Each preset has its tool's by default, and a `Selector` that of the bytes.
    pub fn sort(self, order: SortOrder) -> Self {
        self.set(|options| options.sort = Some(order))
    }

    /// Takes only the first so many files of the order. Those already loaded don't count, so the
    /// next run takes the next ones. To take only the newest, use [`latest`](Self::latest).
    pub fn limit(self, files: usize) -> Self {
        self.set(|options| options.limit = Some(files))
    }

    /// Fetches each file's size and time even if no filter or order needs them.
    pub fn with_metadata(self) -> Self {
        self.set(|options| options.with_metadata = true)
    }
}

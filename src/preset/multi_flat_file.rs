//! SSIS's MULTIFLATFILE connection.

use super::WILDCARDS;
use crate::error::Error;
use crate::location::{is_url, without_secrets};
use crate::order::Collation;
use crate::pattern::{Pattern, check_dir};
use crate::plan::{Defaults, SEPARATORS, Search, SelectorBuilder, TypedFolder, drive_of};
use crate::selector::{FileSelector, Plan};
use crate::text::{QUOTES, unquoted};

/// The files of an SSIS MULTIFLATFILE connection string: paths joined by `|`, each of which may
/// have `dir` wildcards in its file name.
///
/// The parts keep the order that they are written in, with each wildcard's files in
/// [`Collation::Ntfs`] order; a [`sort`](SelectorBuilder::sort) orders all files together. A file
/// that is named twice is taken once. A wildcard that matches nothing is no error, but a plainly
/// named file that is missing is one.
///
/// ```
/// use fileselect::{Entry, FileSelector, MemoryLister, MultiFlatFile};
///
/// let lister = MemoryLister::new()
///     .folder("mnt", [Entry::folder("In")].into_iter().collect())
///     .folder("mnt/In", ["b.txt", "a.txt", "Head.csv"].into_iter().collect());
/// let connection = MultiFlatFile::builder(r"C:\Data\in\head.csv|C:\Data\in\*.txt");
/// let selection = connection.map_root(r"C:\Data", "mnt").build()?.select(&lister)?;
/// assert!(selection.names().eq(["Head.csv", "a.txt", "b.txt"]));
/// assert_eq!(selection.files_per_part(), [1, 2]);
/// # Ok::<(), fileselect::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct MultiFlatFile {
    settings: MultiFlatFileSettings,
    plan: Plan,
}

/// What a [`SelectorBuilder`] holds for a [`MultiFlatFile`].
#[derive(Clone, Debug)]
pub struct MultiFlatFileSettings {
    pub(crate) connection: String,
}

impl MultiFlatFile {
    /// Starts from a connection string. Spaces and quotes around a part, empty parts and doubled
    /// separators don't count, and a line break is as good as a `|`.
    pub fn builder(connection: impl AsRef<str>) -> SelectorBuilder<MultiFlatFileSettings> {
        SelectorBuilder::new(MultiFlatFileSettings { connection: connection.as_ref().into() })
    }

    /// The parts of the connection string, in the order of
    /// [`Selection::files_per_part`](crate::Selection::files_per_part).
    pub fn parts(&self) -> impl Iterator<Item = &str> {
        self.settings.parts()
    }
}

impl SelectorBuilder<MultiFlatFileSettings> {
    /// Finishes the [`MultiFlatFile`].
    ///
    /// # Errors
    ///
    /// If there is no part, or one has no file name, has a wildcard in a folder, or is on a drive
    /// or share that isn't mapped and this isn't Windows.
    pub fn build(self) -> Result<MultiFlatFile, Error> {
        let settings = self.settings.clone();
        let searches =
            settings.parts().map(|part| settings.search(part)).collect::<Result<Vec<_>, _>>()?;
        if searches.is_empty() {
            return Err(Error::setting(
                "connection string",
                &settings.connection,
                "it names no file",
            ));
        }
        let defaults = Defaults { collation: Collation::Ntfs, ..Defaults::default() };
        Ok(MultiFlatFile { plan: Plan::new(searches, defaults, self)?, settings })
    }
}

impl MultiFlatFileSettings {
    fn parts(&self) -> impl Iterator<Item = &str> {
        let parts = unquoted_whole(&self.connection).split(['|', '\n']);
        parts.map(|part| unquoted(part).trim_matches('"').trim()).filter(|part| !part.is_empty())
    }

    fn search(&self, part: &str) -> Result<Search, Error> {
        let refuse = |problem| Err(Error::setting("path", part, problem));
        if is_url(part) {
            let problem = "it is a URL; put a drive onto the URL with map_root";
            return Err(Error::setting("path", &without_secrets(part), problem));
        }
        let (folder, name) = part.split_at(part.rfind(SEPARATORS).map_or(0, |last| last + 1));
        let trimmed = name.trim_end_matches(['.', ' ']);
        if is_list(part) {
            return refuse("join several paths with `|`");
        } else if folder.is_empty() && drive_of(name).is_some() {
            return refuse("a `\\` must follow the drive");
        } else if trimmed.is_empty() {
            return refuse("it has no file name; write `*` for every file of a folder");
        } else if folder
            .trim_start_matches(SEPARATORS)
            .trim_start_matches(r"?\")
            .contains(WILDCARDS)
        {
            return refuse("a wildcard can stand only in the file name, not in a folder");
        }
        // A plain name that is wrong gives an error anyway: its file is missing.
        if name.contains(WILDCARDS) {
            check_dir(name)?;
        }
        Ok(Search {
            named: (!name.contains(WILDCARDS)).then(|| trimmed.to_owned()),
            ..Search::new(TypedFolder::Windows(folder.into()), Some(Pattern::dir(name)?.into()))
        })
    }
}

/// Takes off quotes that stand around the whole string, as opposed to its first and last part.
fn unquoted_whole(connection: &str) -> &str {
    let inner = unquoted(connection);
    if inner.contains(QUOTES.map(|pair| pair.0)) { connection } else { inner }
}

/// Whether `part` reads as `*.csv;*.txt` or `C:\a.csv, C:\b.csv`, which would match nothing.
fn is_list(part: &str) -> bool {
    let mut items = part.split([';', ',']).map(str::trim);
    let has_extension = items.next().is_some_and(|first| {
        first.rsplit(SEPARATORS).next().is_some_and(|name| name.contains('.'))
    });
    has_extension
        && items
            .any(|item| drive_of(item).is_some() || item.starts_with(r"\\") || item.contains("*."))
}

impl FileSelector for MultiFlatFile {
    fn plan(&self) -> &Plan {
        &self.plan
    }
}

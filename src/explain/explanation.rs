//! A reason for every entry, as data.

use std::sync::Arc;

use crate::verdict::Verdict;

/// Why each entry of a folder was taken or left. It displays as a table.
///
/// ```
/// use fileselect::{FileSelector, MemoryLister, Pattern, Selector};
///
/// let lister = MemoryLister::new().folder("in", ["a.csv", "b.CSV"].into_iter().collect());
/// let selector = Selector::builder("in").include(Pattern::glob("*.csv")?).build()?;
/// assert_eq!(selector.explain(&lister)?.to_string(), "\
/// NAME   RESULT   REASON
/// a.csv  taken 1  matches glob:*.csv
/// b.CSV  left     does not match glob:*.csv; differs only in case
/// ");
/// # Ok::<(), fileselect::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Explanation {
    /// For one selector: the taken files in their order, then the other entries by folder and
    /// name. For a set: by folder and name, once for each source that has more to say than "no match".
    pub entries: Vec<Explained>,
    /// The errors that selecting ends in, such as a missed expected count.
    pub failures: Vec<Failure>,
}

/// One line of an [`Explanation`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Explained {
    /// In a set, whose verdict this is.
    pub source: Option<Arc<str>>,
    /// The entry's folder, without a URL's credentials and query.
    pub folder: Arc<str>,
    /// The entry's name, with U+FFFD for any bytes that aren't UTF-8.
    pub name: String,
    /// What became of it, and why.
    pub verdict: Verdict,
}

/// An error in an [`Explanation`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Failure {
    /// In a set, whose error this is.
    pub source: Option<Arc<str>>,
    /// The error's message.
    pub error: String,
}

impl Explanation {
    /// The first verdict on an entry with this name. In a tree, give the end of its path, with `/`
    /// between the levels.
    pub fn verdict(&self, name: &str) -> Option<&Verdict> {
        let (folders, last) = name.rsplit_once('/').unwrap_or(("", name));
        let is_in_folder = |entry: &Explained| {
            let mut levels = entry.folder.rsplit(['/', std::path::MAIN_SEPARATOR]);
            folders.rsplit_terminator('/').all(|folder| levels.next() == Some(folder))
        };
        let is_meant =
            |entry: &&Explained| entry.name == name || entry.name == last && is_in_folder(entry);
        self.entries.iter().find(is_meant).map(|entry| &entry.verdict)
    }
}

impl IntoIterator for Explanation {
    type Item = Explained;
    type IntoIter = std::vec::IntoIter<Explained>;

    fn into_iter(self) -> Self::IntoIter {
        self.entries.into_iter()
    }
}

impl<'a> IntoIterator for &'a Explanation {
    type Item = &'a Explained;
    type IntoIter = std::slice::Iter<'a, Explained>;

    fn into_iter(self) -> Self::IntoIter {
        self.entries.iter()
    }
}

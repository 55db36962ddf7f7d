//! A reason for every entry, as data and as a table.

use std::fmt;
use std::sync::Arc;

use unicode_width::UnicodeWidthStr;

use super::Verdict;
use crate::text::printable;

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
    /// For one selector: the taken files in their order, then the other entries by name.
    /// For a set: by name, once for each source that has more to say than "no match".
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
    /// The first verdict on an entry with this name.
    pub fn verdict(&self, name: &str) -> Option<&Verdict> {
        self.entries.iter().find(|entry| entry.name == name).map(|entry| &entry.verdict)
    }
}

impl Explained {
    fn cells(&self) -> [String; 5] {
        let result = match self.verdict {
            Verdict::Taken { position, .. } => format!("taken {}", position + 1),
            Verdict::Left { .. } => "left".to_owned(),
        };
        // Padding would hide a space at the end.
        let quote = if self.name.trim() == self.name { "" } else { "\"" };
        let name = format!("{quote}{}{quote}", self.name);
        let source = self.source.as_deref().unwrap_or("-");
        [&*self.folder, &name, source, &result, &self.verdict.to_string()].map(printable)
    }
}

impl fmt::Display for Explanation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let several_folders = self.entries.windows(2).any(|pair| pair[0].folder != pair[1].folder);
        let has_sources = self.entries.iter().any(|entry| entry.source.is_some());
        let shown = [several_folders, true, has_sources, true];

        let mut lines = vec![["FOLDER", "NAME", "SOURCE", "RESULT", "REASON"].map(String::from)];
        lines.extend(self.entries.iter().map(Explained::cells));
        let widths = [0, 1, 2, 3]
            .map(|column| lines.iter().map(|line| line[column].width()).max().unwrap_or(0));
        for [cells @ .., reason] in &lines {
            for column in (0..cells.len()).filter(|&column| shown[column]) {
                write!(
                    f,
                    "{}{}",
                    cells[column],
                    " ".repeat(2 + widths[column] - cells[column].width())
                )?;
            }
            writeln!(f, "{reason}")?;
        }
        for Failure { source, error } in &self.failures {
            match source {
                Some(source) => {
                    writeln!(f, "error in {}: {}", printable(source), printable(error))?
                }
                None => writeln!(f, "error: {}", printable(error))?,
            }
        }
        Ok(())
    }
}

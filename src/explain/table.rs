//! An explanation as a table.

use std::fmt;

use unicode_width::UnicodeWidthStr;

use super::{Explained, Explanation, Failure};
use crate::text::printable;
use crate::verdict::Verdict;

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
        [&*self.folder, &name, source, &result, &format!("{:#}", self.verdict)].map(printable)
    }
}

impl fmt::Display for Explanation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let several_folders = self.entries.array_windows().any(|[a, b]| a.folder != b.folder);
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

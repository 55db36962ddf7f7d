//! The error for a `**` that is not a level of its own.

use crate::error::{Error, PatternProblem};
use crate::text::quoted;

/// Refuses the run of stars at byte `at` of `text`, and spells the two things that it could mean.
pub(super) fn misplaced(text: &str, at: usize) -> Error {
    let before = &text[..at];
    let after = text[at..].trim_start_matches('*');
    let starts_level = before.is_empty() || before.ends_with('/');
    let one_level = format!("{before}*{after}");
    let any_level = match (starts_level, after.is_empty() || after.starts_with('/')) {
        (true, true) if after.is_empty() => format!("{before}**/*"),
        (true, true) => format!("{before}**{after}"),
        (true, false) => format!("{before}**/*{after}"),
        (false, true) => format!("{before}*/**{after}"),
        (false, false) => format!("{before}*/**/*{after}"),
    };
    let message = format!(
        "`**` stands for folders, and must be a whole level of a path: \
        write {} to search subfolders, or {} not to",
        quoted(&any_level),
        quoted(&one_level),
    );
    Error::pattern(text, at..text.len() - after.len(), PatternProblem::syntax(&message, &*message))
}

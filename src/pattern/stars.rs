//! The error for a `**` that is not a level of its own.

use std::ops::Range;

use super::glob::{Token, tokens};
use crate::error::{Error, PatternProblem};
use crate::text::quoted;

/// Refuses `**` in a glob for names, where it would look like a search of subfolders and be none.
pub(super) fn check_name_glob(glob: &str) -> Result<(), Error> {
    let is_doubled = |(token, span): &(Token, Range<usize>)| {
        matches!(token, Token::Plain('*')) && glob[span.end..].starts_with('*')
    };
    let Some((_, star)) = tokens(glob).find(is_doubled) else { return Ok(()) };
    Err(match tokens(glob).find(|(token, _)| matches!(token, Token::Plain('/'))) {
        Some((_, slash)) => Error::pattern(glob, slash, PatternProblem::Separator),
        None => misplaced(glob, star.start),
    })
}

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

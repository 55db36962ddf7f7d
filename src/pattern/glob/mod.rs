//! The `Glob` syntax: `globset` parses it, and its regex is rewritten to take whole characters.

mod survey;

use globset::GlobBuilder;

use super::Pattern;
use crate::case::Case;
use crate::engine::Engine;
use crate::error::{Error, PatternProblem};
use survey::{NAMED_CLASSES, Survey};

pub(super) fn compile(text: &str, case: Case) -> Result<Engine, Error> {
    let survey = Survey::of(text);
    if let Some(at) = survey.too_deep {
        let problem = PatternProblem::TooDeep { limit: Pattern::MAX_DEPTH };
        return Err(Error::pattern(text, at..at + 1, problem));
    }
    if let Some(span) = survey.unknown_class {
        let message = format!("the named classes are {NAMED_CLASSES}");
        return Err(Error::pattern(text, span, PatternProblem::syntax(&message, &*message)));
    }
    let glob = GlobBuilder::new(&survey.single_stars)
        .backslash_escape(true)
        .empty_alternates(true)
        .build()
        .map_err(|error| {
            let span = survey.place_of(error.kind(), text);
            Error::pattern(text, span, PatternProblem::syntax(error.kind().to_string(), error))
        })?;
    super::regex::compile_translated(text, &by_character(glob.regex()), case)
}

/// The glob that takes exactly `name`.
pub(super) fn escape(name: &str) -> String {
    let mut glob = String::with_capacity(name.len());
    for c in name.chars() {
        if r"*?[]{}\".contains(c) {
            glob.push('\\');
        }
        glob.push(c);
    }
    glob
}

/// `globset`'s byte-wise regex as one over characters, with a group around each wildcard.
fn by_character(bytewise: &str) -> String {
    let mut rest = bytewise.strip_prefix("(?-u)").unwrap_or(bytewise).as_bytes();
    let mut regex = b"(?s)".to_vec();
    let mut in_class = false;
    loop {
        let (read, written): (usize, &[u8]) = match (rest, in_class) {
            ([], _) => return String::from_utf8_lossy(&regex).into_owned(),
            ([b'\\', b'x', high, low, ..], _) => (4, &[hex(*high) << 4 | hex(*low)]),
            ([b'\\', _, ..], _) => (2, &rest[..2]),
            ([b'[', ..], false) => (1, b"(["),
            ([b']', ..], true) => (1, b"])"),
            ([b'.', b'*', ..], false) => (2, b"(.*)"),
            ([b'.', ..], false) => (1, b"(.)"),
            ([b'(', b'?', b':', ..], false) => (3, b"("),
            _ => (1, &rest[..1]),
        };
        in_class = (in_class || written == b"([") && written != b"])";
        regex.extend_from_slice(written);
        rest = &rest[read..];
    }
}

fn hex(digit: u8) -> u8 {
    char::from(digit).to_digit(16).unwrap_or(0) as u8
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The rewriting depends on how `globset` writes its regex, which it doesn't promise.
    #[test]
    fn globset_writes_the_regex_that_we_expect() {
        let glob = GlobBuilder::new(r"*ñ?[!.-é\]{a,}\\x41")
            .empty_alternates(true)
            .backslash_escape(true)
            .build();
        let bytewise = glob.unwrap().regex().to_owned();
        assert_eq!(bytewise, r"(?-u)^.*\xc3\xb1.[^\.-\xc3\xa9\\](?:a|)\\x41$");
        assert_eq!(by_character(&bytewise), r"(?s)^(.*)ñ(.)([^\.-é\\])(a|)\\x41$");
    }
}

//! The `Glob` syntax: `globset` parses it, and its regex is rewritten to take whole characters.

use std::ops::Range;

use globset::{ErrorKind, GlobBuilder};

use super::Pattern;
use crate::case::Case;
use crate::engine::Engine;
use crate::error::{Error, PatternProblem};

const NAMED_CLASSES: &str =
    "alnum alpha blank cntrl digit graph lower print punct space upper xdigit";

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

/// What `globset` doesn't tell: where the brackets and braces of a glob are left open.
#[derive(Default)]
struct Survey {
    /// The glob with `**` as `*`. A name has no folders for it to cross, and `**/` must not pass
    /// for a recursive search.
    single_stars: String,
    open_braces: Vec<usize>,
    open_class: Option<usize>,
    stray_brace: Option<usize>,
    too_deep: Option<usize>,
    /// `globset` would read `[[:digits:]]` as `[[]`, which silently matches the wrong names.
    unknown_class: Option<Range<usize>>,
}

impl Survey {
    fn of(text: &str) -> Survey {
        let mut survey = Survey::default();
        let (mut at, mut after_star) = (0, false);
        while let Some(c) = text[at..].chars().next() {
            let mut end = at + c.len_utf8();
            match c {
                '\\' => end += text[end..].chars().next().map_or(0, char::len_utf8),
                '[' => {
                    let close = survey.close_of_class(text, end);
                    survey.open_class = close.is_none().then_some(at);
                    end = close.map_or(text.len(), |close| close + 1);
                }
                '{' => {
                    survey.open_braces.push(at);
                    if survey.open_braces.len() > Pattern::MAX_DEPTH {
                        survey.too_deep.get_or_insert(at);
                    }
                }
                '}' if survey.open_braces.pop().is_none() => {
                    _ = survey.stray_brace.get_or_insert(at)
                }
                _ => {}
            }
            if !(after_star && c == '*') {
                survey.single_stars.push_str(&text[at..end]);
            }
            (at, after_star) = (end, c == '*');
        }
        survey
    }

    /// Where the `]` is for the class whose members start at `start`.
    fn close_of_class(&mut self, text: &str, start: usize) -> Option<usize> {
        let first = start + usize::from(text[start..].starts_with(['!', '^']));
        let (mut at, mut in_range) = (first, false);
        loop {
            let c = text[at..].chars().next()?;
            let named = text[at..].strip_prefix("[:").filter(|_| !in_range).and_then(|rest| {
                let after = rest.trim_start_matches(|c: char| c.is_ascii_lowercase());
                after.starts_with(":]").then(|| &rest[..rest.len() - after.len()])
            });
            if c == ']' && at > first {
                return Some(at);
            }
            in_range = c == '-' && at > first && !in_range;
            let member = at..at + named.map_or(c.len_utf8(), |name| name.len() + "[::]".len());
            at = member.end;
            if named.is_some_and(|name| !NAMED_CLASSES.split(' ').any(|known| known == name)) {
                self.unknown_class.get_or_insert(member);
            }
        }
    }

    fn place_of(&self, fault: &ErrorKind, text: &str) -> Range<usize> {
        let at = match fault {
            ErrorKind::UnclosedClass => self.open_class,
            ErrorKind::UnclosedAlternates => self.open_braces.last().copied(),
            ErrorKind::UnopenedAlternates => self.stray_brace,
            ErrorKind::DanglingEscape => text.len().checked_sub(1),
            ErrorKind::InvalidRange(from, to) => {
                let range = format!("{from}-{to}");
                return text.find(&range).map_or(0..text.len(), |at| at..at + range.len());
            }
            _ => None,
        };
        at.map_or(0..text.len(), |at| at..at + 1)
    }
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

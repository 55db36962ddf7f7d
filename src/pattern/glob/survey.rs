//! What `globset` doesn't tell: where the brackets and braces of a glob are left open.

use std::ops::Range;

use globset::ErrorKind;

use crate::pattern::Pattern;

pub(super) const NAMED_CLASSES: &str =
    "alnum alpha blank cntrl digit graph lower print punct space upper xdigit";

#[derive(Default)]
pub(super) struct Survey {
    /// The glob with `**` as `*`. A name has no folders for it to cross, and `**/` must not pass
    /// for a recursive search.
    pub single_stars: String,
    open_braces: Vec<usize>,
    open_class: Option<usize>,
    stray_brace: Option<usize>,
    pub too_deep: Option<usize>,
    /// `globset` would read `[[:digits:]]` as `[[]`, which silently matches the wrong names.
    pub unknown_class: Option<Range<usize>>,
}

impl Survey {
    pub fn of(text: &str) -> Survey {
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

    pub fn place_of(&self, fault: &ErrorKind, text: &str) -> Range<usize> {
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

//! Splits a glob into characters, escapes and classes, each with its place in the text.
//!
//! `globset` reports no places, so errors and the rules for typed text use these tokens.

use std::ops::Range;

pub(super) const NAMED_CLASSES: &str =
    "alnum alpha blank cntrl digit graph lower print punct space upper xdigit";

pub(in crate::pattern) enum Token {
    /// A character outside any class. It may be a wildcard, a brace or a comma.
    Plain(char),
    /// The character after a backslash.
    Escaped(char),
    Class(Class),
    /// A `[` without its `]`, and all that follows it.
    UnclosedClass,
}

pub(in crate::pattern) struct Class {
    /// The class as `globset` must be given it, which would read a `-` after `[:digit:]` as a range.
    pub for_globset: String,
    /// A member that `globset` would misread in silence, and what is wrong with it.
    pub fault: Option<(Range<usize>, Fault)>,
}

#[derive(Clone, Copy)]
pub(in crate::pattern) enum Fault {
    UnknownName,
    NameInRange,
}

pub(in crate::pattern) fn tokens(text: &str) -> impl Iterator<Item = (Token, Range<usize>)> {
    let mut start = 0;
    std::iter::from_fn(move || {
        let mut chars = text[start..].chars();
        let (token, end) = match (chars.next()?, chars.next()) {
            ('\\', Some(c)) => (Token::Escaped(c), start + 1 + c.len_utf8()),
            ('[', _) => class(text, start).unwrap_or((Token::UnclosedClass, text.len())),
            (c, _) => (Token::Plain(c), start + c.len_utf8()),
        };
        Some((token, std::mem::replace(&mut start, end)..end))
    })
}

/// The class that opens at `open`, and where it ends.
fn class(text: &str, open: usize) -> Option<(Token, usize)> {
    let first = open + 1 + usize::from(text[open + 1..].starts_with(['!', '^']));
    let mut class = Class { for_globset: text[open..first].into(), fault: None };
    let mut at = first;
    let mut in_range = false;
    let mut after_name = false;
    let mut owes_dash = false;
    loop {
        let c = text[at..].chars().next()?;
        if c == ']' && at > first {
            break;
        }
        let name = class_name(&text[at..]);
        let member = at..at + name.map_or(c.len_utf8(), |name| name.len() + "[::]".len());
        at = member.end;
        if c == '-' && after_name {
            if text[at..].starts_with('-') && !text[at..].starts_with("-]") {
                class.fault.get_or_insert((member, Fault::NameInRange));
            }
            owes_dash = true;
            continue;
        }
        class.for_globset.push_str(&text[member.clone()]);
        if name.is_some_and(|name| !NAMED_CLASSES.split(' ').any(|known| known == name)) {
            class.fault.get_or_insert((member.clone(), Fault::UnknownName));
        } else if name.is_some() && in_range {
            class.fault.get_or_insert((member.clone(), Fault::NameInRange));
        }
        in_range = c == '-' && member.start > first && !in_range;
        after_name = name.is_some();
    }
    // A dash is plain in last place. With an open range, there is one already.
    class.for_globset.push_str(if owes_dash && !in_range { "-]" } else { "]" });
    Some((Token::Class(class), at + 1))
}

/// The `name` of a `[:name:]` at the start of `text`.
fn class_name(text: &str) -> Option<&str> {
    let rest = text.strip_prefix("[:")?;
    let after = rest.trim_start_matches(|c: char| c.is_ascii_alphabetic());
    after.starts_with(":]").then(|| &rest[..rest.len() - after.len()])
}

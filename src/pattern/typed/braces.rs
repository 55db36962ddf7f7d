//! Mends the braces of a typed glob: `{08..10}` becomes `{08,09,10}`, and `{csv, txt}` loses its
//! space.

use super::slip::Slip;
use crate::pattern::Pattern;
use crate::pattern::glob::{Token, tokens};

/// The most values that the ranges of one glob may stand for.
const MAX_VALUES: usize = 10_000;

/// Braces that don't pair up are left for the glob's own error.
pub(super) fn mend(text: &str) -> Result<String, Slip> {
    let mut mended = String::new();
    // For each open brace: its place, the text before it, and its finished branches.
    let mut open: Vec<(usize, String, Vec<String>)> = Vec::new();
    let mut values_left = MAX_VALUES;
    for (token, span) in tokens(text) {
        match (token, open.last_mut()) {
            (Token::Plain('{'), _) => {
                open.push((span.start, std::mem::take(&mut mended), Vec::new()));
                if open.len() > Pattern::MAX_DEPTH {
                    return Ok(text.into());
                }
            }
            (Token::Plain(','), Some((.., branches))) => branches.push(std::mem::take(&mut mended)),
            (Token::Plain('}'), Some((start, before, branches))) => {
                branches.push(mended);
                let inside = mend_branches(branches, &mut values_left)
                    .map_err(|advice| Slip::new(*start..span.end, "a range", advice))?;
                mended = std::mem::take(before);
                mended.extend(["{", &inside, "}"]);
                open.pop();
            }
            _ => mended.push_str(&text[span]),
        }
    }
    Ok(if open.is_empty() { mended } else { text.into() })
}

fn mend_branches(branches: &[String], values_left: &mut usize) -> Result<String, &'static str> {
    let spaced = has_spaces_for_looks(branches);
    let mut mended = Vec::new();
    for branch in branches {
        let Some(range) = range(branch) else {
            if branches.len() == 1 && branch.contains("..") && !branch.contains('{') {
                return Err("write it as `{1..12}`, `{01..12}`, `{0..30..5}` or `{a..f}`");
            }
            mended.push(if spaced { without_spaces(branch) } else { branch }.to_owned());
            continue;
        };
        let values: Vec<_> = range.take(*values_left + 1).collect();
        *values_left = values_left.checked_sub(values.len()).ok_or(
            "it is past the limit of 10,000 values; write a `[0-9]` for each digit, or use a template",
        )?;
        mended.extend(values);
    }
    Ok(mended.join(","))
}

/// Whether the spaces only set the branches apart. In `{, copy}` and `{ 1, 2}` they are text.
fn has_spaces_for_looks(branches: &[String]) -> bool {
    let starts_with_space = |branch: &String| branch.starts_with(char::is_whitespace);
    let is_padded = branches.last().is_some_and(|last| last.ends_with(char::is_whitespace));
    branches.iter().all(|branch| !branch.trim().is_empty())
        && branches.iter().any(starts_with_space)
        && (is_padded || !starts_with_space(&branches[0]))
}

/// An escaped space at the end stays.
fn without_spaces(branch: &str) -> &str {
    if branch.trim_end().ends_with('\\') { branch.trim_start() } else { branch.trim() }
}

/// The values of `first..last` or `first..last..step`, as bash gives them.
fn range(branch: &str) -> Option<impl Iterator<Item = String>> {
    let parts: Vec<_> = branch.split("..").map(str::trim).collect();
    let (first, last, step) = match parts[..] {
        [first, last] => (first, last, 1),
        [first, last, step] => (first, last, step.parse::<i64>().ok()?.unsigned_abs().max(1)),
        _ => return None,
    };
    let letters = match (first.as_bytes(), last.as_bytes()) {
        (&[from @ b'a'..=b'z'], &[to @ b'a'..=b'z'])
        | (&[from @ b'A'..=b'Z'], &[to @ b'A'..=b'Z']) => Some((from.into(), to.into())),
        _ => None,
    };
    let (from, to): (i64, i64) =
        letters.or_else(|| Some((first.parse().ok()?, last.parse().ok()?)))?;
    let has_padding = |end: &str| matches!(end.trim_start_matches('-').as_bytes(), [b'0', _, ..]);
    let is_padded = has_padding(first) || has_padding(last);
    let width = if is_padded { first.len().max(last.len()) } else { 0 };
    if width > 20 {
        return None;
    }
    let direction = if from <= to { 1 } else { -1 };
    Some((0..=from.abs_diff(to) / step).map(move |index| {
        let value = i128::from(from) + direction * i128::from(index * step);
        match letters {
            Some(_) => char::from(value as u8).to_string(),
            None => format!("{value:0width$}"),
        }
    }))
}

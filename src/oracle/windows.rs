//! Windows' wildcards: rules N and W of `docs/wildcards.md`.

use std::ops::Range;

use super::positions::{NOWHERE, Positions, only};
use super::tables::upper_units;
use crate::Case;

const DOT: u16 = b'.' as u16;

/// Whether `dir` lists a file that has these names (W8).
pub fn dir_match(pattern: &str, long_name: impl AsRef<[u8]>, short_name: Option<&str>) -> bool {
    dir_expression(pattern).is_some_and(|expression| {
        nt_match(&expression, long_name, Case::Insensitive)
            || short_name.is_some_and(|name| nt_match(&expression, name, Case::Insensitive))
    })
}

/// The expression that Windows makes of a typed pattern; `None` if it matches nothing (W9).
///
/// ```
/// assert_eq!(fileselect::oracle::dir_expression("ITEM*.?").unwrap(), r#"ITEM<">"#);
/// ```
pub fn dir_expression(pattern: &str) -> Option<String> {
    let ended_in_dot = pattern.ends_with('.'); // W1
    let typed: Vec<char> = match pattern.trim_end_matches(['.', ' ']) {
        "" => return None,                // W9
        "*.*" => return Some("*".into()), // W2
        trimmed => trimmed.chars().collect(),
    };
    let rewritten = (0..typed.len()).map(|at| match (typed[at], typed.get(at + 1)) {
        ('?', _) => '>',                    // W3
        ('.', Some('?' | '*')) => '"',      // W4
        ('*', Some('.')) => '<',            // W5
        ('*', None) if ended_in_dot => '<', // W6
        (other, _) => other,                // W7
    });
    Some(rewritten.collect())
}

/// Whether a file system's expression covers the whole of `name`.
pub fn nt_match(expression: &str, name: impl AsRef<[u8]>, case: Case) -> bool {
    let units = |text: &str| match case {
        Case::Sensitive => text.encode_utf16().collect(), // N1, N12
        Case::Insensitive => upper_units(text),           // N9
    };
    let (expression, name) = (units(expression), units(&String::from_utf8_lossy(name.as_ref())));
    if expression.is_empty() || name.is_empty() {
        return expression == name; // N10
    }
    let mut reached = Positions::start(name.len());
    for (index, &symbol) in expression.iter().enumerate() {
        let is_last = index + 1 == expression.len();
        reached = reached.advance(|at| ends(symbol, is_last, &name, at));
    }
    reached.reach_the_end()
}

/// Where in `name` a symbol can end if it starts at `at`.
fn ends(symbol: u16, is_last: bool, name: &[u16], at: usize) -> Range<usize> {
    let (nothing, one_unit) = (only(at), only(at + 1));
    let as_far_as = |end: usize| at..end + 1;
    match (u8::try_from(symbol), &name[at..]) {
        // N3
        (Ok(b'*'), _) => as_far_as(name.len()),
        // N4
        (Ok(b'?'), []) => NOWHERE,
        (Ok(b'?'), _) => one_unit,
        // N5
        (Ok(b'<'), rest) => match rest.iter().rposition(|&unit| unit == DOT) {
            Some(last_dot) => as_far_as(at + last_dot + 1),
            None => as_far_as(name.len()),
        },
        // N7
        (Ok(b'>'), [DOT]) if is_last => as_far_as(at + 1),
        // N6
        (Ok(b'>'), [] | [DOT, ..]) => nothing,
        (Ok(b'>'), _) => one_unit,
        // N8
        (Ok(b'"'), [DOT, ..]) => one_unit,
        (Ok(b'"'), []) => nothing,
        (Ok(b'"'), _) => NOWHERE,
        // N2
        (_, [unit, ..]) if *unit == symbol => one_unit,
        _ => NOWHERE,
    }
}

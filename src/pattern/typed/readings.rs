//! What else the writer of a sound pattern may have meant.
//!
//! An explanation tries each of these readings on the names that the pattern missed. A wrong guess
//! costs nothing, since it shows only if it matches a file that is really there.

use std::sync::LazyLock;

use regex::Regex;

use super::slip::Typed;
use super::{braces, list};
use crate::case::Case;
use crate::pattern::{AnyPattern, Pattern, Syntax, glob};

pub(crate) enum Reading {
    /// Its brackets, or all of a regex, are plain text.
    PlainText,
    /// It has a placeholder that something was to fill in.
    Placeholder,
    /// It is another pattern, badly spelled.
    Spelling,
}

/// Looser than the sign that gets typed text refused.
static PLACEHOLDERS: LazyLock<Regex> = LazyLock::new(|| {
    let forms = [
        r"\$?\{+[^{},]*\}+|\$\([^()]*\)|\$[A-Za-z_]+",
        r"%[A-Za-z_]{2,}(:[^%]*)?%|%[A-Za-z]?",
        r"@\[[^\]]*\]|@[A-Za-z_0-9]+@|<[A-Za-z_]+>|#+",
        r"\[?(?i-u:([md]{2}[-_.]?)*yy(yy)?([-_.]?[mdhs]{2})*)\]?",
    ];
    Regex::new(&format!("(?:{})+", forms.join("|"))).expect("it is a regex")
});

static NUMBERS_IN_BRACKETS: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"\[([0-9]+)-([0-9]{2,})\]|\{([0-9]+)-([0-9]+)\}").expect("it is a regex")
});

/// The other patterns that `text` could stand for, the likeliest first.
pub(crate) fn other_readings(syntax: Syntax, text: &str, case: Case) -> Vec<(Reading, AnyPattern)> {
    let mut readings = Vec::new();
    let mut add = |reading, new_syntax, new_text: String| {
        if (new_syntax, &*new_text) != (syntax, text) {
            let pattern = AnyPattern::build(Pattern::builder(new_syntax, new_text).case(case));
            readings.extend(pattern.ok().map(|pattern| (reading, pattern)));
        }
    };
    let is_windows = matches!(syntax, Syntax::Dir | Syntax::Nt);
    if syntax == Syntax::Glob && text.contains(['[', '{']) {
        let escaped = |c: char| if "[]{}".contains(c) { format!("\\{c}") } else { c.into() };
        add(Reading::PlainText, syntax, text.chars().map(escaped).collect());
    } else if syntax == Syntax::Regex {
        add(Reading::PlainText, Syntax::Glob, glob::escape(text));
    }
    if syntax == Syntax::Glob || is_windows {
        let one_glob = match list::patterns(&Typed::new(syntax, text)) {
            Some(patterns) => format!("{{{}}}", patterns.join(",")),
            None => NUMBERS_IN_BRACKETS.replace_all(text, "{$1$3..$2$4}").into(),
        };
        // Without brackets, a glob differs from Windows' wildcards only in their quirks.
        if let Some(mended) = braces::mend(&one_glob).ok().filter(|it| it.contains(['[', '{'])) {
            add(Reading::Spelling, Syntax::Glob, mended);
        }
        if text.starts_with('.') && !text.contains(['*', '?']) {
            add(Reading::Spelling, syntax, format!("*{text}"));
        }
        // `.*` and `report.*` are everyday globs.
        let stem = text.strip_suffix(".*").filter(|stem| !stem.ends_with(['_', '-']));
        if text.contains(['\\', '^', '+', '|']) || stem.unwrap_or(text).contains(".*") {
            add(Reading::Spelling, Syntax::Regex, text.into());
        }
        let filled = PLACEHOLDERS.replace_all(text, "*");
        if filled != text {
            add(Reading::Placeholder, syntax, single_stars(&filled));
        }
    } else if syntax == Syntax::Regex && text.contains(['*', '?']) && !text.contains(['\\', '[']) {
        add(Reading::Spelling, Syntax::Glob, text.into());
    }
    readings
}

/// `text` with each run of stars as one, but for a whole level of `**`.
fn single_stars(text: &str) -> String {
    let level = |level: &str| {
        let mut chars: Vec<char> = level.chars().collect();
        chars.dedup_by(|a, b| (*a, *b) == ('*', '*') && level != "**");
        String::from_iter(chars)
    };
    text.split('/').map(level).collect::<Vec<_>>().join("/")
}

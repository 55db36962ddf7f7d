//! The habits from other tools that one regex can recognise, as a table.

use std::ops::Range;
use std::sync::LazyLock;

// Quick to compile, and a program with only `dir` patterns then needs no other regex engine.
use regex_lite::Regex;

use super::slip::{Slip, Typed};
use crate::pattern::Syntax::{self, Dir, Glob, Nt, Template};
use crate::text::quoted;

struct Habit {
    syntaxes: &'static [Syntax],
    /// What gives it away in the masked text.
    sign: &'static str,
    looks_like: &'static str,
    /// The right spelling, from the text and the place of the sign. `None` clears the text.
    advice: fn(&str, Range<usize>) -> Option<String>,
}

/// Only text that parses as one looks like it.
const A_REGEX: &str = "a regex";

/// The first that fits is reported.
const HABITS: &[Habit] = &[
    Habit {
        syntaxes: &[Glob, Template],
        // The backslash may be masked, so the advice checks for it.
        sign: "^[A-Za-z]:",
        looks_like: "a whole path",
        advice: |text, _| {
            let (folder, name) = text.rsplit_once(['\\', '/'])?;
            let advice =
                format!("give {} as the folder, and {} here", quoted(folder), quoted(name));
            text[2..].starts_with(['\\', '/']).then_some(advice)
        },
    },
    Habit {
        syntaxes: &[Glob],
        sign: concat!(
            r"\\[dwsDWS]([+*?{_.\\]|$)|\.[*+].*\\\.|\\\..*\$$|^\^.*(\$$|\.\*|\\\.)",
            r"|^\.\+|\]\+([._\\]|$)|\]\{[0-9]+\}",
        ),
        looks_like: A_REGEX,
        advice: |text, _| Some(format!("write {}", quoted(&format!("regex:{text}")))),
    },
    Habit {
        syntaxes: &[Glob],
        sign: r"\\[^.*]|[^\\]\\\*[.*]",
        looks_like: "a Windows path",
        advice: |text, _| {
            let path = quoted(&text.replace('\\', "/"));
            Some(format!("in a glob `\\` escapes, so write {path}; a plain star is `[*]`"))
        },
    },
    Habit {
        syntaxes: &[Glob, Dir],
        sign: r"\{[^{},:]+:(int|text|[^{},]*%[A-Za-z][^{},]*)\}",
        looks_like: "a template",
        advice: |text, _| Some(format!("write {}", quoted(&format!("template:{text}")))),
    },
    Habit {
        syntaxes: &[Glob, Dir, Nt, Template],
        sign: concat!(
            r"\$\{[^{},]*\}|\$\([^()]*\)|\{\{[^{},]*\}\}|\{[A-Za-z_0-9]*:[^{},]+\}|%[Yyd][-_./]?%m",
            r"|\{(?i:[ymdhs_./-]*yy[ymdhs_./-]*|date|datetime|timestamp|today|yesterday)\}",
            r"|%([A-Z_]{3,}|[A-Z]?[a-z_]{3,})(:[^%]*)?%",
        ),
        looks_like: "a placeholder",
        advice: |_, _| {
            let advice = "nothing fills it in. Write `*` in its place, or a template such as \
                          `template:sales_{day:%Y%m%d}.csv` with a `where` condition on `day`; \
                          if it is part of the name, start with `literal:`";
            Some(advice.into())
        },
    },
    Habit {
        syntaxes: &[Glob, Dir, Nt, Template],
        sign: r"^![*(]|!\([^()]*\|",
        looks_like: "a negation",
        advice: |_, _| Some("give the names to leave out as an exclude, without the `!`".into()),
    },
    Habit {
        syntaxes: &[Glob, Dir],
        sign: r"@?\([^()]*\|[^()]*\)|\{[^{},]*[|;][^{},]*\}",
        looks_like: "a choice",
        advice: |text, at| Some(as_glob(text, at, |choice| choice.replace(['|', ';'], ","))),
    },
    Habit {
        syntaxes: &[Dir],
        sign: r"\.\{[^{}]*,[^{}]*\}",
        looks_like: "a glob",
        advice: |text, _| Some(format!("`dir:` has no braces, so write {}", quoted(text))),
    },
    Habit {
        syntaxes: &[Glob, Dir],
        sign: r"^%\.|^%[^%]*%$",
        looks_like: "SQL's `LIKE`",
        advice: |text, _| Some(format!("write {}", quoted(&text.replace('%', "*")))),
    },
    Habit {
        syntaxes: &[Syntax::Regex],
        sign: r"\\\.[A-Za-z0-9]+\$?[ ]*[;,].*\\\.[A-Za-z0-9]+\$?$",
        looks_like: "a list",
        advice: |_, _| Some("give each regex by itself, or join them with `|`".into()),
    },
    Habit {
        syntaxes: &[Syntax::Regex],
        sign: r"[\r\n]",
        looks_like: "a list",
        advice: |text, _| {
            let is_verbose = text.split("(?").skip(1).any(|group| {
                group.chars().take_while(char::is_ascii_alphabetic).any(|flag| flag == 'x')
            });
            (!is_verbose).then(|| "give each regex by itself, or start with `(?x)`".into())
        },
    },
];

static SIGNS: LazyLock<Vec<Regex>> = LazyLock::new(|| {
    HABITS.iter().map(|habit| Regex::new(habit.sign).expect("each sign is a regex")).collect()
});

pub(super) fn find(typed: &Typed<'_>, is_regex: fn(&str) -> bool) -> Option<Slip> {
    let mut habits = HABITS.iter().zip(&*SIGNS).filter(|it| it.0.syntaxes.contains(&typed.syntax));
    let slip = habits.find_map(|(habit, sign)| {
        let found = sign.find(&typed.masked)?.range();
        (habit.looks_like != A_REGEX || is_regex(typed.text)).then_some(())?;
        // A sign may end on a byte of the mask that stands for part of a character.
        let span =
            if typed.text.get(found.clone()).is_some() { found } else { 0..typed.text.len() };
        Some(Slip::new(span.clone(), habit.looks_like, (habit.advice)(typed.text, span)?))
    });
    slip.or_else(|| misused_class(typed).filter(|_| typed.syntax == Glob))
}

/// Brackets that hold words, numbers or a class's name, where they take one character.
fn misused_class(typed: &Typed<'_>) -> Option<Slip> {
    let text = typed.text;
    typed.masked.match_indices('[').find_map(|(open, _)| {
        let inside = typed.masked[open + 1..].trim_start_matches('x').strip_prefix(']')?;
        let span = open..text.len() - inside.len();
        let inside = &text[open + 1..span.end - 1];
        let is_number = |end: &str| end.len() > 1 && end.bytes().all(|it| it.is_ascii_digit());
        let is_word = |word: &str| word.trim().len() > 1 && !word.contains(['-', ':']);
        let name = inside.strip_circumfix(':', ':');
        let (looks_like, advice) = if inside
            .split_once('-')
            .is_some_and(|(a, b)| is_number(a) && is_number(b))
        {
            ("a range of numbers", as_glob(text, span.clone(), |range| range.replace('-', "..")))
        } else if inside.contains([',', '|'])
            && inside.split([',', '|']).all(|it| is_word(it) && it.contains(char::is_alphanumeric))
        {
            let words = |list: &str| list.replace('|', ",").replace(['"', '\'', ' '], "");
            ("a choice", as_glob(text, span.clone(), words))
        } else if name.is_some_and(|name| name.len() > 3 && name.chars().all(char::is_alphabetic)) {
            ("a named class", format!("it needs two pairs of brackets, as in `[[{inside}]]`"))
        } else {
            return None;
        };
        Some(Slip::new(span, looks_like, advice))
    })
}

/// The advice to put braces in place of the brackets at `span`, around what `edit` makes of the inside.
fn as_glob(text: &str, span: Range<usize>, edit: fn(&str) -> String) -> String {
    let inside = text[span.clone()].trim_matches(['@', '(', ')', '[', ']', '{', '}']);
    let glob = format!("{}{{{}}}{}", &text[..span.start], edit(inside), &text[span.end..]);
    format!("write the glob {}", quoted(&glob))
}

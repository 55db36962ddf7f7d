//! Finds several patterns in one piece of text, such as `*.csv;*.txt`.
//!
//! Names have commas and semicolons too, so text is a list only if every item could stand alone.

use super::slip::{Slip, Typed};
use crate::pattern::Syntax;
use crate::text::{QUOTES, quoted};

pub(super) fn find(typed: &Typed<'_>) -> Option<Slip> {
    let patterns = patterns(typed)?;
    let prefix = format!("{}:", typed.syntax.prefix());
    let with_prefix = |pattern: &String| {
        let needs_it = typed.syntax != Syntax::Glob && !pattern.starts_with(&prefix);
        if needs_it { format!("{prefix}{pattern}") } else { pattern.clone() }
    };
    let list = format!("{:?}", Vec::from_iter(patterns.iter().map(with_prefix)));
    let mut advice = format!("give each pattern by itself, as in {}", quoted(&list));
    if typed.syntax == Syntax::Glob && patterns.len() > 1 && !typed.text.contains(':') {
        advice += &format!(", or write {}", quoted(&format!("{{{}}}", patterns.join(","))));
    }
    advice += "; for a name with that separator, put a `?` in its place";
    Some(Slip::new(0..typed.text.len(), "a list", advice))
}

/// The patterns in the text, if it is a list.
pub(super) fn patterns(typed: &Typed<'_>) -> Option<Vec<String>> {
    let masked = &typed.masked;
    let separated = items(typed, |c| matches!(c, ';' | ',' | '|' | '\n' | '\r'));
    let ends_in_separator = masked.trim_end().ends_with([';', ',', '|']);
    // As `report*, final.pdf` does.
    let reads_as_prose = masked.contains(' ') && !masked.contains(" *.");
    let all = |items: &[Item<'_>], test: fn(&str) -> bool| items.iter().all(|it| test(it.masked));
    let is_list = match &separated[..] {
        [] => false,
        [only] => ends_in_separator && has_extension(only.masked),
        [first, others @ ..] => {
            masked.contains(['\n', '\r'])
                || all(&separated, has_extension)
                || all(&separated, |item| is_open(item, str::strip_suffix))
                || !reads_as_prose
                    && all(&separated, |it| has_extension(it) || is_open(it, str::strip_suffix))
                || all(&separated, |item| is_open(item, str::strip_prefix))
                || first.masked.starts_with("*.") && all(others, is_bare_extension)
                || first.masked.contains("*.") && all(others, |it| it.starts_with('.'))
        }
    };
    if is_list {
        return Some(completed(&separated));
    }
    let words = items(typed, char::is_whitespace);
    let words: Vec<_> =
        words.into_iter().filter(|it| !it.text.eq_ignore_ascii_case("or")).collect();
    (words.len() > 1 && all(&words, |word| word.contains('*') && has_extension(word)))
        .then(|| completed(&words))
}

struct Item<'t> {
    text: &'t str,
    masked: &'t str,
}

/// The stretches between separators outside braces, without the spaces and quotes around them.
fn items<'t>(typed: &'t Typed<'_>, separates: fn(char) -> bool) -> Vec<Item<'t>> {
    let is_padding = |c: char| c.is_whitespace() || QUOTES.iter().any(|it| c == it.0 || c == it.1);
    let mut depth = 0usize;
    let mut start = 0;
    let mut items = Vec::new();
    let places = typed.masked.char_indices().map(|(at, c)| (at, Some(c)));
    for (at, c) in places.chain([(typed.masked.len(), None)]) {
        match c {
            Some('{') => depth += 1,
            Some('}') => depth = depth.saturating_sub(1),
            Some(c) if depth > 0 || !separates(c) => {}
            _ => {
                let rest = typed.masked[start..at].trim_start_matches(is_padding);
                let masked = rest.trim_end_matches(is_padding);
                items.push(Item { text: &typed.text[at - rest.len()..][..masked.len()], masked });
                start = at + c.map_or(0, char::len_utf8);
            }
        }
    }
    items.retain(|item| !item.text.is_empty());
    items
}

/// `v1.2` and `J.Smith` have none.
fn has_extension(item: &str) -> bool {
    item.rsplit_once('.').is_some_and(|(stem, extension)| {
        let is_word = extension.chars().all(|c| c.is_ascii_alphanumeric())
            && extension.len() <= "parquet".len()
            && extension.contains(char::is_lowercase) != extension.contains(char::is_uppercase);
        is_word
            || extension.starts_with(['[', '{'])
            || (stem.ends_with('*') && !extension.is_empty())
    })
}

/// As the `txt` of `*.csv,txt`. One letter is not enough: RCS calls its files `*.c,v`.
fn is_bare_extension(item: &str) -> bool {
    item.len() > 1 && !item.contains('.') && has_extension(&format!(".{item}"))
}

/// Whether `item` is some text and a star, at the end that `strip` looks at.
fn is_open<'i>(item: &'i str, strip: fn(&'i str, char) -> Option<&'i str>) -> bool {
    strip(item, '*').is_some_and(|rest| rest.contains(|c| !"*?".contains(c)))
}

/// Each item as a whole pattern: after `*.csv`, the items `.txt` and `txt` mean `*.txt`.
fn completed(items: &[Item<'_>]) -> Vec<String> {
    let after_star = items[0].masked.contains("*.");
    let whole = |item: &Item<'_>| match item.masked {
        extension if after_star && extension.starts_with('.') => format!("*{}", item.text),
        extension if after_star && is_bare_extension(extension) => format!("*.{}", item.text),
        _ => item.text.into(),
    };
    items.iter().map(whole).collect()
}

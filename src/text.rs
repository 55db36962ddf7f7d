//! Text as people type it, and as messages show it.

pub(crate) const QUOTES: [(char, char); 5] =
    [('"', '"'), ('\'', '\''), ('“', '”'), ('‘', '’'), ('„', '“')];

/// Whether `c` leaves no mark on a page: a control character or line end, a byte order mark, a
/// space without width, or a mark of writing direction. Editors and "Copy" add these unasked.
pub(crate) fn is_invisible(c: char) -> bool {
    c.is_control()
        || matches!(c, '\u{ad}' | '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{2060}' | '\u{feff}')
        || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// `text` without the spaces and invisible characters around it.
pub(crate) fn trimmed(text: &str) -> &str {
    text.trim_matches(|c: char| c.is_whitespace() || is_invisible(c))
}

/// `text` without the spaces and the one pair of quotes around it.
pub(crate) fn unquoted(text: &str) -> &str {
    let text = trimmed(text);
    let inner = QUOTES.iter().find_map(|&(open, close)| text.strip_circumfix(open, close));
    inner.map_or(text, trimmed)
}

/// `text` on one line, with Rust escapes for what is invisible or would pass for a plain space.
pub(crate) fn printable(text: &str) -> String {
    let mut line = String::with_capacity(text.len());
    for c in text.chars() {
        if is_invisible(c) || matches!(c, '\u{a0}' | '\u{2000}'..='\u{200a}' | '\u{202f}') {
            line.extend(c.escape_default());
        } else {
            line.push(c);
        }
    }
    line
}

/// `text` in backticks, cut so that a huge one doesn't drown the message.
pub(crate) fn quoted(text: &str) -> String {
    match text.char_indices().nth(300) {
        Some((cut, _)) => format!("`{}`...", printable(&text[..cut])),
        None => format!("`{}`", printable(text)),
    }
}

/// The first few `items` with "or" between them, and the number of the rest.
pub(crate) fn any_of(
    items: impl IntoIterator<Item: ToString, IntoIter: ExactSizeIterator>,
) -> String {
    const SHOWN: usize = 5;
    let items = items.into_iter();
    let hidden = items.len().checked_sub(SHOWN).filter(|&hidden| hidden > 1);
    let shown = items.take(if hidden.is_some() { SHOWN } else { usize::MAX });
    let rest = hidden.map(|hidden| format!("{hidden} others"));
    shown.map(|item| item.to_string()).chain(rest).collect::<Vec<_>>().join(" or ")
}

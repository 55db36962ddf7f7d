//! Text as people type it, and as messages show it.

pub(crate) const QUOTES: [(char, char); 3] = [('"', '"'), ('\'', '\''), ('“', '”')];

/// `text` without the spaces and the one pair of quotes around it.
pub(crate) fn unquoted(text: &str) -> &str {
    let text = text.trim();
    let inner =
        QUOTES.iter().find_map(|&(open, close)| text.strip_prefix(open)?.strip_suffix(close));
    inner.map_or(text, str::trim)
}

/// `text` on one line, with control characters written as Rust escapes.
pub(crate) fn printable(text: &str) -> String {
    let mut line = String::with_capacity(text.len());
    for c in text.chars() {
        // Beside the controls: line separators, and marks that reorder what follows.
        if c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}') {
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

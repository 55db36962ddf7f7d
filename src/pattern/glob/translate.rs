//! Turns a glob into a regex over characters, by way of the regex that `globset` writes for it.
//!
//! `globset` doesn't promise the text of that regex, and a user's build may pick a later release
//! than ours was tested with. So the first glob of a process also translates a probe that has every
//! construct, and if that comes out differently, globs are refused.

use std::sync::LazyLock;

use globset::GlobBuilder;

const PROBE: &str = r"*ñ?[!.-é\]{a*,{,\,}}\\x41,[]^&&[:digit:]~~-][^a-c-e]\(\*";
const PROBE_AS_REGEX: &str = r"(?s)^(.*)ñ(.)([^.-é\\])(a(.*)|(|,))\\x41,([\]^&0-9~-])([^a-e])\(\*$";

/// Whether the `globset` in this build writes what [`by_character`] can read.
pub(super) static GLOBSET_IS_UNDERSTOOD: LazyLock<bool> =
    LazyLock::new(|| to_regex(PROBE).is_ok_and(|regex| is_the_probe(&regex)));

/// Compares meanings, so that a mere change of spelling does no harm.
fn is_the_probe(regex: &str) -> bool {
    regex_syntax::parse(regex).is_ok_and(|hir| Ok(hir) == regex_syntax::parse(PROBE_AS_REGEX))
}

pub(super) fn to_regex(glob: &str) -> Result<String, globset::Error> {
    bytewise(glob).map(|glob| by_character(glob.regex()))
}

/// Sets every option, so that none rests on a default.
fn bytewise(glob: &str) -> Result<globset::Glob, globset::Error> {
    GlobBuilder::new(glob)
        .backslash_escape(true)
        .empty_alternates(true)
        .literal_separator(false)
        .case_insensitive(false)
        .allow_unclosed_class(false)
        .build()
}

/// `globset`'s byte-wise regex as one over characters, with a group around each wildcard.
fn by_character(bytewise: &str) -> String {
    let mut rest = bytewise.strip_prefix("(?-u)").unwrap_or(bytewise).as_bytes();
    let mut regex = b"(?s)".to_vec();
    let mut in_class = false;
    loop {
        let (read, written): (usize, &[u8]) = match (rest, in_class) {
            ([], _) => return String::from_utf8_lossy_owned(regex),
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_probe_tells_a_new_meaning_from_a_new_spelling() {
        let written = bytewise(PROBE).unwrap().regex().to_owned();
        assert!(*GLOBSET_IS_UNDERSTOOD, "{written}");
        let passes = |old, new| is_the_probe(&by_character(&written.replace(old, new)));
        assert!(passes(r"[^\.", "[^."));
        for (old, new) in [
            (".*", "[^/]*"),
            (".*", ".*?"),
            (r"\xc3\xb1", r"\x{c3}\x{b1}"),
            ("(?-u)", "(?s-u)"),
            ("(?:|,)", "(?:,)?"),
            ("a-e", r"a-c\-e"),
        ] {
            assert!(!passes(old, new), "{old} as {new}");
        }
    }
}

//! Letter case as NTFS sees it: the `$UpCase` table, one UTF-16 unit at a time.

mod table;

use table::UPCASE;

/// Whether letter case counts in a pattern.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Case {
    /// `a` and `A` differ.
    Sensitive,
    /// `a` and `A` are alike: by NTFS's `$UpCase` table in the Windows syntaxes, and by Unicode's
    /// simple case folding in globs and regexes.
    Insensitive,
}

#[inline]
pub(crate) fn upcase(unit: u16) -> u16 {
    match u8::try_from(unit) {
        Ok(byte @ ..0x80) => byte.to_ascii_uppercase().into(),
        _ => UPCASE.binary_search_by_key(&unit, |pair| pair.0).map_or(unit, |at| UPCASE[at].1),
    }
}

/// The other form of a letter. The table pairs letters off, so there is one at most.
pub(crate) fn other_case(c: char) -> Option<char> {
    if c.is_ascii() {
        return c.is_ascii_alphabetic().then(|| char::from(c as u8 ^ 0x20));
    }
    let unit = u16::try_from(c).ok()?;
    let (lower, upper) = *UPCASE.iter().find(|pair| pair.0 == unit || pair.1 == unit)?;
    char::from_u32(if unit == lower { upper } else { lower }.into())
}

/// A key that is the same for all names that Windows takes for one.
pub(crate) fn folded(name: &str) -> Vec<u16> {
    name.encode_utf16().map(upcase).collect()
}

/// Whether Windows takes the two for one name.
pub(crate) fn same_name(a: &str, b: &str) -> bool {
    a.encode_utf16().map(upcase).eq(b.encode_utf16().map(upcase))
}

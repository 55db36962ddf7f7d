//! 8.3 short names: rules 1 to 19 of `docs/short-names.md`.

use std::collections::HashSet;

/// The short names that Windows tries for `name`, in order; none if it needs none.
pub fn candidates(name: impl AsRef<[u8]>) -> impl Iterator<Item = String> {
    let name = String::from_utf8_lossy(name.as_ref());
    let (stem, extension) = split(&name);
    let (basis, extension) = (first(6, &clean(stem)), first(3, &clean(extension))); // 8
    let hashed_prefix = first(2, &basis) + &hash_digits(&name);

    let plain_tails = if basis.len() >= 3 { 4 } else { 0 }; // 10, 12
    let plain = (1..=plain_tails).map(move |tail| (basis.clone(), tail));
    let hashed = (1..=9_999_999).map(move |tail| (hashed_prefix.clone(), tail)); // 11, 14
    let all = plain.chain(hashed).map(move |(prefix, tail)| {
        let tail = format!("~{tail}");
        let dot = if extension.is_empty() { "" } else { "." }; // 8
        first(8 - tail.len(), &prefix) + &tail + dot + &extension // 15
    });
    needs_short_name(&name).then_some(all).into_iter().flatten()
}

/// The short name of each entry of a folder, given their names in the order of their creation.
pub fn assign<N: AsRef<[u8]>>(names: impl IntoIterator<Item = N>) -> Vec<Option<String>> {
    let names: Vec<N> = names.into_iter().collect();
    let mut folder = Folder::holding(&names);
    names.iter().map(|name| folder.create(name.as_ref())).collect()
}

/// The names that are in use, in upper case.
pub(super) struct Folder(HashSet<Vec<u8>>);

impl Folder {
    /// Rule 18. Of these names, only those that are legal 8.3 can get in a candidate's way.
    pub fn holding<N: AsRef<[u8]>>(names: impl IntoIterator<Item = N>) -> Self {
        Folder(names.into_iter().map(|name| name.as_ref().to_ascii_uppercase()).collect())
    }

    /// Rule 17.
    pub fn create(&mut self, name: &[u8]) -> Option<String> {
        let free = candidates(name).find(|short| !self.0.contains(short.as_bytes()))?;
        self.0.insert(free.clone().into());
        Some(free)
    }
}

/// Rules 1 and 2.
fn needs_short_name(name: &str) -> bool {
    let fits =
        |part: &str, longest| (1..=longest).contains(&part.len()) && part.chars().all(is_legal);
    let is_8_3 = match name.split_once('.') {
        Some((base, extension)) => fits(base, 8) && fits(extension, 3),
        None => fits(name, 8),
    };
    !is_8_3 && !matches!(name, "" | "." | "..")
}

fn is_legal(c: char) -> bool {
    c.is_ascii_alphanumeric() || "!#$%&'()-@^_`{}~".contains(c)
}

/// The stem and the extension.
fn split(name: &str) -> (&str, &str) {
    match name.rsplit_once('.') {
        Some((stem, _)) if name.starts_with('.') && clean(stem).is_empty() => (name, ""), // 5
        Some(parts) => parts,                                                             // 4
        None => (name, ""),                                                               // 4
    }
}

/// Rules 6 and 7.
fn clean(part: &str) -> String {
    let kept = part.chars().filter(|&c| c.is_ascii_graphic() && c != '.');
    kept.map(|c| if is_legal(c) { c.to_ascii_uppercase() } else { '_' }).collect()
}

/// Rule 13.
fn hash_digits(name: &str) -> String {
    let sum = name.encode_utf16().fold(0, |sum, unit| (37 * sum + u32::from(unit)) % 65_536);
    let product = sum.wrapping_mul(314_159_269).cast_signed().unsigned_abs();
    format!("{:04X}", product % 1_000_000_007 % 65_536).chars().rev().collect()
}

fn first(count: usize, text: &str) -> String {
    text.chars().take(count).collect()
}

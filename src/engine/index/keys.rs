//! The literal texts by which the index looks a pattern up.
//!
//! A pattern is reduced to *outlines*: its literal texts, with a gap wherever it takes anything
//! else. `{IN,OUT}_??_*.csv` has the outlines `in_…_….csv` and `out_…_….csv`. Each text of an
//! outline is a *key*. Keys ignore letter case, because they and the names are both *folded*.

use std::sync::LazyLock;

use crate::compact_sort::CompactSort;
use crate::engine::program::{Probe, Step};

/// Set in every byte of a key. Lookups ignore this bit, and with it the case of ASCII letters.
pub(super) const CASE_BIT: u8 = 0x20;
/// Stands for a gap in an outline. No key has this byte, as it lacks the [`CASE_BIT`].
const GAP: u8 = 0;
/// A choice that would give a pattern more outlines than this becomes a gap.
const MAX_OUTLINES: usize = 32;

/// Where in a name a key lies.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Place {
    Head,
    Tail,
    Anywhere,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Key {
    pub place: Place,
    /// Never empty. A tail is stored backwards.
    pub text: Vec<u8>,
}

/// What the index knows about one pattern.
#[derive(Clone, Debug)]
pub(crate) struct Keys {
    /// Every match has all the keys of one of these.
    pub(super) outlines: Vec<Vec<Key>>,
    /// Folding changed a non-ASCII letter of the pattern, so names must be folded too.
    pub(super) needs_folding: bool,
}

impl Keys {
    pub(in crate::engine) fn new(steps: &[Step]) -> Keys {
        let mut needs_folding = false;
        let outlines = outlines(steps, &mut needs_folding);
        Keys { outlines: outlines.iter().map(|outline| keys(outline)).collect(), needs_folding }
    }
}

/// The keys of an outline. The two ends come first, as they need no search.
fn keys(outline: &[u8]) -> Vec<Key> {
    let mut texts = outline.split(|&byte| byte == GAP);
    let head = texts.next().unwrap_or_default().to_vec();
    let tail = texts.next_back().unwrap_or_default().iter().rev().copied().collect();
    let inner = texts.map(|text| (Place::Anywhere, text.to_vec()));
    let all = [(Place::Head, head), (Place::Tail, tail)].into_iter().chain(inner);
    all.filter(|(_, text)| !text.is_empty()).map(|(place, text)| Key { place, text }).collect()
}

fn outlines(steps: &[Step], needs_folding: &mut bool) -> Vec<Vec<u8>> {
    let mut all = vec![Vec::new()];
    for step in steps {
        let mut choices = match step {
            Step::Literal(probes) => vec![spell(probes, needs_folding)],
            Step::OneOf(literals) => literals.iter().map(|it| spell(it, needs_folding)).collect(),
            Step::Either(ways) => ways.iter().flat_map(|it| outlines(it, needs_folding)).collect(),
            Step::Start | Step::End | Step::WordBoundary { .. } => continue,
            _ => vec![vec![GAP]],
        };
        choices.compact_sort();
        choices.dedup();
        match &choices[..] {
            [only] => all.iter_mut().for_each(|outline| outline.extend(only)),
            _ if all.len() * choices.len() > MAX_OUTLINES => {
                all.iter_mut().for_each(|outline| outline.push(GAP));
            }
            _ => {
                let pairs = all.iter().flat_map(|start| choices.iter().map(move |it| (start, it)));
                all = pairs.map(|(start, choice)| [&start[..], choice].concat()).collect();
            }
        }
    }
    all
}

/// A literal as a piece of an outline. A probe that takes two different letters leaves a gap.
fn spell(probes: &[Probe], needs_folding: &mut bool) -> Vec<u8> {
    let lowest = String::from_utf8(probes.iter().map(|it| it.value).collect());
    let highest = String::from_utf8(probes.iter().map(|it| it.value | !it.mask).collect());
    let (Ok(lowest), Ok(highest)) = (lowest, highest) else { return vec![GAP] };
    let mut text = Vec::with_capacity(probes.len());
    for (low, high) in lowest.chars().zip(highest.chars()) {
        *needs_folding |= [low, high].iter().any(|&c| !c.is_ascii() && fold(c) != c);
        if (low as u32 ^ high as u32).count_ones() <= 1 && fold(low) == fold(high) {
            text.extend(fold(low).encode_utf8(&mut [0; 4]).bytes().map(|byte| byte | CASE_BIT));
        } else {
            text.push(GAP);
        }
    }
    text
}

/// Appends `name` to `folded`, with each letter in the case that keys have.
pub(super) fn fold_name(name: &[u8], folded: &mut Vec<u8>) {
    if name.is_ascii() {
        return folded.extend_from_slice(name);
    }
    // No key holds a byte that isn't UTF-8, so such bytes can be left out.
    for chunk in name.utf8_chunks() {
        for c in chunk.valid().chars() {
            fold(c).encode_utf8(&mut [0; 4]).bytes().for_each(|byte| folded.push(byte));
        }
    }
}

/// One form for all the cases of a letter. It need not agree with any syntax's idea of case: where
/// it keeps two forms apart, the pattern just has an outline for each.
#[inline]
fn fold(c: char) -> char {
    fn by_tables(c: char) -> char {
        let upper = Some(c.to_uppercase()).filter(|upper| upper.len() == 1);
        let upper = upper.and_then(|mut upper| upper.next()).unwrap_or(c);
        upper.to_lowercase().next().unwrap_or(upper)
    }
    // Latin, Greek and Cyrillic.
    static COMMON: LazyLock<Vec<char>> =
        LazyLock::new(|| ('\0'..'\u{530}').map(by_tables).collect());
    if c.is_ascii() {
        return c.to_ascii_lowercase();
    }
    COMMON.get(c as usize).copied().unwrap_or_else(|| by_tables(c))
}

//! Which characters Java takes for one another when it ignores case.

use std::sync::LazyLock;

use super::set::{self, KNOWN, Set};
use crate::compact_sort::CompactSort;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Case {
    Exact,
    /// `(?i)`
    FoldAscii,
    /// `(?iu)`
    FoldUnicode,
}

impl Case {
    /// What `c` matches in a class, or with no literal next to it.
    pub fn single(self, c: char) -> Set {
        // Java does not fold a lone letter that has no capital, so `ß` misses `ẞ`.
        if upper(c) == fold(c) { set::of([c]) } else { self.in_text(c) }
    }

    /// What `chars` match as members of a class.
    pub fn any_of(self, chars: &str) -> Set {
        set::union(&chars.chars().map(|c| self.single(c)).collect::<Vec<_>>())
    }

    /// What a run of literal characters matches, one set for each.
    pub fn text(self, text: &str) -> impl Iterator<Item = Set> {
        let is_lone = text.chars().nth(1).is_none();
        text.chars().map(move |c| if is_lone { self.single(c) } else { self.in_text(c) })
    }

    fn in_text(self, c: char) -> Set {
        match self {
            Case::Exact => set::of([c]),
            Case::FoldAscii => set::of([c.to_ascii_lowercase(), c.to_ascii_uppercase()]),
            Case::FoldUnicode => {
                let folded = fold(c);
                set::of(BY_FOLD.mapped_into(folded, folded).chain([folded]))
            }
        }
    }

    /// What the range `first-last` matches in a class.
    pub fn range(self, first: char, last: char) -> Set {
        let others = match self {
            Case::Exact => Set::empty(),
            Case::FoldAscii => set::of(
                (first..=last.min('z'))
                    .flat_map(|c| [c.to_ascii_lowercase(), c.to_ascii_uppercase()]),
            ),
            Case::FoldUnicode => {
                let all = BY_UPPER.mapped_into(first, last).chain(BY_FOLD.mapped_into(first, last));
                set::of(all.filter(|c| !(first..=last).contains(c)))
            }
        };
        set::union(&[set::range(first, last), others])
    }

    /// The function under which a back-reference equals its group.
    pub fn folding(self) -> Option<fn(char) -> char> {
        match self {
            Case::Exact => None,
            Case::FoldAscii => Some(|c| c.to_ascii_lowercase()),
            Case::FoldUnicode => Some(fold),
        }
    }
}

/// A case mapping turned round: sorted pairs of an image and a character that maps to it.
struct Inverse(Vec<(char, char)>);

static BY_UPPER: LazyLock<Inverse> = LazyLock::new(|| Inverse::of(upper));
static BY_FOLD: LazyLock<Inverse> = LazyLock::new(|| Inverse::of(fold));

impl Inverse {
    fn of(mapping: fn(char) -> char) -> Self {
        let cased = set::parse(r"\p{Changes_When_Casemapped}");
        let chars = cased.iter().flat_map(|range| range.start()..=range.end());
        let mut pairs: Vec<_> = chars.map(|c| (mapping(c), c)).collect();
        pairs.compact_sort();
        Inverse(pairs)
    }

    fn mapped_into(&self, first: char, last: char) -> impl Iterator<Item = char> {
        let start = self.0.partition_point(|&(image, _)| image < first);
        self.0[start..].iter().take_while(move |&&(image, _)| image <= last).map(|&(_, c)| c)
    }
}

fn fold(c: char) -> char {
    match upper(c) {
        'İ' => 'i',
        capital => one_to_one(capital, capital.to_lowercase()),
    }
}

fn upper(c: char) -> char {
    // For Greek letters with an iota below, `std` has only the two-letter capitals.
    let shifted = |distance| char::from_u32(u32::from(c) + distance).unwrap_or(c);
    match c {
        'ᾀ'..='ᾇ' | 'ᾐ'..='ᾗ' | 'ᾠ'..='ᾧ' => shifted(8),
        'ᾳ' | 'ῃ' | 'ῳ' => shifted(9),
        _ => one_to_one(c, c.to_uppercase()),
    }
}

/// The image of `c` if it is a single character and Java knows both; otherwise `c`.
fn one_to_one(c: char, mut image: impl Iterator<Item = char>) -> char {
    let is_known = |c: char| c.is_ascii() || set::contains(&KNOWN, c);
    match (image.next(), image.next()) {
        (Some(only), None) if is_known(c) && is_known(only) => only,
        _ => c,
    }
}

//! Sets of characters.

use std::sync::LazyLock;

use regex_syntax::hir::{Class, ClassUnicode, ClassUnicodeRange, HirKind};

use super::problem::Problem;

pub(super) type Set = ClassUnicode;

/// What ends a line for `.`, `^` and `$`, unless `(?d)` is on.
pub(super) const LINE_ENDS: &str = "\n\r\u{85}\u{2028}\u{2029}";

/// The code points Java 17 knows: those of Unicode 13.
pub(super) static KNOWN: LazyLock<Set> = LazyLock::new(|| parse(r"\p{Age=13.0}"));

pub(super) fn of(chars: impl IntoIterator<Item = char>) -> Set {
    Set::new(chars.into_iter().map(|c| ClassUnicodeRange::new(c, c)))
}

pub(super) fn range(first: char, last: char) -> Set {
    Set::new([ClassUnicodeRange::new(first, last)])
}

pub(super) fn everything() -> Set {
    range('\0', char::MAX)
}

pub(super) fn all_but(chars: &str) -> Set {
    complement(&of(chars.chars()))
}

/// `ClassUnicode::negate` errs when one range ends at U+D7FF and the next starts at U+E000.
pub(super) fn complement(set: &Set) -> Set {
    let mut rest = everything();
    rest.difference(set);
    rest
}

pub(super) fn negated_if(negate: bool, set: Set) -> Set {
    if negate { complement(&set) } else { set }
}

pub(super) fn both(mut set: Set, other: &Set) -> Set {
    set.intersect(other);
    set
}

/// Sorts once, where merging the sets one by one would take quadratic time.
pub(super) fn union(sets: &[Set]) -> Set {
    Set::new(sets.iter().flat_map(Set::iter).copied())
}

pub(super) fn contains(set: &Set, c: char) -> bool {
    let index = set.ranges().partition_point(|range| range.end() < c);
    set.ranges().get(index).is_some_and(|range| range.start() <= c)
}

/// The class `[members]` in the syntax of `regex`; empty if that names an unknown property.
pub(super) fn parse(members: &str) -> Set {
    match regex_syntax::parse(&format!("[{members}]")).map(|hir| hir.into_kind()) {
        Ok(HirKind::Class(Class::Unicode(set))) => set,
        Ok(HirKind::Literal(literal)) => of(String::from_utf8_lossy(&literal.0).chars()),
        _ => Set::empty(),
    }
}

/// Bounds the work on one filter: three bytes such as `\pL` stand for hundreds of ranges.
#[derive(Default)]
pub(super) struct Budget {
    ranges: usize,
}

impl Budget {
    const MAX_RANGES: usize = 250_000;

    pub fn spend(&mut self, ranges: usize) -> Result<(), Problem> {
        self.ranges += ranges;
        if self.ranges > Self::MAX_RANGES { Err(Problem::TooLarge) } else { Ok(()) }
    }
}

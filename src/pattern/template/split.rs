//! Tests whether a name has a template's shape, and finds where its values lie.
//!
//! A template is a stretch of fixed length, followed by *links*: each is a gap of no fixed length
//! and the fixed stretch after it. The result is the *edges* between all of these. Most edges
//! follow from the two ends of the name, since a number ends where its digits do. Only if several
//! gaps are left in the middle, as in `{a}_{b}`, is there a search.
//!
//! All of this reads bytes. Where that is not enough, the caller asks the template's regex.

use std::ops::Range;

use super::bytes::{Byte, Fixed, digits_after, digits_before, month_at};
use super::token::{Code, Kind, Spelling, Token, is_lazy};
use crate::case::Case;

/// The most links that [`Edges`] has room for.
const MAX_LINKS: usize = 7;
/// A search gives up after so many tries for each byte of the name.
const TRIES_PER_BYTE: usize = 16;

/// Edge 0 is the start of the name. The gap of link `i` lies between edges `2i + 1` and `2i + 2`.
pub(super) type Edges = [usize; 2 * MAX_LINKS + 2];

#[derive(Debug)]
pub(super) struct Splitter {
    head: Fixed,
    links: Vec<Link>,
    /// The links that can't be placed from either end: at least one, if there are any.
    middle: Range<usize>,
    /// It is right for names beyond ASCII too: nothing in it counts characters or ignores case.
    pub takes_any_text: bool,
}

#[derive(Debug)]
struct Link {
    gap: Gap,
    after: Fixed,
}

#[derive(Clone, Copy, Debug)]
enum Gap {
    /// At least one.
    Digits {
        max: usize,
    },
    Any {
        min: usize,
        lazy: bool,
    },
    Months(&'static [&'static str; 12]),
}

/// Where a token lies: `len` bytes at `offset` from an edge, or else all up to the next edge.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Place {
    edge: usize,
    offset: usize,
    len: Option<usize>,
}

impl Place {
    #[inline(always)]
    pub fn span(self, edges: &Edges) -> Range<usize> {
        let start = edges[self.edge % edges.len()] + self.offset;
        start..self.len.map_or(edges[(self.edge + 1) % edges.len()], |len| start + len)
    }
}

impl Splitter {
    /// The splitter and the place of each token. `None` if only the regex can split this template.
    pub fn new(tokens: &[Token], case: Case) -> Option<(Splitter, Vec<Place>)> {
        let mut gaps = Vec::new();
        let mut stretches = vec![Vec::new()];
        let mut places = Vec::new();
        for (index, token) in tokens.iter().enumerate() {
            let edge = 2 * gaps.len();
            if let Some(gap) = gap(tokens, index) {
                places.push(Place { edge: edge + 1, offset: 0, len: None });
                gaps.push(gap);
                stretches.push(Vec::new());
            } else {
                let bytes = fixed_bytes(token.kind, case)?;
                let stretch = &mut stretches[gaps.len()];
                places.push(Place { edge, offset: stretch.len(), len: Some(bytes.len()) });
                stretch.extend(bytes);
            }
        }
        let takes_any_text = tokens.iter().all(|token| match token.kind {
            // Beyond ASCII, the Kelvin sign is a `k` and the long s an `s`.
            Kind::Char('k' | 'K' | 's' | 'S') => case == Case::Sensitive,
            kind => kind != Kind::Question,
        });
        let link = |(&gap, after): (&Gap, &Vec<Byte>)| Link { gap, after: Fixed::new(after) };
        let splitter = Splitter {
            head: Fixed::new(&stretches[0]),
            links: gaps.iter().zip(&stretches[1..]).map(link).collect(),
            middle: middle(&gaps, &stretches),
            takes_any_text,
        };
        (gaps.len() <= MAX_LINKS).then_some((splitter, places))
    }

    /// Whether `name` has the template's shape. `None` if the search gave up.
    #[inline(always)]
    pub fn split(&self, name: &[u8], edges: &mut Edges) -> Option<bool> {
        let Some(last) = self.middle.end.checked_sub(1) else {
            return Some(name.len() == self.head.len && self.head.is_at(name, 0));
        };
        if !(self.place_front(name, edges) && self.place_back(name, edges)) {
            return Some(false);
        }
        if self.middle.len() > 1 {
            let mut tries = TRIES_PER_BYTE * (name.len() + 1);
            return self.search(self.middle.start, name, edges, &mut tries);
        }
        Some(self.links[last].gap.fills(name, edges[2 * last + 1]..edges[2 * last + 2]))
    }

    /// Finds the edges up to the start of the middle's first gap.
    #[inline(always)]
    fn place_front(&self, name: &[u8], edges: &mut Edges) -> bool {
        let mut fits = self.head.is_at(name, 0);
        let mut start = self.head.len;
        for (index, link) in self.links[..self.middle.start].iter().enumerate() {
            let end = start + digits_after(name, start);
            fits &= link.gap.takes_digits(end - start) & link.after.is_at(name, end);
            edges[2 * index + 1] = start;
            edges[2 * index + 2] = end;
            start = end + link.after.len;
        }
        edges[2 * self.middle.start + 1] = start;
        fits
    }

    /// Finds the edges from the end of the middle's last gap on.
    #[inline(always)]
    fn place_back(&self, name: &[u8], edges: &mut Edges) -> bool {
        let mut next = name.len();
        let mut index = self.links.len() - 1;
        loop {
            let link = &self.links[index];
            let end = next.checked_sub(link.after.len);
            let Some(end) = end.filter(|&end| link.after.is_at(name, end)) else { return false };
            edges[2 * index + 2] = end;
            if index < self.middle.end {
                return edges[2 * self.middle.start + 1] <= end;
            }
            next = end - digits_before(name, end);
            if !link.gap.takes_digits(end - next) {
                return false;
            }
            edges[2 * index + 1] = next;
            index -= 1;
        }
    }

    /// Places the middle's links from `index` on, by the first choice that works.
    fn search(
        &self,
        index: usize,
        name: &[u8],
        edges: &mut Edges,
        tries: &mut usize,
    ) -> Option<bool> {
        let Link { gap, after } = &self.links[index];
        let start = edges[2 * index + 1];
        let limit = edges[2 * self.middle.end];
        if index + 1 == self.middle.end {
            return Some(gap.fills(name, start..limit));
        }
        let (shortest, longest) = gap.lengths(name, start);
        let last_end = (start + longest + after.len).min(limit);
        let mut ends = start + shortest..(last_end + 1).saturating_sub(after.len);
        *tries = tries.checked_sub(ends.len())?;
        let is_lazy = matches!(gap, Gap::Any { lazy: true, .. });
        loop {
            let Some(end) = after.find(name, &mut ends, is_lazy) else { return Some(false) };
            edges[2 * index + 2] = end;
            edges[2 * index + 3] = end + after.len;
            if self.search(index + 1, name, edges, tries)? {
                return Some(true);
            }
        }
    }
}

impl Gap {
    #[inline(always)]
    fn takes_digits(self, count: usize) -> bool {
        matches!(self, Gap::Digits { max } if (1..=max).contains(&count))
    }

    /// The least and most bytes that it can take from `start` on. If none fit, the least is more.
    #[inline(always)]
    fn lengths(self, name: &[u8], start: usize) -> (usize, usize) {
        match self {
            Gap::Any { min, .. } => (min, name.len()),
            Gap::Digits { max } => (1, digits_after(name, start).min(max)),
            Gap::Months(names) => {
                let len = month_at(name, start, names).map(|month| names[month].len());
                len.map_or((1, 0), |len| (len, len))
            }
        }
    }

    #[inline(always)]
    fn fills(self, name: &[u8], span: Range<usize>) -> bool {
        let (shortest, longest) = self.lengths(name, span.start);
        (shortest..=longest).contains(&span.len())
    }
}

/// `None` if the token at `index` has a fixed length.
fn gap(tokens: &[Token], index: usize) -> Option<Gap> {
    match tokens[index].kind {
        Kind::Star => Some(Gap::Any { min: 0, lazy: is_lazy(tokens, index) }),
        Kind::Text(_) => Some(Gap::Any { min: 1, lazy: is_lazy(tokens, index) }),
        Kind::Date(_, Code { spelling: Spelling::Months(names), .. }) => Some(Gap::Months(names)),
        kind => kind.digits().filter(|(min, max)| min < max).map(|(_, max)| Gap::Digits { max }),
    }
}

/// `None` for a character beyond ASCII when case doesn't count.
fn fixed_bytes(kind: Kind, case: Case) -> Option<Vec<Byte>> {
    match kind {
        Kind::Char(c) if case == Case::Sensitive => {
            Some(c.to_string().bytes().map(Byte::Exactly).collect())
        }
        Kind::Char(c) => c.is_ascii().then(|| vec![Byte::AnyCase(c as u8)]),
        Kind::Question => Some(vec![Byte::Any]),
        _ => kind.digits().map(|(count, _)| vec![Byte::Digit; count]),
    }
}

/// The gaps that are left when the numbers at both ends are placed. Gap `i` lies between stretches
/// `i` and `i + 1`.
fn middle(gaps: &[Gap], stretches: &[Vec<Byte>]) -> Range<usize> {
    let ends_at = |index: usize, inner: Option<&Byte>| {
        matches!(gaps[index], Gap::Digits { .. }) && inner.is_some_and(|byte| !byte.takes_a_digit())
    };
    let front = (0..gaps.len().saturating_sub(1))
        .take_while(|&index| ends_at(index, stretches[index + 1].first()))
        .count();
    let back = (front + 1..gaps.len())
        .rev()
        .take_while(|&index| ends_at(index, stretches[index].last()))
        .count();
    front..gaps.len() - back
}

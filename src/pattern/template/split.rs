//! Finds where the values lie in a name that is known to have a template's shape.
//!
//! The template is cut into *pieces*, and the result is the *edges* between them. Most edges follow
//! from the two ends of the name: a piece of fixed length is stepped over, and a number ends at its
//! last digit. Only if several pieces are left in the middle, as in `{a}_{b}`, is there a search.
//! All of this reads bytes. Where that is not enough, the caller asks the template's regex.

use std::ops::Range;

use super::token::{Code, Kind, Spelling, Token, is_lazy};
use crate::case::Case;

/// The most pieces that [`Edges`] has room for.
const MAX_PIECES: usize = 15;
/// A search gives up after so many tries for each byte of the name.
const TRIES_PER_BYTE: usize = 16;

/// Piece `i` lies between edges `i` and `i + 1`.
pub(super) type Edges = [usize; MAX_PIECES + 1];

#[derive(Debug)]
pub(super) struct Splitter {
    pieces: Vec<Piece>,
    /// The pieces in this range can't be placed from either end. There is at least one.
    middle: Range<usize>,
    /// It is right for names beyond ASCII too: nothing in it counts characters or ignores case.
    pub takes_any_text: bool,
}

#[derive(Debug)]
enum Piece {
    Fixed(Vec<Byte>),
    Digits { min: usize, max: usize },
    Any { min: usize, lazy: bool },
    Words(&'static [&'static str]),
}

#[derive(Clone, Copy, Debug)]
enum Byte {
    Exactly(u8),
    AnyCase(u8),
    Digit,
    Any,
}

/// Where a token lies: `len` bytes from `offset` into a piece, or else all of the piece.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Place {
    piece: usize,
    offset: usize,
    len: Option<usize>,
}

impl Place {
    #[inline]
    pub fn span(self, edges: &Edges) -> Range<usize> {
        let start = edges[self.piece % edges.len()] + self.offset;
        start..self.len.map_or(edges[(self.piece + 1) % edges.len()], |len| start + len)
    }
}

impl Byte {
    #[inline]
    fn takes(self, byte: u8) -> bool {
        match self {
            Byte::Exactly(wanted) => byte == wanted,
            Byte::AnyCase(wanted) => byte.eq_ignore_ascii_case(&wanted),
            Byte::Digit => byte.is_ascii_digit(),
            Byte::Any => true,
        }
    }

    fn ends_a_number(self) -> bool {
        !(b'0'..=b'9').any(|digit| self.takes(digit))
    }
}

impl Splitter {
    /// The splitter and the place of each token. `None` if only the regex can split this template.
    pub fn new(tokens: &[Token], case: Case) -> Option<(Splitter, Vec<Place>)> {
        let mut pieces = Vec::new();
        let mut places = Vec::new();
        for index in 0..tokens.len() {
            let place = match (pieces.last_mut(), piece(tokens, index, case)?) {
                (Some(Piece::Fixed(run)), Piece::Fixed(more)) => {
                    let offset = run.len();
                    run.extend(&more);
                    Place { piece: pieces.len() - 1, offset, len: Some(more.len()) }
                }
                (_, piece) => {
                    let len = if let Piece::Fixed(run) = &piece { Some(run.len()) } else { None };
                    pieces.push(piece);
                    Place { piece: pieces.len() - 1, offset: 0, len }
                }
            };
            places.push(place);
        }
        if !(1..=MAX_PIECES).contains(&pieces.len()) {
            return None;
        }
        let takes_any_text = tokens.iter().all(|token| match token.kind {
            // Beyond ASCII, the Kelvin sign is a `k` and the long s an `s`.
            Kind::Char('k' | 'K' | 's' | 'S') => case == Case::Sensitive,
            kind => kind != Kind::Question,
        });
        Some((Splitter { middle: middle(&pieces), pieces, takes_any_text }, places))
    }

    /// Returns false if the search gave up.
    #[inline]
    pub fn split(&self, name: &[u8], edges: &mut Edges) -> bool {
        let mut start = 0;
        for (piece, edge) in self.pieces[..self.middle.start].iter().zip(&mut edges[1..]) {
            start += match piece {
                Piece::Fixed(run) => run.len(),
                _ => count_digits(name[start..].iter()),
            };
            *edge = start;
        }
        let mut end = name.len();
        edges[self.pieces.len()] = end;
        for index in (self.middle.end..self.pieces.len()).rev() {
            end -= match &self.pieces[index] {
                Piece::Fixed(run) => run.len(),
                _ => count_digits(name[..end].iter().rev()),
            };
            edges[index] = end;
        }
        let mut tries = TRIES_PER_BYTE * (name.len() + 1);
        self.middle.len() == 1 || self.search(self.middle.start, &name[..end], edges, &mut tries)
    }

    /// Places the middle's pieces from `index` on in the rest of `name`, by the first choice that
    /// works. It fails at once when the `tries` have run out.
    fn search(&self, index: usize, name: &[u8], edges: &mut Edges, tries: &mut usize) -> bool {
        let start = edges[index];
        let rest = &name[start..];
        if index == self.middle.end {
            return rest.is_empty();
        }
        let (min, max, lazy) = match &self.pieces[index] {
            Piece::Any { min, .. } if index + 1 == self.middle.end => {
                (rest.len().max(*min), rest.len(), true)
            }
            Piece::Any { min, lazy } => (*min, rest.len(), *lazy),
            Piece::Digits { min, max } => (*min, count_digits(rest.iter().take(*max)), false),
            Piece::Fixed(run) => {
                let fits = run.iter().zip(rest).take_while(|(test, byte)| test.takes(**byte));
                (run.len(), fits.count(), true)
            }
            Piece::Words(words) => {
                let fits = |word: &&&str| {
                    rest.get(..word.len())
                        .is_some_and(|it| it.eq_ignore_ascii_case(word.as_bytes()))
                };
                words.iter().find(fits).map_or((1, 0, true), |word| (word.len(), word.len(), true))
            }
        };
        let next_byte = match self.pieces.get(index + 1) {
            Some(Piece::Fixed(run)) if index + 1 < self.middle.end => Some(run[0]),
            _ => None,
        };
        for step in min..max + 1 {
            let len = if lazy { step } else { max + min - step };
            let Some(left) = tries.checked_sub(1) else { return false };
            *tries = left;
            if next_byte.is_none_or(|test| rest.get(len).is_some_and(|&byte| test.takes(byte))) {
                edges[index + 1] = start + len;
                if self.search(index + 1, name, edges, tries) {
                    return true;
                }
            }
        }
        false
    }
}

/// `None` for a letter beyond ASCII whose case doesn't count.
fn piece(tokens: &[Token], index: usize, case: Case) -> Option<Piece> {
    let kind = tokens[index].kind;
    Some(match (kind, kind.digits()) {
        (_, Some((min, max))) if min == max => Piece::Fixed(vec![Byte::Digit; min]),
        (_, Some((min, max))) => Piece::Digits { min, max },
        (Kind::Char(c), _) if case == Case::Sensitive => {
            Piece::Fixed(c.to_string().bytes().map(Byte::Exactly).collect())
        }
        (Kind::Char(c), _) => Piece::Fixed(vec![Byte::AnyCase(c.is_ascii().then_some(c as u8)?)]),
        (Kind::Question, _) => Piece::Fixed(vec![Byte::Any]),
        (Kind::Date(_, Code { spelling: Spelling::Words(words), .. }), _) => Piece::Words(words),
        _ => Piece::Any { min: usize::from(kind != Kind::Star), lazy: is_lazy(tokens, index) },
    })
}

/// What is left of `pieces` when all that can be are placed from the two ends.
fn middle(pieces: &[Piece]) -> Range<usize> {
    let is_placed = |piece: &Piece, inner: &Piece, from_front: bool| match (piece, inner) {
        (Piece::Fixed(_), _) => true,
        (Piece::Digits { .. }, Piece::Fixed(run)) => {
            run[if from_front { 0 } else { run.len() - 1 }].ends_a_number()
        }
        _ => false,
    };
    let front = pieces.windows(2).take_while(|pair| is_placed(&pair[0], &pair[1], true)).count();
    let pairs = pieces[front..].windows(2).rev();
    let back = pairs.take_while(|pair| is_placed(&pair[1], &pair[0], false)).count();
    front..pieces.len() - back
}

#[inline]
fn count_digits<'n>(bytes: impl Iterator<Item = &'n u8>) -> usize {
    bytes.take_while(|byte| byte.is_ascii_digit()).count()
}

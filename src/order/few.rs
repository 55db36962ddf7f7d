//! Sorting a few names by the first byte at which each two differ, without writing their keys.
//!
//! Most sources have a few files in a run. For them, making room for keys would cost more than the
//! sort itself.

use std::cmp::Ordering;

use super::Direction;
use super::level::Level;
use crate::listing::Listing;

const MOST_NAMES: usize = 8;

/// Returns whether it has sorted `rows`, of which then no two tie. It gives up if they are too many,
/// or if a first difference doesn't settle the order of two names.
#[inline]
pub(super) fn sort(
    listing: &Listing,
    level: &Level,
    direction: Direction,
    rows: &mut [usize],
) -> bool {
    if rows.len() > MOST_NAMES {
        return false;
    }
    for sorted in 1..rows.len() {
        let name = listing.name(rows[sorted]);
        for at in (0..sorted).rev() {
            match direction.apply(by_first_difference(level, listing.name(rows[at]), name)) {
                Ordering::Less => break,
                Ordering::Equal => return false,
                Ordering::Greater => rows.swap(at, at + 1),
            }
        }
    }
    true
}

/// `Equal` if only their keys can tell.
#[inline]
fn by_first_difference(level: &Level, a: &[u8], b: &[u8]) -> Ordering {
    let at = shared_len(a, b);
    let code = |name: &[u8]| level.code_of(*name.get(at)?);
    code(a).zip(code(b)).map_or(Ordering::Equal, |(a, b)| a.cmp(&b))
}

/// How many bytes the two names begin with alike.
#[inline]
pub(super) fn shared_len(a: &[u8], b: &[u8]) -> usize {
    let mut len = 0;
    for (a, b) in a.as_chunks().0.iter().zip(b.as_chunks().0) {
        let differences = u64::from_le_bytes(*a) ^ u64::from_le_bytes(*b);
        if differences != 0 {
            return len + differences.trailing_zeros() as usize / 8;
        }
        len += 8;
    }
    len + a[len..].iter().zip(&b[len..]).take_while(|(a, b)| a == b).count()
}

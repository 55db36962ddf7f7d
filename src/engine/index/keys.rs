//! The literal text by which a pattern can be looked up.

use crate::engine::load::Side;
use crate::engine::program::{Affixes, Budget, MAX_STARTS, Step, inner};

/// Set in every byte of a key and of the name that it is compared with, which ignores ASCII case.
pub(crate) const FOLD: u8 = 0x20;

const BUDGET: Budget = Budget { bytes: 48, list: 16, blur: false };

/// Every match starts with one of `heads`, ends with one of `tails`, and holds one of `inner`.
/// A key may be empty.
#[derive(Clone, Debug)]
pub(crate) struct Keys {
    pub(crate) heads: Vec<Vec<u8>>,
    /// Each is backwards.
    pub(crate) tails: Vec<Vec<u8>>,
    pub(crate) inner: Vec<Vec<u8>>,
}

impl Keys {
    pub(crate) fn new(steps: &[Step]) -> Keys {
        let shortest = |keys: &Vec<Vec<u8>>| keys.iter().map(Vec::len).min();
        let inner = inner(steps);
        let starts =
            (0..inner.len().min(MAX_STARTS)).map(|start| keys(&inner[start..], Side::Head));
        Keys {
            heads: keys(steps, Side::Head),
            tails: keys(steps, Side::Tail),
            inner: starts.max_by_key(shortest).unwrap_or_else(|| vec![Vec::new()]),
        }
    }
}

fn keys(steps: &[Step], side: Side) -> Vec<Vec<u8>> {
    let list = Affixes::new(steps, side, BUDGET).list.into_iter();
    let mut keys: Vec<Vec<u8>> = list
        .map(|affix| {
            let literal = affix.probes.iter().take_while(|probe| probe.mask | FOLD == 0xFF);
            literal.map(|probe| probe.value | FOLD).collect()
        })
        .collect();
    keys.sort_unstable();
    keys.dedup_by(|longer, shorter| longer.starts_with(shorter));
    keys
}

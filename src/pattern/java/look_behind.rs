//! Look-behind, as Java runs it.
//!
//! Java works out how long the body can be, steps back at most that far, and matches forwards.
//! It counts the length in characters but steps in UTF-16 units, unless the regex has a
//! character beyond U+FFFF in or after the look-behind. Such a character in a *name* thus uses
//! two steps, or is entered halfway. A body that could meet one is spelt out to that effect.

use super::cursor::{Cursor, Token};
use super::problem::{Problem, invalid, unsupported};
use super::set::{self, Budget, Set};
use super::tree::{Anchor, Count, Node};

const TOO_INTRICATE: Problem =
    unsupported("an intricate look-behind that can meet characters beyond U+FFFF");
const MAX_SPELLINGS: usize = 256;
const MAX_SPELT_LENGTH: u32 = 255;

/// The position of the last token with a character beyond U+FFFF.
pub(super) fn last_supplementary(cursor: &Cursor<'_>) -> Option<usize> {
    let is_supplementary = |c: char| c.len_utf16() == 2;
    cursor.rest().iter().rposition(|(token, _)| match *token {
        Token::Typed(c) | Token::Quoted(c) => is_supplementary(c),
        Token::Value(value) => value.contains(is_supplementary),
    })
}

pub(super) fn as_java_runs_it(
    body: Node,
    counts_code_points: bool,
    budget: &mut Budget,
) -> Result<Node, Problem> {
    let reach = max_length(&body)?;
    // `fancy-regex` may run the parts of a look-behind from right to left.
    if body.has(&|node| matches!(node, Node::BackReference { .. })) {
        return Err(unsupported("a back-reference in a look-behind"));
    }
    let is_wide = |node: &Node| {
        matches!(node, Node::Set(set)
            if takes_half_pairs(set) || set.iter().any(|range| range.end().len_utf16() == 2))
    };
    if counts_code_points || !body.has_in_line(&is_wide) {
        return Ok(body);
    }
    if reach > MAX_SPELT_LENGTH {
        return Err(TOO_INTRICATE);
    }
    let start = Spelling { nodes: Vec::new(), room: reach, slack: reach - body.min_length() };
    let spellings = extend(vec![start], &body, budget)?;
    Ok(Node::Choice(spellings.into_iter().map(|spelling| Node::Sequence(spelling.nodes)).collect()))
}

fn max_length(node: &Node) -> Result<u32, Problem> {
    const NO_MAXIMUM: Problem = invalid("a look-behind with no obvious maximum length");
    // Java's sum overflows for some of these, and the answers with it.
    const UNBOUNDED: Problem = unsupported("a look-behind of unbounded length");
    let mut lengths = node.children().iter().map(max_length);
    let length = match node {
        Node::Set(_) => 1,
        Node::Look { .. } => 0,
        Node::BackReference { .. } => return Err(NO_MAXIMUM),
        Node::LineBreak | Node::Atomic(_) => {
            return Err(unsupported("`\\R`, or an atomic or possessive part, in a look-behind"));
        }
        Node::Repeat { count, body, .. } => {
            let round = max_length(body)?;
            if *count != Count::OPTIONAL && body.has_choices() {
                return Err(NO_MAXIMUM);
            }
            round.saturating_mul(count.max.ok_or(UNBOUNDED)?)
        }
        Node::Choice(_) => lengths.try_fold(0, |longest, next| next.map(|n| n.max(longest)))?,
        _ => lengths.try_fold(0, |sum, next| next.map(|n| n.saturating_add(sum)))?,
    };
    if i32::try_from(length).is_ok() { Ok(length) } else { Err(UNBOUNDED) }
}

/// Whether Java's version of `set` has the surrogates, judged by their two neighbours.
fn takes_half_pairs(set: &Set) -> bool {
    set::contains(set, '\u{D7FF}') && set::contains(set, '\u{E000}')
}

/// One way through a body so far, with no choice left in it.
struct Spelling {
    nodes: Vec<Node>,
    /// The UTF-16 units it may still cover.
    room: u32,
    /// At most how many more characters of two units fit. It keeps `.{20}` to one spelling.
    slack: u32,
}

impl Spelling {
    fn push(&mut self, node: Node, budget: &mut Budget) -> Result<(), Problem> {
        budget.spend(if let Node::Set(set) = &node { set.ranges().len() } else { 1 })?;
        self.nodes.push(node);
        Ok(())
    }

    fn fork(&self, budget: &mut Budget) -> Result<Spelling, Problem> {
        budget.spend(1)?;
        let mut fork = Spelling { nodes: Vec::new(), ..*self };
        self.nodes.iter().try_for_each(|node| fork.push(node.clone(), budget))?;
        Ok(fork)
    }

    /// What `set` can take next, split by the number of units that it costs.
    fn steps(&self, set: &Set) -> Result<Vec<(Set, u32)>, Problem> {
        let supplementary = set::range('\u{10000}', char::MAX);
        let mut narrow = set::both(set::range('\0', '\u{FFFF}'), set);
        let mut wide = set::both(supplementary.clone(), set);
        // Before the first character, Java may stand in the middle of a pair.
        let bars_half_pair =
            |node: &Node| !matches!(node, Node::Anchor(Anchor::WordEdge | Anchor::NoWordEdge));
        if takes_half_pairs(set) && !self.nodes.iter().any(bars_half_pair) {
            if !self.nodes.is_empty() {
                return Err(TOO_INTRICATE);
            }
            narrow.union(&supplementary);
            wide = Set::empty();
        }
        let mut steps = vec![(narrow, 1), (wide, 2)];
        steps.retain(|(set, units)| {
            *units <= self.room.min(self.slack + 1) && !set.ranges().is_empty()
        });
        Ok(steps)
    }
}

/// Every way to continue one of `spellings` with `node`.
fn extend(
    mut spellings: Vec<Spelling>,
    node: &Node,
    budget: &mut Budget,
) -> Result<Vec<Spelling>, Problem> {
    let fork_all = |spellings: &[Spelling], budget: &mut Budget| {
        spellings.iter().map(|spelling| spelling.fork(budget)).collect::<Result<Vec<_>, _>>()
    };
    let mut extended = Vec::new();
    match node {
        Node::Sequence(nodes) => {
            return nodes.iter().try_fold(spellings, |so_far, node| extend(so_far, node, budget));
        }
        Node::Choice(branches) => {
            for branch in branches {
                extended.extend(extend(fork_all(&spellings, budget)?, branch, budget)?);
            }
        }
        Node::Repeat { count: Count { min, max: Some(max) }, body, .. } if !body.can_be_empty() => {
            for round in 0..*max {
                if round >= *min {
                    extended.extend(fork_all(&spellings, budget)?);
                }
                spellings = extend(spellings, body, budget)?;
            }
            extended.extend(spellings);
        }
        Node::Set(set) => {
            for spelling in &spellings {
                for (part, units) in spelling.steps(set)? {
                    let mut longer = spelling.fork(budget)?;
                    longer.push(Node::Set(part), budget)?;
                    longer.room -= units;
                    longer.slack -= units - 1;
                    extended.push(longer);
                }
            }
        }
        Node::Anchor(_) => {
            spellings.iter_mut().try_for_each(|spelling| spelling.push(node.clone(), budget))?;
            extended = spellings;
        }
        _ => return Err(TOO_INTRICATE),
    }
    if extended.len() > MAX_SPELLINGS { Err(TOO_INTRICATE) } else { Ok(extended) }
}

//! Which back-references can be reproduced.
//!
//! When Java backtracks out of a look-around, an atomic group or a simple loop, the groups in
//! it keep what they captured. A reference that could see such a leftover is refused.

use super::case::Case;
use super::problem::{Rejection, unsupported};
use super::repeat::may_loop_on_nothing;
use super::tree::Node;

type Folding = fn(char) -> char;

/// Checks the references in `tree`, and tells how they fold case.
pub(super) fn check(tree: &Node) -> Result<Option<Folding>, Rejection> {
    let mut checker = Checker { groups: Vec::new(), case: Case::Exact };
    checker.visit(tree, false)?;
    Ok(checker.case.folding())
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Group {
    /// Backtracking restores it.
    Sound,
    /// Backtracking does not restore it, but every path to here captures it anew.
    Fresh,
    /// Still open, or possibly holding a leftover.
    Unreliable,
}

struct Checker {
    /// The groups opened so far.
    groups: Vec<Group>,
    /// How the references that ignore case do so.
    case: Case,
}

impl Checker {
    /// `leaks` says that Java would not restore a group captured in `node`.
    fn visit(&mut self, node: &Node, leaks: bool) -> Result<(), Rejection> {
        let first = self.groups.len();
        match node {
            Node::BackReference { group, case, span } => {
                return self
                    .refer(*group, *case)
                    .map_err(|what| unsupported(what).at(span.clone()));
            }
            Node::Capture { body, .. } => {
                self.groups.push(Group::Unreliable);
                self.visit(body, leaks)?;
                self.groups[first] = if leaks { Group::Fresh } else { Group::Sound };
            }
            Node::Choice(branches) => {
                for branch in branches {
                    let first = self.groups.len();
                    self.visit(branch, leaks)?;
                    self.make_optional(first);
                }
            }
            Node::Atomic(body) | Node::Look { behind: false, negated: false, body } => {
                self.visit(body, true)?;
                if body.has_in_line(&may_loop_on_nothing) {
                    self.distrust(first);
                }
            }
            Node::Look { body, .. } => {
                self.visit(body, true)?;
                self.distrust(first);
            }
            Node::Repeat { count, body, .. } => {
                let is_simple_loop = count.loops() && !body.has_choices();
                // The engines also disagree on what an empty round captures.
                let has_empty_rounds = count.loops() && body.can_be_empty();
                self.visit(body, leaks || is_simple_loop || has_empty_rounds)?;
                if !count.is_fixed() || count.min == 0 {
                    self.make_optional(first);
                }
                if has_empty_rounds {
                    self.distrust(first);
                } else if !leaks && matches!(**body, Node::Capture { .. }) {
                    // A loop does restore the very group that it repeats.
                    self.groups[first] = Group::Sound;
                }
            }
            _ => node.children().iter().try_for_each(|child| self.visit(child, leaks))?,
        }
        Ok(())
    }

    fn refer(&mut self, group: usize, case: Case) -> Result<(), &'static str> {
        match self.groups.get(group - 1) {
            None => return Err("a back-reference to a later or missing group"),
            Some(Group::Unreliable) => {
                return Err("a back-reference to a group that may hold an earlier attempt");
            }
            Some(Group::Sound | Group::Fresh) => {}
        }
        if self.case == Case::Exact {
            self.case = case;
        } else if case != Case::Exact && case != self.case {
            return Err("back-references under both `(?i)` and `(?iu)`");
        }
        Ok(())
    }

    /// Notes that a path can go round the groups from index `first` on.
    fn make_optional(&mut self, first: usize) {
        for group in self.groups[first..].iter_mut().filter(|group| **group == Group::Fresh) {
            *group = Group::Unreliable;
        }
    }

    fn distrust(&mut self, first: usize) {
        self.groups[first..].fill(Group::Unreliable);
    }
}

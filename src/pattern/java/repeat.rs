//! Quantifiers and atomic groups.
//!
//! Java leaves a loop at the first round that matches no text, and the Rust engines do not
//! always. Where that could change an answer, the loop is refused.

use super::parser::{Parsed, Parser};
use super::problem::{Problem, invalid, unsupported};
use super::tree::{Count, Node};

const BAD_COUNT: Problem = invalid("a `{` that starts no count such as `{2}`, `{2,}` or `{2,5}`");

pub(super) struct Quantifier {
    count: Count,
    lazy: bool,
    possessive: bool,
}

impl Parser<'_> {
    pub fn quantifier(&mut self) -> Parsed<Option<Quantifier>> {
        let count = if self.eat('?') {
            Count::OPTIONAL
        } else if self.eat('*') {
            Count::ANY
        } else if self.eat('+') {
            Count::SOME
        } else if self.eat('{') {
            self.count(self.cursor.position - 1)?
        } else {
            return Ok(None);
        };
        let lazy = self.eat('?');
        Ok(Some(Quantifier { count, lazy, possessive: !lazy && self.eat('+') }))
    }

    fn count(&mut self, start: usize) -> Parsed<Count> {
        // Even `(?x)` allows no space before the first digit.
        let Some(digit) = self.cursor.eat_with(|c| c.to_digit(10)) else {
            return self.fail_unfinished(start, BAD_COUNT);
        };
        let min = self.number(digit);
        let max =
            if self.eat(',') { self.digit(10).map(|digit| self.number(digit)) } else { Some(min) };
        if !self.eat('}') {
            return self.fail_unfinished(start, BAD_COUNT);
        }
        if !(min..=i32::MAX.unsigned_abs()).contains(&max.unwrap_or(min)) {
            return self.fail(start, invalid("a count that is reversed or too large"));
        }
        Ok(Count { min, max })
    }

    fn number(&mut self, first_digit: u32) -> u32 {
        self.more_digits(first_digit, 10, usize::MAX).0
    }
}

impl Quantifier {
    pub fn apply(self, body: Node) -> Result<Node, Problem> {
        let Quantifier { count, lazy, possessive } = self;
        // Whether Java will split a repeated CR LF depends on how it compiles the loop.
        if body.has_in_line(&|node| matches!(node, Node::LineBreak)) {
            return Err(unsupported("`\\R` under a quantifier"));
        }
        let is_conditional = |node: &Node| {
            use Node::{Anchor, Atomic, BackReference, Look};
            matches!(node, Anchor(_) | Atomic(_) | BackReference { .. } | Look { .. })
        };
        if count.min > 1 && body.has_choices() && body.can_be_empty() && body.has(&is_conditional) {
            return Err(unsupported("a counted group that can be empty in some places only"));
        }
        if !possessive {
            return Ok(Node::Repeat { count, lazy, body: Box::new(body) });
        }
        // Java never goes back into a round, even to reach the minimum count.
        let round = if count.min > 1 && body.has_choices() { atomic(body)? } else { body };
        atomic(Node::Repeat { count, lazy, body: Box::new(round) })
    }
}

pub(super) fn atomic(body: Node) -> Result<Node, Problem> {
    if body.has_in_line(&may_loop_on_nothing) {
        return Err(unsupported("an atomic or possessive loop over what can be empty"));
    }
    Ok(Node::Atomic(Box::new(body)))
}

pub(super) fn may_loop_on_nothing(node: &Node) -> bool {
    matches!(node, Node::Repeat { count, body, .. }
        if count.loops() && body.has_choices() && body.can_be_empty())
}

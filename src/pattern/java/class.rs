//! The bracketed classes of a Java regex.

use super::cursor::Token;
use super::escape::Escaped;
use super::parser::{Parsed, Parser};
use super::problem::{BAD_RANGE, Problem, unsupported};
use super::set::{self, Set};

/// Java's reading of these depends on how it happens to store the members before them.
const STRAY_AMPERSAND: Problem = unsupported("a stray `&` or `&&` in a class");

impl Parser<'_> {
    /// Reads a class whose `[`, at position `start`, has been taken.
    pub fn class(&mut self, start: usize) -> Parsed<Set> {
        let negated = self.cursor.eat_text("^");
        let members = self.nested(start, Self::members)?;
        if !self.eat(']') {
            return self.fail(start, Problem::Unclosed('['));
        }
        Ok(set::negated_if(negated, members))
    }

    /// Reads up to the `]`, which is itself a member in first place.
    fn members(&mut self) -> Parsed<Set> {
        let mut members = Vec::new();
        while self.peek().is_some() && (members.is_empty() || !self.sees(']')) {
            let start = self.cursor.position;
            if self.eat('[') {
                members.push(self.class(start)?);
            } else if self.eat_intersection(start)? {
                let mut common = self.right_operand(start)?;
                if !members.is_empty() {
                    common.intersect(&set::union(&members));
                }
                members = vec![self.afford(start, common)?];
            } else {
                members.push(self.member(start)?);
            }
        }
        Ok(set::union(&members))
    }

    fn eat_intersection(&mut self, start: usize) -> Parsed<bool> {
        if !self.eat('&') {
            return Ok(false);
        }
        if self.eat('&') {
            return Ok(true);
        }
        // Under `(?x)`, Java loses a single `&` that has a space after it.
        if self.cursor.position > start + 1 {
            return self.fail(start, STRAY_AMPERSAND);
        }
        self.cursor.position = start;
        Ok(false)
    }

    fn right_operand(&mut self, start: usize) -> Parsed<Set> {
        let mut parts = Vec::new();
        while self.peek().is_some() && !self.sees(']') && !self.sees('&') {
            parts.push(if self.eat('[') {
                self.class(self.cursor.position - 1)?
            } else {
                self.nested(start, Self::members)?
            });
        }
        let is_missing = parts.is_empty() && self.peek().is_some();
        if is_missing || self.sees('&') && !self.cursor.sees("&&") {
            return self.fail(start, STRAY_AMPERSAND);
        }
        Ok(set::union(&parts))
    }

    /// Reads a character, a range, a named set or a value.
    fn member(&mut self, start: usize) -> Parsed<Set> {
        let case = self.flags.case();
        if let Some(Token::Value(value)) = self.peek() {
            self.cursor.take();
            if self.eat_range_dash() {
                return self.fail(start, Problem::MisplacedValue);
            }
            return Ok(case.any_of(value));
        }
        let starts_range = self.cursor.sees(r"\v-");
        let first = match self.range_end(start, starts_range)? {
            Escaped::Char(first) => first,
            Escaped::Set(set) => return Ok(set),
        };
        if !self.eat_range_dash() {
            return Ok(case.single(first));
        }
        match self.range_end(start, true)? {
            Escaped::Char(last) if first <= last => self.afford(start, case.range(first, last)),
            _ => self.fail(start, BAD_RANGE),
        }
    }

    fn eat_range_dash(&mut self) -> bool {
        self.sees('-') && !self.cursor.sees("-]") && !self.cursor.sees("-[") && self.eat('-')
    }

    /// Reads what may be an end of a range, where `\v` is the vertical tab alone.
    fn range_end(&mut self, start: usize, in_range: bool) -> Parsed<Escaped> {
        match self.peek() {
            _ if in_range && self.cursor.eat_text(r"\v") => Ok(Escaped::Char('\x0B')),
            _ if self.eat('\\') => self.character_escape(self.cursor.position - 1),
            Some(Token::Typed(c) | Token::Quoted(c)) => {
                self.cursor.take();
                Ok(Escaped::Char(c))
            }
            _ => self.fail_unfinished(start, BAD_RANGE),
        }
    }
}

//! The state of parsing a Java regex, and reading from it.
//!
//! The grammar is in `expression`, `repeat`, `class` and `escape`, as further methods.

use std::collections::HashMap;

use super::cursor::{Cursor, Token};
use super::flags::Flags;
use super::problem::{Problem, Rejection};
use super::set::{Budget, Set};

const MAX_DEPTH: usize = 100;

pub(super) type Parsed<T> = Result<T, Rejection>;

pub(super) struct Parser<'a> {
    pub cursor: Cursor<'a>,
    pub flags: Flags,
    /// How many capture groups have been opened.
    pub groups: usize,
    /// The numbers of the named ones.
    pub names: HashMap<String, usize>,
    pub depth: usize,
    pub budget: Budget,
    /// The position of the last character beyond U+FFFF.
    pub last_supplementary: Option<usize>,
}

/// Reading. Unlike the cursor's own methods, these pass over what `(?x)` ignores.
impl<'a> Parser<'a> {
    pub fn peek(&mut self) -> Option<Token<'a>> {
        while self.flags.comments {
            match self.cursor.peek()? {
                Token::Typed(' ' | '\t'..='\r') => self.cursor.position += 1,
                Token::Typed('#') => self.skip_comment(),
                _ => break,
            }
        }
        self.cursor.peek()
    }

    fn skip_comment(&mut self) {
        while let Some(token) = self.cursor.peek() {
            match token {
                Token::Typed(c) | Token::Quoted(c)
                    if c == '\0' || self.flags.line_ends().contains(c) =>
                {
                    // Quoting does not make text of the line end that stops a comment.
                    self.cursor.position += usize::from(matches!(c, '\n' | '\r'));
                    return;
                }
                _ => self.cursor.position += 1,
            }
        }
    }

    pub fn sees(&mut self, c: char) -> bool {
        self.peek() == Some(Token::Typed(c))
    }

    pub fn eat(&mut self, wanted: char) -> bool {
        self.eat_with(|c| (c == wanted).then_some(())).is_some()
    }

    pub fn eat_with<T>(&mut self, read: impl FnOnce(char) -> Option<T>) -> Option<T> {
        self.peek();
        self.cursor.eat_with(read)
    }

    pub fn fail<T>(&self, start: usize, problem: Problem) -> Parsed<T> {
        Err(self.cursor.reject(start, problem))
    }

    pub fn fail_unfinished<T>(&mut self, start: usize, problem: Problem) -> Parsed<T> {
        Err(self.cursor.reject_unfinished(start, problem))
    }

    /// Places the outcome of a check on what was read since `start`.
    pub fn locate<T>(&self, start: usize, outcome: Result<T, Problem>) -> Parsed<T> {
        outcome.or_else(|problem| self.fail(start, problem))
    }

    /// Runs `parse` one level deeper.
    pub fn nested<T>(&mut self, start: usize, parse: fn(&mut Self) -> Parsed<T>) -> Parsed<T> {
        if self.depth == MAX_DEPTH {
            return self.fail(start, Problem::TooDeep);
        }
        self.depth += 1;
        let parsed = parse(self);
        self.depth -= 1;
        parsed
    }

    /// Counts `set` against the filter's budget.
    pub fn afford(&mut self, start: usize, set: Set) -> Parsed<Set> {
        let outcome = self.budget.spend(set.ranges().len());
        self.locate(start, outcome.map(|()| set))
    }
}

//! A filter as a run of tokens, which keeps typed text and values apart.

use std::ops::Range;

use super::Stretch;
use super::problem::{Problem, Rejection};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Token<'a> {
    /// A character that may be syntax.
    Typed(char),
    /// A character made literal by `\Q..\E`.
    Quoted(char),
    /// A variable's value. An empty one is a token too, so its neighbours never touch.
    Value(&'a str),
}

pub(super) struct Cursor<'a> {
    tokens: Vec<(Token<'a>, Range<usize>)>,
    /// The index of the next token.
    pub position: usize,
    /// The filter's length in bytes.
    length: usize,
}

impl<'a> Cursor<'a> {
    pub fn new(stretches: &'a [Stretch]) -> Self {
        let mut tokens = Vec::new();
        let mut length = 0;
        let mut push = |token, bytes| {
            tokens.push((token, length..length + bytes));
            length += bytes;
        };
        for Stretch { text, literal } in stretches {
            match literal {
                true => push(Token::Value(text), text.len()),
                false => text.chars().for_each(|c| push(Token::Typed(c), c.len_utf8())),
            }
        }
        Cursor { tokens, position: 0, length }
    }

    /// The rest of the filter with `\Q` and `\E` resolved, which Java does before it parses.
    pub fn unquoted(mut self) -> Self {
        let mut tokens = Vec::new();
        // How many tokens there were when the open quotation began.
        let mut quotation = None;
        while let Some((token, span)) = self.rest().first().cloned() {
            if self.eat_text(if quotation.is_some() { r"\E" } else { r"\Q" }) {
                quotation = quotation.xor(Some(tokens.len()));
                continue;
            }
            self.position += 1;
            match (token, quotation) {
                (Token::Typed(c), Some(start)) if needs_quoting(c, start == tokens.len()) => {
                    tokens.push((Token::Quoted(c), span));
                }
                (Token::Typed('\\'), None) => {
                    tokens.push((token, span));
                    tokens.extend(self.rest().first().cloned());
                    self.take();
                }
                _ => tokens.push((token, span)),
            }
        }
        Cursor { tokens, position: 0, length: self.length }
    }

    pub fn rest(&self) -> &[(Token<'a>, Range<usize>)] {
        &self.tokens[self.position..]
    }

    /// The rest of the filter as it reads, for messages.
    pub fn rest_text(&self) -> String {
        let text = |(token, _): &(Token<'_>, _)| match *token {
            Token::Typed(c) | Token::Quoted(c) => c.to_string(),
            Token::Value(value) => value.to_owned(),
        };
        self.rest().iter().map(text).collect()
    }

    pub fn rest_is(&self, text: &str) -> bool {
        self.sees(text) && self.rest().len() == text.chars().count()
    }

    pub fn peek(&self) -> Option<Token<'a>> {
        self.rest().first().map(|(token, _)| *token)
    }

    pub fn take(&mut self) -> Option<Token<'a>> {
        self.peek().inspect(|_| self.position += 1)
    }

    /// Whether `text` is typed next.
    pub fn sees(&self, text: &str) -> bool {
        let mut tokens = self.rest().iter().map(|(token, _)| *token);
        text.chars().all(|c| tokens.next() == Some(Token::Typed(c)))
    }

    pub fn eat_text(&mut self, text: &str) -> bool {
        let found = self.sees(text);
        if found {
            self.position += text.chars().count();
        }
        found
    }

    /// Takes the next token if it is a typed character that `read` makes sense of.
    pub fn eat_with<T>(&mut self, read: impl FnOnce(char) -> Option<T>) -> Option<T> {
        let Token::Typed(c) = self.peek()? else { return None };
        read(c).inspect(|_| self.position += 1)
    }

    pub fn whole_span(&self) -> Range<usize> {
        0..self.length
    }

    /// The bytes of the tokens taken since position `start`, or else of the token there.
    pub fn span_from(&self, start: usize) -> Range<usize> {
        match self.tokens.get(start) {
            Some((_, first)) => first.start..self.tokens[self.position.max(start + 1) - 1].1.end,
            None => self.length..self.length,
        }
    }

    pub fn reject(&self, start: usize, problem: Problem) -> Rejection {
        problem.at(self.span_from(start))
    }

    /// Rejects a construct that the next token fails to continue. A value there is to blame.
    pub fn reject_unfinished(&mut self, start: usize, problem: Problem) -> Rejection {
        match self.take() {
            Some(Token::Value(_)) => self.reject(start, Problem::MisplacedValue),
            _ => self.reject(start, problem),
        }
    }
}

/// Java leaves quoted letters bare, and digits but for a leading one, so they can still
/// complete an escape or a name.
fn needs_quoting(c: char, is_first: bool) -> bool {
    c.is_ascii() && !c.is_ascii_alphabetic() && (is_first || !c.is_ascii_digit())
}

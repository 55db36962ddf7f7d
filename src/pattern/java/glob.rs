//! The parser of `PathMatcher` globs.

use std::mem;

use super::case::Case;
use super::cursor::{Cursor, Token};
use super::flags::Flags;
use super::problem::{BAD_RANGE, Problem, Rejection, TRAILING_BACKSLASH, invalid, unsupported};
use super::set::{self, LINE_ENDS, Set};
use super::tree::Node;

pub(super) fn parse(cursor: Cursor<'_>, ignore_case: bool) -> Result<Node, Rejection> {
    Parser { cursor, case: Flags::new(ignore_case).case() }.sequence(false)
}

struct Parser<'a> {
    cursor: Cursor<'a>,
    case: Case,
}

impl Parser<'_> {
    fn sequence(&mut self, in_braces: bool) -> Result<Node, Rejection> {
        let mut nodes = Vec::new();
        let mut text = String::new();
        while !(in_braces && (self.cursor.sees(",") || self.cursor.sees("}"))) {
            let start = self.cursor.position;
            let Some(token) = self.cursor.take() else { break };
            let wildcard = match token {
                // Java writes `**` as `.*`, which stops at a line end.
                Token::Typed('*') if self.cursor.eat_text("*") => {
                    Node::any_run_of(set::all_but(LINE_ENDS))
                }
                Token::Typed('*') => Node::any_run_of(set::all_but("/")),
                Token::Typed('?') => Node::Set(set::all_but("/")),
                Token::Typed('[') => Node::Set(self.class(start)?),
                Token::Typed('{') if in_braces => {
                    return Err(self.cursor.reject(start, invalid("braces inside braces")));
                }
                Token::Typed('{') => self.braces(start)?,
                _ => {
                    self.literal(start, token, &mut text)?;
                    continue;
                }
            };
            nodes.extend(self.case.text(&mem::take(&mut text)).map(Node::Set));
            nodes.push(Node::Capture { name: None, body: Box::new(wildcard) });
        }
        nodes.extend(self.case.text(&text).map(Node::Set));
        Ok(Node::Sequence(nodes))
    }

    fn literal(&mut self, start: usize, token: Token, text: &mut String) -> Result<(), Rejection> {
        let is_escape = token == Token::Typed('\\');
        match if is_escape { self.cursor.take() } else { Some(token) } {
            Some(Token::Value("")) if is_escape => {
                return Err(self.cursor.reject(start, Problem::MisplacedValue));
            }
            Some(Token::Value(value)) => text.push_str(value),
            Some(Token::Typed(c) | Token::Quoted(c)) => text.push(c),
            None => return Err(self.cursor.reject(start, TRAILING_BACKSLASH)),
        }
        Ok(())
    }

    fn braces(&mut self, start: usize) -> Result<Node, Rejection> {
        let mut branches = vec![self.sequence(true)?];
        while self.cursor.eat_text(",") {
            branches.push(self.sequence(true)?);
        }
        if !self.cursor.eat_text("}") {
            return Err(self.cursor.reject(start, Problem::Unclosed('{')));
        }
        Ok(Node::Choice(branches))
    }

    fn class(&mut self, start: usize) -> Result<Set, Rejection> {
        let negated = self.cursor.eat_text("!");
        let mut members = Vec::new();
        // In first place these are literal, and start no range.
        let leading = if negated { "-" } else { "-^" };
        members.extend(self.cursor.eat_with(|c| leading.contains(c).then(|| set::of([c]))));
        while !self.cursor.eat_text("]") {
            let member_start = self.cursor.position;
            let Some(token) = self.cursor.take() else {
                return Err(self.cursor.reject(start, Problem::Unclosed('[')));
            };
            let member = self.member(token);
            members.push(member.map_err(|problem| self.cursor.reject(member_start, problem))?);
        }
        if members.is_empty() {
            return Err(self.cursor.reject(start, invalid("an empty class")));
        }
        Ok(set::both(set::negated_if(negated, set::union(&members)), &set::all_but("/")))
    }

    /// The character, value or range that begins with `token`, and a dash that ends the class.
    fn member(&mut self, token: Token) -> Result<Set, Problem> {
        let has_dash = self.cursor.eat_text("-");
        let is_range = has_dash && !self.cursor.sees("]") && self.cursor.peek().is_some();
        let mut chars = match token {
            Token::Typed('/') => return Err(invalid("a `/` in a class")),
            Token::Typed('-') => return Err(BAD_RANGE),
            Token::Typed(first) | Token::Quoted(first) if is_range => return self.range(first),
            Token::Typed(c) | Token::Quoted(c) => c.to_string(),
            Token::Value(_) if is_range => return Err(Problem::MisplacedValue),
            Token::Value(value) => value.to_owned(),
        };
        chars.extend(has_dash.then_some('-'));
        Ok(self.case.any_of(&chars))
    }

    fn range(&mut self, first: char) -> Result<Set, Problem> {
        match self.cursor.take() {
            // Java hands these to its regex parser unescaped.
            Some(Token::Typed('\\' | '[')) => Err(unsupported("a range that ends in `\\` or `[`")),
            Some(Token::Typed(last)) if first > last => Err(BAD_RANGE),
            // Java checks the order of the two UTF-16 units next to the dash.
            Some(Token::Typed(last)) if first >= '\u{E000}' && last.len_utf16() == 2 => {
                Err(invalid("a glob range from U+E000 or above to beyond U+FFFF"))
            }
            Some(Token::Typed(last)) => Ok(self.case.range(first, last)),
            _ => Err(Problem::MisplacedValue),
        }
    }
}

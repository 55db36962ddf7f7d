//! The branches, sequences and groups of a Java regex.

use std::collections::HashMap;
use std::mem;

use super::cursor::{Cursor, Token};
use super::flags::Flags;
use super::parser::{Parsed, Parser};
use super::problem::{Problem, invalid, unsupported};
use super::set::{self, Budget};
use super::tree::{Anchor, Node};
use super::{look_behind, repeat};

/// Parses what follows `regex:`.
pub(super) fn parse(cursor: Cursor<'_>, ignore_case: bool) -> Parsed<Node> {
    if cursor.sees("*") || cursor.sees("?") {
        let glob = cursor.rest_text();
        return Err(cursor.reject(cursor.position, Problem::GlobAsRegex { glob }));
    }
    let cursor = cursor.unquoted();
    let mut parser = Parser {
        last_supplementary: look_behind::last_supplementary(&cursor),
        cursor,
        flags: Flags::new(ignore_case),
        groups: 0,
        names: HashMap::new(),
        depth: 0,
        budget: Budget::default(),
    };
    let tree = parser.branches()?;
    match parser.peek() {
        None => Ok(tree),
        Some(_) => parser.fail(parser.cursor.position, invalid("a `)` that closes nothing")),
    }
}

/// What a quantifier applies to.
pub(super) enum Atom {
    /// A character, or a whole value.
    Text(String),
    Node(Node),
}

impl Parser<'_> {
    fn branches(&mut self) -> Parsed<Node> {
        let mut branches = vec![self.sequence()?];
        while self.eat('|') {
            branches.push(self.sequence()?);
        }
        Ok(if branches.len() == 1 { branches.remove(0) } else { Node::Choice(branches) })
    }

    fn sequence(&mut self) -> Parsed<Node> {
        let mut nodes = Vec::new();
        // Literals are gathered, because one alone ignores case differently from several.
        let mut run = String::new();
        while let Some(token) = self.peek().filter(|t| !matches!(t, Token::Typed('|' | ')'))) {
            let start = self.cursor.position;
            let case = self.flags.case();
            let atom = self.atom(token)?;
            let quantifier = if atom.is_some() { self.quantifier()? } else { None };
            let node = match atom {
                Some(Atom::Text(text)) if quantifier.is_none() => {
                    run.push_str(&text);
                    continue;
                }
                Some(Atom::Text(text)) => Node::Sequence(case.text(&text).map(Node::Set).collect()),
                Some(Atom::Node(node)) => node,
                None => Node::EMPTY,
            };
            nodes.extend(case.text(&mem::take(&mut run)).map(Node::Set));
            nodes.push(match quantifier {
                Some(quantifier) => self.locate(start, quantifier.apply(node))?,
                None => node,
            });
        }
        nodes.extend(self.flags.case().text(&run).map(Node::Set));
        Ok(Node::Sequence(nodes))
    }

    /// The atom that begins with `token`, or `None` for a group that only sets flags.
    fn atom(&mut self, token: Token) -> Parsed<Option<Atom>> {
        if token == Token::Typed('{') {
            // Java lets a stray count repeat nothing, so `a{2}{3}` is `a{2}`.
            return Ok(Some(Atom::Node(Node::EMPTY)));
        }
        let start = self.cursor.position;
        self.cursor.take();
        let Flags { multiline, dot_all, .. } = self.flags;
        let ends = self.flags.line_ends();
        let node = match token {
            Token::Typed('(') => return Ok(self.group(start)?.map(Atom::Node)),
            Token::Typed('\\') => return self.escape(start).map(Some),
            Token::Typed('[') => Node::Set(self.class(start)?),
            Token::Typed('.') => Node::Set(set::all_but(if dot_all { "" } else { ends })),
            Token::Typed('^') if multiline => Node::Anchor(Anchor::LineStart { ends }),
            Token::Typed('^') => Node::Anchor(Anchor::Start),
            Token::Typed('$') if multiline => Node::Anchor(Anchor::LineEnd { ends }),
            Token::Typed('$') => Node::Anchor(Anchor::LastLineEnd { ends }),
            Token::Typed('*' | '+' | '?') => {
                return self.fail(start, invalid("a quantifier with nothing to repeat"));
            }
            Token::Typed(c) | Token::Quoted(c) => return Ok(Some(Atom::Text(c.into()))),
            Token::Value(value) => return Ok(Some(Atom::Text(value.into()))),
        };
        Ok(Some(Atom::Node(node)))
    }

    fn group(&mut self, start: usize) -> Parsed<Option<Node>> {
        let outer_flags = self.flags;
        let node = if !self.eat('?') {
            self.capture(start, None)?
        } else if let Some(negated) = self.cursor.eat_with(is_negated_look) {
            Node::Look { behind: false, negated, body: Box::new(self.group_body(start)?) }
        } else if self.cursor.eat_text(">") {
            let body = self.group_body(start)?;
            self.locate(start, repeat::atomic(body))?
        } else if self.cursor.eat_text("<") {
            match self.eat_with(is_negated_look) {
                Some(negated) => self.look_behind(start, negated)?,
                None => self.named_capture(start)?,
            }
        } else {
            self.switch_flags(start)?;
            if self.eat(')') {
                return Ok(None);
            }
            if !self.eat(':') {
                return self.fail_unfinished(start, invalid("an unknown flag or kind of group"));
            }
            self.group_body(start)?
        };
        self.flags = outer_flags;
        Ok(Some(node))
    }

    fn group_body(&mut self, start: usize) -> Parsed<Node> {
        let body = self.nested(start, Self::branches)?;
        if self.eat(')') { Ok(body) } else { self.fail(start, Problem::Unclosed('(')) }
    }

    fn capture(&mut self, start: usize, name: Option<String>) -> Parsed<Node> {
        self.groups += 1;
        Ok(Node::Capture { name, body: Box::new(self.group_body(start)?) })
    }

    fn named_capture(&mut self, start: usize) -> Parsed<Node> {
        let name = self.group_name(start)?;
        if self.names.insert(name.clone(), self.groups + 1).is_some() {
            return self.fail(start, invalid("a group name that is already taken"));
        }
        self.capture(start, Some(name))
    }

    /// Reads a name and the `>` after it.
    pub fn group_name(&mut self, start: usize) -> Parsed<String> {
        let mut name = String::new();
        while let Some(c) = self.eat_with(|c| c.is_ascii_alphanumeric().then_some(c)) {
            name.push(c);
        }
        if name.starts_with(char::is_alphabetic) && self.eat('>') {
            return Ok(name);
        }
        let cause = "a group name other than an ASCII letter, then letters and digits";
        self.fail_unfinished(start, invalid(cause))
    }

    fn look_behind(&mut self, start: usize, negated: bool) -> Parsed<Node> {
        let body = self.group_body(start)?;
        let counts_code_points = self.last_supplementary > Some(start);
        let outcome = look_behind::as_java_runs_it(body, counts_code_points, &mut self.budget);
        Ok(Node::Look { behind: true, negated, body: Box::new(self.locate(start, outcome)?) })
    }

    fn switch_flags(&mut self, start: usize) -> Parsed<()> {
        self.switch_letters(true);
        if self.eat('-') {
            self.switch_letters(false);
        }
        if self.flags.canonical_equivalence {
            return self.fail(start, unsupported("the flag `c` (canonical equivalence)"));
        }
        Ok(())
    }

    fn switch_letters(&mut self, on: bool) {
        loop {
            let flags = self.flags;
            let Some(switched) = self.eat_with(|letter| flags.with(letter, on)) else { return };
            self.flags = switched;
        }
    }
}

fn is_negated_look(sign: char) -> Option<bool> {
    matches!(sign, '=' | '!').then_some(sign == '!')
}

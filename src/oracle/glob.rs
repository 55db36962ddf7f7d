//! Globs: rules G of `docs/wildcards.md`.

use std::ops::RangeInclusive;

use regex_syntax::hir::{ClassUnicode, ClassUnicodeRange};

use super::positions::{NOWHERE, Positions, only};
use crate::{Case, Pattern};

#[derive(Clone, Debug)]
pub(super) struct Glob(Vec<Token>);

#[derive(Clone, Debug)]
enum Token {
    Star,
    /// One character: a literal, a class, or `?`, which leaves out nothing.
    One {
        negated: bool,
        members: Vec<RangeInclusive<char>>,
    },
    Choice(Vec<Glob>),
}

impl Glob {
    /// `None` if `text` breaks the rules (G7).
    pub fn parse(text: &str) -> Option<Glob> {
        Reader { rest: text }.sequence(0)
    }

    /// The length of the class that `text` starts with.
    pub fn class_len(text: &str) -> Option<usize> {
        let mut reader = Reader { rest: text.strip_prefix('[')? };
        reader.class().map(|_| text.len() - reader.rest.len())
    }

    pub fn is_match(&self, name: &str, case: Case) -> bool {
        let name: Vec<_> = name.chars().map(|c| spellings(c, case)).collect();
        self.advance(Positions::start(name.len()), &name).reach_the_end() // G1
    }

    fn advance(&self, from: Positions, name: &[Vec<char>]) -> Positions {
        self.0.iter().fold(from, |reached, token| match token {
            Token::Star => reached.advance(|at| at..name.len() + 1),
            Token::One { negated, members } => reached.advance(|at| {
                let is_member = |c| members.iter().any(|range| range.contains(c));
                match name.get(at) {
                    Some(spellings) if spellings.iter().any(is_member) != *negated => only(at + 1),
                    _ => NOWHERE,
                }
            }),
            Token::Choice(branches) => branches
                .iter()
                .map(|branch| branch.advance(reached.clone(), name))
                .fold(reached.advance(|_| NOWHERE), Positions::union),
        })
    }
}

/// The characters that `c` counts as (G6). Only Unicode's table is taken from `regex_syntax`.
pub(super) fn spellings(c: char, case: Case) -> Vec<char> {
    if case == Case::Sensitive {
        return vec![c];
    }
    let mut alike = ClassUnicode::new([ClassUnicodeRange::new(c, c)]);
    alike.case_fold_simple();
    alike.iter().flat_map(|range| range.start()..=range.end()).collect()
}

struct Reader<'a> {
    rest: &'a str,
}

impl Reader<'_> {
    fn next(&mut self) -> Option<char> {
        let c = self.rest.chars().next()?;
        self.rest = &self.rest[c.len_utf8()..];
        Some(c)
    }

    fn skip(&mut self, c: char) -> bool {
        self.rest.starts_with(c) && self.next().is_some()
    }

    /// Reads to the end of the glob or, inside `depth` braces, of the branch.
    fn sequence(&mut self, depth: usize) -> Option<Glob> {
        let literal = |c| Token::One { negated: false, members: vec![c..=c] };
        let mut tokens = Vec::new();
        while !(self.rest.is_empty() || depth > 0 && self.rest.starts_with([',', '}'])) {
            tokens.push(match self.next()? {
                '*' if self.rest.starts_with('*') => return None, // G7
                '*' => Token::Star,                               // G2
                '?' => Token::One { negated: true, members: vec![] }, // G2
                '[' => self.class()?,                             // G3
                '{' if depth < Pattern::MAX_DEPTH => self.choice(depth + 1)?, // G4
                '{' | '}' => return None,                         // G7
                '\\' => literal(self.next()?),                    // G5
                c => literal(c),                                  // G5
            });
        }
        Some(Glob(tokens))
    }

    fn choice(&mut self, depth: usize) -> Option<Token> {
        let mut branches = vec![self.sequence(depth)?];
        while self.next()? == ',' {
            branches.push(self.sequence(depth)?);
        }
        Some(Token::Choice(branches))
    }

    fn class(&mut self) -> Option<Token> {
        let negated = self.skip('!') || self.skip('^');
        let mut members: Vec<RangeInclusive<char>> = Vec::new();
        loop {
            if let Some(name) = self.class_name() {
                members.extend(named_class(&name)?);
                if self.skip('-') {
                    members.push('-'..='-');
                    if self.rest.starts_with('-') && !self.rest.starts_with("-]") {
                        return None;
                    }
                }
                continue;
            }
            match (self.next()?, members.last_mut()) {
                (']', Some(_)) => return Some(Token::One { negated, members }),
                ('-', Some(last)) if !self.rest.starts_with(']') => {
                    if self.class_name().is_some() {
                        return None;
                    }
                    *last = *last.start()..=self.next()?;
                    if last.is_empty() {
                        return None;
                    }
                }
                (c, _) => members.push(c..=c),
            }
        }
    }

    /// Reads a `[:name:]`, if one comes next.
    fn class_name(&mut self) -> Option<String> {
        let (name, rest) = self.rest.strip_prefix("[:")?.split_once(":]")?;
        name.chars().all(|c| c.is_ascii_alphabetic()).then(|| {
            self.rest = rest;
            name.into()
        })
    }
}

fn named_class(name: &str) -> Option<Vec<RangeInclusive<char>>> {
    Some(match name {
        "alnum" => vec!['0'..='9', 'A'..='Z', 'a'..='z'],
        "alpha" => vec!['A'..='Z', 'a'..='z'],
        "blank" => vec!['\t'..='\t', ' '..=' '],
        "cntrl" => vec!['\0'..='\x1f', '\x7f'..='\x7f'],
        "digit" => vec!['0'..='9'],
        "graph" => vec!['!'..='~'],
        "lower" => vec!['a'..='z'],
        "print" => vec![' '..='~'],
        "punct" => vec!['!'..='/', ':'..='@', '['..='`', '{'..='~'],
        "space" => vec!['\t'..='\r', ' '..=' '],
        "upper" => vec!['A'..='Z'],
        "xdigit" => vec!['0'..='9', 'A'..='F', 'a'..='f'],
        _ => return None,
    })
}

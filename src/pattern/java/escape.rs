//! What follows a backslash in a Java regex.

use super::cursor::Token;
use super::expression::Atom;
use super::parser::{Parsed, Parser};
use super::problem::{Problem, TRAILING_BACKSLASH, invalid, unsupported};
use super::property;
use super::set::{self, Set};
use super::tree::{Anchor, Node};

const BAD_ESCAPE: Problem = invalid("an unknown or malformed escape");

/// An escape that is also valid in a class.
pub(super) enum Escaped {
    Char(char),
    Set(Set),
}

/// In these methods the backslash, at position `start`, has been taken.
impl Parser<'_> {
    pub fn escape(&mut self, start: usize) -> Parsed<Atom> {
        if self.cursor.eat_text("X") || self.cursor.eat_text("b{g}") {
            return self.fail(start, unsupported("grapheme clusters (`\\X`, `\\b{g}`)"));
        }
        let ends = self.flags.line_ends();
        let node = if let Some(anchor) = self.cursor.eat_with(|letter| anchor(letter, ends)) {
            Node::Anchor(anchor)
        } else if self.cursor.eat_text("R") {
            Node::LineBreak
        } else if let Some(group) = self.referenced_group(start)? {
            let span = self.cursor.span_from(start);
            Node::BackReference { group, case: self.flags.case(), span }
        } else {
            match self.character_escape(start)? {
                Escaped::Char(c) => return Ok(Atom::Text(c.into())),
                Escaped::Set(set) => Node::Set(set),
            }
        };
        Ok(Atom::Node(node))
    }

    fn referenced_group(&mut self, start: usize) -> Parsed<Option<usize>> {
        if self.cursor.eat_text("k") {
            if !self.eat('<') {
                return self.fail_unfinished(start, BAD_ESCAPE);
            }
            let name = self.group_name(start)?;
            let unknown = invalid("a reference to a name that no earlier group has");
            return self.locate(start, self.names.get(&name).copied().ok_or(unknown)).map(Some);
        }
        let digit = |c: char| c.to_digit(10).map(|digit| digit as usize);
        let Some(mut group) = self.cursor.eat_with(|c| digit(c).filter(|&first| first > 0)) else {
            return Ok(None);
        };
        // A further digit belongs to the number only if there is such a group already.
        let opened = self.groups;
        while let Some(longer) =
            self.eat_with(|c| Some(group * 10 + digit(c)?).filter(|&longer| longer <= opened))
        {
            group = longer;
        }
        Ok(Some(group))
    }

    pub fn character_escape(&mut self, start: usize) -> Parsed<Escaped> {
        let Some(letter) = self.cursor.eat_with(Some) else {
            return self.fail_unfinished(start, TRAILING_BACKSLASH);
        };
        let code = match letter {
            'a' => Some(0x07),
            't' => Some(0x09),
            'n' => Some(0x0A),
            'f' => Some(0x0C),
            'r' => Some(0x0D),
            'e' => Some(0x1B),
            '0' => self.octal(),
            'x' => self.hexadecimal(),
            'u' => self.utf16(),
            'c' if matches!(self.peek(), Some(Token::Quoted(_))) => {
                return self.fail(start, unsupported("`\\c` before `\\Q`"));
            }
            'c' => self.eat_with(|c| Some(u32::from(c) ^ 0x40)),
            'N' if self.sees('{') => {
                return self.fail(start, unsupported("characters given by name (`\\N{..}`)"));
            }
            _ if letter.is_ascii_alphanumeric() => {
                return self.named_set(start, letter).map(Escaped::Set);
            }
            _ => Some(letter.into()),
        };
        match code.map(char::from_u32) {
            Some(Some(c)) => Ok(Escaped::Char(c)),
            Some(None) => self.fail(start, unsupported("half a surrogate pair")),
            None => self.fail_unfinished(start, BAD_ESCAPE),
        }
    }

    fn named_set(&mut self, start: usize, letter: char) -> Parsed<Set> {
        let found = match letter.to_ascii_lowercase() {
            'p' => property::named(&self.property_name(start)?, self.flags),
            letter => property::shorthand(letter, self.flags).ok_or(BAD_ESCAPE),
        };
        let set = set::negated_if(letter.is_ascii_uppercase(), self.locate(start, found)?);
        self.afford(start, set)
    }

    fn property_name(&mut self, start: usize) -> Parsed<String> {
        let name = if self.eat('{') {
            // `(?x)` passes over spaces before the name, but not in it.
            self.peek();
            let in_name = || self.cursor.eat_with(|c| (c != '}').then_some(c));
            let name = std::iter::from_fn(in_name).collect();
            self.cursor.eat_text("}").then_some(name)
        } else {
            self.eat_with(|letter| Some(letter.into()))
        };
        name.map_or_else(|| self.fail_unfinished(start, BAD_ESCAPE), Ok)
    }

    fn octal(&mut self) -> Option<u32> {
        let first = self.digit(8)?;
        Some(self.more_digits(first, 8, if first <= 3 { 2 } else { 1 }).0)
    }

    fn hexadecimal(&mut self) -> Option<u32> {
        if !self.eat('{') {
            return self.hex_digits(2);
        }
        let first = self.digit(16)?;
        let (code, _) = self.more_digits(first, 16, usize::MAX);
        (code <= char::MAX.into() && self.eat('}')).then_some(code)
    }

    /// Reads one UTF-16 unit, or two that make a surrogate pair.
    fn utf16(&mut self) -> Option<u32> {
        let unit = self.hex_digits(4)?;
        if !((0xD800..0xDC00).contains(&unit) && self.eat('\\') && self.eat('u')) {
            return Some(unit);
        }
        Some(match self.hex_digits(4)? {
            low @ 0xDC00..0xE000 => 0x10000 + ((unit - 0xD800) << 10) + (low - 0xDC00),
            _ => unit,
        })
    }

    fn hex_digits(&mut self, wanted: usize) -> Option<u32> {
        let (code, read) = self.more_digits(0, 16, wanted);
        (read == wanted).then_some(code)
    }

    pub fn digit(&mut self, radix: u32) -> Option<u32> {
        self.eat_with(|c| c.to_digit(radix))
    }

    /// Appends up to `limit` digits to `number`, saturating, and tells how many there were.
    pub fn more_digits(&mut self, number: u32, radix: u32, limit: usize) -> (u32, usize) {
        let digits = std::iter::from_fn(|| self.digit(radix)).take(limit);
        digits.fold((number, 0), |(number, read), digit| {
            (number.saturating_mul(radix).saturating_add(digit), read + 1)
        })
    }
}

fn anchor(letter: char, ends: &'static str) -> Option<Anchor> {
    match letter {
        // `\G` is the end of the previous match, and a filter makes only one.
        'A' | 'G' => Some(Anchor::Start),
        'z' => Some(Anchor::End),
        'Z' => Some(Anchor::LastLineEnd { ends }),
        'b' => Some(Anchor::WordEdge),
        'B' => Some(Anchor::NoWordEdge),
        _ => None,
    }
}

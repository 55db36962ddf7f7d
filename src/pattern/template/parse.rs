//! Reads the text of a template into tokens, and refuses one whose values can't be read back.

use std::ops::Range;
use std::sync::Arc;

use foldhash::HashMap;

use super::format;
use super::token::{Kind, Token};
use crate::error::{Error, PatternProblem};
use crate::value::{Part, ValueType};

/// The most values that a template may have.
pub(in crate::pattern) const MAX_VALUES: usize = 256;

/// A whole template, of a name or of a path.
#[derive(Clone)]
pub(in crate::pattern) struct Parsed {
    pub tokens: Vec<Token>,
    pub types: Arc<[(Arc<str>, ValueType)]>,
    /// For each value, the tokens from its first to its last.
    pub extents: Vec<Range<usize>>,
}

struct Parser<'t> {
    text: &'t str,
    tokens: Vec<Token>,
    values: Vec<Named<'t>>,
    indices: HashMap<&'t str, usize>,
}

/// A value that the template has named.
struct Named<'t> {
    name: &'t str,
    span: Range<usize>,
    /// `None` for a date, whose type follows from all of its parts.
    of: Option<ValueType>,
    parts: Vec<Part>,
}

impl Parsed {
    pub fn new(text: &str) -> Result<Parsed, Error> {
        let mut parser =
            Parser { text, tokens: Vec::new(), values: Vec::new(), indices: HashMap::default() };
        let mut at = 0;
        while at < text.len() {
            at = parser.token(at)?;
        }
        parser.check_neighbours()?;
        let types =
            parser.values.iter().map(|value| parser.typed(value)).collect::<Result<_, _>>()?;
        let mut extents: Vec<Range<usize>> = Vec::new();
        for (index, token) in parser.tokens.iter().enumerate() {
            match token.kind.value().map(|value| extents.get_mut(value)) {
                Some(Some(extent)) => extent.end = index + 1,
                // Values are numbered in the order in which they first appear.
                Some(None) => extents.push(index..index + 1),
                None => {}
            }
        }
        Ok(Parsed { tokens: parser.tokens, types, extents })
    }
}

impl<'t> Parser<'t> {
    fn error(&self, span: Range<usize>, message: &str) -> Error {
        Error::pattern(self.text, span, PatternProblem::syntax(message, message))
    }

    /// Reads what starts at `at`, and returns where it ends.
    fn token(&mut self, at: usize) -> Result<usize, Error> {
        let rest = &self.text[at..];
        let (kind, len) = match rest.as_bytes() {
            [brace @ b'{', b'{', ..] | [brace @ b'}', b'}', ..] => (Kind::Char(*brace as char), 2),
            [b'{', plain @ (b'*' | b'?' | b'\\'), b'}', ..] => (Kind::Char(*plain as char), 3),
            [b'{', ..] => return self.braces(at),
            [b'}', ..] => {
                return Err(self.error(at..at + 1, "no `{` opens it; `}}` is a plain one"));
            }
            [b'\\', ..] => return Err(self.backslash(at)),
            [b'*', ..] => (Kind::Star, 1),
            [b'?', ..] => (Kind::Question, 1),
            _ => rest.chars().next().map_or((Kind::Star, 1), |c| (Kind::Char(c), c.len_utf8())),
        };
        self.tokens.push(Token { kind, span: at..at + len });
        Ok(at + len)
    }

    fn backslash(&self, at: usize) -> Error {
        self.error(at..at + 1, r"write `/` between folders; `{\}` is a plain backslash")
    }

    /// Reads the `{name}` or `{name:type}` that starts at `open`, and returns where it ends.
    fn braces(&mut self, open: usize) -> Result<usize, Error> {
        let text = self.text;
        let close = text[open + 1..].find(['{', '}']).map(|len| open + 1 + len);
        let Some(close) = close.filter(|&close| text[close..].starts_with('}')) else {
            return Err(self.error(open..open + 1, "no `}` closes it; `{{` is a plain one"));
        };
        let span = open..close + 1;
        let (name, spec) =
            text[open + 1..close].split_once(':').unwrap_or((&text[open + 1..close], "text"));
        let name = name.trim();
        if !is_name(name) {
            let message = "braces in a template hold the name of a value, \
                as in {region}, {version:int} or {day:%Y%m%d}";
            return Err(self.error(span, message));
        }
        let kinds = match spec.trim().to_ascii_lowercase().as_str() {
            "text" => vec![Kind::Text(self.name(name, Some(ValueType::Text), &span)?)],
            "int" => vec![Kind::Int(self.name(name, Some(ValueType::Int), &span)?)],
            _ if spec.contains('%') => {
                let value = self.name(name, None, &span)?;
                self.format(spec.trim(), close - spec.trim_start().len(), value)?
            }
            _ => {
                let message = "the type of a value is `int`, or a date in codes such as %Y%m%d";
                return Err(self.error(close - spec.len()..close, message));
            }
        };
        self.tokens.extend(kinds.into_iter().map(|kind| Token { kind, span: span.clone() }));
        Ok(span.end)
    }

    /// The tokens of `format`, which starts at byte `start` of the template.
    fn format(&mut self, format: &str, start: usize, value: usize) -> Result<Vec<Kind>, Error> {
        if let Some(at) = format.find('\\') {
            return Err(self.backslash(start + at));
        }
        if let Some(at) = format.find(['*', '?']) {
            let message = "a wildcard goes outside the braces, as in {day:%Y}*{day:%m%d}";
            return Err(self.error(start + at..start + at + 1, message));
        }
        let kinds = format::tokens(format, value).map_err(|at| {
            let rest = &format[at..];
            let len = rest.find(|c: char| c.is_ascii_alphabetic()).map_or(rest.len(), |it| it + 1);
            let message = format!("{} cannot be read back: {}", &rest[..len], format::advice(rest));
            self.error(start + at..start + at + len, &message)
        })?;
        if kinds.iter().all(|kind| kind.value().is_none()) {
            return Err(self.error(start..start + format.len(), "it has no code such as %Y"));
        }
        for kind in &kinds {
            if let Kind::Date(_, code) = kind {
                self.values[value].parts.push(code.part);
            }
        }
        Ok(kinds)
    }

    /// The index of the value called `name`. Only a date can be named more than once.
    fn name(
        &mut self,
        name: &'t str,
        of: Option<ValueType>,
        span: &Range<usize>,
    ) -> Result<usize, Error> {
        if let Some(&index) = self.indices.get(name) {
            if of.is_none() && self.values[index].of.is_none() {
                return Ok(index);
            }
            let message = format!(
                "only a date can be named twice; write `*` for one {{{name}}}, or rename it"
            );
            return Err(self.error(span.clone(), &message));
        }
        if self.values.len() == MAX_VALUES {
            let message = format!("it has more than the limit of {MAX_VALUES} values");
            return Err(self.error(span.clone(), &message));
        }
        self.indices.insert(name, self.values.len());
        self.values.push(Named { name, span: span.clone(), of, parts: Vec::new() });
        Ok(self.values.len() - 1)
    }

    fn typed(&self, value: &Named<'_>) -> Result<(Arc<str>, ValueType), Error> {
        let of = value.of.map_or_else(|| format::value_type(&value.parts), Ok).map_err(|lack| {
            let name = value.name;
            let message = format!(
                "{{{name}}} cannot be read back, as it has {lack}; \
                give all parts of a date the same name, or read a number with {{{name}:int}}"
            );
            self.error(value.span.clone(), &message)
        })?;
        Ok((value.name.into(), of))
    }

    /// Refuses a value of no fixed length with nothing to mark where its neighbour starts.
    fn check_neighbours(&self) -> Result<(), Error> {
        let mut open_text: Option<&Token> = None;
        let mut open_digits: Option<&Token> = None;
        for token in &self.tokens {
            let is_text = matches!(token.kind, Kind::Star | Kind::Text(_));
            let is_digits = token.kind.digits().is_some_and(|(min, max)| min < max);
            let earlier = match token.kind {
                Kind::Star => open_text.filter(|earlier| earlier.kind != Kind::Star),
                Kind::Text(_) => open_text,
                _ => open_digits.filter(|_| is_digits),
            };
            if let Some(earlier) = earlier {
                let message = "a name could be split between these in two ways; \
                    put text between them, or give one a fixed length";
                return Err(self.error(earlier.span.start..token.span.end, message));
            }
            if token.kind != Kind::Question {
                open_text = is_text.then_some(token);
            }
            let takes_digit = matches!(token.kind, Kind::Question | Kind::Char('0'..='9'));
            if is_digits || !(takes_digit || token.kind.digits().is_some()) {
                open_digits = is_digits.then_some(token);
            }
        }
        Ok(())
    }
}

fn is_name(name: &str) -> bool {
    name.starts_with(|c: char| c.is_alphabetic() || c == '_')
        && name.chars().all(|c| c.is_alphanumeric() || c == '_' || c == '-')
}

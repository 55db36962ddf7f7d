//! The `Template` syntax: a pattern that names the values in a file's name.
//!
//! A template is [parsed](parse) into [tokens](token), which give two things. The *shape* is a
//! regex that the engine runs like any other: it knows that a date is eight digits, but not that
//! February is short. The [`Reader`] then [splits](split) a name of that shape and [reads](read)
//! its values, and so has the last word on whether it matches.

mod format;
mod parse;
mod read;
mod split;
mod token;

use std::ops::Range;
use std::sync::Arc;

pub(super) use parse::Parsed;
use read::Reader;
use token::{Code, Spelling, is_lazy};
pub(super) use token::{Kind, Token};

use super::captures::Captures;
use super::regex::compile_translated;
use crate::case::Case;
use crate::engine::Engine;
use crate::error::{Error, PatternProblem};

/// What a template has beside its engine.
#[derive(Debug)]
pub(super) struct Template {
    pub reader: Reader,
    tokens: Vec<Token>,
}

/// Compiles a template for names.
pub(super) fn compile(text: &str, case: Case) -> Result<(Engine, Template), Error> {
    let parsed = Parsed::new(text)?;
    if let Some(slash) = parsed.tokens.iter().find(|token| token.kind == Kind::Char('/')) {
        return Err(Error::pattern(text, slash.span.clone(), PatternProblem::Separator));
    }
    compile_level(text, &parsed, 0..parsed.tokens.len(), case)
}

/// Compiles the tokens in the range `level` of `parsed`, which was read from `text`.
pub(super) fn compile_level(
    text: &str,
    parsed: &Parsed,
    level: Range<usize>,
    case: Case,
) -> Result<(Engine, Template), Error> {
    let tokens = &parsed.tokens[level.clone()];
    if let Some(pair) = tokens.windows(2).find(|it| it.iter().all(|it| it.kind == Kind::Star)) {
        return Err(super::stars::misplaced(text, pair[0].span.start));
    }
    let engine = compile_translated(text, &shape(tokens), case)?;
    Ok((engine, Template { reader: Reader::new(parsed, level, case), tokens: tokens.to_vec() }))
}

/// A regex with one group for each token that is not plain text.
fn shape(tokens: &[Token]) -> String {
    let mut regex = String::from("(?s)");
    for (index, token) in tokens.iter().enumerate() {
        regex += &match (token.kind, token.kind.digits()) {
            (_, Some((_, usize::MAX))) => "([0-9]+)".into(),
            (_, Some((min, max))) => format!("([0-9]{{{min},{max}}})"),
            (Kind::Char(c), _) => regex::escape(c.encode_utf8(&mut [0; 4])),
            (Kind::Question, _) => "(.)".into(),
            (Kind::Star, _) if is_lazy(tokens, index) => "(.*?)".into(),
            (Kind::Star, _) => "(.*)".into(),
            (Kind::Date(_, Code { spelling: Spelling::Words(words), .. }), _) => {
                format!("((?i-u:{}))", words.join("|"))
            }
            _ => "(.+?)".into(),
        };
    }
    regex
}

impl Template {
    /// The tokens as the text of a template. A level of a path has no text of its own if a date
    /// spans levels.
    pub fn spell(&self) -> String {
        let name = |value: usize| &self.reader.types[value].0;
        let spelled = self.tokens.iter().map(|token| match token.kind {
            Kind::Char(c @ ('{' | '}')) => format!("{c}{c}"),
            Kind::Char(c @ ('*' | '?' | '\\')) => format!("{{{c}}}"),
            Kind::Char(c) => c.into(),
            Kind::Star => "*".into(),
            Kind::Question => "?".into(),
            Kind::Text(value) => format!("{{{}}}", name(value)),
            Kind::Int(value) => format!("{{{}:int}}", name(value)),
            Kind::Date(value, code) => format!("{{{}:%{}}}", name(value), code.text),
        });
        spelled.collect()
    }

    /// How many characters at its start are plain text.
    pub fn literal_head(&self) -> usize {
        self.tokens.iter().take_while(|token| matches!(token.kind, Kind::Char(_))).count()
    }

    /// What each wildcard and each pair of braces took from `name`.
    pub fn captures<'n>(
        &self,
        engine: &Engine,
        name: std::borrow::Cow<'n, str>,
    ) -> Option<Captures<'n>> {
        let groups = engine.regex()?.captures(&name)?;
        let tokens = self.tokens.iter().filter(|token| !matches!(token.kind, Kind::Char(_)));
        let taken: Vec<_> = tokens.zip(groups.iter().skip(1).flatten()).collect();
        let (spans, labels): (Vec<_>, Vec<Option<&Arc<str>>>) = taken
            .chunk_by(|a, b| a.0.span == b.0.span)
            .map(|codes| {
                let span = codes[0].1.start()..codes[codes.len() - 1].1.end();
                (Some(span), codes[0].0.kind.value().map(|value| &self.reader.types[value].0))
            })
            .unzip();
        Some(Captures::new(name, spans, labels.into_iter().map(|label| Some(&**label?))))
    }
}

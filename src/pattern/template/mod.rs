//! The `Template` syntax: a pattern that names the values in a file's name.
//!
//! A template is [parsed](parse) into [tokens](token), which give two things. The *shape* is a
//! regex that the engine runs like any other: it knows that a date is eight digits, but not that
//! February is short. The [`Reader`] [splits](split) a name and [converts](convert) its values,
//! and so has the last word on whether it matches.

mod bytes;
mod convert;
mod format;
mod parse;
mod read;
mod split;
mod token;

use std::ops::Range;
use std::sync::{Arc, OnceLock};

pub(super) use parse::Parsed;
use read::Reader;
use token::{Code, Spelling, is_lazy};
pub(super) use token::{Kind, Token};

use super::captures::Captures;
use super::regex::compile_translated;
use crate::case::Case;
use crate::engine::{Engine, Step, Unit};
use crate::error::{Error, PatternProblem};

/// What a template has beside its engine.
#[derive(Debug)]
pub(super) struct Template {
    pub reader: Reader,
    tokens: Vec<Token>,
    /// Made on first use. `None` if the template's own engine is the better prefilter.
    rough: OnceLock<Option<Engine>>,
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
    Ok((
        engine,
        Template {
            reader: Reader::new(parsed, level, case),
            tokens: tokens.to_vec(),
            rough: OnceLock::new(),
        },
    ))
}

/// An engine that tests only the most telling plain text of `engine`: that at its two ends, and
/// the longest in between if that is more than a separator.
fn rough(engine: &Engine) -> Option<Engine> {
    const TELLING: usize = 4;
    let steps = engine.steps();
    let is_open = |step: &Step| !matches!(step, Step::Literal(_) | Step::OneOf(_));
    let first = steps.iter().position(is_open)?;
    let last = steps.iter().rposition(is_open)?;
    let len = |step: &&Step| if let Step::Literal(probes) = step { probes.len() } else { 0 };
    let inner = steps[first..last].iter().max_by_key(len).filter(|step| len(step) >= TELLING);
    let middle = inner.map_or(vec![Step::Star], |it| vec![Step::Star, it.clone(), Step::Star]);
    let steps = [&steps[..first], &middle, &steps[last + 1..]].concat();
    Some(Engine::new(steps, Unit::Char, engine.shortest()))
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
            (Kind::Date(_, Code { spelling: Spelling::Months(names), .. }), _) => {
                format!("((?i-u:{}))", names.join("|"))
            }
            _ => "(.+?)".into(),
        };
    }
    regex
}

impl Template {
    /// The test to run before the reader: `engine`, which is the template's own, or a rougher one.
    #[inline]
    pub fn prefilter<'a>(&'a self, engine: &'a Engine) -> &'a Engine {
        let rough = || self.reader.tests_shape_quickly().then(|| rough(engine)).flatten();
        self.rough.get_or_init(rough).as_ref().unwrap_or(engine)
    }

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
        let groups = engine.regex()?.captures(name.as_bytes())?;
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

//! Turns the parts of a name into cells.

use std::ops::Range;
use std::sync::Arc;

use super::parse::Parsed;
use super::split::{Edges, Place, Splitter};
use super::token::{Code, Kind, Spelling};
use crate::case::Case;
use crate::engine::Engine;
use crate::value::{BadValue, Cell, Cells, DateParts, Part, ValueType};

/// Reads the values of one name: of a template for names, or of one level of a path.
#[derive(Debug)]
pub(in crate::pattern) struct Reader {
    /// All values of the template, those of other levels too.
    pub types: Arc<[(Arc<str>, ValueType)]>,
    values: Vec<ValueHere>,
    splitter: Option<Splitter>,
    /// The bytes of a name can be split as they are, whether or not they are UTF-8.
    reads_any_bytes: bool,
    /// Some names of the right shape have a bad value.
    pub can_refuse: bool,
}

/// A value that this name has all or some of.
#[derive(Debug)]
struct ValueHere {
    index: usize,
    of: ValueType,
    /// One for text or a number, and one for each code of a date.
    fields: Vec<Field>,
    /// No later level has more of it.
    ends_here: bool,
}

#[derive(Debug)]
struct Field {
    code: Option<Code>,
    place: Place,
    /// Its group in the template's regex.
    group: usize,
}

impl Reader {
    /// A reader for the tokens of `parsed` in the range `level`.
    pub fn new(parsed: &Parsed, level: Range<usize>, case: Case) -> Reader {
        let tokens = &parsed.tokens[level.clone()];
        let (splitter, places) = Splitter::new(tokens, case).unzip();
        let mut values: Vec<ValueHere> = Vec::new();
        let grouped = tokens.iter().enumerate().filter(|(_, it)| !matches!(it.kind, Kind::Char(_)));
        for (group, (at, token)) in (1..).zip(grouped) {
            let Some(index) = token.kind.value() else { continue };
            let code = if let Kind::Date(_, code) = token.kind { Some(code) } else { None };
            let place = places.as_ref().map_or_else(Place::default, |places| places[at]);
            let field = Field { code, place, group };
            match values.iter_mut().find(|value| value.index == index) {
                Some(value) => value.fields.push(field),
                None => values.push(ValueHere {
                    index,
                    of: parsed.types[index].1,
                    fields: vec![field],
                    ends_here: parsed.last_tokens[index] < level.end,
                }),
            }
        }
        let needs_utf8 = |kind| matches!(kind, Kind::Text(_) | Kind::Char('\u{80}'..));
        Reader {
            types: parsed.types.clone(),
            reads_any_bytes: splitter.as_ref().is_some_and(|splitter| splitter.takes_any_text)
                && !tokens.iter().any(|token| needs_utf8(token.kind)),
            can_refuse: values.iter().any(|value| value.of != ValueType::Text),
            values,
            splitter,
        }
    }

    /// Whether `name`, which `engine` matches, has no bad value.
    pub fn check(&self, engine: &Engine, name: &[u8]) -> bool {
        self.read(engine, name, &Cells::default(), &mut Cells::default()).is_ok()
    }

    /// Reads `name`, which `engine` matches, on top of the values of the folders `above` it.
    #[inline]
    pub fn read(
        &self,
        engine: &Engine,
        name: &[u8],
        above: &Cells,
        into: &mut Cells,
    ) -> Result<(), BadValue> {
        into.reset(above, self.types.len());
        if self.values.is_empty() {
            return Ok(());
        }
        let mut edges = Edges::default();
        match &self.splitter {
            Some(splitter)
                if (self.reads_any_bytes || name.is_ascii())
                    && splitter.split(name, &mut edges) =>
            {
                self.convert(name, |field| field.place.span(&edges), into)
            }
            _ => self.read_as_text(engine, name, into),
        }
    }

    /// The way that serves any name and any template.
    #[inline(never)]
    fn read_as_text(&self, engine: &Engine, name: &[u8], into: &mut Cells) -> Result<(), BadValue> {
        let name = String::from_utf8_lossy(name);
        let mut edges = Edges::default();
        let splitter = self.splitter.as_ref().filter(|splitter| splitter.takes_any_text);
        if splitter.is_some_and(|splitter| splitter.split(name.as_bytes(), &mut edges)) {
            return self.convert(name.as_bytes(), |field| field.place.span(&edges), into);
        }
        let groups = engine.regex().and_then(|regex| regex.captures(&name));
        let groups = groups.expect("a template has a regex, and the name has its shape");
        let span = |field: &Field| groups.get(field.group).map_or(0..0, |group| group.range());
        self.convert(name.as_bytes(), span, into)
    }

    #[inline(always)]
    fn convert(
        &self,
        name: &[u8],
        span: impl Fn(&Field) -> Range<usize>,
        into: &mut Cells,
    ) -> Result<(), BadValue> {
        for value in &self.values {
            let text = || {
                &name[span(&value.fields[0]).start..span(&value.fields[value.fields.len() - 1]).end]
            };
            let label = || &*self.types[value.index].0;
            match value.of {
                ValueType::Text => into.set_text(value.index, text()),
                ValueType::Int => match integer(text()) {
                    Some(number) => into.set_int(value.index, number),
                    None => return Err(BadValue::too_large(label(), text())),
                },
                of => {
                    let (mut parts, is_continued) = match into.cell(value.index) {
                        Cell::Partial(parts) => (*parts, true),
                        _ => (DateParts::default(), false),
                    };
                    let mut agrees = true;
                    for field in &value.fields {
                        if let Some(code) = &field.code {
                            agrees &= parts.set(code.part, part(code, &name[span(field)]));
                        }
                    }
                    if !(agrees && parts.settle()) {
                        return Err(match (agrees, is_continued) {
                            (false, _) => BadValue::contradictory(label(), text()),
                            (true, false) => BadValue::impossible(label(), text(), of),
                            (true, true) => BadValue::impossible_here(label(), text(), of),
                        });
                    }
                    let (bytes, len) = parts.cell(of);
                    let whole = Cell::Fixed { bytes, len: len as u8 };
                    into.set(
                        value.index,
                        if value.ends_here { whole } else { Cell::Partial(parts) },
                    );
                }
            }
        }
        Ok(())
    }
}

/// `None` if it is more than a `u64` holds.
#[inline]
fn integer(digits: &[u8]) -> Option<u64> {
    digits
        .iter()
        .try_fold(0u64, |sum, digit| sum.checked_mul(10)?.checked_add(u64::from(digit & 15)))
}

/// The number that `text` stands for.
#[inline]
fn part(code: &Code, text: &[u8]) -> u32 {
    let number = || text.iter().fold(0, |sum, digit| 10 * sum + u32::from(digit & 15));
    match code.spelling {
        Spelling::Digits { .. } if code.part == Part::Nanosecond => {
            number() * 10u32.pow(9 - text.len() as u32)
        }
        Spelling::Digits { .. } => number(),
        Spelling::ShortYear => number() + if number() < 69 { 2000 } else { 1900 },
        Spelling::Words(words) => {
            let index = words.iter().position(|word| text.eq_ignore_ascii_case(word.as_bytes()));
            index.map_or(0, |index| index as u32 + 1)
        }
    }
}

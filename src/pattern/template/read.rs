//! Reads one name: tests its shape, splits it, and turns its values into cells.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

use super::bytes::{number, word};
use super::convert::{Field, ValueHere};
use super::parse::Parsed;
use super::split::{Edges, Place, Splitter};
use super::token::Kind;
use crate::case::Case;
use crate::engine::Engine;
use crate::value::{BadValue, Cell, Cells, ValueType};

/// Reads the names of a template for names, or of one level of a path.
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

impl Reader {
    /// A reader for the tokens of `parsed` in the range `level`.
    pub fn new(parsed: &Parsed, level: Range<usize>, case: Case) -> Reader {
        let tokens = &parsed.tokens[level.clone()];
        let (splitter, places) = Splitter::new(tokens, case).unzip();
        let mut fields: BTreeMap<usize, Vec<Field>> = BTreeMap::new();
        let grouped = tokens.iter().enumerate().filter(|(_, it)| !matches!(it.kind, Kind::Char(_)));
        for (group, (at, token)) in (1..).zip(grouped) {
            let Some(index) = token.kind.value() else { continue };
            let code = if let Kind::Date(_, code) = token.kind { Some(code) } else { None };
            let place = places.as_ref().map_or_else(Place::default, |places| places[at]);
            fields.entry(index).or_default().push(Field { code, place, group });
        }
        let value = |(index, fields): (usize, Vec<Field>)| {
            let extent = &parsed.extents[index];
            let levels = (level.start <= extent.start, extent.end <= level.end);
            ValueHere::new(index, parsed.types[index].1, fields, levels)
        };
        let values: Vec<ValueHere> = fields.into_iter().map(value).collect();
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

    /// Whether it turns down a name of another shape about as quickly as the engine does.
    pub fn tests_shape_quickly(&self) -> bool {
        self.splitter.is_some()
    }

    /// Whether `name` has the template's shape, of which `engine` is the full test. If it has, its
    /// values are read `into` the cells, on top of those of the folders `above` it.
    #[inline(always)]
    pub fn read(
        &self,
        engine: &Engine,
        name: &[u8],
        above: &Cells,
        mut into: Option<&mut Cells>,
    ) -> Result<bool, BadValue> {
        if let Some(cells) = &mut into {
            cells.reset(above, self.types.len());
        }
        let mut edges = Edges::default();
        let splitter = self.splitter.as_ref().filter(|_| self.reads_any_bytes || name.is_ascii());
        let has_shape = match splitter {
            Some(splitter) => splitter.split(name, &mut edges),
            None => None,
        };
        match has_shape {
            Some(true) => self.convert(name, |field| field.place.span(&edges), above, into),
            Some(false) => Ok(false),
            None => self.read_as_text(engine, name, above, into),
        }
    }

    /// The way that serves any name and any template.
    #[inline(never)]
    fn read_as_text(
        &self,
        engine: &Engine,
        name: &[u8],
        above: &Cells,
        into: Option<&mut Cells>,
    ) -> Result<bool, BadValue> {
        let text = String::from_utf8_lossy(name);
        let mut edges = Edges::default();
        let splitter = self.splitter.as_ref().filter(|splitter| splitter.takes_any_text);
        match splitter.and_then(|splitter| splitter.split(text.as_bytes(), &mut edges)) {
            Some(true) => self.convert(text.as_bytes(), |it| it.place.span(&edges), above, into),
            None if engine.is_match(name) => {
                let groups = engine.regex().and_then(|regex| regex.captures(text.as_bytes()));
                let groups = groups.expect("a template has a regex, which agrees with its engine");
                let span = |field: &Field| groups.get(field.group).map_or(0..0, |it| it.range());
                self.convert(text.as_bytes(), span, above, into)
            }
            _ => Ok(false),
        }
    }

    #[inline(always)]
    fn convert(
        &self,
        name: &[u8],
        span: impl Fn(&Field) -> Range<usize> + Copy,
        above: &Cells,
        mut into: Option<&mut Cells>,
    ) -> Result<bool, BadValue> {
        for value in &self.values {
            let label = || &*self.types[value.index].0;
            let mut store = |cell| {
                if let Some(cells) = &mut into {
                    cells.set(value.index, cell);
                }
            };
            match value.of {
                ValueType::Text => match value.span(span) {
                    at if at.len() <= 8 => store(Cell::of_text(word(name, at.start), at.len())),
                    at => {
                        into.iter_mut().for_each(|it| it.set_text(value.index, &name[at.clone()]))
                    }
                },
                ValueType::Int => {
                    let at = value.span(span);
                    let number = number(name, at.start, at.len());
                    store(Cell::of_int(
                        number.ok_or_else(|| BadValue::too_large(label(), &name[at]))?,
                    ));
                }
                _ => match value.usual_date(name, span) {
                    Some(cell) => store(cell),
                    None => store(value.date(name, span, above.cell(value.index), label())?),
                },
            }
        }
        Ok(true)
    }
}

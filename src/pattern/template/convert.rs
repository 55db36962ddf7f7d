//! Turns the text of one value into its cell.

use std::ops::Range;

use super::bytes::{month_at, number};
use super::split::Place;
use super::token::{Code, Spelling};
use crate::value::{BadValue, Cell, DateParts, Part, ValueType};

/// A value that one name has all or some of.
#[derive(Debug)]
pub(super) struct ValueHere {
    pub index: usize,
    pub of: ValueType,
    /// One for text or a number, and one for each code of a date, in the order of the name.
    fields: Vec<Field>,
    /// No later level of the path has more of it.
    ends_here: bool,
    /// For the usual date, the fields of `%Y`, `%m` and `%d`, and of as many of `%H`, `%M` and `%S`
    /// as it has. It has no others, here or in another level. For any other value this is empty.
    usual: Vec<Field>,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Field {
    pub code: Option<Code>,
    pub place: Place,
    /// Its group in the template's regex.
    pub group: usize,
}

impl ValueHere {
    /// `levels` tells whether it starts in this level of the path, and whether it ends in it.
    pub fn new(index: usize, of: ValueType, fields: Vec<Field>, levels: (bool, bool)) -> Self {
        let with_code = |text| fields.iter().find(|it| it.code.is_some_and(|it| it.text == text));
        let codes = ["Y", "m", "d", "H", "M", "S"].into_iter();
        let mut usual: Vec<Field> = codes.map_while(with_code).copied().collect();
        if usual.len() < fields.len().max(3) || levels != (true, true) {
            usual.clear();
        }
        ValueHere { index, of, fields, ends_here: levels.1, usual }
    }

    /// Where all of its fields lie in the name, given the `span` of each.
    #[inline(always)]
    pub fn span(&self, span: impl Fn(&Field) -> Range<usize>) -> Range<usize> {
        match &self.fields[..] {
            [first, .., last] => span(first).start..span(last).end,
            fields => span(&fields[0]),
        }
    }

    /// The cell of a usual date. `None` for any other date, and for an impossible one.
    #[inline(always)]
    pub fn usual_date(&self, name: &[u8], span: impl Fn(&Field) -> Range<usize>) -> Option<Cell> {
        let [year, month, day, time @ ..] = &self.usual[..] else { return None };
        let pair = |at: usize| match name.get(at..at + 2) {
            Some(&[tens, ones]) => u32::from(tens & 15) * 10 + u32::from(ones & 15),
            _ => 0,
        };
        let mut parts = DateParts::default();
        parts.set(Part::Year, 100 * pair(span(year).start) + pair(span(year).start + 2));
        parts.set(Part::Month, pair(span(month).start));
        parts.set(Part::Day, pair(span(day).start));
        for (field, part) in time.iter().zip([Part::Hour, Part::Minute, Part::Second]) {
            parts.set(part, pair(span(field).start));
        }
        parts.is_possible().then(|| Cell::of_date(&parts, self.of))
    }

    /// The cell of any date or time, given the cell `above` that the folders have filled in part.
    /// `label` is the name of the value.
    #[inline(never)]
    pub fn date(
        &self,
        name: &[u8],
        span: impl Fn(&Field) -> Range<usize>,
        above: &Cell,
        label: &str,
    ) -> Result<Cell, BadValue> {
        let mut parts =
            if let Cell::Partial(parts) = above { *parts } else { DateParts::default() };
        let mut agrees = true;
        for field in &self.fields {
            if let Some(code) = &field.code {
                agrees &= parts.set(code.part, part(code, name, span(field)));
            }
        }
        let text = || &name[self.span(&span)];
        match above {
            _ if !agrees => Err(BadValue::contradictory(label, text())),
            _ if parts.settle() => Ok(match self.ends_here {
                true => Cell::of_date(&parts, self.of),
                false => Cell::Partial(parts),
            }),
            Cell::Partial(_) => Err(BadValue::impossible_here(label, text(), self.of)),
            _ => Err(BadValue::impossible(label, text(), self.of)),
        }
    }
}

/// The number that the text at `span` stands for.
#[inline(always)]
fn part(code: &Code, name: &[u8], span: Range<usize>) -> u32 {
    let digits = || number(name, span.start, span.len()).unwrap_or_default() as u32;
    match code.spelling {
        Spelling::Digits { .. } if code.part == Part::Nanosecond => {
            digits() * 10u32.pow(9 - span.len() as u32)
        }
        Spelling::Digits { .. } => digits(),
        Spelling::ShortYear => digits() + if digits() < 69 { 2000 } else { 1900 },
        Spelling::Months(names) => month_at(name, span.start, names).map_or(0, |it| it as u32 + 1),
    }
}

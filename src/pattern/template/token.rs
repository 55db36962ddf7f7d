//! What a template is made of, once it is parsed.

use std::ops::Range;

use crate::value::Part;

#[derive(Clone, Debug)]
pub(in crate::pattern) struct Token {
    pub kind: Kind,
    /// Its place in the template. The tokens of one `{..}` all have the place of the whole.
    pub span: Range<usize>,
}

/// A value is given by its index among the template's values.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::pattern) enum Kind {
    Char(char),
    Star,
    Question,
    Text(usize),
    Int(usize),
    Date(usize, Code),
}

/// One `strftime` code.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::pattern) struct Code {
    pub part: Part,
    pub spelling: Spelling,
    /// As it is written after the `%`.
    pub text: &'static str,
}

/// How a part of a date is written in a name.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::pattern) enum Spelling {
    Digits {
        min: usize,
        max: usize,
    },
    /// Two digits for a year from 1969 to 2068.
    ShortYear,
    /// One of these names, in any case.
    Months(&'static [&'static str; 12]),
}

impl Kind {
    pub fn value(self) -> Option<usize> {
        match self {
            Kind::Text(value) | Kind::Int(value) | Kind::Date(value, _) => Some(value),
            Kind::Char(_) | Kind::Star | Kind::Question => None,
        }
    }

    /// The least and most digits, if it takes only digits.
    pub fn digits(self) -> Option<(usize, usize)> {
        match self {
            Kind::Int(_) => Some((1, usize::MAX)),
            Kind::Date(_, Code { spelling: Spelling::Digits { min, max }, .. }) => Some((min, max)),
            Kind::Date(_, Code { spelling: Spelling::ShortYear, .. }) => Some((2, 2)),
            _ => None,
        }
    }
}

/// Whether the token at `index` takes as little of a name as it can, rather than as much. Text
/// does, and so does a `*` directly before a number or date, which would otherwise take its digits.
pub(super) fn is_lazy(tokens: &[Token], index: usize) -> bool {
    match tokens[index].kind {
        Kind::Text(_) => true,
        Kind::Star => tokens.get(index + 1).is_some_and(|next| next.kind.value().is_some()),
        _ => false,
    }
}

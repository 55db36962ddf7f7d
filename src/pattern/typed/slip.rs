//! What the rules for typed text work on, and what they report.

use std::ops::Range;

use crate::error::{Error, PatternProblem};
use crate::pattern::Syntax;
use crate::pattern::glob::{Token, tokens};

/// A pattern's text, without its prefix.
pub(super) struct Typed<'t> {
    pub syntax: Syntax,
    pub text: &'t str,
    /// The text with an `x` for each byte that its writer marked as plain: the inside of a class
    /// or of a template's braces, and an escape. `\.`, `\*` and `\d` stay, since they give away a regex or a Windows path.
    pub masked: String,
}

impl<'t> Typed<'t> {
    pub fn new(syntax: Syntax, text: &'t str) -> Self {
        let filler = |bytes| "x".repeat(bytes);
        let mask = |(token, span): (Token, Range<usize>)| match token {
            Token::Class(_) => format!("[{}]", filler(span.len() - 2)),
            Token::Escaped(c) if !c.is_alphanumeric() && !".*".contains(c) => filler(span.len()),
            _ => text[span].into(),
        };
        let masked = match syntax {
            Syntax::Glob | Syntax::Regex => tokens(text).map(mask).collect(),
            Syntax::Template => without_values(text),
            Syntax::Dir | Syntax::Nt => text.into(),
        };
        Typed { syntax, text, masked }
    }
}

/// A template with an `x` for each byte inside braces.
fn without_values(template: &str) -> String {
    let mut masked = String::with_capacity(template.len());
    for stretch in template.replace("{{", "xx").split_inclusive('}') {
        match stretch.strip_suffix('}').and_then(|rest| rest.split_once('{')) {
            Some((before, value)) => masked.extend([before, "{", &"x".repeat(value.len()), "}"]),
            None => masked.push_str(stretch),
        }
    }
    masked
}

/// A reason to refuse typed text.
pub(super) struct Slip {
    span: Range<usize>,
    looks_like: &'static str,
    advice: String,
}

impl Slip {
    pub fn new(span: Range<usize>, looks_like: &'static str, advice: impl Into<String>) -> Self {
        Slip { span, looks_like, advice: advice.into() }
    }

    pub fn in_pattern(self, text: &str) -> Error {
        let Slip { span, looks_like, advice } = self;
        Error::pattern(text, span, PatternProblem::Mistyped { looks_like, advice })
    }
}

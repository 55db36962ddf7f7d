//! Prepares a glob for `globset`, and finds the places that its errors don't give.

use std::ops::Range;

use globset::ErrorKind;

use super::token::{Fault, NAMED_CLASSES, Token, tokens};
use crate::error::{Error, PatternProblem};
use crate::pattern::Pattern;

#[derive(Default)]
pub(super) struct Survey {
    /// All punctuation that is plain here is escaped, so a later `globset` can't give it a meaning.
    pub for_globset: String,
    open_braces: Vec<usize>,
    open_class: Option<usize>,
    stray_brace: Option<usize>,
}

impl Survey {
    /// Fails on what `globset` would accept and our rules don't.
    pub fn of(text: &str) -> Result<Survey, Error> {
        let mut survey = Survey::default();
        for (token, span) in tokens(text) {
            match token {
                Token::Class(class) => {
                    if let Some((span, fault)) = class.fault {
                        return Err(Error::pattern(text, span, problem(fault)));
                    }
                    survey.for_globset.push_str(&class.for_globset);
                    continue;
                }
                Token::UnclosedClass => {
                    survey.open_class = Some(span.start);
                    survey.for_globset.push('[');
                    continue;
                }
                Token::Plain('{') if survey.open_braces.len() == Pattern::MAX_DEPTH => {
                    let problem = PatternProblem::TooDeep { limit: Pattern::MAX_DEPTH };
                    return Err(Error::pattern(text, span, problem));
                }
                Token::Plain('{') => survey.open_braces.push(span.start),
                Token::Plain('}') => {
                    if survey.open_braces.pop().is_none() {
                        survey.stray_brace.get_or_insert(span.start);
                    }
                }
                Token::Plain('*' | '?' | ',' | '\\') | Token::Escaped(_) => {}
                Token::Plain(c) if c.is_ascii_punctuation() => survey.for_globset.push('\\'),
                Token::Plain(_) => {}
            }
            survey.for_globset.push_str(&text[span]);
        }
        Ok(survey)
    }

    pub fn place_of(&self, fault: &ErrorKind, text: &str) -> Range<usize> {
        let at = match fault {
            ErrorKind::UnclosedClass => self.open_class,
            ErrorKind::UnclosedAlternates => self.open_braces.last().copied(),
            ErrorKind::UnopenedAlternates => self.stray_brace,
            ErrorKind::DanglingEscape => text.len().checked_sub(1),
            ErrorKind::InvalidRange(from, to) => {
                let range = format!("{from}-{to}");
                return text.find(&range).map_or(0..text.len(), |at| at..at + range.len());
            }
            _ => None,
        };
        at.map_or(0..text.len(), |at| at..at + 1)
    }
}

fn problem(fault: Fault) -> PatternProblem {
    let message = match fault {
        Fault::UnknownName => format!("the named classes, in lower case, are {NAMED_CLASSES}"),
        Fault::NameInRange => "a named class can't be an end of a range: put the `-` last".into(),
    };
    PatternProblem::syntax(&message, &*message)
}

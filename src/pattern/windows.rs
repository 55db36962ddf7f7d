//! The `Dir` and `Nt` syntaxes. Rule numbers are those of `docs/wildcards.md`.

use std::ops::Range;

use super::Syntax;
use crate::case::{Case, other_case};
use crate::engine::{Class, Engine, Probe, Step, Unit, push, trace};
use crate::error::{Error, PatternProblem};

/// One symbol of the expression that the file system runs.
#[derive(Clone, Copy, PartialEq)]
enum Symbol {
    Char(char),
    Star,
    Question,
    DosStar,
    DosQuestion,
    /// `typed` unless W4 made it from a dot.
    DosDot {
        typed: bool,
    },
}

const DOT: Symbol = Symbol::Char('.');

pub(super) fn compile(text: &str, syntax: Syntax, case: Case) -> Result<Engine, Error> {
    if let (Syntax::Dir, Some(at)) = (syntax, text.find(['/', '\\'])) {
        return Err(Error::pattern(text, at..at + 1, PatternProblem::Separator));
    }
    let symbols = match syntax {
        Syntax::Dir if trimmed(text) == "*.*" => vec![Symbol::Star], // W2
        _ => expression(text, syntax),
    };
    let mut steps = Vec::new();
    let mut runs = symbols.chunk_by(|a, b| a == b).peekable();
    while let Some(run) = runs.next() {
        let next = runs.peek().map(|next| next[0]);
        for (index, &symbol) in run.iter().enumerate() {
            let ends_run = index + 1 == run.len();
            let step = match (symbol, next) {
                // The dot that follows is at or before the last one, so the limit never binds.
                (Symbol::DosStar, Some(DOT)) if ends_run => Step::Star,
                // Taking nothing leaves a dot or the end, where the next character can't match.
                (Symbol::DosQuestion, Some(Symbol::Char(_))) if next != Some(DOT) => {
                    Step::one(Class::ANY_BUT_DOT)
                }
                _ => step(symbol, ends_run && next.is_none(), case),
            };
            push(&mut steps, step);
        }
    }
    // N10 and W9: only the empty expression, not the empty pattern, takes the empty name.
    let shortest = usize::from(syntax == Syntax::Dir || !text.is_empty());
    Ok(Engine::new(steps, Unit::Utf16, shortest))
}

/// The bytes of `name` that each typed wildcard took.
pub(super) fn captures(
    text: &str,
    syntax: Syntax,
    case: Case,
    name: &str,
) -> Option<Vec<Range<usize>>> {
    let symbols = expression(text, syntax);
    let steps = (symbols.iter().enumerate())
        .map(|(index, &symbol)| step(symbol, index + 1 == symbols.len(), case))
        .collect::<Vec<_>>();
    let edges = trace(&steps, name, Unit::Utf16)?;
    // A character of two units goes to the wildcard that took the first.
    let whole = |edge| name.ceil_char_boundary(edge);
    let wildcards = symbols
        .iter()
        .zip(edges.array_windows())
        .filter(|(symbol, _)| !matches!(symbol, Symbol::Char(_) | Symbol::DosDot { typed: false }));
    Some(wildcards.map(|(_, &[start, end])| whole(start)..whole(end)).collect())
}

/// W1.
fn trimmed(pattern: &str) -> &str {
    pattern.trim_end_matches(['.', ' '])
}

fn expression(text: &str, syntax: Syntax) -> Vec<Symbol> {
    let typed = syntax == Syntax::Dir;
    let mut chars = if typed { trimmed(text) } else { text }.chars().peekable();
    let mut symbols = Vec::with_capacity(text.len());
    while let Some(c) = chars.next() {
        symbols.push(match (c, chars.peek()) {
            ('?', _) if typed => Symbol::DosQuestion, // W3
            ('.', Some('?' | '*')) if typed => Symbol::DosDot { typed: false }, // W4
            ('*', Some('.')) if typed => Symbol::DosStar, // W5
            ('*', None) if typed && text.ends_with('.') => Symbol::DosStar, // W6
            ('*', _) => Symbol::Star,
            ('?', _) => Symbol::Question,
            ('<', _) => Symbol::DosStar,
            ('>', _) => Symbol::DosQuestion,
            ('"', _) => Symbol::DosDot { typed: true },
            _ => Symbol::Char(c),
        });
    }
    symbols
}

fn step(symbol: Symbol, last: bool, case: Case) -> Step {
    match symbol {
        Symbol::Char(c) => match other_case(c).filter(|_| case == Case::Insensitive) {
            Some(other) if c.is_ascii() => {
                Step::Literal(vec![Probe::exactly(c as u8).or(Probe::exactly(other as u8))])
            }
            Some(other) => Step::OneOf(vec![Probe::spell(c), Probe::spell(other)]),
            None => Step::char(c),
        },
        Symbol::Star => Step::Star,
        Symbol::Question => Step::one(Class::ANY),
        Symbol::DosStar => Step::DosStar,
        Symbol::DosQuestion => Step::DosQuestion { last },
        Symbol::DosDot { .. } => Step::DosDot,
    }
}

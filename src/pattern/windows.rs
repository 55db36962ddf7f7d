//! The `Dir` and `Nt` syntaxes. Rule numbers are those of `docs/wildcards.md`.

use std::ops::Range;

use super::Syntax;
use crate::case::{Case, other_case};
use crate::engine::{Class, Engine, Probe, Step, Unit, push, trace};
use crate::error::{Error, PatternProblem};

/// One symbol of the expression that the file system runs.
#[derive(Clone, Copy, PartialEq)]
enum Symbol {
    Unit(u16),
    Star,
    Question,
    DosStar,
    DosQuestion,
    /// `typed` unless W4 made it from a dot.
    DosDot {
        typed: bool,
    },
}

const DOT: Symbol = Symbol::Unit(b'.' as u16);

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
                // Taking nothing leaves a dot or the end, where the next unit can't match.
                (Symbol::DosQuestion, Some(Symbol::Unit(_))) if next != Some(DOT) => {
                    Step::one(Class::any_but_dot())
                }
                _ => step(symbol, ends_run && next.is_none(), case),
            };
            push(&mut steps, step);
        }
    }
    // N10 and W9: only the empty expression, not the empty pattern, takes the empty name.
    let shortest = usize::from(syntax == Syntax::Dir || !text.is_empty());
    Ok(Engine::new(steps, Unit::Utf16, shortest, None))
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
    let edges = trace(&steps, name.as_bytes(), Unit::Utf16)?;
    // A character of two units goes to the wildcard that took the first.
    let mut offsets = Vec::with_capacity(name.len() + 1);
    offsets.push(0);
    for (at, c) in name.char_indices() {
        offsets.extend(std::iter::repeat_n(at + c.len_utf8(), c.len_utf16()));
    }
    let wildcards = symbols
        .iter()
        .zip(edges.windows(2))
        .filter(|(symbol, _)| !matches!(symbol, Symbol::Unit(_) | Symbol::DosDot { typed: false }));
    Some(wildcards.map(|(_, edge)| offsets[edge[0]]..offsets[edge[1]]).collect())
}

/// W1.
fn trimmed(pattern: &str) -> &str {
    pattern.trim_end_matches(['.', ' '])
}

fn expression(text: &str, syntax: Syntax) -> Vec<Symbol> {
    let typed = syntax == Syntax::Dir;
    let mut units = if typed { trimmed(text) } else { text }.encode_utf16().peekable();
    let mut symbols = Vec::with_capacity(text.len());
    while let Some(unit) = units.next() {
        let next = units.peek().map(|&next| u8::try_from(next));
        symbols.push(match (u8::try_from(unit), next) {
            (Ok(b'?'), _) if typed => Symbol::DosQuestion, // W3
            (Ok(b'.'), Some(Ok(b'?' | b'*'))) if typed => Symbol::DosDot { typed: false }, // W4
            (Ok(b'*'), Some(Ok(b'.'))) if typed => Symbol::DosStar, // W5
            (Ok(b'*'), None) if typed && text.ends_with('.') => Symbol::DosStar, // W6
            (Ok(b'*'), _) => Symbol::Star,
            (Ok(b'?'), _) => Symbol::Question,
            (Ok(b'<'), _) => Symbol::DosStar,
            (Ok(b'>'), _) => Symbol::DosQuestion,
            (Ok(b'"'), _) => Symbol::DosDot { typed: true },
            _ => Symbol::Unit(unit),
        });
    }
    symbols
}

fn step(symbol: Symbol, last: bool, case: Case) -> Step {
    match symbol {
        Symbol::Unit(unit) => {
            let other = if case == Case::Insensitive { other_case(unit) } else { None };
            let forms = [unit.min(other.unwrap_or(unit)), unit.max(other.unwrap_or(unit))];
            match forms.map(u8::try_from) {
                [Ok(upper), Ok(lower @ ..0x80)] => {
                    Step::Literal(vec![Probe { mask: !(upper ^ lower), value: upper }])
                }
                _ => {
                    let forms = forms.into_iter().take(1 + usize::from(other.is_some()));
                    Step::one(Class::new(forms.map(|form| form.into()..=form.into())))
                }
            }
        }
        Symbol::Star => Step::Star,
        Symbol::Question => Step::one(Class::any()),
        Symbol::DosStar => Step::DosStar,
        Symbol::DosQuestion => Step::DosQuestion { last },
        Symbol::DosDot { .. } => Step::DosDot,
    }
}

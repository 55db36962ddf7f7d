//! The `Regex` syntax, through which globs and Java filters also pass.

use regex::bytes::RegexBuilder;
use regex_syntax::ParserBuilder;
use regex_syntax::ast::ErrorKind as AstErrorKind;
use regex_syntax::hir::{Class, Hir, HirKind};

use super::Pattern;
use super::lower::lower;
use crate::case::Case;
use crate::engine::{Engine, LazyRegex};
use crate::error::{Error, PatternProblem};

/// The `regex` crate's own default.
const NEST_LIMIT: u32 = 250;

/// Compiles a regex that the user wrote.
pub(super) fn compile_typed(text: &str, case: Case) -> Result<Engine, Error> {
    let hir = parse(text, case).map_err(|error| {
        let span = match &*error {
            regex_syntax::Error::Parse(error) => error.span().start.offset..error.span().end.offset,
            regex_syntax::Error::Translate(error) => {
                error.span().start.offset..error.span().end.offset
            }
            _ => 0..text.len(),
        };
        if text.starts_with(['*', '?']) {
            return Error::pattern(text, 0..1, PatternProblem::GlobAsRegex { glob: text.into() });
        }
        Error::pattern(text, span, problem(*error))
    })?;
    compile(text, text, &hir, case)
}

/// Compiles `regex`, which we wrote for the user's `text`.
pub(super) fn compile_translated(text: &str, regex: &str, case: Case) -> Result<Engine, Error> {
    let hir = parse(regex, case).map_err(|e| Error::pattern(text, 0..text.len(), problem(*e)))?;
    compile(text, regex, &hir, case)
}

/// Parsed by itself, so that `a)|(b` can't pair up with the group that anchors it.
fn parse(regex: &str, case: Case) -> Result<Hir, Box<regex_syntax::Error>> {
    let mut parser = ParserBuilder::new();
    parser.nest_limit(NEST_LIMIT).case_insensitive(case == Case::Insensitive);
    parser.build().parse(regex).map_err(Box::new)
}

fn problem(error: regex_syntax::Error) -> PatternProblem {
    let message = match &error {
        regex_syntax::Error::Parse(error) => match error.kind() {
            AstErrorKind::NestLimitExceeded(limit) => {
                return PatternProblem::TooDeep { limit: *limit as usize };
            }
            kind => kind.to_string(),
        },
        regex_syntax::Error::Translate(error) => error.kind().to_string(),
        other => other.to_string(),
    };
    PatternProblem::syntax(message, error)
}

fn compile(text: &str, regex: &str, hir: &Hir, case: Case) -> Result<Engine, Error> {
    if needs_separator(hir) {
        let span = text.find('/').map_or(0..text.len(), |at| at..at + 1);
        return Err(Error::pattern(text, span, PatternProblem::Separator));
    }
    // The line break ends a `(?x)` comment that would swallow the anchor; `(?x)` hides it
    // otherwise.
    let mut anchored = RegexBuilder::new(&format!("\\A(?:{regex}(?x)\n)\\z"));
    anchored
        .case_insensitive(case == Case::Insensitive)
        .nest_limit(NEST_LIMIT + 4)
        .size_limit(Pattern::MAX_COMPILED_SIZE);

    // Most patterns never need their automaton. One that might be refused is built now all the
    // same.
    let regex = if automaton_size(hir) < Pattern::MAX_COMPILED_SIZE / 8 {
        anchored.size_limit(usize::MAX);
        LazyRegex::new(Box::new(move || anchored.build().expect("it parses, and has no limit")))
    } else {
        let regex = anchored.build().map_err(|error| {
            let problem = match error {
                regex::Error::CompiledTooBig(limit) => PatternProblem::TooBig { limit },
                error => PatternProblem::syntax(error.to_string(), error),
            };
            Error::pattern(text, 0..text.len(), problem)
        })?;
        LazyRegex::new(Box::new(|| regex))
    };
    let lowered = lower(hir);
    Ok(Engine::with_regex(lowered.steps, lowered.exact, regex, takes_replacement(hir)))
}

/// Whether some part of `hir` takes U+FFFD, which stands for the bytes that aren't UTF-8.
fn takes_replacement(hir: &Hir) -> bool {
    const MARK: char = char::REPLACEMENT_CHARACTER;
    match hir.kind() {
        HirKind::Literal(literal) => String::from_utf8_lossy(&literal.0).contains(MARK),
        HirKind::Class(Class::Unicode(class)) => {
            class.iter().any(|range| (range.start()..=range.end()).contains(&MARK))
        }
        kind => kind.subs().iter().any(takes_replacement),
    }
}

/// A generous guess at the bytes of an automaton: a range of characters takes a few dozen states at
/// most.
fn automaton_size(hir: &Hir) -> usize {
    const STATE: usize = 64;
    let inside =
        hir.kind().subs().iter().map(automaton_size).fold(2 * STATE, usize::saturating_add);
    match hir.kind() {
        HirKind::Literal(literal) => STATE * literal.0.len(),
        HirKind::Class(Class::Unicode(class)) => 32 * STATE * class.ranges().len(),
        HirKind::Class(Class::Bytes(class)) => STATE * class.ranges().len(),
        HirKind::Repetition(repetition) => {
            inside.saturating_mul(repetition.max.unwrap_or(repetition.min).max(1) as usize)
        }
        _ => inside,
    }
    .saturating_add(STATE)
}

/// Whether every match holds a `/`, or a `[/\\]`.
fn needs_separator(hir: &Hir) -> bool {
    match hir.kind() {
        HirKind::Literal(literal) => literal.0.contains(&b'/'),
        HirKind::Class(Class::Unicode(class)) => {
            class.iter().map(|range| (range.start(), range.end())).eq([('/', '/'), ('\\', '\\')])
        }
        HirKind::Repetition(repetition) => repetition.min > 0 && needs_separator(&repetition.sub),
        HirKind::Capture(capture) => needs_separator(&capture.sub),
        HirKind::Concat(parts) => parts.iter().any(needs_separator),
        HirKind::Alternation(branches) => branches.iter().all(needs_separator),
        _ => false,
    }
}

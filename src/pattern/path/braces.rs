//! Cuts a glob for paths into levels. Braces that hold levels are multiplied out first, so
//! `{eu/north,us}/*.csv` becomes `eu/north/*.csv` and `us/*.csv`. Other braces stay as they are.
//!
//! Only as much of the glob is read here as that takes. Each level is then compiled as a glob for
//! names, which finds any other fault.

use std::ops::Range;

use crate::error::{Error, PatternProblem};
use crate::pattern::Pattern;
use crate::pattern::glob::{Token, tokens};

/// The most paths that the braces of one pattern may stand for.
pub(super) const MAX_ALTERNATIVES: usize = 1024;
/// The most bytes that multiplying them out may write.
const MAX_TOTAL_LEN: usize = 1024 * 1024;

/// A stretch of the glob's text.
#[derive(Clone, Debug)]
pub(super) struct Piece {
    pub kind: Kind,
    pub span: Range<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Kind {
    Slash,
    /// Plain text, or braces that hold nothing else.
    Plain,
    Star,
    /// Two or more stars.
    Stars,
    /// Any other wildcard, or braces that hold one.
    Wild,
}

type Alternatives = Vec<Vec<Piece>>;

/// The paths that `text` stands for.
pub(super) fn expand(text: &str) -> Result<Alternatives, Error> {
    let mut reader = Reader { text, at: 0, last_slash: text.rfind('/').unwrap_or(0), written: 0 };
    reader.sequence(0)
}

/// Whether `text` has a `/` outside its classes: `[^/]*.csv` is a glob for names.
pub(super) fn has_slash(text: &str) -> bool {
    tokens(text).any(|(token, _)| matches!(token, Token::Plain('/') | Token::Escaped('/')))
}

struct Reader<'t> {
    text: &'t str,
    at: usize,
    last_slash: usize,
    /// The bytes that multiplying out has written so far.
    written: usize,
}

impl Reader<'_> {
    fn error(&self, span: Range<usize>, message: &str) -> Error {
        Error::pattern(self.text, span, PatternProblem::syntax(message, message))
    }

    /// Reads to the end of the glob or, inside `depth` braces, of the branch.
    fn sequence(&mut self, depth: usize) -> Result<Alternatives, Error> {
        let mut heads = vec![Vec::new()];
        while let Some(c) = self.text[self.at..].chars().next() {
            if depth > 0 && matches!(c, ',' | '}') {
                break;
            }
            let start = self.at;
            let tails = match c {
                '{' => self.braces(depth + 1)?,
                _ => vec![vec![self.piece()?]],
            };
            let count = heads.len() * tails.len();
            if count > 1 {
                self.written += heads.len() * total_len(&tails);
                self.written +=
                    if tails.len() > 1 { (tails.len() - 1) * total_len(&heads) } else { 0 };
            }
            if count > MAX_ALTERNATIVES || self.written > MAX_TOTAL_LEN {
                return Err(self.too_many(start));
            }
            if let [tail] = &tails[..] {
                heads.iter_mut().for_each(|head| append(head, tail));
            } else {
                let joined = |head: &Vec<Piece>, tail: &Vec<Piece>| [&head[..], tail].concat();
                heads = heads
                    .iter()
                    .flat_map(|head| tails.iter().map(|tail| joined(head, tail)))
                    .collect();
            }
        }
        Ok(heads)
    }

    fn too_many(&self, start: usize) -> Error {
        let message = format!(
            "its braces stand for more than the limit of {MAX_ALTERNATIVES} paths, \
            or of {MAX_TOTAL_LEN} bytes"
        );
        self.error(start..self.at, &message)
    }

    /// Reads the character, escape, class or run of stars that starts here.
    fn piece(&mut self) -> Result<Piece, Error> {
        let start = self.at;
        let rest = &self.text[start..];
        let (token, Range { end: len, .. }) = tokens(rest).next().expect("text is left");
        let (kind, len) = match token {
            Token::Plain('/') => (Kind::Slash, len),
            Token::Plain('?') => (Kind::Wild, len),
            Token::Plain('*') => match rest.len() - rest.trim_start_matches('*').len() {
                1 => (Kind::Star, 1),
                stars => (Kind::Stars, stars),
            },
            Token::Escaped(c) if !c.is_alphanumeric() && !"*?./_".contains(c) => (Kind::Plain, len),
            Token::Escaped(_) | Token::Plain('\\') => {
                let message = "write `/` between folders; a plain `*` or `?` is `[*]` or `[?]`";
                return Err(self.error(start..start + 1, message));
            }
            Token::Plain(_) => (Kind::Plain, len),
            // A class of one character is how a glob writes a plain `*`.
            Token::Class(_) if rest[..len].chars().count() == 3 => (Kind::Plain, len),
            Token::Class(_) => (Kind::Wild, len),
            Token::UnclosedClass => return Err(self.error(start..start + 1, "no `]` closes it")),
        };
        self.at += len;
        Ok(Piece { kind, span: start..self.at })
    }

    /// Reads the braces that start here, as their branches or as one piece.
    fn braces(&mut self, depth: usize) -> Result<Alternatives, Error> {
        let open = self.at;
        if depth > Pattern::MAX_DEPTH {
            let problem = PatternProblem::TooDeep { limit: Pattern::MAX_DEPTH };
            return Err(Error::pattern(self.text, open..open + 1, problem));
        }
        let mut branches = Vec::new();
        while !self.text[self.at..].starts_with('}') {
            if self.at == self.text.len() {
                return Err(self.error(open..open + 1, "no `}` closes it"));
            }
            self.at += 1;
            branches.extend(self.sequence(depth)?);
        }
        self.at += 1;
        let is_plain = |branch: &Vec<Piece>| branch.iter().all(|piece| piece.kind == Kind::Plain);
        let holds_levels =
            branches.iter().flatten().any(|it| matches!(it.kind, Kind::Slash | Kind::Stars));
        let all_plain = branches.iter().all(is_plain);
        // A plain folder name follows a link and a wildcard doesn't, so the two can't share a level.
        let is_mixed = !all_plain && branches.iter().any(is_plain);
        // `{.,old}/*` and `in/{,old}/*` stand for paths of two depths.
        let is_dots = |piece: &Piece| self.text[piece.span.clone()].bytes().all(|it| it == b'.');
        let may_vanish = branches.iter().any(|branch| branch.iter().all(is_dots));
        if holds_levels || (open < self.last_slash && (is_mixed || may_vanish)) {
            return Ok(branches);
        }
        let kind = if all_plain { Kind::Plain } else { Kind::Wild };
        Ok(vec![vec![Piece { kind, span: open..self.at }]])
    }
}

/// Appends `tail`, with plain text joined to the plain text before it.
fn append(head: &mut Vec<Piece>, tail: &[Piece]) {
    match (head.last_mut(), tail) {
        (Some(last), [next])
            if (last.kind, next.kind) == (Kind::Plain, Kind::Plain)
                && last.span.end == next.span.start =>
        {
            last.span.end = next.span.end;
        }
        _ => head.extend_from_slice(tail),
    }
}

/// Each counts for one byte more than it has, so that empty ones count too.
fn total_len(alternatives: &Alternatives) -> usize {
    alternatives.len() + alternatives.iter().flatten().map(|piece| piece.span.len()).sum::<usize>()
}

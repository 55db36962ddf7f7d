//! Java file filters, translated for `regex` and `fancy-regex`.
//!
//! A filter is a `PathMatcher` glob, or `regex:` and a `java.util.regex` expression, with the
//! meaning Java 17 gives it. [`glob`] and [`expression`] parse one into a [`tree`] whose leaves
//! are explicit sets of characters, so that no flag or class name is left for the Rust engines
//! to read in their own way. [`output`] writes the tree down.

mod case;
mod class;
mod cursor;
mod escape;
mod expression;
mod flags;
mod glob;
mod look_behind;
mod output;
mod parser;
mod problem;
mod property;
mod references;
mod repeat;
mod set;
#[cfg(test)]
mod tests;
mod tree;

use cursor::{Cursor, Token};
use problem::{Problem, Rejection};
use tree::Node;

/// A part of a filter: text as it was typed, or a variable's value, which is `literal`.
#[derive(Clone, Debug)]
pub(crate) struct Stretch {
    pub text: String,
    pub literal: bool,
}

/// A filter in Rust's syntaxes. Both texts must be wrapped as `\A(?:..)\z`.
#[derive(Clone, Debug)]
pub(crate) struct Translation {
    /// For `regex`. Exact when `backtracking` is `None`, and a superset otherwise.
    pub regular: String,
    /// For `fancy-regex`, when the filter needs it. Build it with `optimize(false)`: the
    /// optimiser changes which match an atomic group such as `(?>b*a??b*)` keeps.
    pub backtracking: Option<String>,
    /// For `fancy_regex::RegexBuilder::backref_fold`: no syntax says how a back-reference
    /// ignores case.
    pub backref_fold: Option<fn(char) -> char>,
}

/// Translates the filter that `stretches` spell, in time linear in its length.
///
/// `ignore_case` stands for Java's `CASE_INSENSITIVE | UNICODE_CASE`.
pub(crate) fn translate(
    stretches: &[Stretch],
    ignore_case: bool,
) -> Result<Translation, Rejection> {
    let mut cursor = Cursor::new(stretches);
    let whole = cursor.whole_span();
    let (tree, backref_fold) = if cursor.rest_is("") || cursor.rest_is("*.*") {
        (Node::any_run_of(set::everything()), None)
    } else if cursor.eat_text("regex:") {
        let tree = expression::parse(cursor, ignore_case)?;
        let backref_fold = references::check(&tree)?;
        (tree, backref_fold)
    } else {
        refuse_mistaken_prefix(&cursor)?;
        (glob::parse(cursor, ignore_case)?, None)
    };
    let (regular, backtracking) = output::write(tree).map_err(|problem| problem.at(whole))?;
    Ok(Translation { regular, backtracking, backref_fold })
}

/// A prefix that is nearly right would make a glob that silently matches nothing.
fn refuse_mistaken_prefix(cursor: &Cursor<'_>) -> Result<(), Rejection> {
    let is_padding = |c: char| c.is_whitespace() || "\"'`‘’“”„\u{FEFF}".contains(c);
    let mut word = String::new();
    for (token, span) in cursor.rest() {
        match *token {
            Token::Typed(':') => {
                return match word.trim_matches(is_padding) {
                    "regex" => Err(Problem::MisspeltPrefix.at(0..span.end)),
                    "glob" => Err(Problem::GlobPrefix.at(0..span.end)),
                    _ => Ok(()),
                };
            }
            Token::Typed(c) => word.push(c.to_ascii_lowercase()),
            Token::Value("") => {}
            _ => break,
        }
    }
    Ok(())
}

//! The rules for a pattern that a person typed, as opposed to one that a program built.
//!
//! People bring habits from shells, regex searches and file dialogs. Most of them make a sound
//! pattern that selects the wrong files. Where the meaning is plain, [`braces`] rewrites the text.
//! Where it isn't, [`habits`], [`list`] and [`search`] refuse it and show the right spelling. The
//! syntaxes themselves know nothing of this: [`Pattern::glob`](super::Pattern::glob) and its
//! siblings take their text as it is.

mod braces;
mod habits;
mod list;
mod search;
mod slip;

use super::{Syntax, check_length};
use crate::error::Error;
use slip::{Slip, Typed};

/// `text` as its syntax must be given it to do what was meant.
pub(super) fn read(syntax: Syntax, text: &str) -> Result<String, Error> {
    check_length(text)?;
    let mended = check(syntax, text).and_then(|()| match syntax {
        Syntax::Glob => braces::mend(text),
        _ => Ok(text.into()),
    });
    mended.map_err(|slip| slip.in_pattern(text))
}

fn check(syntax: Syntax, text: &str) -> Result<(), Slip> {
    if text.is_empty() {
        return Err(Slip::new(0..0, "an empty setting", "write `*` for every name"));
    }
    // Most patterns end here, and never pay for compiling the regexes of the habits.
    if text.chars().all(|c| c.is_alphanumeric() || "*?._-/~".contains(c)) {
        return Ok(());
    }
    let typed = Typed::new(syntax, text);
    let slip = habits::find(&typed).or_else(|| match syntax {
        Syntax::Regex => search::find(text),
        _ => list::find(&typed),
    });
    slip.map_or(Ok(()), Err)
}

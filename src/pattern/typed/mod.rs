//! The rules for a pattern that a person typed, as opposed to one that a program built.
//!
//! People bring habits from shells, regex searches and file dialogs. Most of them make a sound
//! pattern that selects the wrong files. Where the meaning is plain, [`braces`] rewrites the text.
//! Where it isn't, [`habits`], [`list`] and [`search`] refuse it and show the right spelling. The
//! syntaxes themselves know nothing of this: [`Pattern::glob`](super::Pattern::glob) and its
//! siblings take their text as it is. Text that is sound enough to keep its meaning may still have
//! been meant otherwise, and [`readings`] lists those meanings for an explanation.

mod braces;
mod habits;
mod list;
mod readings;
mod search;
mod slip;

pub(crate) use readings::{Reading, other_readings};

use super::{Syntax, check_length};
use crate::error::Error;
use slip::{Slip, Typed};

/// `text` as its syntax must be given it to do what was meant.
pub(super) fn read(syntax: Syntax, text: &str) -> Result<String, Error> {
    check_length(text)?;
    let find_slip = |typed: &Typed<'_>| {
        habits::find(typed, |text| regex_syntax::parse(text).is_ok()).or_else(|| match syntax {
            Syntax::Regex => search::find(text),
            _ => list::find(typed),
        })
    };
    let mended = check(syntax, text, find_slip).and_then(|()| match syntax {
        Syntax::Glob => braces::mend(text),
        _ => Ok(text.into()),
    });
    mended.map_err(|slip| slip.in_pattern(text))
}

/// Whether `dir` wildcards are really several patterns.
pub(crate) fn is_dir_list(text: &str) -> bool {
    list::patterns(&Typed::new(Syntax::Dir, text)).is_some()
}

/// Refuses the habits in a preset's `dir` wildcards.
pub(crate) fn check_dir(text: &str) -> Result<(), Error> {
    check_length(text)?;
    // Unlike `read`, this links no other syntax's parser.
    let find_slip =
        |typed: &Typed<'_>| habits::find(typed, |_| false).or_else(|| list::find(typed));
    check(Syntax::Dir, text, find_slip).map_err(|slip| slip.in_pattern(text))
}

fn check(
    syntax: Syntax,
    text: &str,
    find_slip: impl Fn(&Typed<'_>) -> Option<Slip>,
) -> Result<(), Slip> {
    if text.is_empty() {
        return Err(Slip::new(0..0, "an empty setting", "write `*` for every name"));
    }
    // Most patterns end here, and never pay for compiling the regexes of the habits.
    if text.chars().all(|c| c.is_alphanumeric() || "*?._-/~".contains(c)) {
        return Ok(());
    }
    find_slip(&Typed::new(syntax, text)).map_or(Ok(()), Err)
}

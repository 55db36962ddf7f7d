//! The `Glob` syntax. A survey checks the text and prepares it for `globset`, whose regex is then
//! rewritten to take whole characters and compiled like any other.

mod survey;
mod token;
mod translate;

pub(super) use token::{Token, tokens};

use crate::case::Case;
use crate::engine::Engine;
use crate::error::{Error, PatternProblem};
use crate::text::is_invisible;
use survey::Survey;

pub(super) fn compile(text: &str, case: Case) -> Result<Engine, Error> {
    if !*translate::GLOBSET_IS_UNDERSTOOD {
        let message = "this release of `globset` reads globs in a new way: update fileselect, \
                       or run `cargo update globset --precise 0.4.22`";
        return Err(Error::pattern(text, 0..text.len(), PatternProblem::syntax(message, message)));
    }
    let survey = Survey::of(text)?;
    let regex = translate::to_regex(&survey.for_globset).map_err(|error| {
        let span = survey.place_of(error.kind(), text);
        Error::pattern(text, span, PatternProblem::syntax(error.kind().to_string(), error))
    })?;
    super::regex::compile_translated(text, &regex, case)
}

/// The glob that takes exactly `name`. It also escapes what the rules for typed text look at, so
/// that it reads back from text unchanged.
pub(super) fn escape(name: &str) -> String {
    let mut glob = String::with_capacity(name.len());
    for c in name.chars() {
        if c == '*' || is_invisible(c) {
            glob.extend(['[', c, ']']);
        } else if r"?[]{}\,;|:%$^!+".contains(c) {
            glob.extend(['\\', c]);
        } else {
            glob.push(c);
        }
    }
    glob
}

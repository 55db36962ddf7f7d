//! [`proptest`] strategies and checks, to hold your own matcher or lister to this crate's rules.
//!
//! Random patterns hardly ever match random names. These strategies make the names from the
//! pattern, or the pattern from the names, and then spoil some of them a little.
//!
//! ```
//! use fileselect::{Pattern, Syntax, testkit};
//!
//! // Any matcher: a function from a pattern's text and case option to a test of names.
//! let result = testkit::check_matcher(Syntax::Glob, 20, |text, case| {
//!     let pattern = Pattern::builder(Syntax::Glob, text).case(case).build().unwrap();
//!     move |name: &[u8]| pattern.is_match(name)
//! });
//! assert_eq!(result, Ok(()));
//! ```

pub(crate) mod dice;
mod folders;
mod lister_check;
mod matcher_check;
mod names;
mod pieces;
mod trials;

use proptest::test_runner::{Config, RngSeed};

#[cfg(test)]
pub(crate) use folders::is_entry_name;
pub use folders::{Inbox, inboxes};
pub use lister_check::{Breach, check_lister};
pub use matcher_check::{Disagreement, check_matcher};
pub use names::{Name, names};
pub use trials::{Trial, trials};

/// A configuration that gives the same `cases` on each run, and writes no files.
/// The variables `PROPTEST_CASES` and `PROPTEST_RNG_SEED` override it.
pub fn seeded(cases: u32) -> Config {
    let from_environment = Config::default();
    let is_set = |variable| std::env::var_os(variable).is_some();
    Config {
        cases: if is_set("PROPTEST_CASES") { from_environment.cases } else { cases },
        rng_seed: match from_environment.rng_seed {
            RngSeed::Random => RngSeed::Fixed(0),
            fixed => fixed,
        },
        failure_persistence: None,
        ..from_environment
    }
}

//! A pattern, and names to try it on.

use proptest::collection::vec;
use proptest::prelude::*;

use super::dice::{Dice, dice};
use super::names::{Name, any_name, spoil};
use super::pieces::{Piece, example, pieces, written};
use crate::oracle::Matcher;
use crate::{Case, Pattern, Syntax};

/// A pattern that is sound in its syntax, with names that match it, nearly match it, or neither.
#[derive(Clone, Debug)]
pub struct Trial {
    /// The syntax of the text.
    pub syntax: Syntax,
    /// The pattern's text.
    pub text: String,
    /// Whether letter case counts.
    pub case: Case,
    /// The names. There are often enough to fill several 64-bit words of results.
    pub names: Vec<Name>,
}

impl Trial {
    /// This crate's pattern.
    ///
    /// # Panics
    ///
    /// If the text is refused, which that of a generated trial never is.
    pub fn pattern(&self) -> Pattern {
        let builder = Pattern::builder(self.syntax, &self.text).case(self.case);
        builder.build().expect("a trial's pattern is sound")
    }

    /// The oracle's answer for each name.
    ///
    /// # Panics
    ///
    /// As [`pattern`](Self::pattern).
    pub fn expected(&self) -> Vec<bool> {
        let matcher = Matcher::new(self.syntax, &self.text, self.case);
        let matcher = matcher.expect("a trial's pattern is sound");
        self.names.iter().map(|name| matcher.is_match(name)).collect()
    }
}

/// Trials in one syntax. The names come in runs, some dense with matches and some sparse.
pub fn trials(syntax: Syntax) -> impl Strategy<Value = Trial> {
    let case = prop_oneof![Just(Case::Sensitive), Just(Case::Insensitive)];
    let runs = vec((prop_oneof![3 => 1..12usize, 1 => 50..80usize], dice()), 0..7);
    (pieces(syntax), case, runs).prop_map(move |(pieces, case, runs)| {
        let names = runs.into_iter().flat_map(|(count, dice)| run(&pieces, count, dice)).collect();
        Trial { syntax, text: written(&pieces, syntax), case, names }
    })
}

fn run(pieces: &[Piece], count: usize, mut dice: Dice) -> Vec<Name> {
    let rarity = *dice.pick(&[1, 1, 1, 2, 12]);
    let name = |_| {
        if !dice.one_in(rarity) {
            return any_name(&mut dice);
        }
        let mut name = example(pieces, &mut dice);
        while dice.below(5) < 2 {
            spoil(&mut name, &mut dice);
        }
        Name(name)
    };
    (0..count).map(name).collect()
}

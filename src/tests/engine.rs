//! Each engine, at each SIMD level, on one name and on many, gives the oracle's answers.

use proptest::prelude::*;

use crate::engine::Index;
use crate::oracle::{self, Matcher};
use crate::testkit::{Name, Trial, seeded, trials};
use crate::{Case, Listing, Matches, Pattern, Syntax};

/// Every `stride`th name also makes up a second, sparser listing.
fn check(trial: &Trial, stride: usize) -> Result<(), TestCaseError> {
    let (pattern, expected) = (trial.pattern(), trial.expected());
    let listing: Listing = trial.names.iter().collect();
    let (offsets, bytes) = column(&trial.names, stride);
    let (views, buffers) = views(&trial.names, stride);
    let mut some = Matches::all(listing.len());
    some.retain(|row| row % stride == 0);

    for (variant, engine) in pattern.engine().variants().iter().enumerate() {
        let of_all = engine.matches_among(listing.names(), Matches::all(listing.len()));
        let of_some = engine.matches_among(listing.names(), some.clone());
        let of_column = engine.matches_column(&offsets, &bytes).unwrap();
        let of_views = engine.matches_views(&views, &buffers).unwrap();
        prop_assert_eq!(&of_views, &of_all, "as views: {:?}", (&pattern, variant));
        for (row, (name, &expected)) in trial.names.iter().zip(&expected).enumerate() {
            let answers = [engine.is_match(&name.0), of_all.contains(row), of_column.contains(row)];
            let case = (&pattern, name, row, variant);
            prop_assert_eq!(answers, [expected; 3], "alone, listed, in a column: {:?}", case);
            prop_assert_eq!(of_some.contains(row), expected && some.contains(row), "{:?}", case);
        }
        for matches in [of_all, of_some, of_column] {
            prop_assert!(matches.iter().all(|row| row < listing.len()), "a match past the end");
        }
    }
    Ok(())
}

/// The names as a slice of a string column, with `margin - 1` other bytes at either end.
fn column(names: &[Name], margin: usize) -> (Vec<i64>, Vec<u8>) {
    let margin = b"a.".iter().cycle().take(margin - 1);
    let mut bytes: Vec<u8> = margin.clone().copied().collect();
    let mut offsets = vec![bytes.len() as i64];
    for name in names {
        bytes.extend(&name.0);
        offsets.push(bytes.len() as i64);
    }
    bytes.extend(margin);
    (offsets, bytes)
}

/// The names as string views into two buffers, with other bytes between them. Most names go to
/// the first. The views ascend, except that with a `stride` of 2 a repeated name is stored only once.
fn views(names: &[Name], stride: usize) -> (Vec<u8>, [Vec<u8>; 2]) {
    let mut views = Vec::new();
    let mut buffers = [Vec::new(), Vec::new()];
    for (row, Name(name)) in names.iter().enumerate() {
        let mut view = (name.len() as u32).to_le_bytes().to_vec();
        if name.len() <= 12 {
            view.extend(name);
            view.resize(16, 0);
        } else if stride == 2
            && let Some(same) = names[..row].iter().position(|it| it.0 == *name)
        {
            view = views[16 * same..][..16].to_vec();
        } else {
            let number = usize::from(row % (3 * stride) == 2);
            let buffer = &mut buffers[number];
            buffer.extend(name.iter().rev().take(stride - 1));
            view.extend(&name[..4]);
            view.extend([number, buffer.len()].iter().flat_map(|&it| (it as u32).to_le_bytes()));
            buffer.extend(name);
        }
        views.extend(view);
    }
    (views, buffers)
}

#[test]
fn a_view_outside_the_buffers_is_an_error() {
    let pattern = Pattern::glob("*.csv").unwrap();
    let view = |fields: [u32; 4]| fields.map(u32::to_le_bytes).concat();
    let sound = view([13, 0, 0, 0]);
    assert_eq!(pattern.matches_views(&sound, &["ITEM_2027.csv"]).unwrap().len(), 1);
    let broken =
        [[14, 0, 0, 0], [13, 0, 1, 0], [13, 0, 0, 1], [u32::MAX, 0, 0, u32::MAX]].map(view);
    for bad in broken.into_iter().chain([vec![0; 15]]) {
        for views in [[&sound[..], &bad].concat(), [&bad[..], &sound].concat()] {
            assert!(pattern.matches_views(&views, &["ITEM_2027.csv"]).is_err(), "{views:?}");
        }
    }
}

/// A loop is decided by pairs of neighbouring bytes, which short words cover in full.
#[test]
fn loops_on_every_short_name() {
    let names: Vec<_> = words("a_1é", 5).into_iter().map(|word| Name(word.into())).collect();
    let bodies = [
        "a_",
        "a+_",
        "_a+",
        r"_\w+",
        r"[a-z]+\d_",
        r"\d+\pL+",
        "[^_]+_",
        "_[^_]",
        "é_",
        "a+",
        r"\w+_",
        "_.+1",
    ];
    for body in bodies {
        for text in [format!("({body})*"), format!(".?({body})+[^a]*")] {
            let trial =
                Trial { syntax: Syntax::Regex, text, case: Case::Sensitive, names: names.clone() };
            check(&trial, 1).unwrap();
        }
    }
}

pub fn any_trial() -> impl Strategy<Value = Trial> {
    prop_oneof![
        trials(Syntax::Dir),
        trials(Syntax::Nt),
        trials(Syntax::Glob),
        trials(Syntax::Regex)
    ]
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn dir_patterns(trial in trials(Syntax::Dir), stride in 1..9usize) {
        check(&trial, stride)?;
    }

    #[test]
    fn nt_expressions(trial in trials(Syntax::Nt), stride in 1..9usize) {
        check(&trial, stride)?;
    }
}

proptest! {
    #![proptest_config(seeded(80))]

    #[test]
    fn globs(trial in trials(Syntax::Glob), stride in 1..9usize) {
        check(&trial, stride)?;
    }

    #[test]
    fn regexes(trial in trials(Syntax::Regex), stride in 1..9usize) {
        check(&trial, stride)?;
    }
}

proptest! {
    #![proptest_config(seeded(12))]

    /// An engine may take a long listing in stretches, or sample it to choose a method.
    #[test]
    fn long_listings(trial in any_trial(), length in 1000..5000usize) {
        let pattern = trial.pattern();
        let names: Vec<Name> = trial.names.iter().cycle().take(length).cloned().collect();
        let expected = trial.expected().into_iter().cycle().take(length).enumerate();
        let expected: Vec<usize> = expected.filter_map(|(row, hit)| hit.then_some(row)).collect();
        let (offsets, bytes) = column(&names, 1);

        prop_assert_eq!(&pattern.matches(&names.iter().collect()).to_rows(), &expected);
        prop_assert_eq!(pattern.matches_column(&offsets, &bytes)?.to_rows(), expected);
    }
}

proptest! {
    #![proptest_config(seeded(20))]

    /// Each pattern is there twice, with and without regard to case, so that keys are shared.
    #[test]
    fn the_index_offers_every_match(trials in proptest::collection::vec(any_trial(), 2..8)) {
        let both = |trial: &Trial| [Case::Sensitive, Case::Insensitive].map(|case| Trial { case, ..trial.clone() });
        let trials: Vec<_> = trials.iter().flat_map(both).collect();
        let patterns: Vec<_> = trials.iter().map(Trial::pattern).collect();
        let index = Index::new(&patterns.iter().map(|it| vec![it.engine().keys()]).collect::<Vec<_>>());
        for (owner, trial) in trials.iter().enumerate() {
            let Some(group) = index.group_of(owner) else { continue };
            let mut offered = vec![false; trial.names.len()];
            let listing: Listing = trial.names.iter().collect();
            index.find(listing.names(), |row, to| offered[row as usize] |= to as usize == group);
            for (row, matches) in trial.expected().into_iter().enumerate() {
                prop_assert!(offered[row] || !matches, "{:?} on {:?}", patterns[owner], trial.names[row]);
            }
        }
    }
}

/// Every word of up to `longest` letters.
fn words(alphabet: &str, longest: usize) -> Vec<String> {
    let longer = |words: &Vec<String>| {
        Some(
            words
                .iter()
                .flat_map(|word| alphabet.chars().map(move |c| format!("{word}{c}")))
                .collect(),
        )
    };
    std::iter::successors(Some(vec![String::new()]), longer).take(longest + 1).flatten().collect()
}

/// Windows' wildcards differ only around dots and at the end, which short words cover in full.
#[test]
fn every_short_windows_pattern_on_every_short_name() {
    let names = words("a.", 4);
    let listing: Listing = names.iter().collect();
    for syntax in [Syntax::Dir, Syntax::Nt] {
        for text in words("a.*?<>\"", 4) {
            let pattern = Pattern::builder(syntax, text).build().unwrap();
            let (oracle, matches) = (Matcher::of(&pattern).unwrap(), pattern.matches(&listing));
            for (row, name) in names.iter().enumerate() {
                let answers = [pattern.is_match(name), matches.contains(row)];
                assert_eq!(answers, [oracle.is_match(name); 2], "{pattern:?} on {name:?}");
            }
        }
    }
}

/// N9, for each unit that has another case by Windows' table or by Unicode's.
#[test]
fn windows_patterns_fold_each_letter_as_the_oracle_does() {
    for letter in ('\0'..='\u{FFFF}').filter(|c| c.is_lowercase() || c.is_uppercase()) {
        let pattern = Pattern::dir(letter.to_string()).unwrap();
        for other in letter.to_uppercase().chain(letter.to_lowercase()).map(String::from) {
            let expected = oracle::dir_match(pattern.as_str(), &other, None);
            assert_eq!(pattern.is_match(&other), expected, "{letter} on {other}");
        }
    }
}

#[test]
fn a_stray_continuation_byte_is_a_character_of_its_own() {
    let names = [0, 70, 130, 300].map(|length| Name([&vec![b'x'; length][..], b"1\xa3"].concat()));
    for (syntax, text) in [(Syntax::Glob, "*[0-9]"), (Syntax::Regex, r"x*\p{Greek}*[0-9]?")] {
        let trial =
            Trial { syntax, text: text.into(), case: Case::Sensitive, names: names.to_vec() };
        check(&trial, 1).unwrap();
    }
}

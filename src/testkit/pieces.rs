//! Patterns as trees, which can be written out as text and can give names that match.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

use super::dice::Dice;
use super::names::{COMMON, RARE, fragment, stretch_to_an_edge};
use crate::Syntax;

#[derive(Clone, Debug)]
pub(super) enum Piece {
    Literal(String),
    /// A wildcard that takes any run of characters.
    Run(&'static str),
    Symbol(Symbol),
    Choice(Vec<Vec<Piece>>),
    Repeat(Box<Piece>, Quantifier),
}

/// Its text, and some of what it takes.
type Symbol = (&'static str, &'static [&'static str]);
/// Its text, and the fewest and the most rounds to put in a name.
type Quantifier = (&'static str, usize, usize);

const ANY: &[&str] = &["a", "b", "A", "1", ".", "x", "é", "😀"];

const WINDOWS: &[Symbol] = &[
    ("?", ANY),
    ("?", &["a", "b", ""]),
    ("??", &["ab", "a", "", "😀"]),
    ("????????", &["abababab", "a", "aaaaaaa"]),
    (">", &["a", "", "."]),
    (">>>", &["aba", "a", "", "😀"]),
    ("\"", &[".", ""]),
    (".", &[".", ".", ""]),
];

/// A date can be named more than once, so any of these can follow any other.
const TEMPLATE: &[Symbol] = &[
    ("?", ANY),
    ("{day:%Y%m%d}", &["20280229", "20280229", "20270229"]),
    ("{day:%d.%m.%y}", &["29.02.28", "29.02.28", "01.13.28"]),
    ("{time:%H%M}", &["2359", "2359", "2400"]),
];

/// Classes that mean the same in a glob and in a regex.
const CLASSES: &[Symbol] = &[
    ("[ab]", &["a", "b"]),
    ("[a-z]", &["a", "k", "s", "z"]),
    ("[0-9]", &["0", "1", "9"]),
    ("[^a]", &["b", "A", "é", "😀", "."]),
    ("[^.]", &["a", "b", "中"]),
    ("[^k-s]", &["a", "ſ", "\u{212A}", "K"]),
    ("[@-a]", &["@", "Z", "_", "`", "a"]),
    ("[ac_1.-]", &["a", "c", "_", "1", ".", "-"]),
    ("[aé😀]", &["a", "é", "😀"]),
    ("[à-я]", &["é", "σ", "ſ"]),
    ("[^é]", &["a", "É", "\u{FFFD}"]),
    ("[]a]", &["]", "a"]),
    ("[[:upper:]_]", &["A", "Z", "_"]),
];

const GLOB: &[Symbol] = &[
    ("?", ANY),
    ("?", ANY),
    ("[!a-z]", &["A", "1", "é"]),
    ("[*?\\]", &["*", "?", "\\"]),
    ("[[:digit:]-_]", &["1", "-", "_", "A"]),
    ("[{,}]", &["{", ",", "}"]),
];

const REGEX: &[Symbol] = &[
    (".", ANY),
    ("(?s:.)", &["a", "\n", "é"]),
    (r"\d", &["0", "1", "٣"]),
    (r"(?-u:\w)", &["a", "_", "1"]),
    (r"\s", &[" ", "\n", "\u{A0}"]),
    (r"\p{Greek}", &["σ", "Σ"]),
    ("(?i:k)", &["k", "K", "\u{212A}"]),
    ("(?-i:a)", &["a"]),
    ("[a&&b]", &["a"]),
    ("^", &[""]),
    ("$", &[""]),
    ("(?m:$)", &[""]),
    (r"\b", &[""]),
    (r"\B", &[""]),
];

const QUANTIFIERS: &[Quantifier] = &[
    ("*", 0, 3),
    ("*?", 0, 3),
    ("+", 1, 3),
    ("+", 1, 3),
    ("{2,}", 2, 4),
    ("?", 0, 1),
    ("?", 0, 1),
    ("{2}", 2, 2),
    ("{1,3}", 1, 3),
    ("{0,5}", 0, 5),
];

/// For single characters only, so that patterns stay quick to compile.
const LONG_QUANTIFIERS: &[Quantifier] =
    &[("{9}", 9, 9), ("{0,70}", 60, 70), ("{63,65}", 63, 65), ("{130}", 130, 130)];

pub(super) fn pieces(syntax: Syntax) -> BoxedStrategy<Vec<Piece>> {
    let symbols = |table| select(table).prop_map(Piece::Symbol);
    let runs = |texts: &'static [&str]| select(texts).prop_map(Piece::Run);
    let piece = match syntax {
        Syntax::Dir | Syntax::Nt => {
            prop_oneof![4 => literal(), 3 => runs(&["*", "*", "<"]), 3 => symbols(WINDOWS)].boxed()
        }
        Syntax::Glob => {
            let leaf = prop_oneof![
                4 => literal(),
                3 => runs(&["*"]),
                1 => symbols(GLOB),
                1 => symbols(CLASSES),
            ];
            nested(leaf.boxed(), |inner| choice(inner).boxed())
        }
        Syntax::Template => {
            prop_oneof![4 => literal(), 3 => runs(&["*"]), 2 => symbols(TEMPLATE)].boxed()
        }
        Syntax::Regex => {
            let symbol = || prop_oneof![symbols(REGEX), symbols(CLASSES)];
            let leaf = prop_oneof![
                16 => literal(),
                6 => runs(&[".*", "(?s:.*)", "(?s:.+)"]),
                6 => symbol(),
                6 => repeated(symbol(), QUANTIFIERS),
                1 => repeated(symbol(), LONG_QUANTIFIERS),
            ];
            nested(leaf.boxed(), |inner| {
                prop_oneof![choice(inner.clone()), repeated(choice(inner), QUANTIFIERS)].boxed()
            })
        }
    };
    vec(piece, 0..7).boxed()
}

fn literal() -> impl Strategy<Value = Piece> {
    let fragments = vec(prop_oneof![5 => select(COMMON), 1 => select(RARE)], 1..4);
    let copies = prop_oneof![40 => Just(1), 1 => 4..40usize];
    (fragments, copies).prop_map(|(text, copies)| Piece::Literal(text.concat().repeat(copies)))
}

/// Mostly leaves; else groups, lists of many words, and towers of groups.
fn nested(
    leaf: BoxedStrategy<Piece>,
    group: fn(BoxedStrategy<Piece>) -> BoxedStrategy<Piece>,
) -> BoxedStrategy<Piece> {
    let words = |count| vec(vec(literal(), 1), count).prop_map(Piece::Choice);
    let tower = vec(leaf.clone(), 4..10).prop_map(|floors| {
        let raise = |below, floor| Piece::Choice(vec![vec![floor, below], vec![]]);
        floors.into_iter().fold(Piece::Choice(vec![vec![]]), raise)
    });
    let inner = prop_oneof![5 => leaf.clone(), 1 => group(leaf.clone())].boxed();
    prop_oneof![48 => leaf, 10 => group(inner), 5 => words(2..5), 1 => words(5..60), 1 => tower]
        .boxed()
}

fn choice(piece: BoxedStrategy<Piece>) -> impl Strategy<Value = Piece> {
    vec(vec(piece, 0..3), 1..4).prop_map(Piece::Choice)
}

fn repeated(
    piece: impl Strategy<Value = Piece>,
    quantifiers: &'static [Quantifier],
) -> impl Strategy<Value = Piece> {
    (piece, select(quantifiers)).prop_map(|(piece, times)| Piece::Repeat(piece.into(), times))
}

pub(super) fn written(pieces: &[Piece], syntax: Syntax) -> String {
    let write = |piece: &Piece| match piece {
        Piece::Literal(text) => escaped(text, syntax),
        Piece::Run(text) | Piece::Symbol((text, _)) => (*text).into(),
        Piece::Choice(branches) => {
            let branches: Vec<_> = branches.iter().map(|it| written(it, syntax)).collect();
            match syntax {
                Syntax::Glob => format!("{{{}}}", branches.join(",")),
                _ => format!("({})", branches.join("|")),
            }
        }
        Piece::Repeat(piece, (times, ..)) => written(std::slice::from_ref(piece), syntax) + times,
    };
    // Two stars in a row would be `**`, which is no wildcard of a glob or template.
    let are_stars = |a: &Piece, b: &Piece| {
        matches!((a, b, syntax), (Piece::Run(_), Piece::Run(_), Syntax::Glob | Syntax::Template))
    };
    pieces.chunk_by(are_stars).map(|run| write(&run[0])).collect()
}

pub(super) fn escaped(text: &str, syntax: Syntax) -> String {
    let in_glob = |c: char| if "*?[{,}\\".contains(c) { format!("\\{c}") } else { c.into() };
    match syntax {
        Syntax::Dir | Syntax::Nt => text.into(),
        Syntax::Glob => text.chars().map(in_glob).collect(),
        Syntax::Regex => regex::escape(text),
        Syntax::Template => {
            let in_template = |c: char| match c {
                '{' | '}' => format!("{c}{c}"),
                '*' | '?' | '\\' => format!("{{{c}}}"),
                _ => c.into(),
            };
            text.chars().map(in_template).collect()
        }
    }
}

/// A name that is likely to match.
pub(super) fn example(pieces: &[Piece], dice: &mut Dice) -> Vec<u8> {
    let mut example = Example::default();
    pieces.iter().for_each(|piece| example.add(piece, dice));
    let Example { mut name, stretchable } = example;
    if !stretchable.is_empty() && dice.one_in(3) {
        let (at, filler) = dice.pick(&stretchable);
        stretch_to_an_edge(&mut name, *at, filler, dice);
    }
    name
}

#[derive(Default)]
struct Example {
    name: Vec<u8>,
    /// Places in the name, each with something that can be repeated there.
    stretchable: Vec<(usize, Vec<u8>)>,
}

impl Example {
    fn add(&mut self, piece: &Piece, dice: &mut Dice) {
        match piece {
            Piece::Literal(text) => self.name.extend(text.bytes()),
            Piece::Symbol((_, takes)) => self.name.extend(dice.pick(takes).bytes()),
            Piece::Run(_) => {
                (0..dice.below(3)).for_each(|_| self.name.extend(fragment(dice)));
                self.stretchable.push((self.name.len(), fragment(dice).into()));
                (0..dice.below(2)).for_each(|_| self.name.extend(fragment(dice)));
            }
            Piece::Choice(branches) => dice.pick(branches).iter().for_each(|it| self.add(it, dice)),
            Piece::Repeat(piece, (_, fewest, most)) => {
                // Long runs of one thing, since a single odd character sends a name the slow way.
                let (start, mut same) = (self.name.len(), dice.clone());
                for _ in 0..dice.within(*fewest..=*most) {
                    self.add(piece, &mut same.clone());
                    if dice.one_in(*most) {
                        same = dice.clone();
                    }
                }
                self.stretchable.push((start, self.name[start..].into()));
            }
        }
    }
}

//! Windows' case and sort weights, read from the text that the crate's own tables are made from.

use std::collections::HashMap;
use std::sync::LazyLock;

/// What a character adds to a sort key.
pub(super) enum Weight {
    Base { primaries: Vec<u32>, accents: Vec<u32>, variants: Vec<u32> },
    Mark { accent: u32 },
    Tie { primary: u32 },
    Ignored,
}

static UPCASE: LazyLock<Vec<u16>> = LazyLock::new(|| {
    let mut upper: Vec<u16> = (0..=u16::MAX).collect();
    for row in rows(include_str!("../../data/upcase.tsv")) {
        upper[hex(row[0]) as usize] = hex(row[1]) as u16;
    }
    upper
});

static WEIGHTS: LazyLock<HashMap<u32, Weight>> = LazyLock::new(|| {
    let list = |field: &str| field.split(' ').map(hex).collect();
    let weight = |row: &[&str]| match row[1] {
        "base" => {
            Weight::Base { primaries: list(row[2]), accents: list(row[3]), variants: list(row[4]) }
        }
        "mark" => Weight::Mark { accent: hex(row[3]) },
        "tie" => Weight::Tie { primary: hex(row[2]) },
        "ignored" => Weight::Ignored,
        other => panic!("weights.tsv has a row of kind {other}"),
    };
    rows(include_str!("../../data/weights.tsv")).map(|row| (hex(row[0]), weight(&row))).collect()
});

/// The UTF-16 units of `text`, each through `$UpCase`.
pub(super) fn upper_units(text: &str) -> Vec<u16> {
    text.encode_utf16().map(|unit| UPCASE[usize::from(unit)]).collect()
}

pub(super) fn listed_weight(c: char) -> Option<&'static Weight> {
    WEIGHTS.get(&u32::from(c))
}

fn rows(table: &str) -> impl Iterator<Item = Vec<&str>> {
    table.lines().skip(1).map(|row| row.split('\t').collect())
}

fn hex(field: &str) -> u32 {
    u32::from_str_radix(field, 16).expect("the tables hold hex numbers")
}

//! `longest_name_wins`: which of the sources whose patterns match a file own it.
//!
//! Only the patterns decide. What the owner then does with the file, or whether it fails, changes
//! nothing for the others.

use foldhash::HashMap;

use super::{Reader, Run};
use crate::filter::Candidates;
use crate::listing::Matches;
use crate::verdict::Rule;

/// Takes each file from all but the sources with the longest name for it. `claims` are in the order
/// of their sources, over a batch of so many `rows`.
pub(super) fn award_to_longest(
    run: &Run<'_>,
    rows: usize,
    claims: &mut [(&Reader, &mut Candidates<'_>)],
) {
    let mut claimed = Matches::none(rows);
    let mut contested = Matches::none(rows);
    for row in claims.iter().flat_map(|(_, files)| files.alive_rows()) {
        contested.set(row, claimed.contains(row));
        claimed.insert(row);
    }

    // By row, the greatest length and the first source that has it; and each source's own best.
    let mut longest = HashMap::<usize, (usize, usize)>::default();
    let mut lengths = HashMap::<(usize, usize), usize>::default();
    for (reader, files) in claims.iter() {
        for index in files.alive.iter().filter(|&index| contested.contains(files.row(index))) {
            let row = files.row(index);
            let length = name_length(run, reader, files.entries.name(index));
            let own = lengths.entry((row, reader.source)).or_default();
            *own = length.max(*own);
            let best = longest.entry(row).or_insert((length, reader.source));
            if length > best.0 {
                *best = (length, reader.source);
            }
        }
    }
    for (reader, files) in claims {
        files.reject_if(
            |_, row| contested.contains(row) && lengths[&(row, reader.source)] < longest[&row].0,
            |_, row| Rule::LongerName {
                source: run.sources[longest[&row].1].name.clone().unwrap_or_default(),
            },
        );
    }
}

/// A file group's source name, or else the plain text with which the matching pattern begins.
fn name_length(run: &Run<'_>, reader: &Reader, file: &[u8]) -> usize {
    match &run.sources[reader.source].rules.defaults.source_name {
        Some(name) => name.chars().count(),
        None => reader.name_rules(run.sources).longest_literal_head(file),
    }
}

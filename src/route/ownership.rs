//! `longest_name_wins`: which of the sources whose patterns match a file own it.
//!
//! Only the patterns decide. What the owner then does with the file, or whether it fails, changes
//! nothing for the others.

use unicode_normalization::UnicodeNormalization;

use super::{Batch, Reader, Run};
use crate::filter::Candidates;
use crate::listing::Matches;
use crate::verdict::Rule;

/// Takes each file from all but the sources with the longest name for it. `claims` are in the order
/// of their sources.
pub(super) fn award_to_longest(
    run: &Run<'_>,
    batch: &Batch<'_>,
    claims: &mut [(&Reader, &mut Candidates<'_>)],
) {
    let rows = batch.entries.len();
    let mut claimed = Matches::none(rows);
    let mut contested = Matches::none(rows);
    for row in claims.iter().flat_map(|(_, files)| files.alive_rows()) {
        contested.set(row, claimed.contains(row));
        claimed.insert(row);
    }

    if contested.is_empty() {
        return;
    }

    // For each claim, the row of each contested file and the length of the source's name for it.
    let contests = claims.iter().map(|(reader, files)| {
        let rows = files.alive_rows().filter(|&row| contested.contains(row));
        rows.map(|row| (row, name_length(run, reader, batch, row))).collect()
    });
    let contests: Vec<Vec<_>> = contests.collect();

    // By row, the greatest length and the first source that has it.
    let mut longest = vec![(0, usize::MAX); rows];
    for ((reader, _), contests) in claims.iter().zip(&contests) {
        for &(row, length) in contests {
            if length > longest[row].0 || longest[row].1 == usize::MAX {
                longest[row] = (length, reader.source);
            }
        }
    }
    // A source keeps a file for all its parts if one of them has that length.
    let mut won_by = vec![usize::MAX; rows];
    let mut contests = contests.iter();
    for parts in claims.chunk_by_mut(|a, b| a.0.source == b.0.source) {
        let source = parts[0].0.source;
        for &(row, length) in contests.by_ref().take(parts.len()).flatten() {
            if length == longest[row].0 {
                won_by[row] = source;
            }
        }
        for (_, files) in parts {
            files.reject_if(
                |_, row| contested.contains(row) && won_by[row] != source,
                |_, row| Rule::LongerName {
                    source: run.sources[longest[row].1].name.clone().unwrap_or_default(),
                },
            );
        }
    }
}

/// A file group's source name, or else the plain text with which the matching pattern begins.
fn name_length(run: &Run<'_>, reader: &Reader, batch: &Batch<'_>, row: usize) -> usize {
    let rules = &run.sources[reader.source].rules;
    match &rules.defaults.source_name {
        // Like a pattern, it counts in the form in which it is matched.
        Some(name) if rules.options.normalizes() => name.nfc().count(),
        Some(name) => name.chars().count(),
        None => {
            let file = (batch.entries.entry(row), row);
            reader.name_rules(run.sources).longest_literal_head(file, &batch.replayed)
        }
    }
}

//! Holds a selection, an explanation and a lister's log to the oracle's answer.

use std::collections::{BTreeMap, BTreeSet};

use proptest::prelude::*;
use proptest::test_runner::TestCaseResult;

use super::cases::Case;
use super::disks::has_inner_links;
use super::listers::{AwkwardLister, Log, Withheld};
use crate::oracle::{Answer, Disk, File, NamedValues, Place, Problem, Query};
use crate::{Error, ErrorKind, Explained, Location, SelectedFile, Selection, Verdict};

/// What both the crate and the oracle tell of a selected file.
#[derive(Debug, PartialEq)]
struct Summary {
    path: String,
    part: usize,
    folder: String,
    short_name: Option<String>,
    values: NamedValues,
}

pub fn place(lister: &AwkwardLister, file: &Location) -> Place {
    let path = file.to_string().replace('\\', "/");
    let (folder, name) = path.rsplit_once('/').unwrap();
    (lister.real_path(folder), name.into())
}

/// Places as text, for a failure's message.
pub fn paths<'p>(places: impl IntoIterator<Item = &'p Place>) -> Vec<String> {
    let path = |(folder, name): &Place| format!("{folder}/{}", String::from_utf8_lossy(name));
    let mut paths: Vec<_> = places.into_iter().map(path).collect();
    paths.sort();
    paths
}

pub fn check_selection(
    result: Result<&Selection, &Error>,
    answer: &Answer<'_>,
    query: &Query,
    lister: &AwkwardLister,
    disk: &Disk,
) -> TestCaseResult {
    let selection = match result {
        Ok(selection) => selection,
        Err(error) => {
            let is_expected = problem(error).is_some_and(|it| answer.problems.contains(&it));
            prop_assert!(is_expected, "{error}, and not {:?}", answer.problems);
            return Ok(());
        }
    };
    prop_assert_eq!(&answer.problems, &[]);
    let summary = |file: SelectedFile<'_>| Summary {
        path: file.relative_path(),
        part: file.part(),
        folder: lister.real_path(file.folder()),
        short_name: file.taken_by_short_name().map(String::from),
        values: file.values().into_iter().map(|(name, value)| (name.into(), value)).collect(),
    };
    let expected = |file: &File<'_>| Summary {
        path: String::from_utf8_lossy(&file.relative_path()).into(),
        part: file.part,
        folder: file.place().0,
        short_name: file.short_name.clone(),
        values: file.values.clone(),
    };
    let expected: Vec<_> = answer.taken.iter().map(expected).collect();
    prop_assert_eq!(selection.iter().map(summary).collect::<Vec<_>>(), expected);
    prop_assert_eq!(&selection.gap(), &answer.gap);
    let repeated = selection.repeated().map(|it| (place(lister, &it.location()), it.part()));
    let mut repeated: Vec<_> = repeated.collect();
    repeated.sort();
    prop_assert_eq!(repeated, Vec::from_iter(answer.repeated.clone()), "repeated");

    for (file, expected) in selection.iter().zip(&answer.taken) {
        let marker = file.marker().map(|marker| place(lister, &marker).1);
        let is_it = query.markers(disk, expected).iter().any(|it| {
            Some(it.name_bytes()) == marker.as_deref() && it.modified() >= expected.entry.modified()
        });
        prop_assert_eq!(is_it, query.done_marker.is_some(), "the marker {:?}", file.marker());
    }
    Ok(())
}

fn problem(error: &Error) -> Option<Problem> {
    Some(match error.kind() {
        ErrorKind::List { .. } => Problem::MissingFolder,
        ErrorKind::MissingFile { .. } => Problem::MissingFile,
        ErrorKind::FolderAsFile { .. } => Problem::FolderAsFile,
        ErrorKind::AmbiguousName { .. } => Problem::AmbiguousName,
        ErrorKind::Count { .. } => Problem::Count,
        _ => return None,
    })
}

/// Each folder is listed once. Each file is examined once, and only if its name passed.
pub fn check_log(log: &Log, case: &Case, disk: &Disk, answers: &[Answer<'_>]) -> TestCaseResult {
    // A link into a folder that was read already can make the run start again.
    let may_restart = has_inner_links(disk);
    let folders: BTreeSet<_> = log.listed.iter().map(|(folder, _)| folder).collect();
    prop_assert!(may_restart || folders.len() == log.listed.len(), "listed {:?}", log.listed);
    let examined: BTreeSet<_> = log.examined.iter().collect();
    // Before it starts again, a run can't know of the owners that a link will bring.
    if folders.len() < log.listed.len() {
        return Ok(());
    }
    if !case.habits.repeats {
        prop_assert_eq!(paths(&log.examined), paths(examined.iter().copied()), "examined twice");
    }

    let queries = case.query_set().sources;
    for place in examined {
        let (folder, name) = place;
        let is_link = disk.folders[folder].iter().any(|it| it.name_bytes() == name && it.is_link());
        let kind_was_unknown = is_link || case.habits.withholds == Withheld::Kinds;
        let is_needed = |(_, query): &(String, Query)| {
            let has_paths = query.requires.iter().chain(&query.includes).any(|it| it.is_path());
            let is_tree = has_paths || query.recursive || query.max_depth.is_some();
            let has_named = query.parts.iter().any(|part| part.named.is_some());
            query.done_marker.as_ref().is_some_and(|marker| marker.is_marker(name))
                || (kind_was_unknown && (is_tree || has_named))
        };
        let has_passed = answers.iter().any(|answer| answer.candidates.contains(place));
        prop_assert!(has_passed || queries.iter().any(is_needed), "examined {:?}", paths([place]));
    }
    Ok(())
}

/// One source's lines of an explanation show its files in their places, and each entry once.
pub fn check_lines<'e>(
    lines: impl Iterator<Item = &'e Explained>,
    answer: &Answer<'_>,
    lister: &AwkwardLister,
) -> TestCaseResult {
    let mut taken = BTreeMap::new();
    let mut places = Vec::new();
    for line in lines {
        let place: Place = (lister.real_path(&line.folder), line.name.clone().into());
        if let Verdict::Taken { position, short_name, .. } = &line.verdict {
            taken.insert(*position, (paths([&place]), short_name.clone()));
        }
        places.push(place);
    }
    let expected =
        answer.taken.iter().map(|file| (paths([&file.place()]), file.short_name.clone()));
    prop_assert_eq!(taken, expected.enumerate().collect::<BTreeMap<_, _>>(), "explained");
    prop_assert_eq!(paths(&places), paths(BTreeSet::from_iter(&places)), "explained twice");
    Ok(())
}

/// Every entry of every folder that was listed has a line.
pub fn check_coverage(
    lines: &[Explained],
    log: &Log,
    lister: &AwkwardLister,
    disk: &Disk,
) -> TestCaseResult {
    let explained: BTreeSet<_> =
        lines.iter().map(|it| (lister.real_path(&it.folder), &*it.name)).collect();
    for (folder, _) in &log.listed {
        for entry in disk.folders[folder].iter() {
            let has_line = explained.contains(&(folder.clone(), &*entry.name()));
            prop_assert!(has_line, "no line for {folder}/{}", entry.name());
        }
    }
    Ok(())
}

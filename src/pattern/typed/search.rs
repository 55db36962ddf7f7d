//! Finds a regex that was written as a search, such as `\.gz$` or `^tmp`.
//!
//! A regex here must match the whole name. An anchor at one end only shows that its writer left
//! the other end open. That is harmless if the regex spells out a whole name all the same, as
//! `.*\.gz$` and `^data_\d+\.csv` do.

use regex_syntax::hir::{Class, Hir, HirKind, Look};

use super::slip::Slip;
use crate::text::quoted;

pub(super) fn find(regex: &str) -> Option<Slip> {
    let hir = regex_syntax::parse(regex).ok()?;
    let (open_start, open_end) = open_ends(&hir)?;
    let has_branches = matches!(hir.kind(), HirKind::Alternation(_));
    let search = if has_branches || regex.starts_with("(?") {
        format!(".*(?:{regex}).*")
    } else {
        [if open_start { ".*" } else { "" }, regex, if open_end { ".*" } else { "" }].concat()
    };
    let advice = format!(
        "a regex must match the whole name, so write {}, or anchor both ends if that is all of it",
        quoted(&format!("regex:{search}"))
    );
    Some(Slip::new(0..regex.len(), "a search", advice))
}

/// Whether the start and the end were left open, if this or one of its branches is a search.
fn open_ends(hir: &Hir) -> Option<(bool, bool)> {
    match hir.kind() {
        HirKind::Alternation(branches) => return branches.iter().find_map(open_ends),
        HirKind::Capture(group) => return open_ends(&group.sub),
        _ => {}
    }
    let open_start = !hir.properties().look_set_prefix_any().contains(Look::Start);
    let open_end = !hir.properties().look_set_suffix_any().contains(Look::End);
    if open_start == open_end {
        return None;
    }
    let name = example(hir);
    let starts_mid_name = open_start && name.starts_with(['.', '_', '-']);
    let is_whole = name.trim_matches('.').contains('.') && !starts_mid_name;
    (!is_whole).then_some((open_start, open_end))
}

/// A name that matches, with a dot wherever one can stand. All letters of a class are `a`.
fn example(hir: &Hir) -> String {
    match hir.kind() {
        HirKind::Literal(literal) => String::from_utf8_lossy(&literal.0).into(),
        HirKind::Class(class) => if takes(class, '.') { "." } else { "a" }.into(),
        HirKind::Repetition(repetition) => match repetition.sub.kind() {
            HirKind::Class(class) if takes(class, '.') && repetition.max != Some(1) => "a.a".into(),
            _ => example(&repetition.sub),
        },
        HirKind::Capture(group) => example(&group.sub),
        HirKind::Concat(parts) => parts.iter().map(example).collect(),
        HirKind::Alternation(branches) => example(&branches[0]),
        HirKind::Empty | HirKind::Look(_) => String::new(),
    }
}

fn takes(class: &Class, c: char) -> bool {
    match class {
        Class::Unicode(class) => class.iter().any(|it| (it.start()..=it.end()).contains(&c)),
        Class::Bytes(class) => class.iter().any(|it| (it.start()..=it.end()).contains(&(c as u8))),
    }
}

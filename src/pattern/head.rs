//! How much plain text a pattern starts with. In a set, the source with the most of it has the best
//! claim to a file.

use std::ops::Range;

use regex_syntax::hir::{Class, ClassUnicode, ClassUnicodeRange, Hir, HirKind};

use super::glob::{Token, tokens};

pub(super) fn of_windows(text: &str) -> usize {
    text.chars().take_while(|c| !"*?<>\"".contains(*c)).count()
}

pub(super) fn of_glob(text: &str) -> usize {
    let is_plain = |(token, span): &(Token, Range<usize>)| match token {
        Token::Plain(c) => !"*?{".contains(*c),
        Token::Escaped(_) => true,
        Token::Class(_) | Token::UnclosedClass => text[span.clone()].chars().count() == 3,
    };
    tokens(text).take_while(is_plain).count()
}

pub(super) fn of_regex(text: &str) -> usize {
    let mut count = 0;
    if let Ok(hir) = regex_syntax::parse(text) {
        count_plain(&hir, &mut count);
    }
    count
}

/// Adds the plain characters at the start of `hir` to `count`, and tells whether that was all.
fn count_plain(hir: &Hir, count: &mut usize) -> bool {
    match hir.kind() {
        HirKind::Empty | HirKind::Look(_) => {}
        HirKind::Literal(literal) => *count += String::from_utf8_lossy(&literal.0).chars().count(),
        HirKind::Class(Class::Unicode(class)) if is_one_letter(class) => *count += 1,
        HirKind::Class(Class::Bytes(class))
            if class.to_unicode_class().is_some_and(|class| is_one_letter(&class)) =>
        {
            *count += 1;
        }
        HirKind::Capture(group) => return count_plain(&group.sub, count),
        HirKind::Concat(parts) => return parts.iter().all(|part| count_plain(part, count)),
        _ => return false,
    }
    true
}

/// Whether `class` holds nothing but the cases of one letter.
fn is_one_letter(class: &ClassUnicode) -> bool {
    let Some(first) = class.iter().next().map(|range| range.start()) else { return false };
    let mut cases = ClassUnicode::new([ClassUnicodeRange::new(first, first)]);
    cases.case_fold_simple();
    let mut others = class.clone();
    others.difference(&cases);
    others.ranges().is_empty()
}

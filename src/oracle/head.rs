//! How many plain characters a pattern starts with. In a set, that is the length of its name.

use regex_syntax::ast::Ast;
use regex_syntax::ast::parse::Parser;

use super::template::Item;

pub(super) fn of_windows(text: &str) -> usize {
    text.split(['*', '?', '<', '>', '"']).next().map_or(0, |head| head.chars().count())
}

pub(super) fn of_template(items: &[Item]) -> usize {
    items.iter().take_while(|item| matches!(item, Item::Char(_))).count()
}

pub(super) fn of_glob(text: &str) -> usize {
    let text: Vec<char> = text.chars().collect();
    let mut rest = &text[..];
    let mut count = 0;
    loop {
        rest = match rest {
            ['\\', _, rest @ ..] | ['[', _, ']', rest @ ..] => rest,
            [] | ['*' | '?' | '[' | '{', ..] => return count,
            [_, rest @ ..] => rest,
        };
        count += 1;
    }
}

/// Counts the characters that are written as themselves or as escapes, also inside groups.
pub(super) fn of_regex(text: &str) -> usize {
    let mut open = Vec::from_iter(Parser::new().parse(text));
    let mut count = 0;
    while let Some(next) = open.pop() {
        match &next {
            Ast::Literal(_) => count += 1,
            Ast::Group(group) => open.push((*group.ast).clone()),
            Ast::Concat(concat) => open.extend(concat.asts.iter().rev().cloned()),
            Ast::Empty(_) | Ast::Flags(_) | Ast::Assertion(_) => {}
            _ => break,
        }
    }
    count
}

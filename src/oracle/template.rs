//! Templates: rules T of `docs/values.md`.

use std::collections::BTreeMap;

use super::dates::{self, Code};
use super::glob::spellings;
use crate::{Case, Value, ValueType};

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Item {
    Char(char),
    Star,
    Question,
    Text(String),
    Int(String),
    Date(String, Code),
}

/// The type of each value, by its name.
pub type ValueTypes = BTreeMap<String, ValueType>;
/// Each value, by its name.
pub type NamedValues = BTreeMap<String, Value>;
/// Items, each with the text that it took.
pub(super) type Taken<'t> = Vec<(&'t Item, String)>;

/// `None` if `text` breaks the rules. A `/` and a `**` are left to the caller.
pub(super) fn parse(text: &str) -> Option<Vec<Item>> {
    let mut items = Vec::new();
    let mut rest = text;
    while let Some(c) = rest.chars().next() {
        let escapes = [("{{", '{'), ("}}", '}'), ("{*}", '*'), ("{?}", '?'), (r"{\}", '\\')];
        if let Some((escape, plain)) = escapes.into_iter().find(|it| rest.starts_with(it.0)) {
            items.push(Item::Char(plain));
            rest = &rest[escape.len()..];
            continue;
        }
        rest = &rest[c.len_utf8()..];
        match c {
            '{' => {
                let (inside, after) = rest.split_once('}')?;
                items.extend(braces(inside)?);
                rest = after;
            }
            '}' | '\\' => return None,
            '*' => items.push(Item::Star),
            '?' => items.push(Item::Question),
            _ => items.push(Item::Char(c)),
        }
    }
    (value_types(&items).is_some() && !has_open_neighbours(&items)).then_some(items)
}

fn braces(inside: &str) -> Option<Vec<Item>> {
    let (name, kind) = inside.split_once(':').unwrap_or((inside, "text"));
    let (name, kind) = (name.trim().to_owned(), kind.trim());
    let first = name.chars().next()?;
    let is_name = (first.is_alphabetic() || first == '_')
        && name.chars().all(|c| c.is_alphanumeric() || "_-".contains(c));
    match kind.to_ascii_lowercase().as_str() {
        _ if !is_name || kind.contains(['{', '*', '?', '\\']) => None,
        "text" => Some(vec![Item::Text(name)]),
        "int" => Some(vec![Item::Int(name)]),
        _ => format(&name, kind).filter(|_| kind.contains('%')),
    }
}

fn format(name: &str, text: &str) -> Option<Vec<Item>> {
    let mut items = Vec::new();
    let mut rest = text;
    while let Some((plain, after)) = rest.split_once('%') {
        items.extend(plain.chars().map(Item::Char));
        let read = if after.starts_with('%') {
            items.push(Item::Char('%'));
            "%"
        } else if let Some(code) = dates::code_at(after) {
            items.push(Item::Date(name.into(), code));
            code
        } else {
            let (short, long) = dates::shorthand_at(after)?;
            items.extend(format(name, long)?);
            short
        };
        rest = &after[read.len()..];
    }
    items.extend(rest.chars().map(Item::Char));
    items.iter().any(|item| item.name().is_some()).then_some(items)
}

impl Item {
    fn name(&self) -> Option<&str> {
        match self {
            Item::Text(name) | Item::Int(name) | Item::Date(name, _) => Some(name),
            _ => None,
        }
    }

    fn digits(&self) -> Option<(usize, usize)> {
        match self {
            Item::Int(_) => Some((1, usize::MAX)),
            Item::Date(_, code) => dates::digits(code),
            _ => None,
        }
    }

    /// Whether it can take exactly `text`.
    fn takes(&self, text: &[char], case: Case) -> bool {
        match (self, self.digits()) {
            (_, Some((min, max))) => {
                (min..=max).contains(&text.len()) && text.iter().all(char::is_ascii_digit)
            }
            (Item::Char(c), _) => text.len() == 1 && spellings(text[0], case).contains(c),
            (Item::Question, _) => text.len() == 1,
            (Item::Text(_), _) => !text.is_empty(),
            (Item::Date(_, code), _) => {
                text.len() < 10 && dates::is_month_name(code, &String::from_iter(text))
            }
            _ => true,
        }
    }
}

/// `None` if a value other than a date is named twice (T5), or a date lacks a part (D2).
pub(super) fn value_types(items: &[Item]) -> Option<ValueTypes> {
    let typed = |name: &str| {
        let own: Vec<&Item> = items.iter().filter(|item| item.name() == Some(name)).collect();
        let code = |item: &&Item| if let Item::Date(_, code) = item { Some(*code) } else { None };
        let of = match own[..] {
            [Item::Text(_)] => ValueType::Text,
            [Item::Int(_)] => ValueType::Int,
            _ => dates::value_type(&own.iter().map(code).collect::<Option<Vec<_>>>()?)?,
        };
        Some((name.to_owned(), of))
    };
    items.iter().filter_map(Item::name).map(typed).collect()
}

/// T4.
fn has_open_neighbours(items: &[Item]) -> bool {
    let is_number = |item: &Item| item.digits().is_some_and(|(min, max)| min < max);
    let takes_a_digit = |item: &Item| {
        item.digits().is_some() || matches!(item, Item::Question | Item::Char('0'..='9'))
    };
    let are_open = |first: &Item, between: &[Item], last: &Item| match (first, last) {
        (Item::Text(_), Item::Text(_) | Item::Star) | (Item::Star, Item::Text(_)) => {
            between.iter().all(|item| *item == Item::Question)
        }
        _ => is_number(first) && is_number(last) && between.iter().all(takes_a_digit),
    };
    (0..items.len()).any(|last| {
        (0..last).any(|first| are_open(&items[first], &items[first + 1..last], &items[last]))
    })
}

/// T3: what each item takes, if `name` has the shape of `items`.
pub(super) fn split<'t>(items: &'t [Item], name: &str, case: Case) -> Option<Taken<'t>> {
    let name: Vec<char> = name.chars().collect();
    // `ends[index][start]` is where that item ends, if the rest can match from `start`.
    let mut ends = vec![vec![None; name.len() + 1]; items.len() + 1];
    ends[items.len()][name.len()] = Some(name.len());
    for (index, item) in items.iter().enumerate().rev() {
        let before_a_value = items.get(index + 1).is_some_and(|next| next.name().is_some());
        let takes_little = matches!(item, Item::Text(_)) || (*item == Item::Star && before_a_value);
        for start in 0..=name.len() {
            let mut choices = (start..=name.len()).filter(|&end| {
                ends[index + 1][end].is_some() && item.takes(&name[start..end], case)
            });
            ends[index][start] = if takes_little { choices.next() } else { choices.next_back() };
        }
    }
    ends[0][0]?;
    let mut start = 0;
    let take = |(item, ends): (&'t Item, &Vec<Option<usize>>)| {
        let end = ends[start]?;
        Some((item, name[std::mem::replace(&mut start, end)..end].iter().collect()))
    };
    items.iter().zip(&ends).map(take).collect()
}

/// The values that `taken` holds, or `None` if one is bad (T6).
pub(super) fn values(types: &ValueTypes, taken: &Taken<'_>) -> Option<NamedValues> {
    let mut values = NamedValues::new();
    for (item, text) in taken {
        let Some(name) = item.name() else { continue };
        let value = match item {
            Item::Text(_) => Value::Text(text.clone()),
            Item::Int(_) => Value::Int(text.parse().ok()?),
            _ => {
                let parts = taken.iter().filter_map(|(item, text)| match item {
                    Item::Date(other, code) if other == name => Some((*code, text.as_str())),
                    _ => None,
                });
                dates::value(types[name], &parts.collect::<Vec<_>>())?
            }
        };
        values.insert(name.into(), value);
    }
    Some(values)
}

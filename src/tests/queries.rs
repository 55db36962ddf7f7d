//! A selector's settings, from which both the selector and the oracle's query are made.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};

use crate::oracle::{Direction, Key, Matcher, Query};
use crate::testkit::{Inbox, Name};
use crate::{Collation, Listing, Pattern, Selection, SelectorBuilder, ShortNames, SortOrder};

pub const COLLATIONS: &[Collation] =
    &[Collation::Dir, Collation::Natural, Collation::Ntfs, Collation::Bytes];
pub const MODES: &[ShortNames] =
    &[ShortNames::Ignore, ShortNames::Reported, ShortNames::Emulate, ShortNames::Replay];

/// Patterns are given by their place among those of an [`Inbox`].
#[derive(Clone, Debug)]
pub struct Settings {
    pub includes: Vec<Index>,
    pub excludes: Vec<Index>,
    pub short_names: ShortNames,
    pub skip_hidden: bool,
    pub order: Vec<(Key, Direction)>,
    pub limit: Option<usize>,
}

pub fn orders() -> impl Strategy<Value = Vec<(Key, Direction)>> {
    let key = prop_oneof![
        3 => select(COLLATIONS).prop_map(Key::Name),
        1 => Just(Key::Size),
        1 => Just(Key::Modified),
    ];
    vec((key, select(&[Direction::Ascending, Direction::Descending][..])), 1..4)
}

prop_compose! {
    pub fn settings()(
        includes in prop_oneof![3 => vec(any::<Index>(), 1), 2 => vec(any::<Index>(), 0..4)],
        excludes in prop_oneof![3 => Just(vec![]), 1 => vec(any::<Index>(), 1..3)],
        short_names in select(MODES),
        skip_hidden in any::<bool>(),
        order in orders(),
        limit in proptest::option::weighted(0.3, 0..12usize),
    ) -> Settings {
        Settings { includes, excludes, short_names, skip_hidden, order, limit }
    }
}

impl Settings {
    pub fn apply<S>(&self, builder: SelectorBuilder<S>, inbox: &Inbox) -> SelectorBuilder<S> {
        let builder = patterns(&self.includes, inbox).fold(builder, SelectorBuilder::include);
        let builder = patterns(&self.excludes, inbox).fold(builder, SelectorBuilder::exclude);
        let builder = self.limit.into_iter().fold(builder, SelectorBuilder::limit);
        builder
            .short_names(self.short_names)
            .skip_hidden(self.skip_hidden)
            .sort(sort_order(&self.order))
    }

    pub fn query(&self, inbox: &Inbox) -> Query {
        let matchers =
            |places| patterns(places, inbox).map(|it| Matcher::of(&it).unwrap()).collect();
        Query {
            includes: matchers(&self.includes),
            excludes: matchers(&self.excludes),
            short_names: self.short_names,
            skip_hidden: self.skip_hidden,
            order: self.order.clone(),
            limit: self.limit,
            ..Query::default()
        }
    }
}

fn patterns(places: &[Index], inbox: &Inbox) -> impl Iterator<Item = Pattern> {
    places.iter().map(|place| place.get(&inbox.patterns).clone())
}

pub fn sort_order(keys: &[(Key, Direction)]) -> SortOrder {
    let one = |&(key, direction): &(Key, Direction)| {
        let order = match key {
            Key::Name(collation) => SortOrder::name(collation),
            Key::Size => SortOrder::size(),
            Key::Value(name) => SortOrder::value(name),
            Key::Modified => SortOrder::modified(),
        };
        if direction == Direction::Descending { order.descending() } else { order }
    };
    keys.iter().map(one).reduce(SortOrder::then).unwrap()
}

/// Each file's name, and the short name that it was taken by.
pub type Files = Vec<(Name, Option<String>)>;

pub fn files(selection: &Selection) -> Files {
    let files = selection.iter();
    files
        .map(|it| (Name(it.name_bytes().into()), it.taken_by_short_name().map(Into::into)))
        .collect()
}

pub fn expected_files(query: &Query, folder: &Listing) -> Files {
    query.select(folder).into_iter().map(|taken| (Name(taken.name), taken.short_name)).collect()
}

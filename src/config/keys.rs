//! The table of a source's keys. A new option is one row here.

use std::collections::BTreeMap;
use std::ops::Bound;

use serde::de::Error as _;
use serde::{Deserialize, Deserializer, Serialize};

use super::extra::Extra;
use super::scalars::Kind::{self, FileFolder, FileGroup, MultiFlatFile, Selector};
use super::scalars::{Age, Flag, Number, Size, Time};
use super::shapes::{List, Text};
use super::values::{Conditions, ValueName, Zone};
use crate::case::Case;
use crate::count::Count;
use crate::location::Location;
use crate::order::SortOrder;
use crate::pattern::AnyPattern;
use crate::plan::{
    DoneMarker, Identity, Latest, Options, SelectorBuilder as Builder, ShortNames, Together,
};

macro_rules! keys {
    (
        settings { $($setting:ident: $setting_type:ty, for ($kinds:pat);)* }
        options { $($option:ident: $option_type:ty, $read:expr, $write:expr;)* }
    ) => {
        /// The keys of one source, as they stand in a file.
        #[derive(Default, Serialize, Deserialize)]
        pub(super) struct Config {
            $(#[serde(skip_serializing_if = "Option::is_none")] pub $setting: Option<$setting_type>,)*
            $(#[serde(skip_serializing_if = "Option::is_none")] pub $option: Option<$option_type>,)*
        }

        impl Config {
            /// A key that is set, and that a source of this `kind` doesn't have.
            pub fn foreign_to(&self, kind: Kind) -> Option<&'static str> {
                let keys = [$((stringify!($setting), self.$setting.is_some(), matches!(kind, $kinds))),*];
                keys.into_iter().find(|&(_, is_set, belongs)| is_set && !belongs).map(|key| key.0)
            }

            /// Fills each key that isn't set from `defaults`.
            pub fn or(self, defaults: &Config) -> Config {
                Config {
                    $($setting: self.$setting.or_else(|| defaults.$setting.clone()),)*
                    $($option: self.$option.or_else(|| defaults.$option.clone()),)*
                }
            }

            /// Hands each option that is set to `builder`.
            pub fn apply<S>(self, mut builder: Builder<S>) -> Builder<S> {
                $(let read: fn(Builder<S>, $option_type) -> Builder<S> = $read;
                builder = self.$option.into_iter().fold(builder, read);)*
                builder
            }

            /// These keys, with those that would give `options`.
            pub fn with_options(self, options: &Options) -> Config {
                Config { $($option: Some(options).and_then($write),)* ..self }
            }
        }
    };
}

keys! {
    // key: its value, for the types of source that have it. `source.rs` reads and writes these.
    settings {
        name: Text, for (_);
        r#type: Kind, for (_);
        folder: Location, for (Selector | FileGroup | FileFolder);
        source: Text, for (FileGroup);
        pattern: Text, for (FileGroup);
        extension: Text, for (FileGroup);
        connection: Text, for (MultiFlatFile);
        filter: Text, for (FileFolder);
        case: Case, for (FileFolder);
        variables: BTreeMap<String, Text>, for (FileFolder);
        name_field: Text, for (FileFolder);
        path_field: Text, for (FileFolder);
    }
    // key: its value, how a builder `b` takes it, and how the options `o` give it back.
    options {
        map_root: Roots, |b, it| each(b, it, |b, (root, onto)| b.map_root(root, onto)), |o| all(&o.roots.0);
        recursive: Flag, |b, it| when(b, it, Builder::recursive), |o| flag(o.recursive);
        max_depth: Number, |b, it| b.max_depth(it.0), |o| o.max_depth.map(Number);
        follow_links: Flag, |b, it| when(b, it, Builder::follow_links), |o| flag(o.follow_links);
        include: Includes, |b, it| each(b, it.0.0, Builder::include_any), |o| list(&o.includes).map(Includes);
        require: List<AnyPattern>, |b, it| each(b, it.0, Builder::require_any), |o| list(&o.requires);
        exclude: List<AnyPattern>, |b, it| each(b, it.0, Builder::exclude_any), |o| list(&o.excludes);
        short_names: ShortNames, Builder::short_names, |o| o.short_names;
        normalize_unicode: Flag, |b, it| when(b, it, Builder::normalize_unicode), |o| flag(o.normalizes());
        skip_temporary: Flag, |b, it| when(b, it, Builder::skip_temporary), |o| flag(o.temporary_files.is_some());
        r#where: Conditions, |b, it| each(b, it.0, |b, (name, it)| b.where_value(&name, it)), Conditions::of;
        time_zone: Zone, |b, it| b.time_zone(it.0), |o| o.time_zone.clone().map(Zone);
        skip_hidden: Flag, |b, it| b.skip_hidden(it.0), |o| o.skip_hidden.map(Flag);
        min_size: Size, |b, it| b.min_size(it.0), |o| o.min_size.map(Size);
        max_size: Size, |b, it| b.max_size(it.0), |o| o.max_size.map(Size);
        modified_since: Time, |b, it| b.modified_since(it.0), |o| o.modified_since.map(Time);
        modified_before: Time, |b, it| b.modified_before(it.0), |o| o.modified_before.map(Time);
        max_age: Age, |b, it| b.max_age(it.0), |o| o.max_age.map(Age);
        latest: Latest, Builder::latest, |o| o.latest.clone();
        min_age: Age, |b, it| b.min_age(it.0), |o| o.min_age.map(Age);
        done_marker: DoneMarker, Builder::done_marker, |o| o.done_marker.clone();
        together: Together, Builder::together, |o| o.together.clone();
        sequence: ValueName, |b, it| b.sequence(&it.0), |o| o.sequence.clone().map(ValueName);
        stop_at_waiting: Flag, |b, it| when(b, it, Builder::stop_at_waiting), |o| flag(o.stop_at_waiting);
        expect_count: Count, |b, it| b.expect_count(bounds(it)), |o| o.expect_count;
        identity: Identity, Builder::identity, |o| o.identity;
        sort: SortOrder, Builder::sort, |o| o.sort.clone();
        limit: Number, |b, it| b.limit(it.0), |o| o.limit.map(Number);
        with_metadata: Flag, |b, it| when(b, it, Builder::with_metadata), |o| flag(o.with_metadata);
        extra: Extra, Builder::with_extra, |o| o.extra.clone();
    }
}

type Roots = BTreeMap<String, Location>;

/// No includes at all would take every file, which is not what an empty list says.
#[derive(Clone, Serialize)]
#[serde(transparent)]
pub(super) struct Includes(List<AnyPattern>);

impl<'de> Deserialize<'de> for Includes {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let list = List::deserialize(deserializer)?;
        if list.0.is_empty() {
            let problem = "bad key `include`: the list is empty; leave it out to take every file";
            return Err(D::Error::custom(problem));
        }
        Ok(Includes(list))
    }
}

fn each<B, T>(builder: B, items: impl IntoIterator<Item = T>, add: fn(B, T) -> B) -> B {
    items.into_iter().fold(builder, add)
}

fn when<B>(builder: B, Flag(on): Flag, turn_on: fn(B) -> B) -> B {
    if on { turn_on(builder) } else { builder }
}

fn bounds(count: Count) -> (Bound<usize>, Bound<usize>) {
    (Bound::Included(count.min), count.max.map_or(Bound::Unbounded, Bound::Included))
}

fn list<T: Clone>(items: &[T]) -> Option<List<T>> {
    all(items).map(List)
}

/// `None` if there are no items, so that the key is left out.
fn all<T: Clone, C: FromIterator<T>>(items: &[T]) -> Option<C> {
    (!items.is_empty()).then(|| items.iter().cloned().collect())
}

fn flag(on: bool) -> Option<Flag> {
    on.then_some(Flag(true))
}

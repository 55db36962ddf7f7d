//! A source as a list of settings, from which both a selector and the oracle's query are made.
//!
//! A new rule gets a variant of [`Setting`], a line in each of its two methods, and a place in the
//! strategy of `sources.rs`.

use std::time::Duration;

use jiff::tz::TimeZone;

use super::disks::ago;
use super::queries::sort_order;
use crate::oracle::{Direction, Key, Marker, Matcher, Part, Query};
use crate::{
    AnyPattern, Case, Collation, DoneMarker, EntryRef, Error, FileGroup, FileSelector, Identity,
    Latest, MultiFlatFile, Plan, Selector, SelectorBuilder, ShortNames, Syntax, Together,
};

#[derive(Clone, Debug)]
pub struct Source {
    pub preset: Preset,
    pub settings: Vec<Setting>,
}

#[derive(Clone, Debug)]
pub enum Preset {
    /// The folder.
    Selector(&'static str),
    /// The folder, source name and extension.
    FileGroup(&'static str, &'static str, &'static str),
    /// Each part's folder and file name.
    MultiFlatFile(Vec<(&'static str, &'static str)>),
}

/// Patterns and conditions are as a config file has them, and times are in seconds before the run.
#[derive(Clone, Debug)]
pub enum Setting {
    Recursive,
    MaxDepth(usize),
    FollowLinks,
    Require(&'static str),
    Include(&'static str),
    ShortNames(ShortNames),
    NormalizeUnicode,
    Exclude(&'static str),
    SkipTemporary,
    Where(&'static str, &'static str),
    KeepNameIf,
    SkipHidden(bool),
    MinSize(u64),
    MaxSize(u64),
    ModifiedSince(i64),
    ModifiedBefore(i64),
    MaxAge(u64),
    KeepIf,
    KeepAmong,
    Latest(Vec<(Key, Direction)>, &'static [&'static str]),
    MinAge(u64),
    DoneMarker(Marker),
    Together(&'static [&'static str], &'static [&'static str]),
    Sequence(&'static str),
    StopAtWaiting,
    ExpectCount(usize, usize),
    Identity(Identity),
    Sort(Vec<(Key, Direction)>),
    Limit(usize),
}

impl Source {
    pub fn plan(&self) -> Result<Plan, Error> {
        Ok(match &self.preset {
            Preset::Selector(folder) => {
                self.apply(Selector::builder(*folder)).build()?.plan().clone()
            }
            Preset::FileGroup(folder, name, extension) => {
                self.apply(FileGroup::builder(*folder, name, extension)).build()?.plan().clone()
            }
            Preset::MultiFlatFile(parts) => {
                let parts: Vec<_> =
                    parts.iter().map(|(folder, name)| format!("{folder}/{name}")).collect();
                self.apply(MultiFlatFile::builder(parts.join("|"))).build()?.plan().clone()
            }
        })
    }

    fn apply<S>(&self, builder: SelectorBuilder<S>) -> SelectorBuilder<S> {
        self.settings.iter().fold(builder.time_zone(zone()), |builder, it| it.apply(builder))
    }

    pub fn query(&self) -> Query {
        let dir = |text: &str| Matcher::new(Syntax::Dir, text, Case::Insensitive);
        let part = |folder: &str, pattern| Part { folder: folder.into(), pattern, named: None };
        let mut query = Query { time_zone: zone(), ..Query::default() };
        match &self.preset {
            Preset::Selector(folder) => query.parts = vec![part(folder, None)],
            Preset::FileGroup(folder, name, extension) => {
                query.parts = vec![part(folder, dir(&format!("{name}*{extension}")))];
                query.prefix = Some(name.to_string());
                query.short_names = ShortNames::Emulate;
                query.skip_hidden = true;
                query.collation = Collation::Dir;
            }
            Preset::MultiFlatFile(parts) => {
                let named = |name: &str| (!name.contains(['*', '?'])).then(|| name.into());
                let parts =
                    parts.iter().map(|it| Part { named: named(it.1), ..part(it.0, dir(it.1)) });
                query.parts = parts.collect();
                query.collation = Collation::Ntfs;
            }
        }
        self.settings.iter().for_each(|setting| setting.state(&mut query));
        query
    }
}

impl Setting {
    fn apply<S>(&self, builder: SelectorBuilder<S>) -> SelectorBuilder<S> {
        match self.clone() {
            Setting::Recursive => builder.recursive(),
            Setting::MaxDepth(levels) => builder.max_depth(levels),
            Setting::FollowLinks => builder.follow_links(),
            Setting::Require(text) => builder.require_any(pattern(text)),
            Setting::Include(text) => builder.include_any(pattern(text)),
            Setting::ShortNames(mode) => builder.short_names(mode),
            Setting::NormalizeUnicode => builder.normalize_unicode(),
            Setting::Exclude(text) => builder.exclude_any(pattern(text)),
            Setting::SkipTemporary => builder.skip_temporary(),
            Setting::Where(name, condition) => {
                builder.where_value(name, condition.parse().unwrap())
            }
            Setting::KeepNameIf => builder.keep_name_if(lacks_a_two),
            Setting::SkipHidden(skip) => builder.skip_hidden(skip),
            Setting::MinSize(bytes) => builder.min_size(bytes),
            Setting::MaxSize(bytes) => builder.max_size(bytes),
            Setting::ModifiedSince(seconds) => builder.modified_since(ago(seconds)),
            Setting::ModifiedBefore(seconds) => builder.modified_before(ago(seconds)),
            Setting::MaxAge(seconds) => builder.max_age(Duration::from_secs(seconds)),
            Setting::KeepIf => builder.keep_if(is_not_one_byte),
            Setting::KeepAmong => builder.keep_among(|files| files.retain(two_of_three())),
            Setting::Latest(keys, per) => builder.latest(Latest::by(sort_order(&keys)).per(per)),
            Setting::MinAge(seconds) => builder.min_age(Duration::from_secs(seconds)),
            Setting::DoneMarker(marker) => builder.done_marker(match &marker {
                Marker::Appended(suffix) => DoneMarker::appended(suffix),
                Marker::ReplacingExtension(suffix) => DoneMarker::replacing_extension(suffix),
                Marker::Either(suffix) => DoneMarker::either(suffix),
                Marker::Folder(name) => DoneMarker::folder(name),
            }),
            Setting::Together(partners, per) => {
                let partners = partners.iter().map(|text| pattern(text));
                builder.together(partners.fold(Together::per(per), Together::require))
            }
            Setting::Sequence(name) => builder.sequence(name),
            Setting::StopAtWaiting => builder.stop_at_waiting(),
            Setting::ExpectCount(min, max) => builder.expect_count(min..=max),
            Setting::Identity(identity) => builder.identity(identity),
            Setting::Sort(keys) => builder.sort(sort_order(&keys)),
            Setting::Limit(files) => builder.limit(files),
        }
    }

    fn state(&self, query: &mut Query) {
        let owned = |names: &[&str]| names.iter().map(|name| name.to_string()).collect();
        match self.clone() {
            Setting::Recursive => query.recursive = true,
            Setting::MaxDepth(levels) => query.max_depth = Some(levels),
            Setting::FollowLinks => query.follow_links = true,
            Setting::Require(text) => query.requires.push(matcher(text)),
            Setting::Include(text) => query.includes.push(matcher(text)),
            Setting::ShortNames(mode) => query.short_names = mode,
            Setting::NormalizeUnicode => query.normalize_unicode = true,
            Setting::Exclude(text) => query.excludes.push(matcher(text)),
            Setting::SkipTemporary => query.skip_temporary = true,
            Setting::Where(name, text) => {
                query.conditions.push((name.into(), text.parse().unwrap()))
            }
            Setting::KeepNameIf => query.keep_name_if.push(lacks_a_two),
            Setting::SkipHidden(skip) => query.skip_hidden = skip,
            Setting::MinSize(bytes) => query.min_size = Some(bytes),
            Setting::MaxSize(bytes) => query.max_size = Some(bytes),
            Setting::ModifiedSince(seconds) => query.modified_since = Some(ago(seconds)),
            Setting::ModifiedBefore(seconds) => query.modified_before = Some(ago(seconds)),
            Setting::MaxAge(seconds) => query.max_age = Some(Duration::from_secs(seconds)),
            Setting::KeepIf => query.keep_if.push(is_not_one_byte),
            Setting::KeepAmong => query.keep_among.push(|files| files.retain(two_of_three())),
            Setting::Latest(keys, per) => {
                query.latest = keys;
                query.latest_per = owned(per);
            }
            Setting::MinAge(seconds) => query.min_age = Some(Duration::from_secs(seconds)),
            Setting::DoneMarker(marker) => query.done_marker = Some(marker),
            Setting::Together(partners, per) => {
                query.together = partners.iter().map(|text| matcher(text)).collect();
                query.together_per = owned(per);
            }
            Setting::Sequence(name) => query.sequence = Some(name.into()),
            Setting::StopAtWaiting => query.stop_at_waiting = true,
            Setting::ExpectCount(min, max) => query.expect_count = min..=max,
            Setting::Identity(identity) => query.identity = identity,
            Setting::Sort(keys) => query.order = keys,
            Setting::Limit(files) => query.limit = Some(files),
        }
    }
}

fn zone() -> TimeZone {
    TimeZone::fixed(jiff::tz::offset(1))
}

fn pattern(text: &str) -> AnyPattern {
    text.parse().unwrap()
}

fn matcher(text: &str) -> Matcher {
    match pattern(text) {
        AnyPattern::Name(pattern) => Matcher::of(&pattern).unwrap(),
        AnyPattern::Path(pattern) => Matcher::of_path(&pattern).unwrap(),
    }
}

fn lacks_a_two(name: &str) -> bool {
    !name.contains('2')
}

fn is_not_one_byte(file: EntryRef<'_>) -> bool {
    file.size() != Some(1)
}

/// Its result shows whether it was given all the files, once each and in order.
fn two_of_three<T>() -> impl FnMut(&T) -> bool {
    let mut keeps = [true, false, true].into_iter().cycle();
    move |_| keeps.next() == Some(true)
}

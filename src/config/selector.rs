//! The keys of a selector of any kind, and the way from them to a builder and back.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::scalars::{Age, Size, Time};
use super::shapes::{List, Text};
use crate::case::Case;
use crate::error::Error;
use crate::location::Location;
use crate::order::SortOrder;
use crate::pattern::Pattern;
use crate::preset::{
    FileFolder, FileFolderSettings, FileGroup, FileGroupSettings, MultiFlatFile,
    MultiFlatFileSettings, Roots,
};
use crate::select::{
    Count, DoneMarker, FileSelector, Options, Plan, Selector, SelectorBuilder, ShortNames,
};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Kind {
    Selector,
    FileGroup,
    MultiFlatFile,
    FileFolder,
}

/// One flat table, since `#[serde(flatten)]` can't refuse an unknown key.
macro_rules! config {
    ($($key:ident: $value:ty,)*) => {
        #[derive(Default, Serialize, Deserialize)]
        #[serde(deny_unknown_fields, expecting = "the settings of a selector")]
        pub(super) struct Config {
            $(#[serde(skip_serializing_if = "Option::is_none")] $key: Option<$value>,)*
        }

        impl Config {
            /// A key that is set, and that nothing has taken.
            fn left_over(&self) -> Option<&'static str> {
                None$(.or(self.$key.as_ref().map(|_| stringify!($key))))*
            }
        }
    };
}
config! {
    name: Text,
    r#type: Kind,
    folder: Location,
    source: Text,
    pattern: Text,
    extension: Text,
    connection: Text,
    map_root: BTreeMap<String, Location>,
    filter: Text,
    case: Case,
    variables: BTreeMap<String, Text>,
    name_field: Text,
    path_field: Text,
    include: List<Pattern>,
    exclude: List<Pattern>,
    short_names: ShortNames,
    normalize_unicode: bool,
    skip_temporary: bool,
    skip_hidden: bool,
    min_size: Size,
    max_size: Size,
    modified_since: Time,
    modified_before: Time,
    min_age: Age,
    done_marker: DoneMarker,
    expect_count: Count,
    sort: SortOrder,
    limit: usize,
    with_metadata: bool,
}

fn required<T>(value: &mut Option<T>, key: &str) -> Result<T, Error> {
    value.take().ok_or_else(|| Error::setting("key", key, "it is missing"))
}

fn set_text(setting: &mut String, value: &mut Option<Text>) {
    value.take().into_iter().for_each(|Text(value)| *setting = value);
}

impl Config {
    pub fn named(self, name: &str) -> Config {
        Config { name: Some(Text(name.into())), ..self }
    }

    pub fn take_name(&mut self) -> Option<String> {
        self.name.take().map(|name| name.0)
    }

    pub fn into_plan(self) -> Result<Plan, Error> {
        Ok(match self.r#type.unwrap_or(Kind::Selector) {
            Kind::Selector => self.into_selector()?.plan().clone(),
            Kind::FileGroup => self.into_file_group()?.plan().clone(),
            Kind::MultiFlatFile => self.into_multi_flat_file()?.plan().clone(),
            Kind::FileFolder => self.into_file_folder()?.plan().clone(),
        })
    }

    pub fn into_selector(mut self) -> Result<Selector, Error> {
        let builder = Selector::builder(required(&mut self.folder, "folder")?);
        self.finish(Kind::Selector, builder)?.build()
    }

    pub fn into_file_group(mut self) -> Result<FileGroup, Error> {
        let (folder, source) =
            (required(&mut self.folder, "folder")?, required(&mut self.source, "source")?);
        let mut builder =
            FileGroup::builder(folder, source.0, required(&mut self.extension, "extension")?.0);
        set_text(&mut builder.settings.pattern, &mut self.pattern);
        builder.settings.roots.0.extend(self.map_root.take().into_iter().flatten());
        self.finish(Kind::FileGroup, builder)?.build()
    }

    pub fn into_multi_flat_file(mut self) -> Result<MultiFlatFile, Error> {
        let mut builder = MultiFlatFile::builder(required(&mut self.connection, "connection")?.0);
        builder.settings.roots.0.extend(self.map_root.take().into_iter().flatten());
        self.finish(Kind::MultiFlatFile, builder)?.build()
    }

    pub fn into_file_folder(mut self) -> Result<FileFolder, Error> {
        let mut builder = FileFolder::builder(required(&mut self.folder, "folder")?);
        let settings = &mut builder.settings;
        set_text(&mut settings.filter, &mut self.filter);
        set_text(&mut settings.name_field, &mut self.name_field);
        set_text(&mut settings.path_field, &mut self.path_field);
        settings.case = self.case.take().unwrap_or(settings.case);
        for (name, Text(value)) in self.variables.take().into_iter().flatten() {
            builder = builder.variable(name, value);
        }
        self.finish(Kind::FileFolder, builder)?.build()
    }

    /// Takes the options that all kinds share, after which no key may be left.
    fn finish<S>(
        mut self,
        kind: Kind,
        builder: SelectorBuilder<S>,
    ) -> Result<SelectorBuilder<S>, Error> {
        if let Some(other) = self.r#type.take().filter(|&given| given != kind) {
            return Err(Error::setting(
                "type",
                &format!("{other:?}"),
                "another type is expected here",
            ));
        }
        if self.include.as_ref().is_some_and(|list| list.0.is_empty()) {
            return Err(Error::setting(
                "key",
                "include",
                "the list is empty; leave it out to take every file",
            ));
        }
        let options = Options {
            includes: self.include.take().map_or(Vec::new(), |list| list.0),
            excludes: self.exclude.take().map_or(Vec::new(), |list| list.0),
            short_names: self.short_names.take(),
            normalize_unicode: self.normalize_unicode.take() == Some(true),
            skip_temporary: self.skip_temporary.take() == Some(true),
            skip_hidden: self.skip_hidden.take(),
            min_size: self.min_size.take().map(|size| size.0),
            max_size: self.max_size.take().map(|size| size.0),
            modified_since: self.modified_since.take().map(|time| time.0),
            modified_before: self.modified_before.take().map(|time| time.0),
            min_age: self.min_age.take().map(|age| age.0),
            closures: Vec::new(),
            done_marker: self.done_marker.take(),
            expect: self.expect_count.take(),
            sort: self.sort.take(),
            limit: self.limit.take(),
            with_metadata: self.with_metadata.take() == Some(true),
        };
        match self.left_over() {
            Some(key) => Err(Error::setting("key", key, "this `type` of selector has no such key")),
            None => Ok(SelectorBuilder { options, ..builder }),
        }
    }

    /// The keys that would give `plan`.
    pub fn of(plan: &Plan) -> Result<Config, &'static str> {
        let options = plan.options().clone();
        if !options.closures.is_empty() {
            return Err("a filter that is a closure cannot be written");
        }
        let list = |patterns: Vec<_>| (!patterns.is_empty()).then_some(List(patterns));
        Ok(Config {
            include: list(options.includes),
            exclude: list(options.excludes),
            short_names: options.short_names,
            normalize_unicode: options.normalize_unicode.then_some(true),
            skip_temporary: options.skip_temporary.then_some(true),
            skip_hidden: options.skip_hidden,
            min_size: options.min_size.map(Size),
            max_size: options.max_size.map(Size),
            modified_since: options.modified_since.map(Time),
            modified_before: options.modified_before.map(Time),
            min_age: options.min_age.map(Age),
            done_marker: options.done_marker,
            expect_count: options.expect,
            sort: options.sort,
            limit: options.limit,
            with_metadata: options.with_metadata.then_some(true),
            ..Config::of_settings(plan)
        })
    }

    fn of_settings(plan: &Plan) -> Config {
        let text = |text: &String| Some(Text(text.clone()));
        let changed = |value: &String, default: &String| text(value).filter(|_| value != default);
        let map_root =
            |roots: &Roots| (!roots.0.is_empty()).then(|| roots.0.iter().cloned().collect());
        if let Some(group) = plan.settings::<FileGroupSettings>() {
            Config {
                r#type: Some(Kind::FileGroup),
                folder: Some(group.folder.clone()),
                source: text(&group.source),
                pattern: changed(&group.pattern, &FileGroup::builder("", "", "").settings.pattern),
                extension: text(&group.extension),
                map_root: map_root(&group.roots),
                ..Config::default()
            }
        } else if let Some(files) = plan.settings::<MultiFlatFileSettings>() {
            Config {
                r#type: Some(Kind::MultiFlatFile),
                connection: text(&files.connection),
                map_root: map_root(&files.roots),
                ..Config::default()
            }
        } else if let Some(source) = plan.settings::<FileFolderSettings>() {
            let default = FileFolder::builder("").settings;
            let variables =
                source.variables.0.iter().map(|(name, value)| (name.clone(), Text(value.clone())));
            Config {
                r#type: Some(Kind::FileFolder),
                folder: Some(source.folder.clone()),
                filter: changed(&source.filter, &default.filter),
                case: Some(source.case).filter(|&case| case != default.case),
                variables: (variables.len() > 0).then(|| variables.collect()),
                name_field: changed(&source.name_field, &default.name_field),
                path_field: changed(&source.path_field, &default.path_field),
                ..Config::default()
            }
        } else {
            Config { folder: plan.settings::<Location>().cloned(), ..Config::default() }
        }
    }
}

//! From a source's keys to a selector of its type, and back.

use super::keys::Config;
use super::scalars::{Kind, Scalar};
use super::shapes::Text;
use crate::error::{Error, ErrorKind};
use crate::location::Location;
use crate::preset::{
    FileFolder, FileFolderSettings, FileGroup, FileGroupSettings, MultiFlatFile,
    MultiFlatFileSettings,
};
use crate::selector::{FileSelector, Plan, Selector};

/// A message for the person who wrote the file.
pub(super) struct Refusal(pub String);

/// Names the key where a builder's error names its own argument or method.
impl From<Error> for Refusal {
    fn from(error: Error) -> Self {
        Refusal(match error.kind() {
            ErrorKind::UnmappedRoot { root } => format!(
                "`{root}` exists only on Windows: give the key `map_root` a table with `{root}` \
                 and the folder where it is on this system"
            ),
            ErrorKind::UnknownVariable { name } => {
                format!("{error}: add `{name}` to the table `variables`")
            }
            ErrorKind::Setting { setting, value, problem } => {
                let key = match *setting {
                    "source name" => "source",
                    "connection string" => "connection",
                    "done marker" => "done_marker",
                    "expected count" => "expect_count",
                    "field name" => "name_field or path_field",
                    other => other,
                };
                Error::setting(key, value, problem).to_string()
            }
            _ => error.to_string(),
        })
    }
}

fn bad_key(key: &str, problem: &str) -> Refusal {
    Refusal(format!("bad key `{key}`: {problem}"))
}

fn required<T>(value: &mut Option<T>, key: &str) -> Result<T, Refusal> {
    value.take().ok_or_else(|| bad_key(key, "it is missing"))
}

fn set_text(setting: &mut String, value: &mut Option<Text>) {
    value.take().into_iter().for_each(|Text(value)| *setting = value);
}

impl Config {
    /// Checks that these are the keys of a source of `kind`, outside any set.
    pub fn checked(self, kind: Kind) -> Result<Config, Refusal> {
        let word = |kind: Kind| kind.write().unwrap_or_default();
        if self.r#type.is_some_and(|given| given != kind) {
            let problem = format!("another type, `{}`, is expected here", word(kind));
            return Err(bad_key("type", &problem));
        }
        if self.name.is_some() {
            return Err(bad_key("name", "only a source in a set's `sources` has a name"));
        }
        let Some(key) = self.foreign_to(kind) else { return Ok(self) };
        let advice = match key {
            "pattern" | "filter" | "extension" if kind == Kind::Selector => {
                "write `include`, or set `type`"
            }
            "case" => "write a pattern as a table with `pattern` and `case`",
            _ => "leave it out, or set another `type`",
        };
        Err(bad_key(key, &format!("the type `{}` has no such key; {advice}", word(kind))))
    }

    /// A source of whatever type these keys or `defaults` name. Defaults that the type doesn't
    /// have are skipped.
    pub fn into_plan(self, defaults: &Config) -> Result<Plan, Refusal> {
        let kind = self.r#type.or(defaults.r#type).unwrap_or(Kind::Selector);
        let keys = self.checked(kind)?.or(defaults);
        Ok(match kind {
            Kind::Selector => keys.into_selector()?.plan().clone(),
            Kind::FileGroup => keys.into_file_group()?.plan().clone(),
            Kind::MultiFlatFile => keys.into_multi_flat_file()?.plan().clone(),
            Kind::FileFolder => keys.into_file_folder()?.plan().clone(),
        })
    }

    pub fn into_selector(mut self) -> Result<Selector, Refusal> {
        let builder = Selector::builder(required(&mut self.folder, "folder")?);
        Ok(self.apply(builder).build()?)
    }

    pub fn into_file_group(mut self) -> Result<FileGroup, Refusal> {
        let folder = required(&mut self.folder, "folder")?;
        let Text(source) = required(&mut self.source, "source")?;
        let Text(extension) = required(&mut self.extension, "extension")?;
        let mut builder = FileGroup::builder(folder, source, extension);
        set_text(&mut builder.settings.pattern, &mut self.pattern);
        Ok(self.apply(builder).build()?)
    }

    pub fn into_multi_flat_file(mut self) -> Result<MultiFlatFile, Refusal> {
        let builder = MultiFlatFile::builder(required(&mut self.connection, "connection")?.0);
        Ok(self.apply(builder).build()?)
    }

    pub fn into_file_folder(mut self) -> Result<FileFolder, Refusal> {
        let mut builder = FileFolder::builder(required(&mut self.folder, "folder")?);
        let settings = &mut builder.settings;
        set_text(&mut settings.filter, &mut self.filter);
        set_text(&mut settings.name_field, &mut self.name_field);
        set_text(&mut settings.path_field, &mut self.path_field);
        settings.case = self.case.unwrap_or(settings.case);
        for (name, Text(value)) in self.variables.take().into_iter().flatten() {
            builder = builder.variable(name, value);
        }
        Ok(self.apply(builder).build()?)
    }

    /// The keys that would give `plan`.
    pub fn of(plan: &Plan) -> Result<Config, &'static str> {
        let options = &plan.rules().options;
        if options.name_tests.len() + options.file_tests.len() + options.list_rules.len() > 0 {
            return Err("a filter that is a closure cannot be written");
        }
        Ok(Config::of_settings(plan).with_options(options))
    }

    fn of_settings(plan: &Plan) -> Config {
        let text = |text: &String| Some(Text(text.clone()));
        let changed = |value: &String, default: &String| text(value).filter(|_| value != default);
        let settings = &*plan.rules().settings;
        if let Some(group) = settings.downcast_ref::<FileGroupSettings>() {
            Config {
                r#type: Some(Kind::FileGroup),
                folder: Some(group.folder.clone()),
                source: text(&group.source),
                pattern: changed(&group.pattern, &FileGroup::builder("", "", "").settings.pattern),
                extension: text(&group.extension),
                ..Config::default()
            }
        } else if let Some(files) = settings.downcast_ref::<MultiFlatFileSettings>() {
            Config {
                r#type: Some(Kind::MultiFlatFile),
                connection: text(&files.connection),
                ..Config::default()
            }
        } else if let Some(source) = settings.downcast_ref::<FileFolderSettings>() {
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
            Config { folder: settings.downcast_ref::<Location>().cloned(), ..Config::default() }
        }
    }
}

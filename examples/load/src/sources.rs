//! The job's sources, each with the table that it feeds.

use std::collections::HashMap;
use std::io::read_to_string;
use std::path::Path;
use std::sync::Mutex;
use std::time::SystemTime;

use anyhow::{Context as _, Result, ensure};
use fileselect::{Context, DirectoryLister, FileSelector, Plan, Selection, SelectorSet};
use rusqlite::Connection;
use serde::Deserialize;

use crate::csv_file::decoded;
use crate::doubtful::DoubtfulRows;
use crate::receipts;

/// Where a source's rows go. In a config file, this is the source's `extra`.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Target {
    pub table: String,
    /// The column that says which file a row came from.
    #[serde(default = "file_name")]
    pub file_column: String,
    #[serde(default)]
    pub doubtful_rows: DoubtfulRows,
}

fn file_name() -> String {
    "file_name".into()
}

/// The rules by which a source compares its files, and so needs loaded ones to stay in sight.
#[derive(Default, Deserialize)]
pub struct Comparisons {
    pub latest: Option<serde::de::IgnoredAny>,
    pub sequence: Option<String>,
    pub together: Option<Together>,
}

#[derive(Deserialize)]
pub struct Together {
    #[serde(default)]
    pub per: Vec<String>,
}

pub struct Source {
    /// Empty outside a set.
    pub name: String,
    pub target: Target,
    pub comparisons: Comparisons,
}

/// One source, or a set of them.
pub struct Sources {
    selector: Selector,
    sources: Vec<Source>,
}

enum Selector {
    One(Plan),
    Set(SelectorSet),
}

pub type Selections<'s> = Vec<(&'s Source, Result<Selection, fileselect::Error>)>;

impl Sources {
    pub fn one(plan: Plan, target: Target) -> Sources {
        let source = Source { name: String::new(), target, comparisons: Comparisons::default() };
        Sources { selector: Selector::One(plan), sources: vec![source] }
    }

    /// Reads a set from a TOML file.
    pub fn read(config: &Path) -> Result<Sources> {
        let read = || Sources::parse(&read_to_string(decoded(std::fs::File::open(config)?))?);
        read().with_context(|| format!("cannot read `{}`", config.display()))
    }

    pub fn parse(toml: &str) -> Result<Sources> {
        let set: SelectorSet = toml::from_str(toml)?;
        ensure!(set.sources().len() > 0, "it has no source");
        let mut builder = SelectorSet::builder();
        if set.longest_name_wins() {
            builder = builder.longest_name_wins();
        }
        let mut sources = Vec::new();
        for (name, plan) in set.sources() {
            let target = target_of(plan).with_context(|| {
                format!("the source {name:?} needs `extra = {{ table = \"...\" }}`")
            })?;
            let comparisons = serde_json::from_value(serde_json::to_value(plan)?)?;
            sources.push(Source { name: name.into(), target, comparisons });
            // `is_unchanged` needs the size and time, whatever the source's identity is.
            builder = builder.add(name, plan.to_builder().with_metadata().build()?);
        }
        Ok(Sources { selector: Selector::Set(builder.build()?), sources })
    }

    /// Each source's new files, and with `keep_skipped` the others that it wants.
    pub(crate) fn select(
        &self,
        lister: &dyn DirectoryLister,
        database: &mut Connection,
        now: SystemTime,
        keep_skipped: bool,
    ) -> Result<Selections<'_>> {
        let tables: HashMap<_, _> =
            self.sources.iter().map(|source| (&*source.name, &*source.target.table)).collect();
        let database = Mutex::new(database);
        let mut context = Context::new().now(now).already_loaded_batch(|source, batch| {
            receipts::are_stored(&database.lock().expect("no holder panics"), tables[source], batch)
        });
        if keep_skipped {
            context = context.keep_skipped();
        }
        let selections = match &self.selector {
            Selector::One(plan) => vec![plan.select_with(lister, &context)],
            Selector::Set(set) => {
                set.route_with(lister, &context)?.into_iter().map(|(_, files)| files).collect()
            }
        };
        Ok(self.sources.iter().zip(selections).collect())
    }
}

fn target_of(plan: &Plan) -> Result<Target> {
    let target: Target = plan.extra()?;
    for name in [&target.table, &target.file_column] {
        ensure!(
            !name.is_empty() && name == name.trim(),
            "{name:?} is empty or has spaces around it"
        );
    }
    Ok(target)
}

//! A selector's settings, checked and compiled.

use std::any::Any;
use std::sync::Arc;

use super::name_rules::{Exclusions, NameRules};
use super::options::Options;
use super::{SelectorBuilder, ShortNames};
use crate::error::Error;
use crate::listing::Fields;
use crate::location::Location;
use crate::order::{Collation, SortOrder, Sorter};
use crate::pattern::NameFilter;
use crate::text::quoted;

/// What a [`FileSelector`](super::FileSelector) is to do. It is opaque and cheap to clone; get one
/// from a [`Selector`](super::Selector) or a preset. It is a selector itself, and the type to read
/// from a config file that may hold any kind of them.
#[derive(Clone, Debug)]
pub struct Plan(pub(super) Arc<Rules>);

#[derive(Clone, Debug)]
pub(super) struct Rules {
    pub parts: Vec<Part>,
    pub options: Options,
    /// The preset's own settings, kept so that they can be written back.
    #[cfg_attr(not(feature = "serde"), expect(dead_code))]
    pub settings: Arc<dyn Any + Send + Sync>,
    pub exclusions: Exclusions,
    pub skip_hidden: bool,
    pub fields: Fields,
    pub sorter: Sorter,
    /// The parts come in their own order, each sorted by itself.
    pub part_by_part: bool,
    /// The name that a preset has for its source.
    pub source_name: Option<String>,
}

/// One folder, and what to look for there.
#[derive(Clone, Debug)]
pub(super) struct Part {
    pub folder: Folder,
    pub names: NameRules,
    /// The one file that is meant, which must exist.
    pub named: Option<String>,
}

/// A folder that is spelled exactly, and a way down from it that matches in any letter case.
#[derive(Clone, Debug)]
pub(crate) struct Folder {
    pub root: Location,
    pub below: Vec<String>,
}

impl From<Location> for Folder {
    fn from(root: Location) -> Self {
        Folder { root, below: Vec::new() }
    }
}

/// What a preset asks for in one folder.
pub(crate) struct Search {
    pub folder: Folder,
    /// The long name must match this, whatever the short name does.
    pub prefix: Option<NameFilter>,
    pub filter: Option<NameFilter>,
    pub named: Option<String>,
}

impl Search {
    pub fn new(folder: impl Into<Folder>, filter: Option<NameFilter>) -> Self {
        Search { folder: folder.into(), prefix: None, filter, named: None }
    }
}

/// What a preset chooses unless its user does.
pub(crate) struct Defaults {
    pub collation: Collation,
    pub short_names: ShortNames,
    pub skip_hidden: bool,
    pub source_name: Option<String>,
}

impl Default for Defaults {
    fn default() -> Self {
        Defaults {
            collation: Collation::Bytes,
            short_names: ShortNames::Reported,
            skip_hidden: false,
            source_name: None,
        }
    }
}

impl Plan {
    pub(crate) fn new(
        searches: Vec<Search>,
        defaults: Defaults,
        builder: SelectorBuilder<impl Any + Send + Sync>,
    ) -> Result<Plan, Error> {
        let SelectorBuilder { settings, options } = builder;
        check(&options)?;
        let short_names = options.short_names.unwrap_or(defaults.short_names);
        let parts = searches.into_iter().map(|Search { folder, prefix, filter, named }| {
            Ok(Part {
                folder,
                named,
                names: NameRules::new(prefix, filter, short_names, &options)?,
            })
        });
        let parts = parts.collect::<Result<Vec<_>, Error>>()?;
        Ok(Plan(Arc::new(Rules {
            exclusions: Exclusions::new(&options)?,
            skip_hidden: options.skip_hidden.unwrap_or(defaults.skip_hidden),
            fields: options.fields(),
            sorter: Sorter::new(
                options.sort.as_ref().unwrap_or(&SortOrder::name(defaults.collation)),
            ),
            part_by_part: parts.len() > 1 && options.sort.is_none(),
            source_name: defaults.source_name,
            parts,
            options,
            settings: Arc::new(settings),
        })))
    }

    /// The options as the user gave them.
    pub(crate) fn options(&self) -> &Options {
        &self.0.options
    }

    /// The settings that the plan was made from, if they are an `S`.
    #[cfg(feature = "serde")]
    pub(crate) fn settings<S: Any>(&self) -> Option<&S> {
        self.0.settings.downcast_ref()
    }

    /// This plan without the rules that need more than a name.
    pub(super) fn for_names_alone(&self) -> Plan {
        let mut rules = Rules::clone(&self.0);
        rules.options.closures.retain(|closure| closure.fields == Fields::default());
        rules.options = Options { closures: rules.options.closures, ..Options::default() };
        rules.fields = Fields::default();
        rules.sorter = Sorter::new(&SortOrder::name(Collation::Bytes));
        rules.parts.iter_mut().for_each(|part| part.named = None);
        Plan(Arc::new(rules))
    }
}

impl Rules {
    /// What is looked for and where, in words. `folders` has one for each part.
    pub fn describe(&self, folders: &[Location]) -> String {
        let parts =
            self.parts.iter().zip(folders).map(|(part, folder)| match part.names.labels() {
                labels if labels.is_empty() => format!("in `{folder}`"),
                labels => {
                    let labels: Vec<_> = labels.iter().map(|label| quoted(label)).collect();
                    format!("matching {} in `{folder}`", labels.join(" and "))
                }
            });
        parts.collect::<Vec<_>>().join(" or ")
    }
}

/// Refuses the options that no file could meet.
fn check(options: &Options) -> Result<(), Error> {
    if let (Some(min), Some(max)) = (options.min_size, options.max_size)
        && min > max
    {
        return Err(Error::setting("min_size", &min.to_string(), "it is above max_size"));
    }
    if let (Some(since), Some(before)) = (options.modified_since, options.modified_before)
        && since >= before
    {
        let problem = "it is not earlier than modified_before";
        return Err(Error::setting("modified_since", &format!("{since:?}"), problem));
    }
    if let Some(count) = options.expect.filter(|count| !count.allows(count.min)) {
        return Err(Error::setting("expected count", &count.to_string(), "the range is empty"));
    }
    Ok(())
}

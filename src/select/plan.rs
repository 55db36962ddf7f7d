//! A selector's settings, checked and compiled.

use std::any::Any;
use std::sync::Arc;

use super::exclusions::Exclusions;
use super::name_rules::NameRules;
use super::options::Options;
use super::party::Party;
use super::rules::{Folder, Part, Rules};
use super::{SelectorBuilder, ShortNames};
use crate::error::Error;
use crate::listing::Fields;
use crate::order::{Collation, SortOrder, Sorter};
use crate::pattern::NameFilter;

/// What a [`FileSelector`](super::FileSelector) is to do. It is opaque and cheap to clone; get one
/// from a [`Selector`](super::Selector) or a preset. It is a selector itself, and the type to read
/// from a config file that may hold any kind of them.
#[derive(Clone, Debug)]
pub struct Plan {
    pub(super) rules: Arc<Rules>,
    pub(super) parties: Arc<[Party]>,
}

/// A plan, and its name in a set.
#[derive(Clone, Debug)]
pub(crate) struct Source {
    pub name: Arc<str>,
    pub plan: Plan,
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
        Ok(Plan::of(Rules {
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
        }))
    }

    fn of(rules: Rules) -> Plan {
        let rules = Arc::new(rules);
        Plan { parties: Party::all_of([&rules]), rules }
    }

    /// The options as the user gave them.
    #[cfg(feature = "serde")]
    pub(crate) fn options(&self) -> &Options {
        &self.rules.options
    }

    /// The settings that the plan was made from, if they are an `S`.
    #[cfg(feature = "serde")]
    pub(crate) fn settings<S: Any>(&self) -> Option<&S> {
        self.rules.settings.downcast_ref()
    }

    /// This plan without the rules that need more than a name.
    pub(super) fn for_names_alone(&self) -> Plan {
        let mut rules = Rules::clone(&self.rules);
        rules.options.closures.retain(|closure| closure.fields == Fields::default());
        rules.options = Options { closures: rules.options.closures, ..Options::default() };
        rules.fields = Fields::default();
        rules.sorter = Sorter::new(&SortOrder::name(Collation::Bytes));
        rules.parts.iter_mut().for_each(|part| part.named = None);
        Plan::of(rules)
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

//! The compiled form that every kind of selector has.

use std::any::Any;
use std::sync::Arc;

use crate::error::Error;
use crate::plan::{Defaults, Rules, Search, SelectorBuilder, Source};
use crate::walk::{self, Schedule};

/// What a [`FileSelector`](super::FileSelector) is to do. It is cheap to clone; get one from a
/// [`Selector`](super::Selector) or a preset. It is a selector itself, and the type to read from a
/// config file that may hold any kind of them.
#[derive(Clone, Debug)]
pub struct Plan {
    pub(super) schedule: Arc<Schedule>,
}

/// What a [`SelectorBuilder`] holds for a [`Plan`] that is given further options.
#[derive(Clone, Debug)]
pub struct PlanSettings(Arc<Rules>);

impl Plan {
    /// The most levels of folders below a source's own. A deeper tree is an error.
    pub const MAX_DEPTH: usize = walk::MAX_DEPTH;
    /// The most folders that one source enters in a run. More are an error.
    pub const MAX_FOLDERS: usize = walk::MAX_FOLDERS;

    /// A builder that has this plan's settings, to add options that a config file can't hold.
    ///
    /// ```
    /// use fileselect::{FileSelector, MemoryLister, Plan};
    ///
    /// let loaded: Plan = toml::from_str(r#"folder = "in""#)?;
    /// let plan = loaded.to_builder().keep_name_if(|name| name.len() < 6).build()?;
    /// let lister = MemoryLister::new().folder("in", ["a.csv", "long.csv"].into_iter().collect());
    /// assert!(plan.select(&lister)?.names().eq(["a.csv"]));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn to_builder(&self) -> SelectorBuilder<PlanSettings> {
        SelectorBuilder {
            settings: PlanSettings(self.rules().clone()),
            options: self.rules().options.clone(),
        }
    }

    pub(crate) fn new(
        searches: Vec<Search>,
        defaults: Defaults,
        builder: SelectorBuilder<impl Any + Send + Sync>,
    ) -> Result<Plan, Error> {
        Rules::new(searches, defaults, builder.options, Arc::new(builder.settings)).map(Plan::of)
    }

    fn of(rules: Rules) -> Plan {
        Plan { schedule: Schedule::alone(Source { name: None, rules: rules.into() }).into() }
    }

    pub(crate) fn rules(&self) -> &Arc<Rules> {
        &self.schedule.sources[0].rules
    }
}

impl SelectorBuilder<PlanSettings> {
    /// Finishes the [`Plan`].
    ///
    /// # Errors
    ///
    /// If no file could meet the options, or one names a value that the patterns don't read.
    pub fn build(self) -> Result<Plan, Error> {
        let Rules { searches, defaults, settings, .. } = &*self.settings.0;
        Rules::new(searches.clone(), defaults.clone(), self.options, settings.clone()).map(Plan::of)
    }
}

//! What a plan holds: all that decides on one source's files.

use std::any::Any;
use std::sync::Arc;

use super::exclusions::Exclusions;
use super::name_rules::NameRules;
use super::options::Options;
use crate::listing::Fields;
use crate::location::Location;
use crate::order::Sorter;
use crate::text::quoted;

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
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Folder {
    pub root: Arc<Location>,
    pub below: Vec<String>,
}

impl From<Location> for Folder {
    fn from(root: Location) -> Self {
        Folder { root: root.into(), below: Vec::new() }
    }
}

impl Rules {
    /// What is looked for and where, in words. `folders` has one for each part.
    pub fn describe(&self, folders: &[Arc<Location>]) -> String {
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

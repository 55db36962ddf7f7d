//! The `serde` feature: selectors from and to a config file, as `docs/config.md` describes them.

mod scalars;
mod selector;
mod shapes;
mod tables;

use serde::de::Error as _;
use serde::ser::Error as _;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::preset::{FileFolder, FileGroup, MultiFlatFile};
use crate::select::{FileSelector, Plan, Selector, SelectorSet};
use selector::Config;

macro_rules! through_config {
    ($($selector:ty => $read:expr),*) => {$(
        impl Serialize for $selector {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                Config::of(self.plan()).map_err(S::Error::custom)?.serialize(serializer)
            }
        }

        impl<'de> Deserialize<'de> for $selector {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                $read(Config::deserialize(deserializer)?).map_err(D::Error::custom)
            }
        }
    )*};
}
through_config!(
    Plan => Config::into_plan,
    Selector => Config::into_selector,
    FileGroup => Config::into_file_group,
    MultiFlatFile => Config::into_multi_flat_file,
    FileFolder => Config::into_file_folder
);

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct SetConfig {
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    longest_name_wins: bool,
    sources: Vec<Config>,
}

impl Serialize for SelectorSet {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let sources = self
            .sources
            .iter()
            .map(|source| Config::of(&source.plan).map(|config| config.named(&source.name)));
        let sources = sources.collect::<Result<_, _>>().map_err(S::Error::custom)?;
        SetConfig { longest_name_wins: self.longest_name_wins, sources }.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for SelectorSet {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let SetConfig { longest_name_wins, sources } = SetConfig::deserialize(deserializer)?;
        let mut set = SelectorSet::builder();
        for mut source in sources {
            let name = source.take_name().ok_or_else(|| D::Error::missing_field("name"))?;
            let plan = source
                .into_plan()
                .map_err(|error| D::Error::custom(format!("in the source `{name}`: {error}")))?;
            set = set.add(name, plan);
        }
        if longest_name_wins { set.longest_name_wins() } else { set }
            .build()
            .map_err(D::Error::custom)
    }
}

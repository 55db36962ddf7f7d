//! The `serde` feature: selectors from and to a config file, as `docs/config.md` describes them.
//!
//! [`keys`] is the table of what a source can say, and [`source`] makes a selector of it. The values
//! are in [`scalars`], [`tables`], [`values`] and [`extra`], which rest on [`shapes`] and [`strict`].

mod extra;
mod keys;
mod receipt;
mod scalars;
mod shapes;
mod source;
mod strict;
mod tables;
mod values;
mod verdict;

use serde::de::Error as _;
use serde::ser::Error as _;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::preset::{FileFolder, FileGroup, MultiFlatFile};
use crate::selector::{FileSelector, Plan, Selector, SelectorSet};
use crate::text::quoted;
use keys::Config;
use scalars::{Flag, Kind};
use shapes::Text;
use source::Refusal;
use strict::Strict;

macro_rules! through_keys {
    ($($selector:ty => $read:expr),*) => {$(
        impl Serialize for $selector {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                Config::of(self.plan()).map_err(S::Error::custom)?.serialize(serializer)
            }
        }

        impl<'de> Deserialize<'de> for $selector {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                let read: fn(Config) -> Result<Self, Refusal> = $read;
                read(Strict::deserialize(deserializer)?.0).map_err(|it| D::Error::custom(it.0))
            }
        }
    )*};
}
through_keys!(
    Plan => |keys| keys.into_plan(&Config::default()),
    Selector => |keys| keys.checked(Kind::Selector)?.into_selector(),
    FileGroup => |keys| keys.checked(Kind::FileGroup)?.into_file_group(),
    MultiFlatFile => |keys| keys.checked(Kind::MultiFlatFile)?.into_multi_flat_file(),
    FileFolder => |keys| keys.checked(Kind::FileFolder)?.into_file_folder()
);

#[derive(Serialize, Deserialize)]
struct SetConfig {
    #[serde(skip_serializing_if = "Option::is_none")]
    longest_name_wins: Option<Flag>,
    /// Written back as part of each source.
    #[serde(skip_serializing)]
    defaults: Option<Strict<Config>>,
    sources: Vec<Strict<Config>>,
}

impl Serialize for SelectorSet {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut sources = Vec::new();
        for (name, plan) in self.sources() {
            let keys = Config::of(plan).map_err(S::Error::custom)?;
            sources.push(Strict(Config { name: Some(Text(name.into())), ..keys }));
        }
        let longest_name_wins = self.longest_name_wins().then_some(Flag(true));
        SetConfig { longest_name_wins, defaults: None, sources }.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for SelectorSet {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let Strict(keys) = Strict::<SetConfig>::deserialize(deserializer)?;
        keys.into_set().map_err(D::Error::custom)
    }
}

impl SetConfig {
    fn into_set(self) -> Result<SelectorSet, String> {
        let defaults = self.defaults.map_or_else(Config::default, |defaults| defaults.0);
        if defaults.name.is_some() {
            return Err("`defaults` can't have a `name`: each source needs its own".into());
        }
        let mut set = SelectorSet::builder();
        if let Some(Flag(true)) = self.longest_name_wins {
            set = set.longest_name_wins();
        }
        for (number, Strict(mut source)) in (1..).zip(self.sources) {
            let unnamed = || format!("source number {number} has no `name`");
            let Text(name) = source.name.take().ok_or_else(unnamed)?;
            let in_source =
                |Refusal(message)| format!("in the source {}: {message}", quoted(&name));
            let plan = source.into_plan(&defaults).map_err(in_source)?;
            set = set.add(name, plan);
        }
        set.build().map_err(|error| error.to_string())
    }
}

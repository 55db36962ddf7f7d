//! The settings that speak of the values in names: `where`, `time_zone`, `latest` and `together`.

use std::collections::BTreeMap;
use std::sync::Arc;

use jiff::tz::TimeZone;
use serde::de::Error as _;
use serde::ser::Error as _;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::shapes::{List, Shape, Text, TomlDate, Word};
use super::strict::Strict;
use crate::order::SortOrder;
use crate::pattern::AnyPattern;
use crate::plan::{Latest, Options, Together};
use crate::text::trimmed;
use crate::value::{Condition, time_zone};

/// The name of a value, which may be typed in its braces.
#[derive(Clone, Serialize)]
#[serde(transparent)]
pub(super) struct ValueName(pub Arc<str>);

fn value_name(text: &str) -> Arc<str> {
    trimmed(trimmed(text).trim_matches(['{', '}'])).into()
}

impl<'de> Deserialize<'de> for ValueName {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Ok(ValueName(value_name(&Word::deserialize(deserializer)?.0)))
    }
}

/// The table `where`.
#[derive(Clone)]
pub(super) struct Conditions(pub Vec<(Arc<str>, Condition)>);

impl Conditions {
    pub fn of(options: &Options) -> Option<Conditions> {
        let all =
            options.conditions.iter().map(|(name, it)| (name.clone(), it.as_written().clone()));
        (!options.conditions.is_empty()).then(|| Conditions(all.collect()))
    }
}

impl Serialize for Conditions {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let table: BTreeMap<_, _> = self.0.iter().map(|(name, it)| (name, it)).collect();
        if table.len() < self.0.len() {
            return Err(S::Error::custom("two conditions on one value cannot be written"));
        }
        table.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Conditions {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let table = BTreeMap::<String, Condition>::deserialize(deserializer)?;
        Ok(Conditions(table.into_iter().map(|(name, it)| (value_name(&name), it)).collect()))
    }
}

impl Serialize for Condition {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.items() {
            Some(items) => serializer.collect_seq(items),
            None => serializer.collect_str(self),
        }
    }
}

impl<'de> Deserialize<'de> for Condition {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let parsed = match Shape::<Vec<Text>, TomlDate>::deserialize(deserializer)? {
            // A number never passes for text, whose digits may have been typed differently.
            Shape::Bare(text) => text.parse::<u64>().map(Condition::from).or_else(|_| text.parse()),
            Shape::Text(text) | Shape::Table(TomlDate(text)) => text.parse(),
            // The format has split the list, so a comma in an item is text.
            Shape::List(items) => Ok(Condition::any_of(
                items
                    .into_iter()
                    .map(|Text(item)| item.parse().unwrap_or_else(|_| Condition::from(item))),
            )),
        };
        parsed.map_err(D::Error::custom)
    }
}

#[derive(Clone)]
pub(super) struct Zone(pub TimeZone);

impl Serialize for Zone {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let unnamed = || S::Error::custom("a time zone without an IANA name cannot be written");
        self.0.iana_name().ok_or_else(unnamed)?.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Zone {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        time_zone(&Word::deserialize(deserializer)?.0).map(Zone).map_err(D::Error::custom)
    }
}

/// The values that files are grouped by.
#[derive(Default, Serialize)]
#[serde(transparent)]
struct Per(Vec<Arc<str>>);

impl Per {
    fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

impl<'de> Deserialize<'de> for Per {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let List(items) = List::<Word>::deserialize(deserializer)?;
        Ok(Per(items
            .iter()
            .flat_map(|Word(item)| item.split([',', ';']))
            .map(value_name)
            .collect()))
    }
}

#[derive(Serialize, Deserialize)]
struct LatestTable {
    by: SortOrder,
    #[serde(default)]
    per: Per,
}

impl Serialize for Latest {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if self.per.is_empty() {
            return self.by.serialize(serializer);
        }
        LatestTable { by: self.by.clone(), per: Per(self.per.clone()) }.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Latest {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let order = match Shape::<Vec<String>, LatestTable>::deserialize(deserializer)? {
            Shape::Table(LatestTable { by, per }) => return Ok(Latest::by(by).per(per.0)),
            Shape::Bare(_) => {
                let problem = "`latest` takes an order, such as \"modified\" or \"{version}\"";
                return Err(D::Error::custom(problem));
            }
            Shape::Text(order) => order,
            Shape::List(keys) => keys.join(","),
        };
        order.parse().map(Latest::by).map_err(D::Error::custom)
    }
}

#[derive(Serialize, Deserialize)]
struct TogetherTable {
    #[serde(default, skip_serializing_if = "Per::is_empty")]
    per: Per,
    require: List<AnyPattern>,
}

impl Serialize for Together {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Together { per, requires } = self.clone();
        TogetherTable { per: Per(per), require: List(requires) }.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Together {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let Strict(TogetherTable { per, require }) = Strict::deserialize(deserializer)?;
        Ok(require.0.into_iter().fold(Together::per(per.0), Together::require))
    }
}

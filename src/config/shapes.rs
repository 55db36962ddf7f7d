//! The shapes that a value can have in a file: text, a word, a list, or text in place of a table.
//!
//! YAML reads `0x10` and `.001` as numbers, which have other digits when they are written again.
//! So where the exact characters matter, a value is asked for as text, or else a number is refused.

use std::collections::BTreeMap;
use std::fmt;
use std::marker::PhantomData;

use serde::de::value::{SeqAccessDeserializer, StrDeserializer};
use serde::de::{Error, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize};

use super::strict::read_table;

const QUOTE_IT: &str = "this reads as a number or a truth value: put it in quotes";
const ONE_VALUE: &str = "write one value here, not a list or table";
const NO_VALUE: &str = "a value is missing here; empty text is written \"\"";

/// Whatever a format found. Unlike an untagged enum, it keeps the message of an error inside a
/// list `L` or a table `T`.
pub(super) enum Shape<L, T> {
    Text(String),
    /// A whole number or a truth value, written out again.
    Bare(String),
    List(L),
    Table(T),
}

impl<'de, L: Deserialize<'de>, T: Deserialize<'de>> Deserialize<'de> for Shape<L, T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(ShapeVisitor(PhantomData))
    }
}

/// Stands for a list or a table where there can be none.
pub(super) enum Single {}

impl<'de> Deserialize<'de> for Single {
    fn deserialize<D: Deserializer<'de>>(_: D) -> Result<Self, D::Error> {
        Err(D::Error::custom(ONE_VALUE))
    }
}

struct ShapeVisitor<L, T>(PhantomData<(L, T)>);

impl<'de, L: Deserialize<'de>, T: Deserialize<'de>> Visitor<'de> for ShapeVisitor<L, T> {
    type Value = Shape<L, T>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("text in quotes")
    }

    fn visit_str<E>(self, text: &str) -> Result<Self::Value, E> {
        Ok(Shape::Text(text.into()))
    }

    fn visit_bool<E>(self, value: bool) -> Result<Self::Value, E> {
        Ok(Shape::Bare(value.to_string()))
    }

    fn visit_u64<E>(self, number: u64) -> Result<Self::Value, E> {
        Ok(Shape::Bare(number.to_string()))
    }

    fn visit_i64<E>(self, number: i64) -> Result<Self::Value, E> {
        Ok(Shape::Bare(number.to_string()))
    }

    fn visit_f64<E: Error>(self, _: f64) -> Result<Self::Value, E> {
        Err(E::custom("a number here has no decimal point; put text in quotes"))
    }

    fn visit_unit<E: Error>(self) -> Result<Self::Value, E> {
        Err(E::custom(NO_VALUE))
    }

    fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<Self::Value, A::Error> {
        read_table(map).map(Shape::Table)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, list: A) -> Result<Self::Value, A::Error> {
        L::deserialize(SeqAccessDeserializer::new(list)).map(Shape::List)
    }
}

/// Text, or a table `T`.
pub(super) enum TextOr<T> {
    Text(String),
    Table(T),
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for TextOr<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        match Shape::<Single, T>::deserialize(deserializer)? {
            Shape::Text(text) => Ok(TextOr::Text(text)),
            Shape::Bare(_) => Err(D::Error::custom(QUOTE_IT)),
            Shape::Table(table) => Ok(TextOr::Table(table)),
        }
    }
}

/// One of TOML's own dates, which reaches serde as a table with one private key.
pub(super) struct TomlDate(pub String);

impl<'de> Deserialize<'de> for TomlDate {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let table = BTreeMap::<String, String>::deserialize(deserializer).ok();
        let date = table.and_then(|mut table| table.remove(TOML_DATE_KEY));
        date.map(TomlDate).ok_or_else(|| D::Error::custom(ONE_VALUE))
    }
}

pub(super) const TOML_DATE_KEY: &str = "$__toml_private_datetime";

impl Shape<Single, TomlDate> {
    fn into_text(self) -> String {
        let (Shape::Text(text) | Shape::Bare(text) | Shape::Table(TomlDate(text))) = self;
        text
    }
}

/// A value whose meaning doesn't depend on how a number is spelled: a size, an age or a keyword.
pub(super) struct Word(pub String);

impl<'de> Deserialize<'de> for Word {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        if !deserializer.is_human_readable() {
            return String::deserialize(deserializer).map(Word);
        }
        Ok(Word(Shape::<Single, TomlDate>::deserialize(deserializer)?.into_text()))
    }
}

/// A name or a part of one, character for character as it was typed.
#[derive(Clone, Serialize)]
#[serde(transparent)]
pub(super) struct Text(pub String);

impl<'de> Deserialize<'de> for Text {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        if !deserializer.is_human_readable() {
            return String::deserialize(deserializer).map(Text);
        }
        let text = Option::<AsTyped>::deserialize(deserializer)?;
        text.map(|AsTyped(text)| Text(text)).ok_or_else(|| D::Error::custom(NO_VALUE))
    }
}

struct AsTyped(String);

impl<'de> Deserialize<'de> for AsTyped {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        // Asked for text, YAML gives the characters of a number and TOML its value, but
        // `serde_json` fails. JSON has only one way to spell a whole number, so nothing is lost.
        let is_json = std::any::type_name::<D::Error>().starts_with("serde_json");
        let shape: Result<Shape<Single, TomlDate>, _> = if is_json {
            deserializer.deserialize_any(ShapeVisitor(PhantomData))
        } else {
            deserializer.deserialize_str(ShapeVisitor(PhantomData))
        };
        Ok(AsTyped(shape?.into_text()))
    }
}

/// A list, or its only item.
#[derive(Clone, Serialize)]
#[serde(transparent)]
pub(super) struct List<T>(pub Vec<T>);

impl<'de, T: Deserialize<'de>> Deserialize<'de> for List<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Ok(List(match Shape::<Vec<T>, T>::deserialize(deserializer)? {
            Shape::Text(only) => vec![T::deserialize(StrDeserializer::new(&only))?],
            Shape::Bare(_) => return Err(D::Error::custom(QUOTE_IT)),
            Shape::List(items) => items,
            Shape::Table(only) => vec![only],
        }))
    }
}

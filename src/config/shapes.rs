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
const NO_VALUE: &str = "a value is missing here; empty text is written \"\"";

/// Whatever a format found. Unlike an untagged enum, it keeps the message of an error inside `T`.
enum Shape<T> {
    Text(String),
    /// A whole number or a truth value, written out again.
    Bare(String),
    Other(T),
}

struct ShapeVisitor<T>(PhantomData<T>);

impl<'de, T: Deserialize<'de>> Visitor<'de> for ShapeVisitor<T> {
    type Value = Shape<T>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("text in quotes")
    }

    fn visit_str<E>(self, text: &str) -> Result<Shape<T>, E> {
        Ok(Shape::Text(text.into()))
    }

    fn visit_bool<E>(self, value: bool) -> Result<Shape<T>, E> {
        Ok(Shape::Bare(value.to_string()))
    }

    fn visit_u64<E>(self, number: u64) -> Result<Shape<T>, E> {
        Ok(Shape::Bare(number.to_string()))
    }

    fn visit_i64<E>(self, number: i64) -> Result<Shape<T>, E> {
        Ok(Shape::Bare(number.to_string()))
    }

    fn visit_f64<E: Error>(self, _: f64) -> Result<Shape<T>, E> {
        Err(E::custom("this reads as a fraction: write a whole number, or put text in quotes"))
    }

    fn visit_unit<E: Error>(self) -> Result<Shape<T>, E> {
        Err(E::custom(NO_VALUE))
    }

    fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<Shape<T>, A::Error> {
        read_table(map).map(Shape::Other)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, list: A) -> Result<Shape<T>, A::Error> {
        T::deserialize(SeqAccessDeserializer::new(list)).map(Shape::Other)
    }
}

/// Text, or a table or list `T`.
pub(super) enum TextOr<T> {
    Text(String),
    Other(T),
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for TextOr<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        match deserializer.deserialize_any(ShapeVisitor(PhantomData))? {
            Shape::Text(text) => Ok(TextOr::Text(text)),
            Shape::Bare(_) => Err(D::Error::custom(QUOTE_IT)),
            Shape::Other(other) => Ok(TextOr::Other(other)),
        }
    }
}

/// One of TOML's own dates, which reaches serde as a table with one private key.
struct TomlDate(String);

impl<'de> Deserialize<'de> for TomlDate {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let table = BTreeMap::<String, String>::deserialize(deserializer).ok();
        let date = table.and_then(|mut table| table.remove(TOML_DATE_KEY));
        date.map(TomlDate)
            .ok_or_else(|| D::Error::custom("write one value here, not a list or table"))
    }
}

pub(super) const TOML_DATE_KEY: &str = "$__toml_private_datetime";

impl Shape<TomlDate> {
    fn into_text(self) -> String {
        let (Shape::Text(text) | Shape::Bare(text) | Shape::Other(TomlDate(text))) = self;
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
        Ok(Word(deserializer.deserialize_any(ShapeVisitor(PhantomData))?.into_text()))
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
        let shape = if is_json {
            deserializer.deserialize_any(ShapeVisitor(PhantomData))
        } else {
            deserializer.deserialize_str(ShapeVisitor(PhantomData))
        };
        Ok(AsTyped(shape?.into_text()))
    }
}

/// A list, or the text of its only item.
#[derive(Clone, Serialize)]
#[serde(transparent)]
pub(super) struct List<T>(pub Vec<T>);

impl<'de, T: Deserialize<'de>> Deserialize<'de> for List<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        match TextOr::<Vec<T>>::deserialize(deserializer)? {
            TextOr::Text(only) => Ok(List(vec![T::deserialize(StrDeserializer::new(&only))?])),
            TextOr::Other(items) => Ok(List(items)),
        }
    }
}

//! Values that people write in more than one shape.

use std::fmt;
use std::marker::PhantomData;

use serde::de::value::{MapAccessDeserializer, SeqAccessDeserializer, StrDeserializer};
use serde::de::{MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize};

/// Text, a whole number as its digits, or a table or list `T`. Unlike an untagged enum, it keeps
/// the message of an error inside `T`.
pub(super) enum TextOr<T> {
    Text(String),
    Other(T),
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for TextOr<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(TextOrVisitor(PhantomData))
    }
}

struct TextOrVisitor<T>(PhantomData<T>);

impl<'de, T: Deserialize<'de>> Visitor<'de> for TextOrVisitor<T> {
    type Value = TextOr<T>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("text")
    }

    fn visit_str<E>(self, text: &str) -> Result<TextOr<T>, E> {
        Ok(TextOr::Text(text.into()))
    }

    fn visit_u64<E>(self, number: u64) -> Result<TextOr<T>, E> {
        Ok(TextOr::Text(number.to_string()))
    }

    fn visit_i64<E>(self, number: i64) -> Result<TextOr<T>, E> {
        Ok(TextOr::Text(number.to_string()))
    }

    fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<TextOr<T>, A::Error> {
        T::deserialize(MapAccessDeserializer::new(map)).map(TextOr::Other)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, list: A) -> Result<TextOr<T>, A::Error> {
        T::deserialize(SeqAccessDeserializer::new(list)).map(TextOr::Other)
    }
}

/// Any scalar as text: also a number, and one of TOML's own dates.
#[derive(Serialize)]
#[serde(transparent)]
pub(super) struct Text(pub String);

#[derive(Deserialize)]
#[serde(expecting = "text", deny_unknown_fields)]
struct TomlDate {
    #[serde(rename = "$__toml_private_datetime")]
    text: String,
}

impl<'de> Deserialize<'de> for Text {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        if !deserializer.is_human_readable() {
            return String::deserialize(deserializer).map(Text);
        }
        let (TextOr::Text(text) | TextOr::Other(TomlDate { text })) =
            TextOr::deserialize(deserializer)?;
        Ok(Text(text))
    }
}

/// A list, or the text of its only item.
#[derive(Serialize)]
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

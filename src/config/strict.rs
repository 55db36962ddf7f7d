//! Reads a table into a derived struct, and refuses what serde would let pass or explain badly: an
//! unknown key, which gets the nearest one as a suggestion, and a key without a value, which would
//! silently drop its rule.

use std::fmt;
use std::marker::PhantomData;

use serde::de::value::{MapAccessDeserializer, StrDeserializer};
use serde::de::{DeserializeSeed, Error, MapAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, forward_to_deserialize_any};

use crate::text::quoted;

/// A `T` that is read strictly.
#[derive(Serialize)]
#[serde(transparent)]
pub(super) struct Strict<T>(pub T);

impl<'de, T: Deserialize<'de>> Deserialize<'de> for Strict<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        // As a map, since `#[serde(flatten)]` hides unknown keys from a struct.
        deserializer.deserialize_map(StrictVisitor(PhantomData))
    }
}

struct StrictVisitor<T>(PhantomData<T>);

impl<'de, T: Deserialize<'de>> Visitor<'de> for StrictVisitor<T> {
    type Value = Strict<T>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a table of settings")
    }

    fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<Strict<T>, A::Error> {
        read_table(map).map(Strict)
    }
}

pub(super) fn read_table<'de, T: Deserialize<'de>, A: MapAccess<'de>>(
    map: A,
) -> Result<T, A::Error> {
    T::deserialize(Table { map, keys: &[], key: "" })
}

/// Stands between a format's map and the struct that is read from it.
struct Table<A> {
    map: A,
    keys: &'static [&'static str],
    /// The key whose value comes next.
    key: &'static str,
}

impl<'de, A: MapAccess<'de>> Deserializer<'de> for Table<A> {
    type Error = A::Error;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, A::Error> {
        MapAccessDeserializer::new(self.map).deserialize_any(visitor)
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        _: &'static str,
        keys: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, A::Error> {
        visitor.visit_map(Table { keys, ..self })
    }

    forward_to_deserialize_any! {
        bool i8 i16 i32 i64 u8 u16 u32 u64 f32 f64 char str string bytes byte_buf option unit
        unit_struct newtype_struct seq tuple tuple_struct map enum identifier ignored_any
    }
}

impl<'de, A: MapAccess<'de>> MapAccess<'de> for Table<A> {
    type Error = A::Error;

    fn next_key_seed<K: DeserializeSeed<'de>>(
        &mut self,
        seed: K,
    ) -> Result<Option<K::Value>, A::Error> {
        let Some(key) = self.map.next_key_seed(OneOf(self.keys))? else { return Ok(None) };
        self.key = key;
        seed.deserialize(StrDeserializer::new(key)).map(Some)
    }

    fn next_value_seed<V: DeserializeSeed<'de>>(&mut self, seed: V) -> Result<V::Value, A::Error> {
        self.map.next_value_seed(Present { key: self.key, seed })
    }
}

/// Reads a key. It fails inside the format's own reader, which adds the line.
struct OneOf(&'static [&'static str]);

impl<'de> DeserializeSeed<'de> for OneOf {
    type Value = &'static str;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<Self::Value, D::Error> {
        deserializer.deserialize_identifier(self)
    }
}

impl Visitor<'_> for OneOf {
    type Value = &'static str;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a key")
    }

    fn visit_str<E: Error>(self, typed: &str) -> Result<&'static str, E> {
        self.0.iter().copied().find(|&key| key == typed).ok_or_else(|| {
            let hint = match nearest(typed, self.0) {
                Some(key) => format!("did you mean `{key}`?"),
                None => format!("the keys are {}", self.0.join(", ")),
            };
            E::custom(format!("unknown field {}: {hint}", quoted(typed)))
        })
    }
}

/// What other tools call our keys.
const SYNONYMS: &[(&str, &str)] = &[
    ("dir", "folder"),
    ("directory", "folder"),
    ("path", "folder"),
    ("glob", "include"),
    ("files", "include"),
    ("ignore", "exclude"),
    ("order", "sort"),
    ("order_by", "sort"),
    ("max_files", "limit"),
];

fn nearest(typed: &str, keys: &[&'static str]) -> Option<&'static str> {
    const LONGEST: usize = 64;
    const LEAST_LIKENESS: f64 = 0.6;
    let letters = |key: &str| -> String {
        let letters = key.chars().filter(|c| c.is_alphanumeric()).take(LONGEST);
        letters.map(|c| c.to_ascii_lowercase()).collect()
    };
    let typed = letters(typed);
    let synonyms = SYNONYMS.iter().copied().filter(|(_, key)| keys.contains(key));
    (keys.iter().map(|&key| (key, key)).chain(synonyms))
        .map(|(word, key)| (strsim::normalized_damerau_levenshtein(&typed, &letters(word)), key))
        .filter(|&(likeness, _)| likeness >= LEAST_LIKENESS)
        .max_by(|a, b| a.0.total_cmp(&b.0))
        .map(|(_, key)| key)
}

/// Reads the value of `key` with `seed`, unless it is null, as an empty one is in YAML.
struct Present<S> {
    key: &'static str,
    seed: S,
}

impl<'de, S: DeserializeSeed<'de>> DeserializeSeed<'de> for Present<S> {
    type Value = S::Value;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<S::Value, D::Error> {
        deserializer.deserialize_option(self)
    }
}

impl<'de, S: DeserializeSeed<'de>> Visitor<'de> for Present<S> {
    type Value = S::Value;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "a value for `{}`", self.key)
    }

    fn visit_some<D: Deserializer<'de>>(self, deserializer: D) -> Result<S::Value, D::Error> {
        self.seed.deserialize(deserializer)
    }

    fn visit_none<E: Error>(self) -> Result<S::Value, E> {
        Err(E::custom(format!("`{}` has no value: give it one, or leave the key out", self.key)))
    }

    fn visit_unit<E: Error>(self) -> Result<S::Value, E> {
        self.visit_none()
    }
}

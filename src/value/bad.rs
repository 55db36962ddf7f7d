//! Why a name that has the shape of a template still doesn't match it.

use crate::text::printable;
use crate::value::types::ValueType;

/// A part of a name that looks like a value and is none, such as the date `20270231`.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(transparent))]
#[error(transparent)]
pub struct BadValue(Box<Details>);

/// Boxed, so that the result of reading a name fits in a register.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[error("{} {problem}", printable(text))]
struct Details {
    name: String,
    text: String,
    problem: String,
}

impl BadValue {
    /// The name of the value in the template.
    pub fn name(&self) -> &str {
        &self.0.name
    }

    /// The text in the file's or folder's name that it was read from.
    pub fn text(&self) -> &str {
        &self.0.text
    }

    pub(crate) fn too_large(name: &str, text: &[u8]) -> Self {
        Self::new(name, text, "is too large".into())
    }

    pub(crate) fn impossible(name: &str, text: &[u8], of: ValueType) -> Self {
        Self::new(name, text, format!("is not {of}"))
    }

    /// For a date whose earlier parts were read from a folder's name.
    pub(crate) fn impossible_here(name: &str, text: &[u8], of: ValueType) -> Self {
        Self::new(name, text, format!("is not {of} in this folder"))
    }

    pub(crate) fn contradictory(name: &str, text: &[u8]) -> Self {
        Self::new(name, text, format!("gives {{{name}}} a second, different value"))
    }

    fn new(name: &str, text: &[u8], problem: String) -> Self {
        let text = String::from_utf8_lossy(text).into_owned();
        BadValue(Box::new(Details { name: name.into(), text, problem }))
    }
}

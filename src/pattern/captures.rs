//! What the wildcards or groups of a pattern took from a name.

use std::borrow::Cow;
use std::ops::Range;
use std::sync::Arc;

use regex::bytes::Regex;

use crate::value::{Cells, ValueType, ValueTypes};

/// What each wildcard or group took from a name, counted from 0 in the order of the pattern.
///
/// Each `*` and `?` counts, and in a glob each `[..]` and `{..}` too. Where there is a choice, the
/// earlier wildcard takes as much as it can, and braces their first branch that works. In a regex
/// the groups count, and can have names. In a template each wildcard and each value counts.
///
/// ```
/// use fileselect::Pattern;
///
/// let parts = Pattern::dir("*_*.csv")?.captures("ITEM_OFFER_2024.CSV").unwrap();
/// assert_eq!((parts.get(0), parts.get(1)), (Some("ITEM_OFFER"), Some("2024")));
///
/// let parts = Pattern::regex(r"sales_(?<year>\d{4})\.csv")?.captures("sales_2024.csv").unwrap();
/// assert_eq!(parts.name("year"), Some("2024"));
/// # Ok::<(), fileselect::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Captures<'n> {
    name: Cow<'n, str>,
    spans: Vec<Option<Range<usize>>>,
    labels: Vec<(Box<str>, usize)>,
}

impl<'n> Captures<'n> {
    pub(super) fn new<'l>(
        name: Cow<'n, str>,
        spans: Vec<Option<Range<usize>>>,
        labels: impl IntoIterator<Item = Option<&'l str>>,
    ) -> Self {
        let labels = labels.into_iter().enumerate();
        let labels = labels.filter_map(|(index, label)| Some((label?.into(), index))).collect();
        Captures { name, spans, labels }
    }

    pub(super) fn of_regex(regex: &Regex, name: Cow<'n, str>) -> Option<Self> {
        let spans = regex
            .captures(name.as_bytes())?
            .iter()
            .skip(1)
            .map(|group| Some(group?.range()))
            .collect();
        Some(Captures::new(name, spans, regex.capture_names().skip(1)))
    }

    pub(crate) fn into_owned(self) -> Captures<'static> {
        Captures { name: self.name.into_owned().into(), spans: self.spans, labels: self.labels }
    }

    /// What wildcard or group `index` took; `None` if it is in a branch that wasn't taken.
    pub fn get(&self, index: usize) -> Option<&str> {
        Some(&self.name[self.spans.get(index)?.clone()?])
    }

    /// What the group `(?<label>..)` took.
    pub fn name(&self, label: &str) -> Option<&str> {
        self.get(self.labels.iter().find(|(known, _)| **known == *label)?.1)
    }

    /// [`get`](Self::get) for each wildcard or group.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = Option<&str>> {
        (0..self.spans.len()).map(|index| self.get(index))
    }
}

/// A regex's named groups, as text values.
pub(super) fn value_types<'l>(labels: impl Iterator<Item = Option<&'l str>>) -> ValueTypes {
    labels.flatten().map(|label| (label.into(), ValueType::Text)).collect()
}

/// Writes the named groups as cells. Without such groups it doesn't call `captures`.
#[inline]
pub(super) fn read_values<'n>(
    types: &[(Arc<str>, ValueType)],
    captures: impl FnOnce() -> Option<Captures<'n>>,
    into: &mut Cells,
) {
    into.reset(Cells::NONE, types.len());
    let Some(captures) = (!types.is_empty()).then(captures).flatten() else { return };
    for (index, (label, _)) in types.iter().enumerate() {
        into.set_text(index, captures.name(label).unwrap_or_default().as_bytes());
    }
}

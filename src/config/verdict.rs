//! The stored form of a verdict.

use std::sync::Arc;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::verdict::{Figures, NearMiss, Rule, Verdict};

/// For formats that name their fields, where the newer ones can be absent.
#[derive(Serialize, Deserialize)]
#[serde(remote = "Verdict", rename = "Verdict", rename_all = "snake_case")]
enum Readable {
    Taken {
        position: usize,
        pattern: Option<Arc<str>>,
        short_name: Option<String>,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        near_miss: Option<NearMiss>,
    },
    Left {
        rule: Rule,
        near_miss: Option<NearMiss>,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        figures: Option<Figures>,
    },
}

/// For formats that may only count their fields, where each newer one needs a variant of its own.
#[derive(Serialize, Deserialize)]
#[serde(rename = "Verdict", rename_all = "snake_case")]
enum Binary {
    Taken {
        position: usize,
        pattern: Option<Arc<str>>,
        short_name: Option<String>,
    },
    Left {
        rule: Rule,
        near_miss: Option<NearMiss>,
    },
    LeftWithFigures {
        rule: Rule,
        near_miss: Option<NearMiss>,
        figures: Figures,
    },
    AlmostExcluded {
        position: usize,
        pattern: Option<Arc<str>>,
        short_name: Option<String>,
        near_miss: NearMiss,
    },
}

impl Serialize for Verdict {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if serializer.is_human_readable() {
            return Readable::serialize(self, serializer);
        }
        let stored = match self.clone() {
            Verdict::Taken { position, pattern, short_name, near_miss: Some(near_miss) } => {
                Binary::AlmostExcluded { position, pattern, short_name, near_miss }
            }
            Verdict::Taken { position, pattern, short_name, near_miss: None } => {
                Binary::Taken { position, pattern, short_name }
            }
            Verdict::Left { rule, near_miss, figures: None } => Binary::Left { rule, near_miss },
            Verdict::Left { rule, near_miss, figures: Some(figures) } => {
                Binary::LeftWithFigures { rule, near_miss, figures }
            }
        };
        stored.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Verdict {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        if deserializer.is_human_readable() {
            return Readable::deserialize(deserializer);
        }
        Ok(match Binary::deserialize(deserializer)? {
            Binary::Taken { position, pattern, short_name } => {
                Verdict::Taken { position, pattern, short_name, near_miss: None }
            }
            Binary::AlmostExcluded { position, pattern, short_name, near_miss } => {
                Verdict::Taken { position, pattern, short_name, near_miss: Some(near_miss) }
            }
            Binary::Left { rule, near_miss } => Verdict::Left { rule, near_miss, figures: None },
            Binary::LeftWithFigures { rule, near_miss, figures } => {
                Verdict::Left { rule, near_miss, figures: Some(figures) }
            }
        })
    }
}

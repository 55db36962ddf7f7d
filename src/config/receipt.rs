//! The stored form of a receipt.
//!
//! Version 1 has four fields. A receipt that holds no more than they do is still written that way,
//! so that it equals what was stored.

use serde::de::Error as _;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::scalars::{Scalar, Time};
use crate::collect::Receipt;
use crate::plan::Identity;

/// For formats that name their fields, where the last two can be absent.
#[derive(Serialize, Deserialize)]
#[serde(rename = "StoredReceipt")]
struct Readable {
    path: String,
    size: u64,
    modified: Time,
    etag: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    source: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    identity: Option<Vec<String>>,
}

/// For formats that may only count their fields, so that none can be added.
#[derive(Serialize, Deserialize)]
#[serde(rename = "StoredReceipt")]
struct Binary {
    path: String,
    size: u64,
    /// The time; or, if the receipt has a source or another identity, its whole line.
    modified: String,
    etag: Option<String>,
}

impl Serialize for Receipt {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Receipt { path, size, modified, etag, source, identity, .. } = self.clone();
        let identity =
            (identity != Identity::ALL).then(|| identity.words().map(String::from).collect());
        if serializer.is_human_readable() {
            return Readable { path, size, modified: Time(modified), etag, source, identity }
                .serialize(serializer);
        }
        let modified = match (source, identity) {
            (None, None) => Time(modified).write().map_err(serde::ser::Error::custom)?,
            _ => self.to_string(),
        };
        Binary { path, size, modified, etag }.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Receipt {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let Readable { path, size, modified, etag, source, identity } = if deserializer
            .is_human_readable()
        {
            Readable::deserialize(deserializer)?
        } else {
            let Binary { path, size, modified: text, etag } = Binary::deserialize(deserializer)?;
            let Some(modified) = Time::read(&text) else {
                return text.parse().map_err(D::Error::custom);
            };
            Readable { path, size, modified, etag, source: None, identity: None }
        };
        let identity = identity.map_or(Some(Identity::ALL), |words| {
            Identity::from_words(words.iter().map(String::as_str))
        });
        let identity = identity.ok_or_else(|| {
            D::Error::custom("an identity is a list out of folder, name, size and modified")
        })?;
        Ok(Receipt {
            path,
            size,
            modified: modified.0,
            etag,
            source,
            identity,
            shows_line_breaks: false,
        })
    }
}

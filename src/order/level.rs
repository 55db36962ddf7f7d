//! One key of an order, as bytes that sort as it does.

use std::sync::Arc;

use super::WriteKey;
use super::collation::{write_detail_key, write_ntfs_key};
use super::primary::write_primary_key;
use crate::listing::EntryRef;

#[derive(Clone)]
pub(super) enum Level {
    Primary {
        natural: bool,
    },
    Detail {
        natural: bool,
    },
    Ntfs,
    Bytes,
    Modified,
    Size,
    /// The column of a value.
    Value(usize),
    Custom(Arc<WriteKey>),
}

impl Level {
    /// Appends the key. What lies past its first `needed` bytes may be left out.
    #[inline]
    pub fn write_key(&self, entry: EntryRef<'_>, needed: usize, key: &mut Vec<u8>) {
        match self {
            Level::Primary { natural } => {
                write_primary_key(entry.name_bytes(), *natural, needed, key)
            }
            Level::Detail { natural } => write_detail_key(entry.name_bytes(), *natural, key),
            Level::Ntfs => write_ntfs_key(entry.name_bytes(), key),
            Level::Bytes => key.extend_from_slice(entry.name_bytes()),
            Level::Value(slot) => key.extend_from_slice(entry.cell(*slot)),
            Level::Custom(write) => write(entry, key),
            Level::Modified | Level::Size => {
                // Every `SystemTime` fits in 96 bits.
                let number = self.number(entry).unwrap_or(0).wrapping_add(1 << 95);
                key.extend_from_slice(&number.to_be_bytes()[4..]);
            }
        }
    }

    #[inline]
    pub fn number(&self, entry: EntryRef<'_>) -> Option<i128> {
        match self {
            Level::Modified => Some(entry.nanos().0),
            Level::Size => entry.size().map(i128::from),
            _ => None,
        }
    }
}

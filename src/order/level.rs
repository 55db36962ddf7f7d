//! One key of an order, as bytes that sort as it does.

use std::sync::Arc;

use super::WriteKey;
use super::collation::{write_detail_key, write_ntfs_key};
use super::primary::{plain_code, write_primary_key};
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
    /// Appends the key, as if the name lacked its first `skipped` bytes. What lies past the first
    /// `needed` bytes of the key may be left out.
    #[inline]
    pub fn write_key(&self, entry: EntryRef<'_>, skipped: usize, needed: usize, key: &mut Vec<u8>) {
        let name = || &entry.name_bytes()[skipped..];
        match self {
            Level::Primary { natural } => {
                let (bytes, len) = entry.name_and_beyond();
                write_primary_key((&bytes[skipped..], len - skipped), *natural, needed, key)
            }
            Level::Detail { natural } => write_detail_key(name(), *natural, key),
            Level::Ntfs => write_ntfs_key(name(), key),
            Level::Bytes => key.extend_from_slice(name()),
            Level::Value(slot) => key.extend_from_slice(entry.cell(*slot)),
            Level::Custom(write) => write(entry, key),
            Level::Modified | Level::Size => {
                // Every `SystemTime` fits in 96 bits.
                let number = self.number(entry).unwrap_or(0).wrapping_add(1 << 95);
                key.extend_from_slice(&number.to_be_bytes()[4..]);
            }
        }
    }

    /// The one byte that `byte` adds to a name's key, if that depends on nothing around it.
    #[inline]
    pub fn code_of(&self, byte: u8) -> Option<u8> {
        match self {
            Level::Bytes => Some(byte),
            Level::Ntfs => byte.is_ascii().then(|| byte.to_ascii_uppercase()),
            Level::Primary { natural } => plain_code(byte, *natural),
            _ => None,
        }
    }

    /// How many bytes of a `prefix` that some names share can be skipped without a change to
    /// their order. The cut must not fall within a character or a number.
    pub fn skippable(&self, prefix: &[u8]) -> usize {
        let ends_item = match self {
            Level::Bytes => return prefix.len(),
            Level::Ntfs | Level::Primary { natural: false } => u8::is_ascii,
            Level::Primary { natural: true } => |it: &u8| it.is_ascii() && !it.is_ascii_digit(),
            _ => return 0,
        };
        prefix.iter().rposition(ends_item).map_or(0, |last| last + 1)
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

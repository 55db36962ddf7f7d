//! A page of `FileBothDirectoryInformation` (MS-FSCC 2.4.8) as entries.

use std::io;
use std::time::{Duration, SystemTime, UNIX_EPOCH};

use bytes::Buf;
use fileselect::{Entry, EntryKind, Listing};
use smb2::{FileAttributes, ReparseTag};

use crate::error::invalid_data;
use crate::examine::check_name;

/// The length of an entry without its name.
const FIXED_BYTES: usize = 94;
const SHORT_NAME_BYTES: usize = 24;

/// NTFS updates a folder's entries late. With `needs_current`, sizes and times are therefore left
/// out, to be asked of the files themselves.
pub(super) fn parse(mut page: &[u8], needs_current: bool) -> io::Result<Listing> {
    let broken = || invalid_data("the server sent a page of entries that breaks off");
    let mut listing = Listing::new();
    loop {
        let (mut fixed, rest) = page.split_at_checked(FIXED_BYTES).ok_or_else(broken)?;
        let next = fixed.get_u32_le() as usize;
        fixed.advance(4 + 8 + 8); // An index, and the times of creation and access.
        let modified = fixed.get_u64_le();
        fixed.advance(8); // The time of the last change to its attributes.
        let size = fixed.get_u64_le();
        fixed.advance(8); // The room that it takes on the disk.
        let attributes = fixed.get_u32_le();
        let name = rest.get(..fixed.get_u32_le() as usize).ok_or_else(broken)?;
        let reparse_tag = ReparseTag(fixed.get_u32_le());
        let short_name_bytes = usize::from(fixed.get_u8()).min(SHORT_NAME_BYTES);
        let (short_name, _) = text(&fixed[1..][..short_name_bytes]);

        let (name, is_exact) = text(name);
        let has = |flags| attributes & flags != 0;
        let is_link = has(FileAttributes::REPARSE_POINT) && reparse_tag.is_name_surrogate();
        let entry = match kind(attributes) {
            _ if !is_exact || check_name(name.as_bytes()).is_err() => {
                Entry::new(&name, EntryKind::Unknown)
            }
            EntryKind::File if is_link => Entry::new(&name, EntryKind::Unknown),
            kind if needs_current => Entry::new(&name, kind),
            kind => Entry::new(&name, kind).size(size).modified(time(modified)?),
        };
        if name != "." && name != ".." {
            let is_hidden = has(FileAttributes::HIDDEN | FileAttributes::SYSTEM);
            listing.push(entry.short_name(short_name).hidden(is_hidden).link(is_link));
        }
        if next == 0 {
            return Ok(listing);
        }
        page = page.get(next..).ok_or_else(broken)?;
    }
}

pub(super) fn kind(attributes: u32) -> EntryKind {
    if attributes & FileAttributes::DIRECTORY == 0 { EntryKind::File } else { EntryKind::Folder }
}

/// A count of 100 nanoseconds since 1601 as a time.
pub(super) fn time(ticks: u64) -> io::Result<SystemTime> {
    const START_TO_1970: Duration = Duration::from_secs(11_644_473_600);
    let since_start = Duration::new(ticks / 10_000_000, (ticks % 10_000_000) as u32 * 100);
    let time = (UNIX_EPOCH - START_TO_1970).checked_add(since_start);
    time.ok_or_else(|| invalid_data("the server sent an impossible time"))
}

/// UTF-16 as text, and whether that is exact. Windows allows half a surrogate pair in a name.
fn text(utf16: &[u8]) -> (String, bool) {
    let units: Vec<_> = utf16.as_chunks().0.iter().map(|&unit| u16::from_le_bytes(unit)).collect();
    String::from_utf16(&units)
        .map_or_else(|_| (String::from_utf16_lossy(&units), false), |it| (it, true))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A page of one entry.
    fn page(name: &[u16], attributes: u32, tag: u32) -> Vec<u8> {
        let mut page = vec![0; FIXED_BYTES];
        page[56..60].copy_from_slice(&attributes.to_le_bytes());
        page[60] = 2 * name.len() as u8;
        page[64..68].copy_from_slice(&tag.to_le_bytes());
        page.extend(name.iter().flat_map(|unit| unit.to_le_bytes()));
        page
    }

    #[test]
    fn what_only_windows_lists_is_told_apart() {
        const JUNCTION: u32 = 0xA000_0003;
        const SYMLINK: u32 = 0xA000_000C;
        const DEDUPLICATED: u32 = 0x8000_0013;
        for (name, attributes, tag, kind, is_link) in [
            (0x61, 0x410, JUNCTION, EntryKind::Folder, true),
            (0x61, 0x400, SYMLINK, EntryKind::Unknown, true),
            (0x61, 0x400, DEDUPLICATED, EntryKind::File, false),
            (0xD800, 0, 0, EntryKind::Unknown, false),
        ] {
            let listing = parse(&page(&[name], attributes, tag), false).unwrap();
            let entry = listing.get(0).unwrap();
            assert_eq!((entry.kind(), entry.is_link()), (kind, is_link));
        }
    }

    #[test]
    fn a_size_that_must_be_current_is_not_taken_from_the_listing() {
        let size =
            |needs_current| parse(&page(&[0x61], 0, 0), needs_current).unwrap().get(0)?.size();
        assert_eq!([size(false), size(true)], [Some(0), None]);
    }

    #[test]
    fn a_page_that_breaks_off_is_an_error() {
        let mut page = page(&[0x61], 0, 0);
        assert!((0..page.len()).all(|length| parse(&page[..length], false).is_err()));
        page[0] = 96;
        assert!(parse(&page, false).is_err());
    }
}

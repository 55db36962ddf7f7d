//! Reads a folder with `FindFirstFileExW`, which gives the short names that `read_dir` hides.

#![allow(unsafe_code, reason = "Windows calls")]

use std::ffi::OsString;
use std::io;
use std::os::windows::ffi::{OsStrExt, OsStringExt};
use std::time::{Duration, UNIX_EPOCH};

use windows_sys::Win32::Foundation::{
    ERROR_FILE_NOT_FOUND, ERROR_NO_MORE_FILES, HANDLE, INVALID_HANDLE_VALUE,
};
use windows_sys::Win32::Storage::FileSystem::{
    FILE_ATTRIBUTE_DIRECTORY, FILE_ATTRIBUTE_HIDDEN, FILE_ATTRIBUTE_REPARSE_POINT,
    FILE_ATTRIBUTE_SYSTEM, FIND_FIRST_EX_LARGE_FETCH, FindClose, FindExInfoStandard,
    FindExSearchNameMatch, FindFirstFileExW, FindNextFileW, WIN32_FIND_DATAW,
};

pub(super) use super::by_path::Folder;
use super::by_path::verbatim;
use crate::listing::{Entry, EntryKind, Fields, Listing};

const BATCH_ENTRIES: usize = 2048;
/// The bit of a reparse tag that marks a link, as opposed to, say, a deduplicated file.
const NAME_SURROGATE: u32 = 0x2000_0000;
/// From 1601, where a `FILETIME` starts, to 1970.
const EPOCH_GAP: Duration = Duration::from_secs(11_644_473_600);

pub(super) struct Reader {
    /// `None` if there is nothing to list.
    search: Option<HANDLE>,
    /// The entry that is next.
    found: Option<WIN32_FIND_DATAW>,
    /// False where they must be current: NTFS may not update a listing while a file is open.
    gives_sizes_and_times: bool,
}

impl Reader {
    pub fn new(folder: &Folder, fields: Fields) -> io::Result<Reader> {
        let folder = verbatim(&folder.path)?;
        let gives_sizes_and_times = !fields.current;
        let mut pattern: Vec<u16> = folder.join("*").as_os_str().encode_wide().collect();
        if pattern.contains(&0) {
            return Err(io::Error::new(io::ErrorKind::InvalidInput, "the path holds a NUL"));
        }
        pattern.push(0);
        let mut found = WIN32_FIND_DATAW::default();
        // SAFETY: `pattern` ends in a NUL, and `found` is what `FindExInfoStandard` writes to.
        let search = unsafe {
            FindFirstFileExW(
                pattern.as_ptr(),
                FindExInfoStandard,
                (&raw mut found).cast(),
                FindExSearchNameMatch,
                std::ptr::null(),
                FIND_FIRST_EX_LARGE_FETCH,
            )
        };
        if search != INVALID_HANDLE_VALUE {
            return Ok(Reader { search: Some(search), found: Some(found), gives_sizes_and_times });
        }
        let error = io::Error::last_os_error();
        // An empty root has not even a `.` to find.
        let empty = error.raw_os_error() == Some(ERROR_FILE_NOT_FOUND as i32) && folder.is_dir();
        if empty {
            Ok(Reader { search: None, found: None, gives_sizes_and_times })
        } else {
            Err(error)
        }
    }

    pub fn next_batch(&mut self, _: &Folder) -> io::Result<Option<Listing>> {
        let mut batch = Listing::new();
        while batch.len() < BATCH_ENTRIES
            && let (Some(search), Some(found)) = (self.search, &mut self.found)
        {
            if let Some(entry) = entry_of(found, self.gives_sizes_and_times) {
                batch.push(entry);
            }
            // SAFETY: `search` is open until we are dropped, and `found` is ours to write to.
            if unsafe { FindNextFileW(search, found) } == 0 {
                let error = io::Error::last_os_error();
                self.found = None;
                if error.raw_os_error() != Some(ERROR_NO_MORE_FILES as i32) {
                    return Err(error);
                }
            }
        }
        Ok((!batch.is_empty()).then_some(batch))
    }
}

impl Drop for Reader {
    fn drop(&mut self) {
        if let Some(search) = self.search {
            // SAFETY: it is open, and closed only here.
            unsafe { FindClose(search) };
        }
    }
}

fn entry_of(found: &WIN32_FIND_DATAW, with_size_and_time: bool) -> Option<Entry> {
    let name = until_nul(&found.cFileName);
    if name == "." || name == ".." {
        return None;
    }
    let has = |attributes| found.dwFileAttributes & attributes != 0;
    let entry = |kind| {
        Entry::new(name.as_encoded_bytes(), kind)
            .short_name(until_nul(&found.cAlternateFileName).as_encoded_bytes())
            .hidden(has(FILE_ATTRIBUTE_HIDDEN | FILE_ATTRIBUTE_SYSTEM))
    };
    // No reparse point has the tag 0. Wine gives it for its links.
    let tag = found.dwReserved0;
    if has(FILE_ATTRIBUTE_REPARSE_POINT) && (tag & NAME_SURROGATE != 0 || tag == 0) {
        // The size and time here are the link's own.
        return Some(entry(EntryKind::Unknown).link(true));
    }
    let kind = if has(FILE_ATTRIBUTE_DIRECTORY) { EntryKind::Folder } else { EntryKind::File };
    if !with_size_and_time {
        return Some(entry(kind));
    }
    let joined = |high: u32, low: u32| u64::from(high) << 32 | u64::from(low);
    let ticks = joined(found.ftLastWriteTime.dwHighDateTime, found.ftLastWriteTime.dwLowDateTime);
    let since_1601 = Duration::new(ticks / 10_000_000, (ticks % 10_000_000) as u32 * 100);
    let entry = entry(kind).size(joined(found.nFileSizeHigh, found.nFileSizeLow));
    Some(match (UNIX_EPOCH - EPOCH_GAP).checked_add(since_1601) {
        Some(modified) => entry.modified(modified),
        None => entry,
    })
}

fn until_nul(units: &[u16]) -> OsString {
    OsString::from_wide(units.split(|&unit| unit == 0).next().unwrap_or(units))
}

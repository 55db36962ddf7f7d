//! The names that programs give to unfinished files, and to their own files beside the real ones.

use std::sync::{Arc, LazyLock};

use super::{Clause, Role};
use crate::pattern::{NameFilter, Pattern, Syntax};

/// Wildcards that match in any case, with spaces between them.
const FILES: [&str; 6] = [
    // The locks of Office, LibreOffice and Emacs, and editors' copies.
    "~$* .~* .#* #*# *~ *.swp *.swo *.swx *.crswap *.kate-swp",
    // Uploads and downloads.
    "*.tmp *_tmp *.temp *_temp *.uploading *_uploading *.inprogress *_inprogress",
    "*.part *.partial *.filepart *.crdownload *.download *.incomplete",
    // The uploads of GNOME, Pure-FTPd, ProFTPD and Syncthing.
    ".goutputstream-* .pureftpd-* .in.* .syncthing.* ~syncthing~*",
    // What Hadoop and Flink are writing, and Hadoop's checksums.
    "*._COPYING_ .*.inprogress.* .*.crc",
    // What macOS and Windows keep about a folder.
    "._* .DS_Store Thumbs.db ehthumbs.db desktop.ini",
];

/// NFS's deleted files, and rsync's uploads: a dot, the name, a dot and six random characters.
const REGEXES: [&str; 2] = [r"(?s)\.(?i-u:nfs[0-9a-f]{4}).*", r"(?s)\..+\.[0-9A-Za-z]{6}"];

pub(super) fn temporary_files() -> Arc<Clause> {
    static CLAUSE: LazyLock<Arc<Clause>> = LazyLock::new(|| {
        let wildcards = FILES.iter().flat_map(|line| line.split(' '));
        let wildcards = wildcards.map(|text| Pattern::builder(Syntax::Nt, text).build());
        let patterns = wildcards.chain(REGEXES.map(Pattern::regex));
        let filters = patterns.map(|it| NameFilter::from(it.expect("these patterns are sound")));
        Arc::new(Clause::new(Role::Temporary, filters))
    });
    CLAUSE.clone()
}

/// The folders in which Hadoop, Spark, Hive and rsync keep what they have not finished.
pub(crate) fn is_temporary_folder(name: &[u8]) -> bool {
    matches!(name, b"_temporary" | b".~tmp~" | b".rsync-partial")
        || name.starts_with(b".spark-staging-")
        || name.starts_with(b".hive-staging")
}

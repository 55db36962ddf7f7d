//! The names that programs give to unfinished files, and to their own files beside the real ones.

use std::sync::{Arc, LazyLock};

use super::{Clause, Role};
use crate::pattern::{NameFilter, Pattern};

/// One pattern for each end of a name, so that nearly every name is turned away at a glance.
const FILES: [&str; 5] = [
    // Office's and LibreOffice's locks, macOS's attributes, Emacs's locks and copies, NFS's deleted
    // files, and the uploads of GNOME, Pure-FTPd, ProFTPD and Syncthing.
    r"(?s)(?i-u:~\$|\._|\.#|\.~|\.nfs[0-9a-f]{4}|\.goutputstream-|\.pureftpd-|\.in\.|\.syncthing\.|~syncthing~).*|#.*#",
    // Uploads and downloads, and editors' copies.
    r"(?s).*(?i-u:[._](?:tmp|temp|uploading|inprogress)|\.(?:part|partial|filepart|crdownload|download|incomplete|swp|swo|swx|crswap|kate-swp)|\._copying_|~)",
    // Hadoop's checksums, and the files that Flink is writing.
    r"(?s)\..*\.(?:(?i-u:crc)|(?i-u:inprogress)\..*)",
    // rsync's: a dot, the name, a dot, and six random letters or digits.
    r"(?s)\..+\.[0-9A-Za-z]{6}",
    r"(?i-u)thumbs\.db|ehthumbs\.db|desktop\.ini|\.ds_store",
];

pub(super) fn temporary_files() -> Arc<Clause> {
    static CLAUSE: LazyLock<Arc<Clause>> = LazyLock::new(|| {
        let patterns = FILES.map(|regex| Pattern::regex(regex).expect("these regexes are sound"));
        Arc::new(Clause::new(Role::Temporary, patterns.map(NameFilter::from)))
    });
    CLAUSE.clone()
}

/// The folders in which Hadoop, Spark, Hive and rsync keep what they have not finished.
pub(crate) fn is_temporary_folder(name: &[u8]) -> bool {
    matches!(name, b"_temporary" | b".~tmp~" | b".rsync-partial")
        || name.starts_with(b".spark-staging-")
        || name.starts_with(b".hive-staging")
}

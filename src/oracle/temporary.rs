//! The names that `skip_temporary` skips: the list in `docs/selecting.md`.

use super::nt_match;
use crate::Case;

/// In any case.
const FILES: &str = "~$* ._* .#* .~* #*# .goutputstream-* .pureftpd-* .in.* .syncthing.* \
    ~syncthing~* *.tmp *_tmp *.temp *_temp *.uploading *_uploading *.inprogress *_inprogress \
    *.part *.partial *.filepart *.crdownload *.download *.incomplete *.swp *.swo *.swx *.crswap \
    *.kate-swp *._COPYING_ *~ .*.crc .*.inprogress.* Thumbs.db ehthumbs.db desktop.ini .DS_Store";

/// In this case only.
const FOLDERS: &str = "_temporary .~tmp~ .rsync-partial .spark-staging-* .hive-staging*";

pub(super) fn is_temporary_file(name: &str) -> bool {
    let is_listed = FILES.split(' ').any(|it| nt_match(it, name, Case::Insensitive));
    is_listed || is_deleted_on_nfs(name) || is_rsync_upload(name)
}

pub(super) fn is_temporary_folder(name: &str) -> bool {
    FOLDERS.split(' ').any(|it| nt_match(it, name, Case::Sensitive))
}

/// `.nfs` and at least four hex digits.
fn is_deleted_on_nfs(name: &str) -> bool {
    nt_match(".nfs????*", name, Case::Insensitive)
        && name.chars().skip(4).take(4).all(|c| c.is_ascii_hexdigit())
}

/// A dot, a name, a dot, and six letters or digits.
fn is_rsync_upload(name: &str) -> bool {
    nt_match(".?*.??????", name, Case::Sensitive)
        && name.chars().rev().take(6).all(|c| c.is_ascii_alphanumeric())
}

//! Which links of a page are the entries of its folder, and whether the page is an index at all.

use std::collections::HashSet;
use std::io;

use fileselect::{EntryKind, Listing};
use url::Url;

use super::html::Page;
use super::links::{Spot, Target, name_in_query, resolve};
use crate::error::invalid_data;
use crate::examine::check_name;

/// How npm's `serve-index` heads a page. It links folders as it does files, without a slash.
const SERVE_INDEX: &str = "listing directory";

#[derive(Default)]
pub(super) struct Children {
    pub listing: Listing,
    /// The names that only a query gives, as in `get.php?f=a.csv`. They have no address in the
    /// folder, and are listed with an unknown kind.
    pub scripted: HashSet<Vec<u8>>,
    /// Whether the label of an entry's link is its name.
    any_named: bool,
    /// Whether a link to a file elsewhere is labelled so.
    any_named_elsewhere: bool,
}

impl Children {
    /// `folders` are the folder's addresses, and `address` is the page's.
    pub fn of(page: &Page, address: &Url, folders: &[Spot]) -> Self {
        let base = page.base.as_ref().and_then(|base| resolve(address, base).ok());
        let base = base.as_ref().unwrap_or(address);
        let marks_folders = !headings(page).any(|heading| heading.starts_with(SERVE_INDEX));
        let mut children = Children::default();
        for link in &page.links {
            let Ok(url) = resolve(base, &link.target) else { continue };
            let label = trimmed(&link.label);
            let shown = label.trim_suffix(b"/");
            // Sort links and anchors lead to the page itself, which may be `index.html`.
            let is_page = url.path() == address.path() || folders.contains(&Spot::of(&url));
            let target = Target::of(&url).filter(|_| !is_page);
            let is_named = target.as_ref().is_some_and(|target| target.name == shown);
            let is_child = target.as_ref().is_some_and(|target| folders.contains(&target.parent));
            if !is_named
                && url.host() == address.host()
                && let Some(name) = name_in_query(&url, shown, is_page || is_child)
            {
                children.any_named |= name == shown;
                children.scripted.insert(name);
                continue;
            }
            let Some(Target { name, kind, .. }) = target else { continue };
            if !is_child {
                // A footer's link to the server's makers is often labelled with its last segment.
                let is_footer = url.host() != address.host() && !name.contains(&b'.');
                children.any_named_elsewhere |= is_named && kind == EntryKind::File && !is_footer;
                continue;
            }
            children.any_named |= is_named;
            let may_be_folder = !marks_folders || is_named && label.ends_with(b"/");
            let is_unsure = kind == EntryKind::File && may_be_folder || check_name(&name).is_err();
            children.add(&name, if is_unsure { EntryKind::Unknown } else { kind });
        }
        children.add_scripted();
        children
    }

    fn add(&mut self, name: &[u8], kind: EntryKind) {
        // An icon often links to the same file as the name beside it.
        let latest = self.listing.iter().next_back();
        if latest.is_none_or(|entry| entry.name_bytes() != name || entry.kind() != kind) {
            self.listing.push_name(name, kind);
        }
    }

    fn add_scripted(&mut self) {
        // A link that previews a file may stand beside the link to the file itself.
        for entry in self.listing.iter() {
            self.scripted.remove(entry.name_bytes());
        }
        for name in &self.scripted {
            self.listing.push_name(name, EntryKind::Unknown);
        }
    }

    pub fn check_is_index(&self, page: &Page, address: &Url) -> io::Result<()> {
        if self.listing.is_empty() && self.any_named_elsewhere {
            return Err(invalid_data("the page links to files, but to none in this folder"));
        }
        if !self.any_named && !headings(page).any(|text| heads_an_index(&text, address)) {
            return Err(invalid_data("the page looks like no index; if it is, use `assume_index`"));
        }
        Ok(())
    }
}

/// `label` without the spaces around it, of which Jetty's are `&nbsp;`.
fn trimmed(label: &[u8]) -> &[u8] {
    str::from_utf8(label).map_or(label.trim_ascii(), |text| text.trim().as_bytes())
}

fn headings(page: &Page) -> impl Iterator<Item = String> {
    page.headings.iter().map(|heading| String::from_utf8_lossy(heading).trim().to_lowercase())
}

fn heads_an_index(heading: &str, address: &Url) -> bool {
    let path = percent_encoding::percent_decode_str(address.path()).decode_utf8_lossy();
    let host = address.host_str().unwrap_or_default();
    let starts = ["index of", "directory listing", "directory: /", SERVE_INDEX];
    starts.iter().any(|start| heading.starts_with(start))
        // Some servers give just the path, or the host before it.
        || heading.strip_prefix(&format!("{host} - ")).unwrap_or(heading) == path.to_lowercase()
}

//! Finding the subfolders that a visit goes on into.

use std::sync::Arc;

use super::findings::Findings;
use super::job::Visit;
use super::walker::Walker;
use crate::compact_sort::CompactSort;
use crate::error::{Error, ErrorKind};
use crate::explain::SubfolderNote;
use crate::listing::{EntryKind, Fact, Fields, Listing, Matches, is_bad_name};
use crate::route::{Examined, Lookup, Reader, Readers};
use crate::verdict::Rule;

/// A subfolder to enter. It is kept small, as a folder may have millions.
#[derive(Clone)]
pub(super) struct Subfolder {
    /// The place of the visit that found it.
    pub visit: usize,
    pub name: Box<[u8]>,
    pub readers: Arc<Readers>,
    pub is_link: bool,
}

/// The entries of one batch that are folders, or may be, as one visit sees them.
pub(super) struct Prospects {
    visit: usize,
    rows: Vec<usize>,
    /// For each row, the readers to ask. `None` stands for all that read trees.
    offers: Option<Vec<Vec<usize>>>,
}

impl Prospects {
    fn each<'p>(&'p self, readers: &'p Readers) -> impl Iterator<Item = (usize, &'p [usize])> {
        let places =
            |at: usize| self.offers.as_ref().map_or(&readers.in_trees, |offers| &offers[at]);
        self.rows.iter().enumerate().map(move |(at, &row)| (row, &places(at)[..]))
    }
}

impl Walker<'_> {
    /// Adds to `lookups` the entries of unknown kind that would be entered if they were folders.
    pub fn find_prospects(
        &self,
        visits: &[Visit],
        entries: &Listing,
        rows: &Matches,
        lookups: &mut Vec<Lookup>,
    ) -> Vec<Prospects> {
        let mut all = Vec::new();
        let in_trees =
            visits.iter().enumerate().filter(|(_, visit)| !visit.readers.in_trees.is_empty());
        for (place, Visit { readers, .. }) in in_trees.filter(|_| entries.other_kinds() > 0) {
            let kind = |row| entries.entry(row).kind();
            let rows: Vec<_> = rows
                .iter()
                .filter(|&row| matches!(kind(row), EntryKind::Folder | EntryKind::Unknown))
                .collect();
            let offers = readers.offer_subfolders(self.run.sources, entries, &rows);
            let prospects = Prospects { visit: place, rows, offers };

            let mut unknown = Vec::new();
            for (row, places) in
                prospects.each(readers).filter(|&(row, _)| kind(row) == EntryKind::Unknown)
            {
                let entry = entries.entry(row);
                readers.enter(
                    self.run,
                    (entry.name_bytes(), entry.is_link()),
                    places,
                    None,
                    |reader, rule| match rule {
                        Rule::Entered => unknown.push((Some(reader.source), row)),
                        Rule::LinkNotFollowed if self.run.explains => unknown.push((None, row)),
                        _ => {}
                    },
                );
            }
            unknown.retain(|&(_, row)| !is_bad_name(entries.name(row)));
            unknown.compact_sort();
            lookups.extend(unknown.chunk_by(|a, b| a.0 == b.0).map(|own| Lookup {
                source: own[0].0,
                rows: own.iter().map(|it| it.1).collect(),
                want: Fields::default(),
            }));
            all.push(prospects);
        }
        all
    }

    /// Adds to `found` the prospects that are entered. Returns the notes for an explanation.
    pub fn enter_prospects(
        &self,
        (visits, prospects): (&[Visit], &[Prospects]),
        (entries, examined): (&Listing, &Examined),
        found: &mut Vec<Subfolder>,
        findings: &mut Findings<'_>,
    ) -> Vec<SubfolderNote> {
        let mut notes = Vec::new();
        for prospects in prospects {
            let Visit { readers, folder, .. } = &visits[prospects.visit];
            let notes_misses = !self.run.is_set && readers.all.len() == 1;
            let start = found.len();
            for (row, places) in prospects.each(readers) {
                let entry = examined.entry(entries, row);
                let name = entry.name_bytes();
                let is_folder = entry.kind() == EntryKind::Folder;
                if !is_folder && entry.kind() != EntryKind::Unknown {
                    continue;
                }
                let note = |reader: &Reader, rule| {
                    if is_folder
                        && self.run.explains
                        && (notes_misses || rule != Rule::NoMatchBelow)
                    {
                        notes.push(SubfolderNote { row, source: reader.source, rule });
                    }
                };
                let sibling = found.last().map(|last| &last.readers);
                let Some(inside) =
                    readers.enter(self.run, (name, entry.is_link()), places, sibling, note)
                else {
                    continue;
                };
                if is_folder && !is_bad_name(name) {
                    found.push(Subfolder {
                        visit: prospects.visit,
                        name: name.into(),
                        readers: inside,
                        is_link: entry.is_link(),
                    });
                    continue;
                }
                let error = Error::from(match is_bad_name(name) {
                    true => ErrorKind::BadName {
                        folder: (*folder.location).clone(),
                        name: entry.name().into(),
                    },
                    false => ErrorKind::MissingMetadata {
                        file: folder.location.join(name),
                        field: Fact::Kind,
                        was_asked: true,
                    },
                });
                for reader in inside.open() {
                    let error = examined.error(reader.source).unwrap_or(&error).clone();
                    findings.collectors[reader.source].fail(reader.part, folder, error);
                }
            }
            for alike in found[start..].chunk_by(|a, b| Arc::ptr_eq(&a.readers, &b.readers)) {
                self.limits.count(&alike[0].readers, alike.len(), folder.depth + 1);
            }
        }
        notes
    }
}

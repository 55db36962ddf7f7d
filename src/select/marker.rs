//! Done markers: the empty files with which a sender says that another is complete.

use foldhash::HashMap;

use super::candidates::Candidates;
use super::verdict::Rule;
use crate::error::Error;
use crate::lister::Io;
use crate::listing::{EntryKind, Fields, Listing, Matches};
use crate::location::Location;
use crate::pattern::{Pattern, Syntax};
use crate::text::unquoted;

/// How a file's done marker is named.
///
/// The suffix matches in any case; the rest of the marker's name is spelled as the file's. A suffix
/// that starts with a letter or digit gets a dot in front. Markers themselves are never selected.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DoneMarker {
    pub(crate) suffix: String,
    pub(crate) after_name: bool,
    pub(crate) after_stem: bool,
    /// Matches the names of markers; `None` if the suffix is refused.
    pattern: Option<Pattern>,
}

impl DoneMarker {
    /// `a.txt.done` releases `a.txt`.
    pub fn appended(suffix: &str) -> Self {
        DoneMarker { after_stem: false, ..Self::either(suffix) }
    }

    /// `a.done` releases `a.txt`.
    pub fn replacing_extension(suffix: &str) -> Self {
        DoneMarker { after_name: false, ..Self::either(suffix) }
    }

    /// `a.txt.done` or `a.done` releases `a.txt`.
    pub fn either(suffix: &str) -> Self {
        let suffix = unquoted(suffix);
        let dot = if suffix.starts_with(char::is_alphanumeric) { "." } else { "" };
        let suffix = format!("{dot}{suffix}");
        let plain = !suffix.is_empty() && !suffix.contains(['*', '?', '<', '>', '"', '/', '\\']);
        let pattern =
            Pattern::builder(Syntax::Nt, format!("*{suffix}")).build().ok().filter(|_| plain);
        DoneMarker { suffix, after_name: true, after_stem: true, pattern }
    }

    /// Matches the names of markers. A plan has made sure that there is one.
    pub(super) fn pattern(&self) -> Result<&Pattern, Error> {
        let problem = "it must be the plain end of a name, such as `.done`";
        self.pattern.as_ref().ok_or_else(|| Error::setting("done marker", &self.suffix, problem))
    }

    pub(super) fn among(&self, entries: &Listing) -> Matches {
        self.pattern().map_or(Matches::none(entries.len()), |pattern| pattern.matches(entries))
    }
}

/// The markers of one folder that have one suffix: their rows, by what precedes it.
pub(super) struct Markers<'f> {
    folder: &'f Listing,
    by_stem: HashMap<&'f [u8], usize>,
    /// The next row with the same stem, where one was listed twice or in two cases.
    twins: HashMap<usize, usize>,
}

impl<'f> Markers<'f> {
    pub fn find(folder: &'f Listing, marker: &DoneMarker) -> Self {
        let (rows, mut twins) = (marker.among(folder), HashMap::default());
        let mut by_stem = HashMap::with_capacity_and_hasher(rows.len(), Default::default());
        let suffix_chars = marker.suffix.chars().count();
        for row in rows.iter() {
            let name = folder.name(row);
            // By characters, as a letter's two cases can differ in their number of bytes.
            let mut starts = (0..name.len()).rev().filter(|&at| name[at] & 0xC0 != 0x80);
            let stem = &name[..starts.nth(suffix_chars - 1).unwrap_or(0)];
            twins.extend(by_stem.insert(stem, row).map(|twin| (row, twin)));
        }
        Markers { folder, by_stem, twins }
    }

    /// The rows of the markers that could release `name`.
    fn of(&self, name: &[u8], marker: &DoneMarker) -> impl Iterator<Item = usize> {
        let stem = name.iter().rposition(|&byte| byte == b'.').filter(|&dot| dot > 0);
        let stem = stem.map_or(name, |dot| &name[..dot]);
        let forms = [marker.after_name.then_some(name), marker.after_stem.then_some(stem)];
        let rows = forms.map(|form| self.by_stem.get(form?).copied());
        rows.into_iter()
            .flat_map(|row| std::iter::successors(row, |row| self.twins.get(row).copied()))
    }

    /// The rows of the markers of all `files`, ascending.
    pub fn rows_for(&self, files: &Candidates<'_>, marker: &DoneMarker) -> Vec<usize> {
        let mut rows = Vec::new();
        files
            .alive
            .iter()
            .for_each(|index| rows.extend(self.of(files.entries.name(index), marker)));
        rows.sort_unstable();
        rows.dedup();
        rows
    }

    /// Leaves the files that no marker releases, and notes the marker of the others.
    pub async fn release(
        &self,
        files: &mut Candidates<'_>,
        marker: &DoneMarker,
        folder: &Location,
        io: impl Io,
    ) -> Result<(), Error> {
        let rows = self.rows_for(files, marker);
        let entries = self.folder.gather(&rows);
        let mut markers = Candidates::among(&entries, Matches::all(rows.len()), false);
        markers.complete(Fields { modified: true, size: false }, folder, io).await?;

        let mut released = HashMap::default();
        files.leave(|file, row| {
            let own =
                self.of(file.name_bytes(), marker).filter_map(|row| rows.binary_search(&row).ok());
            let own = own.map(|index| markers.entries.entry(index));
            let own = own.filter(|marker| marker.kind() == EntryKind::File);
            match own.max_by_key(|marker| (marker.nanos(), marker.name_bytes())) {
                None => Some(Rule::NoMarker),
                Some(newest) if newest.nanos() < file.nanos() => Some(Rule::StaleMarker),
                Some(newest) => {
                    released.insert(row, newest.name_bytes().into());
                    None
                }
            }
        });
        files.markers = released;
        Ok(())
    }
}

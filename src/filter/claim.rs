//! Whose file is it? The names that match every clause of a part.

use std::borrow::Cow;
use std::sync::Arc;

use super::matching::{Accept, NamePattern, Patterns};
use super::{Candidates, Cursor, Filter, ShortNameSource, Spellings, TakenBy, meant_spelling};
use crate::error::{Error, ErrorKind};
use crate::listing::{Column, EntryKind, EntryRef, Matches};
use crate::normal_form::nfc;
use crate::pattern::Pattern;
use crate::plan::{Clause, Part, Role, Rules, ShortNames};
use crate::short_name::ShortName;
use crate::verdict::Rule;

/// What a name in one folder has to match.
#[derive(Clone, Copy)]
pub(crate) struct NameRules<'r> {
    pub clauses: &'r [Arc<Clause>],
    pub cursor: &'r Cursor,
    pub short_names: ShortNames,
    pub normalize: bool,
}

impl<'r> NameRules<'r> {
    pub fn new(rules: &Rules, part: &'r Part, cursor: &'r Cursor) -> Self {
        let normalize = rules.options.normalizes();
        NameRules { clauses: &part.clauses, cursor, short_names: rules.short_names, normalize }
    }

    pub fn patterns(&self, clause: usize) -> Patterns<'r> {
        Patterns::new(&self.clauses[clause], clause, &self.cursor.included, self.cursor.names_apply)
    }

    /// Which short names `clause` can take a file by.
    pub fn short_names_of(&self, clause: &Clause) -> ShortNames {
        match self.short_names {
            mode if clause.can_match_generated(mode) => mode,
            mode if mode != ShortNames::Ignore && clause.has_dir_patterns => ShortNames::Reported,
            _ => ShortNames::Ignore,
        }
    }

    /// Rejects the names that don't match. `replayed` has the folder's short names, by row.
    pub fn apply(&self, files: &mut Candidates<'_>, replayed: &[Option<ShortName>]) {
        self.apply_with(files, replayed, |_, _| ());
    }

    fn apply_with(
        &self,
        files: &mut Candidates<'_>,
        replayed: &[Option<ShortName>],
        mut after_clause: impl FnMut(Role, &mut Candidates<'_>),
    ) {
        let composed = files.composed_names(self.normalize && !self.clauses.is_empty());
        for (place, clause) in self.clauses.iter().enumerate() {
            let patterns = self.patterns(place);
            let start = files.alive.start();
            let mut takers = Column::default();
            let mut note_taker = |pattern: usize, index: usize| {
                takers.set(index - start, pattern as u32);
                true
            };
            let notes_takers = patterns.len() > 1 && (clause.has_values || files.journal.is_some());
            let accept = notes_takers.then_some::<Accept<'_>>(&mut note_taker);

            let mut missed = files.alive.clone();
            patterns.take_long_names(
                (&files.entries, composed.as_ref()),
                &mut missed,
                accept,
                &mut files.error,
            );
            let mode = self.short_names_of(clause);
            if mode != ShortNames::Ignore && !missed.is_empty() {
                take_short_names(&patterns, ShortNameSource { mode, replayed }, files, &mut missed);
            }
            if notes_takers {
                files.takers.resize_with(place, Column::default);
                files.takers.push(takers);
            }
            reject_misses(files, &missed, clause);
            after_clause(clause.role, files);
        }
    }

    /// The most characters of plain text with which a pattern that takes `file` begins, by its long
    /// name or its short one. It is at `row`, and `replayed` has the folder's short names.
    pub fn longest_literal_head(
        &self,
        (file, row): (EntryRef<'_>, usize),
        replayed: &[Option<ShortName>],
    ) -> usize {
        let name = file.name_bytes();
        let name = if self.normalize { nfc(name) } else { Cow::Borrowed(name) };
        let source = ShortNameSource { mode: self.short_names, replayed };
        let by_short_name = |pattern: &Pattern| {
            let takes =
                |short: &[u8]| pattern.is_match(short) && source.confirms(file, short, pattern);
            source.with_short_name(file, row, takes) == Some(true)
        };
        let takes = |it: &NamePattern<'_>| {
            it.filter.pattern.is_match(&name)
                || it.alternative.short_names.is_some() && by_short_name(&it.filter.pattern)
        };
        let heads = (0..self.clauses.len()).filter_map(|clause| {
            self.patterns(clause)
                .iter()
                .filter(takes)
                .map(|it| it.filter.pattern.literal_head())
                .max()
        });
        heads.max().unwrap_or(0)
    }
}

impl Candidates<'_> {
    /// The names that are matched in another form than they are stored in, if there are any.
    pub(super) fn composed_names(&self, normalize: bool) -> Option<Spellings> {
        let mut composed = normalize.then(Spellings::default)?;
        composed.add_composed(&self.entries, &self.alive);
        Some(composed).filter(|composed| !composed.of.is_empty())
    }

    /// The place of the pattern of a clause that took the entry at `index`.
    #[inline]
    pub(super) fn taker(&self, clause: usize, index: usize) -> usize {
        self.takers.get(clause).map_or(0, |takers| takers.get(index - self.alive.start()) as usize)
    }
}

fn reject_misses(files: &mut Candidates<'_>, missed: &Matches, clause: &Clause) {
    if !files.journal.as_ref().is_some_and(|journal| journal.notes_misses) {
        return files.alive.remove_all(missed);
    }
    files.reject(missed, || match clause.role {
        Role::Prefix => Rule::OtherPrefix,
        _ => Rule::NoMatch { pattern: clause.label.clone() },
    });
}

/// Removes from `missed` the files that a `Dir` pattern takes by their short name, and notes that.
fn take_short_names(
    patterns: &Patterns<'_>,
    source: ShortNameSource<'_>,
    files: &mut Candidates<'_>,
    missed: &mut Matches,
) {
    let mut short = Spellings::default();
    let may_match = |name: &[u8]| patterns.clause.may_match_short_name_of(name);
    short.add_short_names((&files.entries, missed), |index| files.row(index), source, may_match);
    if short.of.is_empty() {
        return;
    }
    let mut notes = Vec::new();
    let mut accept = |place, spelling: usize| {
        let NamePattern { alternative, filter, .. } = patterns.get(place);
        let index = short.of[spelling];
        let name = short.names.name(spelling);
        let is_taken = alternative.short_names.is_some()
            && source.confirms(files.entries.entry(index), name, &filter.pattern);
        if is_taken {
            let pattern = files.journal.is_some().then(|| alternative.label.clone());
            notes.push((files.row(index), TakenBy { pattern, short_name: Some(name.into()) }));
            missed.set(index, false);
        }
        is_taken
    };
    patterns.take(&short.names, &mut short.all(), Some(&mut accept), &mut None);
    files.note_taken(notes);
}

impl Filter<'_> {
    pub fn name_rules(&self) -> NameRules<'_> {
        NameRules::new(self.rules, self.part, self.cursor)
    }

    /// Rejects the entries whose names are not this part's.
    pub fn claim(&self, files: &mut Candidates<'_>, replayed: &[Option<ShortName>]) {
        let rules = self.name_rules();
        let template = self.only_template(files);
        let clauses = &rules.clauses[..rules.clauses.len() - usize::from(template.is_some())];
        NameRules { clauses, ..rules }.apply_with(files, replayed, |role, files| {
            // Before the includes: whether a named file exists doesn't depend on them.
            if let (Role::Preset, Some(named)) = (role, &self.part.named) {
                self.single_out(named, files);
            }
        });
        if let Some(template) = template {
            self.claim_and_read(&template, files);
        }
        if files.journal.is_some()
            && let Some(last) = rules.clauses.len().checked_sub(1)
        {
            let patterns = rules.patterns(last);
            let by_long_name = files.alive.iter().map(|index| {
                let label = &patterns.get(files.taker(last, index)).alternative.label;
                (files.row(index), TakenBy { pattern: Some(label.clone()), short_name: None })
            });
            files.note_taken(by_long_name.collect());
        }
    }

    /// Of the entries that a plain name matches in any case, keeps the one that is meant.
    fn single_out(&self, named: &str, files: &mut Candidates<'_>) {
        let may_be_file = |&index: &usize| {
            matches!(files.entries.entry(index).kind(), EntryKind::File | EntryKind::Unknown)
        };
        let mut indices: Vec<_> = files.alive.iter().filter(may_be_file).collect();
        if indices.is_empty() {
            indices = files.alive.to_rows();
        }
        let names: Vec<_> = indices.iter().map(|&index| files.entries.name(index)).collect();
        match meant_spelling(&self.folder.location, named, &names, self.rules.options.normalizes())
        {
            Ok(None) => {}
            Ok(Some(place)) => {
                let meant = names[place].to_vec();
                files.named_row = Some(files.row(indices[place]));
                files.reject_if(|entry, _| entry.name_bytes() != meant, |_, _| Rule::OtherSpelling);
            }
            Err(ambiguous) if self.folder.depth == 0 => files.fail(ambiguous),
            Err(ambiguous) => files.ambiguity = Some(ambiguous),
        }
    }

    /// Fails unless the file that the part names is there. `found` is the kind of its entry.
    pub fn check_named_file(&self, found: Option<EntryKind>) -> Result<(), Error> {
        let Some(named) = &self.part.named else { return Ok(()) };
        match found {
            Some(EntryKind::File | EntryKind::Unknown) => Ok(()),
            Some(EntryKind::Folder) => {
                Err(ErrorKind::FolderAsFile { folder: self.folder.location.join(named) }.into())
            }
            _ => Err(ErrorKind::MissingFile { file: self.folder.location.join(named) }.into()),
        }
    }
}

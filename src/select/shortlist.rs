//! The files that have passed a source's filters: count, drop what is loaded, sort, limit.

use std::borrow::Cow;

use foldhash::{HashMap, HashSet};

use super::Receipt;
use super::candidates::Candidates;
use super::context::Context;
use super::plan::Rules;
use super::selection::Selection;
use super::verdict::Rule;
use crate::error::{Error, ErrorKind};
use crate::listing::Matches;
use crate::location::Location;
use crate::order::Cutoff;

pub(super) struct Shortlist<'r> {
    rules: &'r Rules,
    source: &'r str,
    /// Not in order until it is finished.
    kept: Selection,
    /// For each part, the first part with the same folder.
    first_part_in_folder: Vec<usize>,
    /// The distinct files that passed, as far as the expected count needs to know.
    counted: HashSet<(usize, Box<[u8]>)>,
    cutoff: Option<Cutoff>,
}

impl<'r> Shortlist<'r> {
    pub fn new(rules: &'r Rules, source: &'r str) -> Self {
        let folders = rules.parts.iter().map(|part| part.folder.root.clone()).collect();
        Shortlist {
            rules,
            source,
            kept: Selection { folders, ..Selection::default() },
            first_part_in_folder: (0..rules.parts.len()).collect(),
            counted: HashSet::default(),
            cutoff: None,
        }
    }

    /// Notes that `part` reads `folder`, where `first_part` is the first to do so.
    pub fn place(&mut self, part: usize, folder: &Location, first_part: usize) {
        self.kept.folders[part].clone_from(folder);
        self.first_part_in_folder[part] = first_part;
    }

    pub fn admit(
        &mut self,
        part: usize,
        files: &mut Candidates<'_>,
        context: &Context<'_>,
    ) -> Result<(), Error> {
        self.count(part, files);
        // An explanation has to know why each file was left, and several parts what they share.
        let may_prune = files.journal.is_none() && self.rules.parts.len() == 1;
        let Some(limit) = self.rules.options.limit.filter(|_| may_prune) else {
            return self.add_new(part, files, context);
        };
        // A sample goes first. It sets a cutoff that few of the rest pass, even if they come sorted.
        let spread =
            if self.cutoff.is_some() { limit.saturating_mul(4) } else { files.alive.len() };
        let sample = files.alive.sample(spread.saturating_mul(limit).isqrt());
        let rest = files.alive.clone().without(&sample);
        for alive in [sample, rest] {
            files.alive = alive;
            if let Some(cutoff) = &self.cutoff {
                cutoff.narrow(&files.entries, &mut files.alive);
            }
            self.add_new(part, files, context)?;
            if self.kept.files.len() / 2 > limit {
                self.prune();
            }
        }
        Ok(())
    }

    fn count(&mut self, part: usize, files: &Candidates<'_>) {
        let Some(expect) = self.rules.options.expect else { return };
        for index in files.alive.iter() {
            if expect.max.is_none() && self.counted.len() >= expect.min {
                return;
            }
            self.counted
                .insert((self.first_part_in_folder[part], files.entries.name(index).into()));
        }
    }

    fn add_new(
        &mut self,
        part: usize,
        files: &mut Candidates<'_>,
        context: &Context<'_>,
    ) -> Result<(), Error> {
        if let Some(is_loaded) = &context.loaded {
            let (folder, mut new): (_, Matches) = (&self.kept.folders[part], files.alive.clone());
            new.try_retain(|index| {
                let file = files.entries.entry(index);
                let receipt = Receipt::new(folder, file).expect("size and time have been fetched");
                is_loaded(self.source, &receipt).map(|loaded| !loaded).map_err(|source| {
                    Error::from(ErrorKind::LoadedTest {
                        file: folder.join(file.name_bytes()),
                        source,
                    })
                })
            })?;
            files.keep(new, || Rule::AlreadyLoaded);
        }
        let indices = files.alive.to_rows();
        if self.kept.files.len() + indices.len() > u32::MAX as usize {
            let problem = "more than 4,294,967,295 files are selected; set a limit";
            return Err(Error::setting("limit", "none", problem));
        }
        let (start, notes) = (self.kept.files.len(), &mut self.kept.notes);
        match &mut files.entries {
            Cow::Owned(all) if start == 0 && all.len() == indices.len() => {
                self.kept.files = std::mem::take(all)
            }
            entries => self.kept.files.append(entries, &indices),
        }
        if part > 0 || !files.short_names.is_empty() || !files.markers.is_empty() {
            for (kept, &index) in (start..).zip(&indices) {
                notes.parts.set(kept, part);
                notes.short_names.set(kept, files.short_names.remove(&files.row(index)));
                notes.markers.set(kept, files.markers.remove(&files.row(index)));
            }
        }
        Ok(())
    }

    /// Forgets the files past the limit.
    fn prune(&mut self) {
        self.arrange();
        let Selection { files, notes, order, .. } = &mut self.kept;
        *files = files.gather(order);
        *notes = notes.gather(order);
        let last =
            files.iter().next_back().filter(|_| Some(files.len()) == self.rules.options.limit);
        self.cutoff = last.map(|last| self.rules.sorter.cutoff(last));
    }

    /// Sorts, drops repeats and applies the limit.
    fn arrange(&mut self) {
        let Selection { files, notes, .. } = &self.kept;
        let sorter = &self.rules.sorter;
        let mut order: Vec<usize> = (0..files.len()).collect();
        let mut may_repeat = self.rules.part_by_part || !sorter.is_by_name();
        let mut tied = |rows: &mut [usize]| {
            rows.sort_unstable_by_key(|&row| (notes.parts.get(row), row));
            may_repeat = true;
        };
        if self.rules.part_by_part {
            order.sort_by_key(|&row| notes.parts.get(row));
            let parts = order.chunk_by_mut(|&a, &b| notes.parts.get(a) == notes.parts.get(b));
            parts.for_each(|rows| sorter.sort(files, rows, &mut tied));
        } else {
            sorter.sort(files, &mut order, &mut tied);
        }
        let limit = self.rules.options.limit.unwrap_or(usize::MAX);
        self.kept.repeated = if may_repeat { self.drop_repeats(&mut order) } else { Vec::new() };
        order.truncate(limit);
        self.kept.order = order;
    }

    /// Keeps the first row of each file. Returns those of other parts than the one that gave it.
    fn drop_repeats(&self, order: &mut Vec<usize>) -> Vec<usize> {
        let Selection { files, notes, .. } = &self.kept;
        let file = |row: usize| (self.first_part_in_folder[notes.parts.get(row)], files.name(row));
        let mut first_rows = HashMap::with_capacity_and_hasher(order.len(), Default::default());
        let (mut repeated, mut reported) = (Vec::new(), HashSet::default());
        order.retain(|&row| {
            let first = *first_rows.entry(file(row)).or_insert(row);
            if notes.parts.get(first) != notes.parts.get(row)
                && reported.insert((first, notes.parts.get(row)))
            {
                repeated.push(row);
            }
            first == row
        });
        repeated
    }

    pub fn finish(mut self) -> Result<Selection, Error> {
        let found = self.counted.len();
        if let Some(expect) = self.rules.options.expect.filter(|expect| !expect.allows(found)) {
            let sought = self.rules.describe(&self.kept.folders);
            return Err(ErrorKind::Count { expected: expect.to_string(), sought, found }.into());
        }
        self.arrange();
        Ok(self.kept)
    }
}

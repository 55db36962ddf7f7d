//! The files that have passed a source's filters: count, drop what is loaded, sort, limit.

use std::borrow::Cow;
use std::sync::Arc;

use foldhash::HashSet;

use super::Receipt;
use super::candidates::Candidates;
use super::context::Context;
use super::repeats::{drop_repeats, may_share_a_name};
use super::rules::Rules;
use super::selection::Selection;
use super::verdict::Rule;
use crate::error::{Error, ErrorKind};
use crate::listing::{Column, Matches};
use crate::location::Location;
use crate::order::Cutoff;

pub(super) struct Shortlist<'r> {
    rules: &'r Rules,
    source: &'r str,
    /// Not in order until it is closed.
    kept: Selection,
    /// For each part, the first part with the same folder.
    first_part_in_folder: Column<usize>,
    /// The distinct files that passed, as far as the expected count needs to know.
    counted: HashSet<(usize, Box<[u8]>)>,
    cutoff: Option<Cutoff>,
    is_closed: bool,
}

impl<'r> Shortlist<'r> {
    pub fn new(rules: &'r Rules, source: &'r str) -> Self {
        Shortlist {
            rules,
            source,
            kept: Selection::default(),
            first_part_in_folder: Column::default(),
            counted: HashSet::default(),
            cutoff: None,
            is_closed: false,
        }
    }

    /// Notes that `part` reads `folder`, where `first_part` is the first to do so.
    pub fn place(&mut self, part: usize, folder: &Arc<Location>, first_part: usize) {
        let folders = &mut self.kept.folders;
        match folders.get_mut(part) {
            Some(placed) => placed.clone_from(folder),
            None => folders.resize(part + 1, folder.clone()),
        }
        self.first_part_in_folder.set(part, first_part);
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
        // A sample goes first. It sets a cutoff that few of the rest pass, even if they come
        // sorted.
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
                .insert((self.first_part_in_folder.get(part), files.entries.name(index).into()));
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
        let Selection { files: kept, notes, order, .. } = &mut self.kept;
        let start = order.len();
        if start + indices.len() > u32::MAX as usize {
            let problem = "more than 4,294,967,295 files are selected; set a limit";
            return Err(Error::setting("limit", "none", problem));
        }
        let has_notes = part > 0 || !files.short_names.is_empty() || !files.markers.is_empty();
        let is_all = self.rules.parts.len() == 1 && self.rules.options.limit.is_none();
        if let Some(shared) =
            files.shared.filter(|it| is_all && !has_notes && it.len() <= u32::MAX as usize)
        {
            (*kept, *order) = (shared.clone(), indices);
            return Ok(());
        }
        order.extend(start..start + indices.len());
        match &mut files.entries {
            Cow::Owned(all) if start == 0 && all.len() == indices.len() => {
                *Arc::make_mut(kept) = std::mem::take(all)
            }
            entries => Arc::make_mut(kept).append(entries, &indices),
        }
        if has_notes {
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
        *files = files.gather(order).into();
        *notes = notes.gather(order);
        *order = (0..order.len()).collect();
        let last =
            files.iter().next_back().filter(|_| Some(files.len()) == self.rules.options.limit);
        self.cutoff = last.map(|last| self.rules.sorter.cutoff(last));
    }

    /// Sorts, drops repeats and applies the limit.
    fn arrange(&mut self) {
        let Selection { files, notes, order, repeated, .. } = &mut self.kept;
        let Rules { sorter, part_by_part, options, .. } = self.rules;
        // Where the sort brings repeats together, it shows them as ties.
        let mut may_repeat =
            (*part_by_part || !sorter.is_by_name()) && may_share_a_name(files, order);
        let mut sort = |rows: &mut [usize]| {
            for same in sorter.sort(files, rows) {
                rows[same].sort_unstable_by_key(|&row| (notes.parts.get(row), row));
                may_repeat = true;
            }
        };
        if *part_by_part {
            order.sort_by_key(|&row| notes.parts.get(row));
            order.chunk_by_mut(|&a, &b| notes.parts.get(a) == notes.parts.get(b)).for_each(sort);
        } else {
            sort(order);
        }
        if may_repeat {
            *repeated = drop_repeats(order, files, &notes.parts, &self.first_part_in_folder);
        }
        order.truncate(options.limit.unwrap_or(usize::MAX));
    }

    /// No more files will come.
    pub fn close(&mut self) {
        if !std::mem::replace(&mut self.is_closed, true) {
            self.arrange();
        }
    }

    pub fn finish(mut self) -> Result<Selection, Error> {
        let found = self.counted.len();
        if let Some(expect) = self.rules.options.expect.filter(|expect| !expect.allows(found)) {
            let sought = self.rules.describe(&self.kept.folders);
            return Err(ErrorKind::Count { expected: expect.to_string(), sought, found }.into());
        }
        self.close();
        Ok(self.kept)
    }
}

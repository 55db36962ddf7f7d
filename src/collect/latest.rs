//! The rules that choose among all wanted files: the caller's own, and `latest`.

use foldhash::{HashMap, HashSet};

use super::Collector;
use crate::order::{SortOrder, Sorter};
use crate::plan::{Latest, WantedFile};
use crate::verdict::Rule;

impl Collector<'_> {
    /// Sorts the files and chooses among them. No more will come.
    pub fn choose(&mut self) {
        self.sort();
        if self.has_failed() {
            return;
        }
        let rules = self.rules();
        for keep in &rules.options.list_rules {
            let table = &self.table;
            let file = |&row: &usize| WantedFile {
                entry: table.entries.entry(row),
                row,
                folder: &table.origin(row).folder,
                values: &rules.values,
            };
            let mut files: Vec<_> = self.order.iter().map(file).collect();
            (keep.0)(&mut files);
            let kept: HashSet<_> = files.iter().map(|file| file.row).collect();
            self.skip_if(|row| !kept.contains(&row), |_| Rule::Closure.into());
        }
        if let Some(latest) = &rules.options.latest {
            self.keep_latest(latest);
        }
    }

    fn keep_latest(&mut self, latest: &Latest) {
        let rules = self.rules();
        let slot = |name: &str| rules.values.checked_slot(name);
        let order = latest
            .per
            .iter()
            .rfold(latest.by.clone(), |rest, name| SortOrder::value(name).then(rest));
        let mut rows = self.order.clone();
        self.table.sort(&Sorter::new(&order, slot), &mut rows, rules.reads_tree);

        let slots: Vec<_> = latest.per.iter().map(|name| slot(name)).collect();
        let mut winners = HashSet::default();
        let mut replaced_by = HashMap::default();
        for group in rows.chunk_by(|&a, &b| self.table.same_values(&slots, a, b)) {
            let winner = group[group.len() - 1];
            winners.insert(winner);
            if self.keeping.skipped {
                let path = self.table.relative_text(winner);
                replaced_by.extend(group.iter().map(|&row| (row, path.clone())));
            }
        }
        self.skip_if(
            |row| !winners.contains(&row),
            |row| Rule::Superseded { by: replaced_by[&row].clone() }.into(),
        );
    }
}

//! Is it ready? The rules by which a file waits for another: `together`, `sequence` and
//! `stop_at_waiting`. A loaded file counts as present, and is never held back by them.

use std::borrow::Cow;
use std::ops::RangeInclusive;

use foldhash::HashMap;

use super::Collector;
use crate::normal_form::nfc;
use crate::plan::{Clause, Test, Together};
use crate::verdict::Rule;

impl Collector<'_> {
    /// Notes which files wait for others. Returns the first numbers that a sequence lacks.
    pub(super) fn hold_back(&mut self) -> Option<RangeInclusive<u64>> {
        let options = &self.rules().options;
        if let Some(together) = &options.together {
            self.hold_incomplete_groups(together);
        }
        let gap = options.sequence.as_ref().and_then(|number| self.first_gap(number));
        if options.sequence.is_some() || options.stop_at_waiting {
            let is_waiting = |row: &usize| !self.is_present(*row);
            let first_waiting = self.order.iter().position(is_waiting).map(|place| {
                (place, Rule::AfterWaiting { file: self.table.relative_text(self.order[place]) })
            });
            let first_after_gap =
                gap.as_ref().map(|(place, gap)| (*place, Rule::AfterGap { missing: *gap.start() }));
            if let Some((place, rule)) =
                first_after_gap.into_iter().chain(first_waiting).min_by_key(|it| it.0)
            {
                (place..self.order.len()).for_each(|place| self.hold(self.order[place], &rule));
            }
        }
        gap.map(|(_, gap)| gap)
    }

    fn is_present(&self, row: usize) -> bool {
        self.table.waits(row).is_none() || self.loaded.get(row)
    }

    fn hold(&mut self, row: usize, rule: &Rule) {
        if !self.loaded.get(row) && self.table.waits(row).is_none() {
            self.table.notes_mut().waits.set(row, Some(Box::new(rule.clone().into())));
        }
    }

    fn hold_incomplete_groups(&mut self, together: &Together) {
        let rules = self.rules();
        let slots: Vec<_> =
            together.per.iter().map(|name| rules.values.checked_slot(name)).collect();
        let mut groups = HashMap::<Vec<&[u8]>, Vec<usize>>::default();
        for &row in &self.order {
            let values = slots.iter().map(|&slot| self.table.entries.entry(row).cell(slot));
            groups.entry(values.collect()).or_default().push(row);
        }
        for rows in groups.into_values().collect::<Vec<_>>() {
            let is_there = |partner: &Clause| {
                rows.iter().any(|&row| self.is_present(row) && self.matches(row, partner))
            };
            if let Some(missing) = rules.partners.iter().find(|partner| !is_there(partner)) {
                let rule = Rule::MissingPartner { pattern: missing.label.clone() };
                rows.iter().for_each(|&row| self.hold(row, &rule));
            }
        }
    }

    fn matches(&self, row: usize, partner: &Clause) -> bool {
        let name = self.table.entries.name(row);
        let normalize = self.rules().options.normalizes();
        let in_form = |text| if normalize { nfc(text) } else { Cow::Borrowed(text) };
        match &partner.alternatives[0].test {
            Test::Name(filter) => filter.pattern.is_match(in_form(name)),
            Test::Path(pattern) => {
                let path = self.table.origin(row).folder.relative_path(name);
                pattern.is_match(if normalize { nfc(&path) } else { Cow::Borrowed(&path[..]) })
            }
        }
    }

    /// The place in the order of the first file after a gap, and the numbers in that gap.
    fn first_gap(&self, name: &str) -> Option<(usize, RangeInclusive<u64>)> {
        let values = &self.rules().values;
        let slot = values.checked_slot(name);
        let number =
            |place: usize| values.get(self.table.entries.entry(self.order[place]), slot)?.as_int();
        (1..self.order.len()).find_map(|place| {
            let missing = number(place - 1)?.checked_add(1)?..=number(place)?.checked_sub(1)?;
            (!missing.is_empty()).then_some((place, missing))
        })
    }
}

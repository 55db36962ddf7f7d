//! One optional fact about each entry, which takes no room until an entry has it.

use super::Matches;

/// Values for the first so many entries; the rest have the default.
#[derive(Clone, Default)]
pub(crate) struct Column<T> {
    values: Vec<T>,
    given: usize,
}

impl<T> Column<T> {
    pub const fn new() -> Self {
        Column { values: Vec::new(), given: 0 }
    }

    /// The value at `index`, without a copy. `None` stands for the default.
    #[inline]
    pub fn peek(&self, index: usize) -> Option<&T> {
        self.values.get(index)
    }

    /// Makes room for so many entries in all.
    #[cfg(feature = "fs")]
    #[inline]
    pub fn reserve(&mut self, entries: usize) {
        self.values.reserve(entries.saturating_sub(self.values.len()));
    }
}

impl<T: Clone + Default + PartialEq> Column<T> {
    /// How many entries have another value than the default.
    pub fn given(&self) -> usize {
        self.given
    }

    #[inline]
    pub fn get(&self, index: usize) -> T {
        self.values.get(index).cloned().unwrap_or_default()
    }

    #[inline]
    pub fn set(&mut self, index: usize, value: T) {
        let given = value != T::default();
        self.given += usize::from(given);
        if let Some(slot) = self.values.get_mut(index) {
            self.given -= usize::from(std::mem::replace(slot, value) != T::default());
        } else if given {
            if self.values.len() < index {
                self.values.resize(index, T::default());
            }
            self.values.push(value);
        }
    }

    /// Keeps the `rows` whose value passes a `test` that few pass.
    #[inline]
    pub fn retain(&self, rows: &mut Matches, test: impl Fn(&T) -> bool) {
        // A plain pass over a block's values is quicker than a look at each of its rows.
        rows.retain_blocks(|block, count| {
            count < 32 || self.values.get(block).is_none_or(|values| values.iter().any(&test))
        });
        rows.retain(|row| test(&self.get(row)));
    }

    /// Gives `count` entries from `start` on one value. They have had none.
    pub fn fill(&mut self, start: usize, count: usize, value: T) {
        if value != T::default() {
            self.values.resize(start, T::default());
            self.values.resize(start + count, value);
            self.given += count;
        }
    }

    /// Copies `rows` of `other` to the entries from `start` on.
    pub fn copy(&mut self, start: usize, other: &Self, rows: &[usize]) {
        if other.given > 0 {
            self.values.resize(start, T::default());
            self.values.extend(rows.iter().map(|&row| other.get(row)));
            self.given +=
                self.values[start..].iter().filter(|value| **value != T::default()).count();
        }
    }
}

impl<T: ?Sized> Column<Option<Box<T>>> {
    #[inline]
    pub fn get_ref(&self, index: usize) -> Option<&T> {
        self.values.get(index)?.as_deref()
    }
}

//! What a listing knows about its entries beyond their names and kinds.
//!
//! Many listings have none of it. They then stay small, which counts where there is one for each
//! folder of a tree.

use super::{Arena, Column, Nanos};

#[derive(Clone, Default)]
pub(super) struct Details {
    pub hidden: Column<bool>,
    pub links: Column<bool>,
    pub sizes: Column<Option<u64>>,
    pub times: Column<Nanos>,
    /// An empty one means that the entry is known to have none.
    pub short_names: Column<Option<Box<[u8]>>>,
    pub etags: Column<Option<Box<str>>>,
    /// A column for each value that a selector has read from the names.
    pub values: Vec<Arena>,
}

impl Details {
    pub const NONE: &Details = &Details {
        hidden: Column::new(),
        links: Column::new(),
        sizes: Column::new(),
        times: Column::new(),
        short_names: Column::new(),
        etags: Column::new(),
        values: Vec::new(),
    };

    /// Copies `rows` of `other` to the entries from `start` on.
    pub fn copy(&mut self, start: usize, other: &Details, rows: &[usize]) {
        self.hidden.copy(start, &other.hidden, rows);
        self.links.copy(start, &other.links, rows);
        self.sizes.copy(start, &other.sizes, rows);
        self.times.copy(start, &other.times, rows);
        self.short_names.copy(start, &other.short_names, rows);
        self.etags.copy(start, &other.etags, rows);
        if self.values.len() < other.values.len() {
            self.values.resize_with(other.values.len(), Arena::default);
        }
        self.values.iter_mut().zip(&other.values).for_each(|(to, from)| to.append(from, rows));
    }
}

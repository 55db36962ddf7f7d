//! A quick check of the values in a path whose shape is known to be right.
//!
//! Before the first `**` and after the last, each level has a fixed place, counted from one end of
//! the path. If all levels with values are among these, only their names have to be read.

use super::levels::{Level, Route};
use crate::pattern::NameFilter;
use crate::value::Cells;

#[derive(Debug)]
pub(super) struct Anchors {
    /// The levels from the start of the path up to the last with a value to check.
    head: Vec<NameFilter>,
    /// The levels from the first with a value to check up to the end of the path.
    tail: Vec<NameFilter>,
}

/// Room for the values, which is kept from path to path.
pub(super) type Scratch = [Cells; 2];

impl Anchors {
    /// `None` if a value that can be bad lies between two `**`.
    pub fn new(route: &Route) -> Option<Anchors> {
        let stretches: Vec<Vec<NameFilter>> = (route.split(|it| matches!(it, Level::AnyFolders)))
            .map(|levels| levels.iter().filter_map(|it| Some(it.name()?.filter.clone())).collect())
            .collect();
        let can_refuse = |level: &NameFilter| level.pattern.checker().is_some();
        let (head, others) = stretches.split_first()?;
        let (tail, middle) = others.split_last().map_or((&[][..], others), |it| (it.0, it.1));
        let head_end = head.iter().rposition(can_refuse).map_or(0, |last| last + 1);
        let tail_start = tail.iter().position(can_refuse).unwrap_or(tail.len());
        let anchors = Anchors { head: head[..head_end].into(), tail: tail[tail_start..].into() };
        (!middle.iter().flatten().any(can_refuse)).then_some(anchors)
    }

    /// Whether `path` has no bad value.
    pub fn accept(&self, path: &[u8], [above, into]: &mut Scratch) -> bool {
        let is_slash = |byte: &u8| *byte == b'/';
        let tail_len: usize =
            path.rsplit(is_slash).take(self.tail.len()).map(|it| it.len() + 1).sum();
        let tail = &path[(path.len() + 1 - tail_len).min(path.len())..];
        let head = self.head.iter().zip(path.split(is_slash));
        let mut levels = head.chain(self.tail.iter().zip(tail.split(is_slash)));
        above.reset(Cells::NONE, 0);
        levels.all(|(level, name)| {
            let is_sound = level.read_values(name, above, into).is_ok();
            std::mem::swap(above, into);
            is_sound
        })
    }
}

//! The inline flags of a Java regex.

use super::case::Case;
use super::set::LINE_ENDS;

#[derive(Clone, Copy, Default)]
pub(super) struct Flags {
    ignore_case: bool,
    unicode_case: bool,
    unix_lines: bool,
    pub unicode_classes: bool,
    pub multiline: bool,
    pub dot_all: bool,
    pub comments: bool,
    pub canonical_equivalence: bool,
}

impl Flags {
    pub fn new(ignore_case: bool) -> Self {
        Flags { ignore_case, unicode_case: ignore_case, ..Flags::default() }
    }

    /// These flags with the one called `letter` switched, if there is one.
    pub fn with(mut self, letter: char, on: bool) -> Option<Self> {
        match letter {
            'i' => self.ignore_case = on,
            'u' => self.unicode_case = on,
            'U' => (self.unicode_classes, self.unicode_case) = (on, on),
            'd' => self.unix_lines = on,
            'm' => self.multiline = on,
            's' => self.dot_all = on,
            'x' => self.comments = on,
            'c' => self.canonical_equivalence = on,
            _ => return None,
        }
        Some(self)
    }

    pub fn case(self) -> Case {
        match (self.ignore_case, self.unicode_case) {
            (false, _) => Case::Exact,
            (true, false) => Case::FoldAscii,
            (true, true) => Case::FoldUnicode,
        }
    }

    pub fn line_ends(self) -> &'static str {
        if self.unix_lines { "\n" } else { LINE_ENDS }
    }
}

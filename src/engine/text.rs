//! A name as the steps read it: one byte for each unit, with room to load whole vectors.

use super::step::Unit;

/// The widest fixed-size position set, in bytes of a name. This much padding is always enough.
pub(super) const PADDING: usize = 256;

#[derive(Clone, Copy)]
pub(super) struct Text<'a> {
    /// The name, then any bytes at all, up to the width of the position set.
    pub padded: &'a [u8],
    pub len: usize,
    /// The position and value of each non-ASCII unit.
    pub wide: &'a [(usize, u32)],
}

/// A name rewritten with one placeholder byte for each non-ASCII unit.
#[derive(Default)]
pub(super) struct Decoded {
    bytes: Vec<u8>,
    wide: Vec<(usize, u32)>,
}

impl Decoded {
    /// Reads `name` as `String::from_utf8_lossy` does.
    pub fn read(&mut self, name: &[u8], unit: Unit) -> Text<'_> {
        self.bytes.resize(self.bytes.len().max(name.len() + PADDING), 0);
        self.wide.clear();
        let mut len = 0;
        let mut push = |unit: u32| {
            self.bytes[len] = unit.min(0x80) as u8;
            if unit >= 0x80 {
                self.wide.push((len, unit));
            }
            len += 1;
        };
        let name = String::from_utf8_lossy(name);
        match unit {
            Unit::Char => name.chars().for_each(|c| push(c.into())),
            Unit::Utf16 => name.encode_utf16().for_each(|unit| push(unit.into())),
        }
        Text { padded: &self.bytes, len, wide: &self.wide }
    }
}

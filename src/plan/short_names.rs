//! Which 8.3 short names a pattern can take a file by.

use crate::engine::{Probe, Step};
use crate::pattern::{Pattern, Syntax};
use crate::short_name::{Extension, is_short_name_byte};

/// Which short names a [`Syntax::Dir`] include can match. An exclude goes by the long name.
///
/// A lister may say what an entry's short name is, or that it has none, as on Windows. Its word
/// always wins. The modes differ where it says nothing, as on Linux or S3.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ShortNames {
    /// Long names only, whatever the lister says.
    Ignore,
    /// An entry has no short name unless the lister gives one.
    Reported,
    /// A file is taken when its first four candidates all match. So `*.xls` takes `b.xlsx`, as on
    /// Windows, and `*1.csv` takes nothing for its `~1`. No file's fate depends on another's.
    Emulate,
    /// As if the folder's entries had been created on Windows in [`Ntfs`](crate::Collation::Ntfs) order.
    /// This holds all of the folder's names in memory.
    Replay,
}

/// What is known about the generated short names that a `Dir` pattern can match.
#[derive(Clone, Copy, Debug)]
pub(crate) struct ShortNameReach {
    /// False if no generated short name can match.
    possible: bool,
    /// The pattern spells out the last digit of the tail, so no four candidates all match.
    fixes_tail: bool,
    /// The extension that the pattern ends in, if it has no wildcard.
    pub extension: Option<Extension>,
}

impl ShortNameReach {
    /// `None` for the other syntaxes, which go by the long name alone.
    pub fn new(pattern: &Pattern) -> Option<Self> {
        if pattern.syntax() != Syntax::Dir {
            return None;
        }
        let engine = pattern.engine();
        let literals = || {
            engine.steps().iter().filter_map(|step| match step {
                Step::Literal(probes) => Some(&probes[..]),
                _ => None,
            })
        };
        let is_dot = |probe: &Probe| probe.value == b'.';
        let can_occur = |probe: &Probe| is_dot(probe) || is_short_name_byte(probe.value);
        // A generated name has one dot at most, with a digit before it and up to three bytes after.
        let before_dots =
            || literals().flat_map(|probes| probes.windows(2)).filter(|pair| is_dot(&pair[1]));
        let long_extension = |probes: &[Probe]| probes.iter().rev().skip(4).any(is_dot);
        let possible = engine.shortest() <= 12
            && pattern.as_str().is_ascii()
            && literals().flatten().all(can_occur)
            && !literals().any(long_extension)
            && before_dots().all(|pair| pair[0].value.is_ascii_digit());
        let extension = match engine.steps().last() {
            Some(Step::Literal(probes)) if probes.iter().any(is_dot) => {
                Some(Extension::of(&probes.iter().map(|probe| probe.value).collect::<Vec<_>>()))
            }
            _ => None,
        };
        Some(ShortNameReach { possible, fixes_tail: before_dots().next().is_some(), extension })
    }

    pub fn can_match_generated(&self, mode: ShortNames) -> bool {
        match mode {
            ShortNames::Ignore | ShortNames::Reported => false,
            ShortNames::Emulate => self.possible && !self.fixes_tail,
            ShortNames::Replay => self.possible,
        }
    }
}

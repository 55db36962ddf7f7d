//! What a receipt holds.

use std::ops::BitOr;

use crate::listing::Fields;

/// What a [`Receipt`](crate::Receipt) holds, and so what makes a file new. Join several with `|`.
///
/// `Identity::NAME | Identity::SIZE` survives any move of the folder, and a copy that changes the
/// files' times. It also takes a corrected file of the same size for the loaded one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Identity(u8);

impl Identity {
    /// The source's folder, as its settings have it.
    pub const FOLDER: Identity = Identity(1);
    /// The file's path below that folder.
    pub const NAME: Identity = Identity(2);
    /// Its size.
    pub const SIZE: Identity = Identity(4);
    /// Its modification time and ETag.
    pub const MODIFIED: Identity = Identity(8);
    /// All four, which is the default.
    pub const ALL: Identity = Identity(15);

    /// Each of the four, with its name in a config file and in a receipt.
    pub(crate) const EACH: [(Identity, &str); 4] = [
        (Identity::FOLDER, "folder"),
        (Identity::NAME, "name"),
        (Identity::SIZE, "size"),
        (Identity::MODIFIED, "modified"),
    ];

    /// Whether this holds all of `other`.
    pub fn contains(self, other: Identity) -> bool {
        self.0 & other.0 == other.0
    }

    pub(crate) fn words(self) -> impl Iterator<Item = &'static str> {
        Identity::EACH.into_iter().filter(move |it| self.contains(it.0)).map(|it| it.1)
    }

    /// `None` if there are no words, or one is unknown.
    pub(crate) fn from_words<'w>(words: impl IntoIterator<Item = &'w str>) -> Option<Identity> {
        let find =
            |word: &str| Identity::EACH.iter().find(|it| it.1.eq_ignore_ascii_case(word.trim()));
        words.into_iter().map(|word| Some(find(word)?.0)).reduce(|a, b| Some(a? | b?))?
    }

    pub(crate) fn fields(self) -> Fields {
        let size = self.contains(Identity::SIZE);
        Fields { size, modified: self.contains(Identity::MODIFIED), current: true }
    }
}

impl Default for Identity {
    fn default() -> Self {
        Identity::ALL
    }
}

impl BitOr for Identity {
    type Output = Identity;

    fn bitor(self, other: Identity) -> Identity {
        Identity(self.0 | other.0)
    }
}

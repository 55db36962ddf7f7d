//! Folders as they are typed on Windows, and putting them onto the folders of a lister.

use std::path::Path;
use std::sync::Arc;

use crate::case::same_name;
use crate::error::{Error, ErrorKind};
use crate::location::Location;
use crate::text::unquoted;

/// What Windows reads as path separators.
pub(crate) const SEPARATORS: [char; 2] = ['\\', '/'];

/// A source's folder as its user gave it.
#[derive(Clone, Debug)]
pub(crate) enum TypedFolder {
    /// A path of this system, or a URL. It is read as on Windows only if it could mean nothing else.
    Native(Location),
    /// A path in a Windows tool's settings, where a `\` always separates.
    Windows(String),
}

/// Where a lister has a source's folder.
#[derive(Clone, Debug)]
pub(crate) struct Address {
    /// A folder that is spelled exactly.
    pub root: Arc<Location>,
    /// The way down from it, whose names match in any letter case.
    pub below: Vec<String>,
    /// The folder as receipts have it: tidied, and from before `map_root`.
    pub in_receipts: Location,
}

impl Address {
    /// The folder, if its names are stored as they were typed.
    pub fn as_typed(&self) -> Location {
        self.below.iter().fold(Location::clone(&self.root), |folder, name| folder.join(name))
    }
}

impl From<Location> for Address {
    fn from(root: Location) -> Self {
        Address { in_receipts: root.tidied().into_owned(), root: root.into(), below: Vec::new() }
    }
}

/// Each drive or share as it was typed, and the folder that it is put onto.
#[derive(Clone, Debug, Default)]
pub(crate) struct Roots(pub Vec<(String, Location)>);

impl Roots {
    pub fn resolve(&self, folder: &TypedFolder) -> Result<Address, Error> {
        match folder {
            TypedFolder::Windows(text) => {
                let path = WindowsPath::parse(text)?;
                self.map(&path)?.map_or_else(|| path.native().map(Address::from), Ok)
            }
            TypedFolder::Native(location) => {
                let text = location.as_path().and_then(Path::to_str);
                if let Some(path) = text.and_then(|text| WindowsPath::parse(text).ok()) {
                    if let Some(mapped) = self.map(&path)? {
                        return Ok(mapped);
                    }
                    // This fails for a drive or share that the system doesn't have.
                    path.native()?;
                }
                Ok(location.clone().into())
            }
        }
    }

    /// Where `path` is below the longest root that holds it, if one does.
    fn map(&self, path: &WindowsPath<'_>) -> Result<Option<Address>, Error> {
        let names = path.without_dots();
        let mut best: Option<(usize, &Location)> = None;
        for (root, onto) in &self.0 {
            let root = WindowsPath::parse(unquoted(root))?;
            let root_names = root.without_dots();
            let holds_path = root.is_anchored_as(path)
                && root_names.len() <= names.len()
                && root_names.iter().zip(&names).all(|(a, b)| same_name(a, b))
                && names.get(root_names.len()) != Some(&"..");
            if holds_path && best.is_none_or(|(len, _)| len <= root_names.len()) {
                best = Some((root_names.len(), onto));
            }
        }
        Ok(best.map(|(len, onto)| Address {
            root: onto.clone().into(),
            below: names[len..].iter().map(|&name| name.into()).collect(),
            in_receipts: path.spelled(&names).tidied().into_owned(),
        }))
    }
}

struct WindowsPath<'t> {
    anchor: Anchor,
    /// For a share, the first two are the server's and its own.
    names: Vec<&'t str>,
}

#[derive(Clone, Copy, PartialEq)]
enum Anchor {
    Relative,
    /// Relative, and typed with a `.` in front, which a lister may tell apart.
    Here,
    Root,
    Share,
    Drive(char),
}

impl<'t> WindowsPath<'t> {
    fn parse(text: &'t str) -> Result<Self, Error> {
        let separators = text.len() - text.trim_start_matches(SEPARATORS).len();
        let mut names: Vec<_> =
            text.split(SEPARATORS).filter(|name| !matches!(*name, "" | ".")).collect();
        let mut anchor = match separators {
            0 if text.split(SEPARATORS).next() == Some(".") => Anchor::Here,
            0 => Anchor::Relative,
            // Elsewhere `//tmp` is just `/tmp`.
            2.. if cfg!(windows) || text.starts_with('\\') => Anchor::Share,
            _ => Anchor::Root,
        };
        // The long forms, `\\?\C:\` and `\\?\UNC\server\share`.
        if separators >= 2 && names.first() == Some(&"?") {
            let share = names.get(1).is_some_and(|name| name.eq_ignore_ascii_case("UNC"));
            names.drain(..1 + usize::from(share));
            anchor = if share { Anchor::Share } else { Anchor::Relative };
        }
        if let (Anchor::Relative, Some(drive)) =
            (anchor, names.first().and_then(|name| drive_of(name)))
        {
            if names.remove(0).len() > 2 {
                return Err(Error::setting("path", text, "a `\\` must follow the drive"));
            }
            anchor = Anchor::Drive(drive);
        }
        Ok(WindowsPath { anchor, names })
    }

    /// The names with each `..` taken back, as Windows does before it looks at the disk.
    fn without_dots(&self) -> Vec<&'t str> {
        let fixed = if self.anchor == Anchor::Share { 2 } else { 0 };
        let mut names = Vec::new();
        for &name in &self.names {
            match name {
                ".." if names.len() > fixed && names.last() != Some(&"..") => _ = names.pop(),
                ".." if !matches!(self.anchor, Anchor::Relative | Anchor::Here) => {}
                _ => names.push(name),
            }
        }
        names
    }

    /// A share may be typed with `//`, which reads as a root.
    fn is_anchored_as(&self, other: &WindowsPath<'_>) -> bool {
        let [a, b] = [self.anchor, other.anchor].map(|anchor| match anchor {
            Anchor::Share => Anchor::Root,
            Anchor::Here => Anchor::Relative,
            anchor => anchor,
        });
        a == b
    }

    /// The path of `names` with this anchor. A drive or share is spelled as on Windows.
    fn spelled(&self, names: &[&str]) -> Location {
        let joined = names.join(std::path::MAIN_SEPARATOR_STR);
        match self.anchor {
            Anchor::Relative => joined.into(),
            Anchor::Here => Path::new(".").join(joined).into(),
            Anchor::Root => format!("{}{joined}", std::path::MAIN_SEPARATOR).into(),
            Anchor::Share => format!(r"\\{}", names.join(r"\")).into(),
            Anchor::Drive(drive) => format!(r"{drive}:\{}", names.join(r"\")).into(),
        }
    }

    /// The path for the system that we run on.
    fn native(&self) -> Result<Location, Error> {
        let root = match self.anchor {
            Anchor::Share if !cfg!(windows) => {
                format!(r"\\{}", self.names[..self.names.len().min(2)].join(r"\"))
            }
            Anchor::Drive(drive) if !cfg!(windows) => format!("{drive}:"),
            _ => return Ok(self.spelled(&self.names)),
        };
        Err(ErrorKind::UnmappedRoot { root }.into())
    }
}

/// The drive that `name` starts with.
pub(crate) fn drive_of(name: &str) -> Option<char> {
    match name.as_bytes() {
        [letter, b':', ..] if letter.is_ascii_alphabetic() => {
            Some(letter.to_ascii_uppercase().into())
        }
        _ => None,
    }
}

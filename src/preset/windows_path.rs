//! Folders as they are typed on Windows, and putting them onto the folders of a lister.

use std::path::Path;

use super::SEPARATORS;
use crate::case::same_name;
use crate::error::{Error, ErrorKind};
use crate::location::Location;
use crate::select::Folder;
use crate::text::unquoted;

/// Each drive or share as it was typed, and the folder that it is put onto.
#[derive(Clone, Debug, Default)]
pub(crate) struct Roots(pub Vec<(String, Location)>);

impl Roots {
    /// Where the lister has the folder `text`.
    pub fn resolve(&self, text: &str) -> Result<Folder, Error> {
        let path = WindowsPath::parse(text)?;
        let names = path.without_dots();
        let mut best: Option<(usize, &Location)> = None;
        for (root, onto) in &self.0 {
            let root = WindowsPath::parse(unquoted(root))?;
            let root_names = root.without_dots();
            let holds_path = root.is_anchored_as(&path)
                && root_names.len() <= names.len()
                && root_names.iter().zip(&names).all(|(a, b)| same_name(a, b))
                && names.get(root_names.len()) != Some(&"..");
            if holds_path && best.is_none_or(|(len, _)| len <= root_names.len()) {
                best = Some((root_names.len(), onto));
            }
        }
        match best {
            Some((len, onto)) => Ok(Folder {
                root: onto.clone().into(),
                below: names[len..].iter().map(|&name| name.into()).collect(),
            }),
            None => path.native().map(Folder::from),
        }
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

    /// The path for the system that we run on.
    fn native(&self) -> Result<Location, Error> {
        let joined = self.names.join(std::path::MAIN_SEPARATOR_STR);
        let root = match self.anchor {
            Anchor::Relative => return Ok(joined.into()),
            Anchor::Here => return Ok(Path::new(".").join(joined).into()),
            Anchor::Root => return Ok(format!("{}{joined}", std::path::MAIN_SEPARATOR).into()),
            Anchor::Share if cfg!(windows) => return Ok(format!(r"\\{joined}").into()),
            Anchor::Drive(drive) if cfg!(windows) => {
                return Ok(format!(r"{drive}:\{joined}").into());
            }
            Anchor::Share => format!(r"\\{}", self.names[..self.names.len().min(2)].join(r"\")),
            Anchor::Drive(drive) => format!("{drive}:"),
        };
        Err(ErrorKind::UnmappedRoot { root }.into())
    }
}

/// The drive that `name` starts with.
pub(super) fn drive_of(name: &str) -> Option<char> {
    match name.as_bytes() {
        [letter, b':', ..] if letter.is_ascii_alphabetic() => {
            Some(letter.to_ascii_uppercase().into())
        }
        _ => None,
    }
}

//! A file as the row that Lobster hands to a child task.

use std::cmp::Reverse;
use std::ffi::{OsStr, OsString};
use std::fmt;

use super::variables::{Variables, join_address};
use crate::collect::SelectedFile;
use crate::error::Error;
use crate::location::{Location, os_name};

/// One file of a [`FileFolder`](super::FileFolder): its name and its path or URL, each under the
/// field name that the source gives it. The values are exact, even where they aren't UTF-8.
///
/// Each [value](SelectedFile::value) in the file's name is a further field, called `{day}` for the
/// value `day`.
#[derive(Clone)]
pub struct Row<'a> {
    /// The names of the file name field and of the path field.
    field_names: [&'a str; 2],
    variables: &'a Variables,
    name: OsString,
    location: Location,
    /// The name of each value in braces, and its text.
    values: Vec<(String, OsString)>,
}

impl<'a> Row<'a> {
    pub(super) fn new(
        field_names: [&'a str; 2],
        variables: &'a Variables,
        file: SelectedFile<'_>,
    ) -> Self {
        let values = file
            .values()
            .into_iter()
            .map(|(name, value)| (format!("{{{name}}}"), value.to_string().into()));
        Row {
            field_names,
            variables,
            name: os_name(file.name_bytes()).into_owned(),
            location: file.location(),
            values: values.collect(),
        }
    }

    /// The name and value of the file name field, then of the path field.
    pub fn fields(&self) -> [(&'a str, &OsStr); 2] {
        let path = self.location.as_path().map(|path| path.as_os_str());
        let place = path.or(self.location.as_url().map(OsStr::new)).unwrap_or_default();
        let [name_field, path_field] = self.field_names;
        [(name_field, &self.name), (path_field, place)]
    }

    /// The two [`fields`](Self::fields), and then one for each value in the file's name.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &OsStr)> {
        let values = self.values.iter().map(|(name, text)| (name.as_str(), text.as_os_str()));
        self.fields().into_iter().chain(values)
    }

    /// The value of the field that has this name. A value's field may be named without its braces.
    pub fn get(&self, field: &str) -> Option<&OsStr> {
        let in_braces = format!("{{{field}}}");
        self.iter().find(|(name, _)| *name == field || *name == in_braces).map(|(_, value)| value)
    }

    /// A child task's `template`, with the row's values in place of the field names, and the
    /// source's in place of its `@NAME@` variables. A value is never searched for further names,
    /// and is percent-encoded inside a URL.
    ///
    /// # Errors
    ///
    /// If a variable has no value.
    pub fn fill(&self, template: &str) -> Result<OsString, Error> {
        let stretches = self.variables.expand(template)?;
        let mut filled = Vec::new();
        for stretch in &stretches {
            let mut rest = stretch.text.as_str();
            while let Some((at, field, value)) =
                self.first_field_in(rest).filter(|_| !stretch.literal)
            {
                filled.extend([(&rest.as_bytes()[..at], false), (value.as_encoded_bytes(), true)]);
                rest = &rest[at + field.len()..];
            }
            filled.push((rest.as_bytes(), stretch.literal));
        }
        Ok(os_name(&join_address(&filled)).into_owned())
    }

    /// Where one field's name starts the other's, the longer is meant.
    fn first_field_in(&self, text: &str) -> Option<(usize, &str, &OsStr)> {
        let found =
            self.iter().filter_map(|(field, value)| Some((text.find(field)?, field, value)));
        found.min_by_key(|(at, field, _)| (*at, Reverse(field.len())))
    }
}

impl fmt::Debug for Row<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [name_field, path_field] = &self.field_names;
        f.debug_map().entry(name_field, &self.name).entry(path_field, &self.location).finish()
    }
}

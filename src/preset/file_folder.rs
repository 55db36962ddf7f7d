//! Lobster's File folder source.

use super::Row;
use super::variables::{Variables, join_address};
use crate::case::Case;
use crate::collect::SelectedFile;
use crate::error::Error;
use crate::location::Location;
use crate::normal_form::nfc;
use crate::pattern::{Captures, NameFilter};
use crate::plan::{Defaults, Search, SelectorBuilder, Test, TypedFolder};
use crate::selector::{FileSelector, Plan};
use crate::text::is_invisible;

/// The files of a Lobster File folder source: one folder or URL, and a filter in Java's dialect.
///
/// The filter is a glob unless it starts with `regex:`. The empty filter and `*.*` select every
/// file. Folder and filter may hold `@NAME@` variables. The default order is that of the names'
/// bytes.
///
/// ```
/// use fileselect::{FileFolder, FileSelector, MemoryLister};
///
/// let lister = MemoryLister::new().folder("in", ["r_7.csv", "r_x.csv"].into_iter().collect());
/// let source = FileFolder::builder("@BOX@").variable("BOX", "in").filter(r"regex:r_\d+\.csv").build()?;
/// let selection = source.select(&lister)?;
/// let row = source.row(selection.first().unwrap());
/// assert_eq!(row.fill("./upload/$FILENAME")?, "./upload/r_7.csv");
/// # Ok::<(), fileselect::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct FileFolder {
    settings: FileFolderSettings,
    plan: Plan,
}

/// What a [`SelectorBuilder`] holds for a [`FileFolder`].
#[derive(Clone, Debug)]
pub struct FileFolderSettings {
    pub(crate) folder: Location,
    pub(crate) filter: String,
    pub(crate) case: Case,
    pub(crate) variables: Variables,
    pub(crate) name_field: String,
    pub(crate) path_field: String,
}

impl FileFolder {
    /// Starts a source that takes every file of `folder`.
    pub fn builder(folder: impl Into<Location>) -> SelectorBuilder<FileFolderSettings> {
        SelectorBuilder::new(FileFolderSettings {
            folder: folder.into(),
            filter: String::new(),
            case: Case::Sensitive,
            variables: Variables::default(),
            name_field: "$FILENAME".into(),
            path_field: "$PATH_AND_FILE".into(),
        })
    }

    /// A selected file as a row, with a file name field and a path field.
    pub fn row(&self, file: SelectedFile<'_>) -> Row<'_> {
        let FileFolderSettings { name_field, path_field, variables, .. } = &self.settings;
        Row::new([name_field, path_field], variables, file)
    }

    /// What each wildcard or group of the filter took from `name`, or `None` if it doesn't match.
    /// Under [`normalize_unicode`](SelectorBuilder::normalize_unicode) that is in form NFC.
    pub fn captures<'n, N: AsRef<[u8]> + ?Sized>(&self, name: &'n N) -> Option<Captures<'n>> {
        let rules = self.plan.rules();
        let Test::Name(filter) = &rules.parts[0].clauses[0].alternatives[0].test else {
            return None;
        };
        match rules.options.normalizes() {
            true => filter.captures(&nfc(name.as_ref())).map(Captures::into_owned),
            false => filter.captures(name.as_ref()),
        }
    }
}

impl SelectorBuilder<FileFolderSettings> {
    /// Sets the filter, exactly as it is typed in Lobster. Only a line end, a byte order mark or
    /// another invisible character at either end is dropped.
    pub fn filter(mut self, filter: impl AsRef<str>) -> Self {
        self.settings.filter = filter.as_ref().into();
        self
    }

    /// Sets whether letter case counts in the filter. By default it does, as on a Linux host;
    /// [`Case::Insensitive`] is as on a Windows host.
    pub fn case(mut self, case: Case) -> Self {
        self.settings.case = case;
        self
    }

    /// Gives `@name@` a value, which stays literal text whatever characters it has.
    pub fn variable(mut self, name: impl AsRef<str>, value: impl AsRef<str>) -> Self {
        self.settings
            .variables
            .0
            .insert(name.as_ref().trim().trim_matches('@').into(), value.as_ref().into());
        self
    }

    /// Names the field of a [`Row`] that holds the file's name. The default is `$FILENAME`.
    pub fn name_field(mut self, field: impl AsRef<str>) -> Self {
        self.settings.name_field = field.as_ref().into();
        self
    }

    /// Names the field of a [`Row`] that holds the file's path. The default is `$PATH_AND_FILE`.
    pub fn path_field(mut self, field: impl AsRef<str>) -> Self {
        self.settings.path_field = field.as_ref().into();
        self
    }

    /// Finishes the [`FileFolder`].
    ///
    /// # Errors
    ///
    /// If Java would refuse the filter or we can't reproduce it, a variable has no value, the
    /// values leave the folder or the filter empty, or the fields don't have two different names.
    pub fn build(self) -> Result<FileFolder, Error> {
        let settings = self.settings.clone();
        for field in [&settings.name_field, &settings.path_field] {
            if field.is_empty() || settings.name_field == settings.path_field {
                return Err(Error::setting(
                    "field name",
                    field,
                    "each field needs a name of its own",
                ));
            }
        }
        let stretches = settings.variables.expand(settings.filter.trim_matches(is_invisible))?;
        if !stretches.is_empty() && stretches.iter().all(|stretch| stretch.text.is_empty()) {
            let problem = "its variables are empty, which would select every file";
            return Err(Error::setting("filter", &settings.filter, problem));
        }
        let filter = NameFilter::java(stretches, settings.case)?;
        let search = Search::new(TypedFolder::Native(settings.resolve_folder()?), Some(filter));
        Ok(FileFolder { plan: Plan::new(vec![search], Defaults::default(), self)?, settings })
    }
}

impl FileFolderSettings {
    fn resolve_folder(&self) -> Result<Location, Error> {
        let Some(text) = self.folder.as_str().filter(|text| text.contains('@')) else {
            return Ok(self.folder.clone());
        };
        let stretches = self.variables.expand(text)?;
        // `@BOX@/in` must not become `/in`.
        if stretches.first().is_some_and(|first| first.text.is_empty()) {
            return Err(Error::setting(
                "folder",
                &self.folder.to_string(),
                "it starts with an empty variable",
            ));
        }
        let stretches: Vec<_> =
            stretches.iter().map(|one| (one.text.as_bytes(), one.literal)).collect();
        Ok(Location::from(&*String::from_utf8_lossy(&join_address(&stretches))))
    }
}

impl FileSelector for FileFolder {
    fn plan(&self) -> &Plan {
        &self.plan
    }
}

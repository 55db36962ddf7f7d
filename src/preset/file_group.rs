//! biGENIUS's File Group Pattern.

use super::WILDCARDS;
use crate::error::Error;
use crate::location::Location;
use crate::order::Collation;
use crate::pattern::{Pattern, Syntax};
use crate::plan::{Defaults, SEPARATORS, Search, SelectorBuilder, ShortNames, TypedFolder};
use crate::selector::{FileSelector, Plan};
use crate::text::unquoted;

/// The files that `dir <source name><pattern><extension>` lists, sorted by name, and whose long
/// names start with the source name: a File Group of biGENIUS.
///
/// By default it [emulates](ShortNames::Emulate) short names, skips hidden and system files, and
/// sorts in [`Collation::Dir`] order.
///
/// ```
/// use fileselect::{FileGroup, FileSelector, MemoryLister};
///
/// let inbox = ["ITEMS.csv", "ITEM.txt", "item_2024.csv", "ITEM.csv"].into_iter().collect();
/// let lister = MemoryLister::new().folder("in", inbox);
///
/// let all = FileGroup::builder("in", "ITEM", ".csv").build()?;
/// assert!(all.select(&lister)?.names().eq(["ITEM.csv", "item_2024.csv", "ITEMS.csv"]));
/// let exact = FileGroup::builder("in", "ITEM", ".csv").pattern("").build()?;
/// assert!(exact.select(&lister)?.names().eq(["ITEM.csv"]));
/// # Ok::<(), fileselect::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct FileGroup {
    plan: Plan,
}

/// What a [`SelectorBuilder`] holds for a [`FileGroup`].
#[derive(Clone, Debug)]
pub struct FileGroupSettings {
    pub(crate) folder: Location,
    pub(crate) source: String,
    pub(crate) pattern: String,
    pub(crate) extension: String,
}

impl FileGroup {
    /// Starts a group. The source name is literal text. An extension without a dot gets one in
    /// front, and an empty one adds nothing. The folder may be typed as on Windows.
    pub fn builder(
        folder: impl Into<Location>,
        source: impl AsRef<str>,
        extension: impl AsRef<str>,
    ) -> SelectorBuilder<FileGroupSettings> {
        SelectorBuilder::new(FileGroupSettings {
            folder: folder.into(),
            source: source.as_ref().into(),
            pattern: "*".into(),
            extension: extension.as_ref().into(),
        })
    }
}

impl SelectorBuilder<FileGroupSettings> {
    /// Sets the `dir` wildcards between source name and extension. The default is `*`; an empty
    /// pattern means exactly source name and extension.
    pub fn pattern(mut self, pattern: impl AsRef<str>) -> Self {
        self.settings.pattern = pattern.as_ref().into();
        self
    }

    /// Finishes the [`FileGroup`].
    ///
    /// # Errors
    ///
    /// If the source name has a wildcard, any setting but the folder has a path separator, or the
    /// folder is on a drive or share that isn't mapped and this isn't Windows.
    pub fn build(self) -> Result<FileGroup, Error> {
        let settings = &self.settings;
        let FileGroupSettings { source, pattern, .. } = settings;
        if source.contains(WILDCARDS) {
            let problem = "it is literal text, without quotes; wildcards go in the pattern";
            return Err(Error::setting("source name", source, problem));
        }
        if source.contains(SEPARATORS) {
            return Err(Error::setting(
                "source name",
                source,
                "it is the start of a name, not a path",
            ));
        }
        if pattern.contains('"') {
            return Err(Error::setting("pattern", pattern, "write it without quotes"));
        }
        let extension = unquoted(&settings.extension);
        let dot = if extension.is_empty() || extension.contains('.') { "" } else { "." };
        let whole = format!("{source}{pattern}{dot}{extension}");
        if whole.trim_matches(['.', ' ']).is_empty() {
            return Err(Error::setting(
                "file group",
                &whole,
                "source name, pattern and extension are empty",
            ));
        }
        let search = Search {
            prefix: Some(Pattern::builder(Syntax::Nt, format!("{source}*")).build()?.into()),
            ..Search::new(settings.typed_folder(), Some(Pattern::dir(whole)?.into()))
        };
        let defaults = Defaults {
            collation: Collation::Dir,
            short_names: ShortNames::Emulate,
            skip_hidden: true,
            source_name: Some(source.clone()),
        };
        Ok(FileGroup { plan: Plan::new(vec![search], defaults, self)? })
    }
}

impl FileGroupSettings {
    fn typed_folder(&self) -> TypedFolder {
        match self.folder.as_path().and_then(|path| path.to_str()) {
            // Explorer's "Copy as path" adds quotes.
            Some(text) if text.trim().starts_with('"') => {
                TypedFolder::Windows(unquoted(text).into())
            }
            Some(text) => TypedFolder::Windows(text.into()),
            None => TypedFolder::Native(self.folder.clone()),
        }
    }
}

impl FileSelector for FileGroup {
    fn plan(&self) -> &Plan {
        &self.plan
    }
}

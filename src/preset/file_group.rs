//! biGENIUS's File Group Pattern.

use super::WILDCARDS;
use crate::case::Case;
use crate::error::Error;
use crate::location::Location;
use crate::order::Collation;
use crate::pattern::{Pattern, Syntax, check_dir, is_dir_list};
use crate::plan::{Defaults, SEPARATORS, Search, SelectorBuilder, ShortNames, TypedFolder};
use crate::selector::{FileSelector, Plan};
use crate::text::{is_invisible, trimmed, unquoted};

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
    /// pattern means exactly source name and extension. If it ends in the extension, that isn't
    /// added again.
    pub fn pattern(mut self, pattern: impl AsRef<str>) -> Self {
        self.settings.pattern = pattern.as_ref().into();
        self
    }

    /// Finishes the [`FileGroup`].
    ///
    /// # Errors
    ///
    /// If the source name has a wildcard or spaces around it, any setting but the folder has a path
    /// separator, a setting is a list or has a placeholder, or the folder is on a drive or share
    /// that isn't mapped and this isn't Windows. `docs/bigenius.md` has the whole list.
    pub fn build(self) -> Result<FileGroup, Error> {
        let settings = &self.settings;
        let source = settings.source_name()?;
        let whole = settings.wildcards(source)?;
        let search = Search {
            prefix: Some(
                Pattern::windows(Syntax::Nt, format!("{source}*"), Case::Insensitive)?.into(),
            ),
            ..Search::new(settings.typed_folder(), Some(Pattern::dir(whole)?.into()))
        };
        let defaults = Defaults {
            collation: Collation::Dir,
            short_names: ShortNames::Emulate,
            skip_hidden: true,
            source_name: Some(source.into()),
        };
        Ok(FileGroup { plan: Plan::new(vec![search], defaults, self)? })
    }
}

impl FileGroupSettings {
    fn source_name(&self) -> Result<&str, Error> {
        let source = self.source.trim_matches(is_invisible);
        let problem = if source.contains(WILDCARDS) {
            "it is literal text, without quotes; wildcards go in the pattern"
        } else if source.contains(SEPARATORS) {
            "it is the start of a name, not a path"
        } else if unquoted(source) != source {
            "it has spaces or quotes around it; if the names have them, put them in the pattern"
        } else {
            return Ok(source);
        };
        Err(Error::setting("source name", source, problem))
    }

    /// The extension with its dot.
    fn extension(&self) -> Result<String, Error> {
        let typed = unquoted(&self.extension);
        let dot = if typed.is_empty() || typed.contains('.') { "" } else { "." };
        let first_dot = if typed.starts_with(['.', '*']) { "" } else { "." };
        if is_dir_list(&format!("*{first_dot}{}", typed.trim_start_matches('*')).replace(' ', ","))
        {
            let problem = "it is a list; leave it empty, and give an include for each, \
                           as in [\"dir:*.csv\", \"dir:*.xml\"]";
            return Err(Error::setting("extension", typed, problem));
        }
        Ok(format!("{dot}{typed}"))
    }

    /// What `dir` is given: source name, pattern and extension in one.
    fn wildcards(&self, source: &str) -> Result<String, Error> {
        let pattern = self.pattern.trim_matches(is_invisible);
        let extension = self.extension()?;
        let has_extension = |text: &str| {
            extension.len() > 1 && text.to_lowercase().ends_with(&extension.to_lowercase())
        };
        let refuse = |problem| Err(Error::setting("pattern", pattern, problem));
        if pattern.contains('"') || unquoted(pattern) != pattern.trim() {
            return refuse("write it without quotes");
        } else if is_dir_list(pattern) {
            return refuse("it is a list; write `*`, and give an include for each");
        } else if pattern.ends_with(char::is_whitespace) && !extension.is_empty() {
            return refuse("it ends in a space; if the names have one there, write `?` for it");
        } else if pattern == "*.*" && !extension.is_empty() {
            return refuse("the extension follows it, so write `*`, or `*.?*` for a second dot");
        } else if source.len() > 2 && pattern.to_lowercase().starts_with(&source.to_lowercase()) {
            return refuse("it repeats the source name, which already stands before it");
        } else if has_extension(source) {
            let problem = "it ends in the extension, which is added after the pattern";
            return Err(Error::setting("source name", source, problem));
        }
        let whole = if has_extension(pattern) {
            format!("{source}{pattern}")
        } else {
            let pattern =
                pattern.strip_suffix('.').filter(|_| extension.starts_with('.')).unwrap_or(pattern);
            format!("{source}{pattern}{extension}")
        };
        if whole.trim_matches(['.', ' ']).is_empty() {
            let problem = "source name, pattern and extension are empty";
            return Err(Error::setting("file group", &whole, problem));
        }
        check_dir(&whole)?;
        Ok(whole)
    }

    fn typed_folder(&self) -> TypedFolder {
        match self.folder.as_path().and_then(|path| path.to_str()) {
            // Explorer's "Copy as path" adds quotes.
            Some(text) if trimmed(text).starts_with('"') => {
                TypedFolder::Windows(unquoted(text).into())
            }
            Some(text) => TypedFolder::Windows(text.trim_matches(is_invisible).into()),
            None => TypedFolder::Native(self.folder.clone()),
        }
    }
}

impl FileSelector for FileGroup {
    fn plan(&self) -> &Plan {
        &self.plan
    }
}

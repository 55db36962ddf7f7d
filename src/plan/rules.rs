//! A source's rules, checked and compiled.

use std::any::Any;
use std::sync::Arc;

use super::check::{check_bounds, check_values};
use super::values::Values;
use super::windows_path::{Address, TypedFolder};
use super::{Clause, Identity, Options, Role, ShortNames};
use crate::error::Error;
use crate::listing::Fields;
use crate::order::{Collation, SortOrder, Sorter};
use crate::pattern::NameFilter;

/// What a preset asks for in one folder.
#[derive(Clone, Debug)]
pub(crate) struct Search {
    pub folder: TypedFolder,
    /// The long name must match this, whatever the short name does.
    pub prefix: Option<NameFilter>,
    pub filter: Option<NameFilter>,
    /// The one file that `filter` means, which must exist.
    pub named: Option<String>,
}

impl Search {
    pub fn new(folder: TypedFolder, filter: Option<NameFilter>) -> Self {
        Search { folder, prefix: None, filter, named: None }
    }
}

/// What a preset chooses unless its user does.
#[derive(Clone, Debug)]
pub(crate) struct Defaults {
    pub collation: Collation,
    pub short_names: ShortNames,
    pub skip_hidden: bool,
    /// The name that the preset has for its source.
    pub source_name: Option<String>,
}

impl Default for Defaults {
    fn default() -> Self {
        Defaults {
            collation: Collation::Bytes,
            short_names: ShortNames::Reported,
            skip_hidden: false,
            source_name: None,
        }
    }
}

/// The rules of one source in a run.
#[derive(Clone, Debug)]
pub(crate) struct Source {
    /// Its name, if it is in a set.
    pub name: Option<Arc<str>>,
    pub rules: Arc<Rules>,
}

#[derive(Clone, Debug)]
pub(crate) struct Rules {
    pub parts: Vec<Part>,
    /// A wanted file matches none of these.
    pub exclusions: Vec<Arc<Clause>>,
    /// What each group of `together` needs a file for.
    pub partners: Vec<Arc<Clause>>,
    pub values: Values,
    pub short_names: ShortNames,
    pub skip_hidden: bool,
    pub identity: Identity,
    pub fields: Fields,
    /// Whether name patterns apply in subfolders too.
    pub is_recursive: bool,
    /// Whether any subfolder may be read.
    pub reads_tree: bool,
    pub sorter: Sorter,
    /// Whether the parts come in their own order, each sorted by itself.
    pub sorts_part_by_part: bool,
    pub options: Options,
    pub searches: Vec<Search>,
    pub defaults: Defaults,
    /// The preset's own settings, kept so that they can be written back.
    pub settings: Arc<dyn Any + Send + Sync>,
}

/// One folder of a source, and what to look for there.
#[derive(Clone, Debug)]
pub(crate) struct Part {
    pub address: Address,
    /// The source's files match all of these: the preset's, each `require`, and the includes.
    pub clauses: Vec<Arc<Clause>>,
    pub named: Option<String>,
}

impl Rules {
    pub fn new(
        searches: Vec<Search>,
        defaults: Defaults,
        options: Options,
        settings: Arc<dyn Any + Send + Sync>,
    ) -> Result<Rules, Error> {
        check_bounds(&options)?;
        let finish = |clause: Clause| match options.normalizer {
            Some(normalized) => normalized(&clause).map(Arc::new),
            None => Ok(Arc::new(clause)),
        };
        let requires = options.requires.chunks(1);
        let shared = requires.chain(Some(&options.includes[..]).filter(|any| !any.is_empty()));
        let shared: Vec<_> =
            shared.map(|any| finish(Clause::new(Role::Include, any))).collect::<Result<_, _>>()?;

        let mut parts = Vec::new();
        for search in &searches {
            let own = [(Role::Prefix, &search.prefix), (Role::Preset, &search.filter)];
            let own =
                own.into_iter().filter_map(|(role, it)| Some(Clause::new(role, [it.clone()?])));
            parts.push(Part {
                address: options.roots.resolve(&search.folder)?,
                clauses: own
                    .map(finish)
                    .chain(shared.iter().cloned().map(Ok))
                    .collect::<Result<_, _>>()?,
                named: search.named.clone(),
            });
        }

        let mut exclusions = Vec::new();
        if !options.excludes.is_empty() {
            exclusions.push(finish(Clause::new(Role::Exclude, &options.excludes))?);
        }
        exclusions.extend(options.temporary_files.clone());
        if let Some(marker) = &options.done_marker {
            let names = NameFilter::from(marker.pattern()?.clone());
            exclusions.push(Arc::new(Clause::new(Role::Marker, [names])));
        }

        // Only a preset with a single part has a filter that can read values.
        let values = Values::of(&parts[0].clauses)?;
        check_values(&options, &values)?;
        let by_name = SortOrder::name(defaults.collation);
        let order = options
            .sequence
            .iter()
            .fold(options.sort.clone().unwrap_or(by_name), |rest, number| {
                SortOrder::value(number).then(rest)
            });
        let has_paths = shared.iter().any(|clause| clause.has_paths);
        let is_recursive = options.recursive || (options.max_depth.is_some() && !has_paths);
        let partners = options.together.iter().flat_map(|group| group.requires.chunks(1));
        Ok(Rules {
            exclusions,
            partners: partners
                .map(|one| finish(Clause::new(Role::Include, one)))
                .collect::<Result<_, _>>()?,
            short_names: options.short_names.unwrap_or(defaults.short_names),
            skip_hidden: options.skip_hidden.unwrap_or(defaults.skip_hidden),
            identity: options.identity.unwrap_or_default(),
            fields: options.fields(),
            is_recursive,
            reads_tree: is_recursive || has_paths,
            sorter: Sorter::new(&order, |name| values.checked_slot(name)),
            sorts_part_by_part: parts.len() > 1
                && options.sort.is_none()
                && options.sequence.is_none(),
            parts,
            values,
            options,
            searches,
            defaults,
            settings,
        })
    }

    /// These rules without those that need more than a name or a path.
    pub fn for_names_alone(&self) -> Rules {
        let mut parts = self.parts.clone();
        for part in &mut parts {
            part.named = None;
            part.address.below.clear();
        }
        Rules {
            parts,
            options: self.options.for_names_alone(),
            partners: Vec::new(),
            fields: Fields::default(),
            sorter: Sorter::by_name(Collation::Bytes),
            ..self.clone()
        }
    }

    /// Whether a link to a folder can be followed.
    pub fn may_follow_links(&self) -> bool {
        let alternatives = self.parts[0].clauses.iter().flat_map(|clause| &clause.alternatives);
        let mut paths = alternatives.filter_map(|alternative| alternative.as_path());
        self.reads_tree && (self.options.follow_links || paths.any(|it| it.has_literal_folder()))
    }
}

impl Part {
    /// Each clause in words.
    pub fn labels(&self) -> Vec<Arc<str>> {
        let clauses = self.clauses.iter().filter(|clause| clause.role != Role::Prefix);
        clauses.map(|clause| clause.label.clone()).collect()
    }
}

//! A *clause*: a list of patterns, of which a name has to match one.
//!
//! The includes are one clause, and so are the excludes. A preset's own pattern and each `require`
//! are clauses of a single pattern.

use std::sync::{Arc, OnceLock};

use unicode_normalization::{UnicodeNormalization, is_nfc};

use super::short_names::{ShortNameReach, ShortNames};
use crate::case::Case;
use crate::compact_sort::CompactSort;
use crate::engine::Index;
use crate::error::Error;
use crate::pattern::{AnyPattern, NameFilter, PathPattern};
use crate::short_name::Extension;
use crate::text::any_of;
use crate::value::ValueType;

/// Up to this many patterns are quicker to try one by one than to look up.
const FEW_PATTERNS: usize = 16;

pub(crate) struct Clause {
    pub role: Role,
    pub alternatives: Vec<Alternative>,
    /// The patterns in words.
    pub label: Arc<str>,
    pub has_names: bool,
    pub has_paths: bool,
    pub has_values: bool,
    /// Whether some pattern can take a file by its short name.
    pub has_dir_patterns: bool,
    can_emulate: bool,
    can_replay: bool,
    /// The extensions of the generated short names that could match, sorted. `None` stands for all.
    extensions: Option<Vec<Extension>>,
    index: OnceLock<Lookup>,
}

/// What it means for a name to match a clause.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    /// It starts with a file group's source name.
    Prefix,
    /// It passes a preset's own filter.
    Preset,
    /// It passes a `require` or the includes.
    Include,
    Exclude,
    Temporary,
    Marker,
}

#[derive(Clone, Debug)]
pub(crate) struct Alternative {
    pub test: Test,
    pub label: Arc<str>,
    pub short_names: Option<ShortNameReach>,
}

#[derive(Clone, Debug)]
pub(crate) enum Test {
    Name(NameFilter),
    Path(PathPattern),
}

/// Finds the few patterns of a long clause that a name could match.
pub(crate) struct Lookup {
    pub index: Index,
    /// The alternatives of each of the index's groups.
    pub members: Vec<Vec<usize>>,
    /// Those that have to be tried on every name.
    pub others: Vec<usize>,
}

impl Clause {
    pub fn new(role: Role, tests: impl IntoIterator<Item: Into<Test>>) -> Clause {
        let alternatives: Vec<_> =
            tests.into_iter().map(|it| Alternative::new(it.into())).collect();
        let reaches = || alternatives.iter().filter_map(|it| it.short_names);
        let generating = |mode| reaches().filter(move |it| it.can_match_generated(mode));
        let mut extensions: Option<Vec<_>> =
            generating(ShortNames::Replay).map(|it| it.extension).collect();
        if let Some(extensions) = &mut extensions {
            extensions.compact_sort();
            extensions.dedup();
        }
        Clause {
            role,
            label: any_of(alternatives.iter().map(|it| &it.label)).into(),
            has_names: alternatives.iter().any(|it| matches!(it.test, Test::Name(_))),
            has_paths: alternatives.iter().any(|it| matches!(it.test, Test::Path(_))),
            has_values: alternatives.iter().any(|it| !it.value_types().is_empty()),
            has_dir_patterns: reaches().next().is_some(),
            can_emulate: generating(ShortNames::Emulate).next().is_some(),
            can_replay: generating(ShortNames::Replay).next().is_some(),
            extensions,
            index: OnceLock::new(),
            alternatives,
        }
    }

    /// This clause with the case option of each pattern, and its text, passed through a function.
    pub fn edited(
        &self,
        case: impl Fn(Case) -> Case,
        edit: impl Fn(&str) -> String,
    ) -> Result<Clause, Error> {
        let tests = self.alternatives.iter().map(|alternative| {
            let (text, old_case) = alternative.text_and_case();
            let new_case = case(old_case);
            match &alternative.test {
                test if new_case == old_case && edit(text) == text => Ok(test.clone()),
                Test::Name(filter) => filter.edited(new_case, &edit).map(Test::Name),
                Test::Path(pattern) => pattern.edited(new_case, &edit).map(Test::Path),
            }
        });
        Ok(Clause::new(self.role, tests.collect::<Result<Vec<_>, _>>()?))
    }

    /// This clause with its patterns in form NFC.
    pub fn normalized(&self) -> Result<Clause, Error> {
        self.edited(
            |case| case,
            |text| if is_nfc(text) { text.into() } else { text.nfc().collect() },
        )
    }

    /// Whether a short name that is made up in `mode` could match.
    pub fn can_match_generated(&self, mode: ShortNames) -> bool {
        match mode {
            ShortNames::Ignore | ShortNames::Reported => false,
            ShortNames::Emulate => self.can_emulate,
            ShortNames::Replay => self.can_replay,
        }
    }

    /// False if the extension of `name` rules out every short name that it could be given.
    #[inline(always)]
    pub fn may_match_short_name_of(&self, name: &[u8]) -> bool {
        match self.extensions.as_deref() {
            None => true,
            Some([only]) => *only == Extension::of(name),
            Some(wanted) => wanted.binary_search(&Extension::of(name)).is_ok(),
        }
    }

    /// `None` if the patterns are better tried one by one.
    pub fn lookup(&self) -> Option<&Lookup> {
        let is_long = self.alternatives.len() > FEW_PATTERNS && !self.has_paths;
        is_long.then(|| self.index.get_or_init(|| Lookup::new(&self.alternatives)))
    }
}

impl std::fmt::Debug for Clause {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_tuple("Clause").field(&self.role).field(&self.label).finish()
    }
}

impl Lookup {
    fn new(alternatives: &[Alternative]) -> Lookup {
        let keys = alternatives.iter().map(|alternative| match &alternative.test {
            Test::Name(filter) => vec![filter.pattern.engine().keys()],
            Test::Path(_) => Vec::new(),
        });
        let index = Index::new(&keys.collect::<Vec<_>>());
        let (members, others) = index.members(0..alternatives.len());
        Lookup { index, members, others }
    }
}

impl Alternative {
    fn new(test: Test) -> Alternative {
        let (label, short_names) = match &test {
            Test::Name(filter) => (filter.label(), ShortNameReach::new(&filter.pattern)),
            Test::Path(pattern) => (pattern.to_string(), None),
        };
        Alternative { test, label: label.into(), short_names }
    }

    pub fn text_and_case(&self) -> (&str, Case) {
        match &self.test {
            Test::Name(filter) => (filter.pattern.as_str(), filter.pattern.case()),
            Test::Path(pattern) => (pattern.as_str(), pattern.case()),
        }
    }

    pub fn value_types(&self) -> &[(Arc<str>, ValueType)] {
        match &self.test {
            Test::Name(filter) => filter.value_types(),
            Test::Path(pattern) => pattern.value_types(),
        }
    }

    pub fn as_path(&self) -> Option<&PathPattern> {
        match &self.test {
            Test::Name(_) => None,
            Test::Path(pattern) => Some(pattern),
        }
    }
}

impl From<NameFilter> for Test {
    fn from(filter: NameFilter) -> Self {
        Test::Name(filter)
    }
}

impl From<&AnyPattern> for Test {
    fn from(pattern: &AnyPattern) -> Self {
        match pattern {
            AnyPattern::Name(pattern) => Test::Name(pattern.clone().into()),
            AnyPattern::Path(pattern) => Test::Path(pattern.clone()),
        }
    }
}

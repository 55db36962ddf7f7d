//! Where a source stands in its tree: which of its patterns apply in a folder, and below it.

use std::borrow::Cow;
use std::sync::Arc;

use super::ValueTest;
use crate::normal_form::nfc;
use crate::pattern::{PathPattern, Pattern, Progress};
use crate::plan::{Clause, Part, Rules, is_temporary_folder};
use crate::verdict::Rule;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Cursor {
    /// Whether the name patterns apply that stand beside path patterns in a clause.
    pub(super) names_apply: bool,
    /// How many levels may still be entered, if there is a maximum depth.
    levels_left: Option<usize>,
    /// The path patterns that can still match: those of the part's clauses, and the excludes.
    pub(super) included: Vec<Position>,
    pub(super) excluded: Vec<Position>,
    /// Why the source wants nothing here or below. The files may still be its own.
    pub closed_by: Option<Rule>,
}

/// How far the folder's path has got in one path pattern.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Position {
    pub clause: usize,
    pub alternative: usize,
    pub progress: Progress,
}

impl Position {
    pub fn pattern<'c>(&self, clauses: &'c [Arc<Clause>]) -> &'c PathPattern {
        let alternative = &clauses[self.clause].alternatives[self.alternative];
        alternative.as_path().expect("only a path pattern has a position")
    }
}

impl Cursor {
    /// For clauses that have no path patterns.
    pub const FLAT: &Cursor = &Cursor {
        names_apply: true,
        levels_left: None,
        included: Vec::new(),
        excluded: Vec::new(),
        closed_by: None,
    };

    /// In the source's own folder.
    pub fn start(rules: &Rules, part: &Part) -> Cursor {
        Cursor {
            levels_left: rules.options.max_depth,
            included: starts(&part.clauses),
            excluded: starts(&rules.exclusions),
            ..Cursor::FLAT.clone()
        }
    }

    pub fn is_open(&self) -> bool {
        self.closed_by.is_none()
    }

    /// Whether entering any ordinary subfolder gives this same cursor.
    pub fn is_steady(&self, rules: &Rules, part: &Part) -> bool {
        let stay = |positions: &[Position], clauses| {
            positions.iter().all(|it| it.pattern(clauses).ignores_folder_names(&it.progress))
        };
        // Conditions can close a folder, and depend on the time of the run.
        (self.included.is_empty() || rules.options.conditions.is_empty())
            && self.is_open()
            && stay(&self.included, &part.clauses)
            && stay(&self.excluded, &rules.exclusions)
            && self.enter((rules, part), &[], b"any", false).as_ref() == Ok(self)
    }

    /// Whether `other` can find nothing in a folder, or below it, that this cursor doesn't.
    pub fn covers(&self, other: &Cursor) -> bool {
        self.included == other.included
            && self.names_apply >= other.names_apply
            && self.levels_left >= other.levels_left
            && self.is_open() >= other.is_open()
    }

    /// The cursor in the subfolder `name`, or why none of the source's files can be there.
    pub fn enter(
        &self,
        (rules, part): (&Rules, &Part),
        conditions: &[ValueTest],
        name: &[u8],
        is_link: bool,
    ) -> Result<Cursor, Rule> {
        let name = if rules.options.normalizes() { nfc(name) } else { Cow::Borrowed(name) };
        let literal_only = is_link && !rules.options.follow_links;
        let mut inside = Cursor {
            names_apply: self.names_apply && rules.is_recursive && !literal_only,
            included: advance(&self.included, &part.clauses, &name, literal_only),
            ..Cursor::FLAT.clone()
        };
        if !inside.can_match(part) {
            let matches_as_folder =
                literal_only && self.enter((rules, part), &[], &name, false).is_ok();
            return Err(if matches_as_folder { Rule::LinkNotFollowed } else { Rule::NoMatchBelow });
        }
        if let Some(levels) = self.levels_left {
            inside.levels_left = Some(levels.checked_sub(1).ok_or(Rule::TooDeep)?);
        }
        inside.excluded = advance(&self.excluded, &rules.exclusions, &name, false);
        inside.closed_by = (self.closed_by.clone())
            .or_else(|| inside.covering_exclude(rules))
            .or_else(|| {
                (rules.options.temporary_files.is_some() && is_temporary_folder(&name))
                    .then_some(Rule::Temporary)
            })
            .or_else(|| {
                Some(conditions.iter().find(|it| inside.must_fail(it, part))?.failed_by(None))
            });
        Ok(inside)
    }

    fn can_match(&self, part: &Part) -> bool {
        let mut with_paths = part.clauses.iter().enumerate().filter(|it| it.1.has_paths).peekable();
        if with_paths.peek().is_none() {
            return self.names_apply;
        }
        with_paths
            .all(|(place, clause)| self.has_names(clause) || self.positions(place).next().is_some())
    }

    fn has_names(&self, clause: &Clause) -> bool {
        clause.has_names && (self.names_apply || !clause.has_paths)
    }

    fn positions(&self, clause: usize) -> impl Iterator<Item = &Position> {
        self.included.iter().filter(move |position| position.clause == clause)
    }

    fn covering_exclude(&self, rules: &Rules) -> Option<Rule> {
        let covers = |it: &&Position| it.pattern(&rules.exclusions).covers_all(&it.progress);
        let position = self.excluded.iter().find(covers)?;
        let exclude = &rules.exclusions[position.clause].alternatives[position.alternative];
        Some(Rule::Excluded { pattern: exclude.label.clone() })
    }

    /// Whether the folder's path has already ruled out every value that `test` allows.
    fn must_fail(&self, test: &ValueTest, part: &Part) -> bool {
        let index_in = |types: &[(Arc<str>, _)]| types.iter().position(|it| it.0 == test.name);
        let reads_it = |clause: &Arc<Clause>| {
            clause.alternatives.iter().any(|it| index_in(it.value_types()).is_some())
        };
        // Where several clauses read a value, the last one counts.
        let Some(place) = part.clauses.iter().rposition(reads_it) else { return false };
        let could_pass = |position: &Position| {
            let pattern = position.pattern(&part.clauses);
            index_in(pattern.value_types()).is_none_or(|index| {
                pattern.could_satisfy(&position.progress, |so_far| {
                    test.allowed.could_contain(so_far, index)
                })
            })
        };
        !self.has_names(&part.clauses[place]) && !self.positions(place).any(could_pass)
    }

    /// Patterns of which a subfolder's name has to match one. `None` if any name may do.
    pub fn subfolder_patterns<'c>(&'c self, part: &'c Part) -> Option<Vec<&'c Pattern>> {
        let by_clause =
            part.clauses.iter().enumerate().filter(|(_, clause)| !self.has_names(clause));
        by_clause.into_iter().find_map(|(place, _)| {
            let each = self
                .positions(place)
                .map(|it| it.pattern(&part.clauses).folder_patterns(&it.progress));
            Some(each.collect::<Option<Vec<_>>>()?.concat())
        })
    }

    /// Whether every folder below will be entered, as far as can be told before its name is known.
    pub fn wants_whole_tree(&self, rules: &Rules, part: &Part) -> bool {
        let goes_on_by_paths = || {
            let mut positions = self.included.iter();
            rules.options.conditions.is_empty()
                && positions
                    .any(|it| it.pattern(&part.clauses).folder_patterns(&it.progress).is_none())
        };
        self.is_open()
            && self.levels_left.is_none()
            && self.subfolder_patterns(part).is_none()
            && (self.names_apply && rules.is_recursive || goes_on_by_paths())
    }
}

fn starts(clauses: &[Arc<Clause>]) -> Vec<Position> {
    let mut positions = Vec::new();
    for (clause, patterns) in clauses.iter().enumerate().filter(|it| it.1.has_paths) {
        for (alternative, pattern) in patterns.alternatives.iter().enumerate() {
            let progress = pattern.as_path().map(PathPattern::start);
            positions.extend(progress.map(|progress| Position { clause, alternative, progress }));
        }
    }
    positions
}

fn advance(
    positions: &[Position],
    clauses: &[Arc<Clause>],
    name: &[u8],
    literal_only: bool,
) -> Vec<Position> {
    let advanced = positions.iter().map(|position| {
        let progress = position.pattern(clauses).enter(&position.progress, name, literal_only);
        Position { progress, ..*position }
    });
    advanced.filter(|position| !position.progress.is_dead()).collect()
}

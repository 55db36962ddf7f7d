//! One night's job: a tree, its sources, what the night before has loaded, and a lister.

use std::collections::HashSet;
use std::ops::Range;

use proptest::collection::vec;
use proptest::prelude::*;

use super::disks::{Item, disk, has_inner_links, items, now, the_night_before};
use super::listers::{AwkwardLister, Habits, habits};
use super::settings::{Setting, Source};
use super::sources::sources;
use crate::oracle::{Disk, File, Matcher, Part, Query, QuerySet, Run};
use crate::{Context, FileSelector, Receipt, SelectorSet};

#[derive(Clone, Debug)]
pub struct Case {
    pub items: Vec<Item>,
    pub sources: Vec<Source>,
    pub longest_name_wins: bool,
    pub history: Option<History>,
    pub habits: Habits,
}

/// How the job was set up the night before.
#[derive(Clone, Copy, Debug)]
pub struct History {
    was_in_set: bool,
    had_identity: bool,
}

pub fn cases(count: Range<usize>) -> impl Strategy<Value = Case> {
    let history = any::<(bool, bool)>()
        .prop_map(|(was_in_set, had_identity)| History { was_in_set, had_identity });
    let job = |is_tangled| (items(is_tangled), vec(sources(is_tangled), count.clone()));
    let jobs = prop_oneof![2 => job(false), 1 => job(true)];
    (jobs, any::<bool>(), proptest::option::of(history), habits()).prop_map(
        |((items, sources), longest_name_wins, history, habits)| {
            Case { items, sources, longest_name_wins, history, habits }.without_open_questions()
        },
    )
}

/// The loaded files, in the crate's terms and in the oracle's.
pub struct Loaded {
    receipts: Option<HashSet<Receipt>>,
    pub run: Run,
}

impl Loaded {
    pub fn context(&self) -> Context<'_> {
        let context = Context::new().now(self.run.now);
        let Some(receipts) = &self.receipts else { return context };
        context.already_loaded(|receipt| receipts.contains(receipt))
    }
}

impl Case {
    /// Drops the settings that make the answer depend on which paths the walk tries. The oracle
    /// tries every path to a file, and the walk reads each real folder under as few as it can.
    fn without_open_questions(mut self) -> Case {
        let disk = self.disk();
        if !has_inner_links(&disk) {
            return self;
        }
        for source in &mut self.sources {
            let drops_excludes = self.longest_name_wins || excludes_only_some_paths(source, &disk);
            source.settings.retain(|setting| match setting {
                Setting::Exclude(text) if text.contains('/') => !drops_excludes,
                // A link in a folder that a source skips is not found, so it owns nothing by it.
                Setting::SkipTemporary | Setting::Where(..) => !self.longest_name_wins,
                _ => true,
            });
        }
        self
    }
    pub fn disk(&self) -> Disk {
        disk(&self.items)
    }

    pub fn lister(&self) -> AwkwardLister {
        AwkwardLister::new(self.disk(), &self.habits)
    }

    /// The sources are named by their numbers.
    pub fn set(&self) -> SelectorSet {
        let mut set = SelectorSet::builder();
        for (number, source) in self.sources.iter().enumerate() {
            set = set.add(number.to_string(), source.plan().unwrap());
        }
        if self.longest_name_wins { set.longest_name_wins() } else { set }.build().unwrap()
    }

    pub fn query_set(&self) -> QuerySet {
        let sources = self.sources.iter().enumerate();
        QuerySet {
            sources: sources.map(|(number, source)| (number.to_string(), source.query())).collect(),
            longest_name_wins: self.longest_name_wins,
        }
    }

    /// Runs the night before, in which each source took every file that its patterns match.
    pub fn loaded(&self) -> Loaded {
        let mut run = Run::at(now());
        let Some(history) = self.history else { return Loaded { receipts: None, run } };
        let earlier = Case {
            items: the_night_before(&self.items),
            sources: self.sources.iter().map(|source| history.source(source)).collect(),
            longest_name_wins: false,
            ..self.clone()
        };
        let disk = earlier.disk();
        for (name, query) in earlier.query_set().sources {
            let source = history.was_in_set.then_some(&*name);
            let taken = query.answer(&disk, &Run::at(now())).taken;
            run.loaded.extend(taken.iter().map(|file| query.stamp(file, source)));
        }

        let context = Context::new().now(now()).already_loaded(|_| false);
        let lister = earlier.lister();
        let set = earlier.set();
        let selections: Vec<_> = if history.was_in_set {
            set.route_with(&lister, &context).unwrap().into_iter().map(|it| it.1).collect()
        } else {
            set.sources().map(|(_, plan)| plan.select_with(&lister, &context)).collect()
        };
        let files = selections.iter().flatten().flatten();
        let lines = files.map(|file| file.receipt().unwrap().to_string());
        Loaded { receipts: Some(lines.map(|line| line.parse().unwrap()).collect()), run }
    }
}

/// Whether an exclude takes a file's best path away, and leaves it another.
fn excludes_only_some_paths(source: &Source, disk: &Disk) -> bool {
    let query = source.query();
    let differs = |part: &Part| {
        let [with, without] = [query.excludes.clone(), Vec::new()].map(|excludes| {
            let alone = Query { parts: vec![part.clone()], excludes, ..query.clone() };
            let wanted = alone.answer(disk, &Run::at(now())).wanted;
            wanted.iter().map(File::relative_path).collect::<HashSet<_>>()
        });
        !with.is_subset(&without)
    };
    query.excludes.iter().any(Matcher::is_path) && query.parts.iter().any(differs)
}

impl History {
    fn source(self, tonight: &Source) -> Source {
        use Setting::*;
        let mut source = tonight.clone();
        source.settings.retain(|setting| match setting {
            Identity(_) => self.had_identity,
            _ => matches!(setting, Recursive | MaxDepth(_) | FollowLinks | Require(_) | Include(_)),
        });
        source
    }
}

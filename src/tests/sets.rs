//! A set gives each source what it gets alone, and counts claims as anyone would.

use std::collections::BTreeMap;

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

use super::engine::any_trial;
use super::listers::{AwkwardLister, Withheld, block_on, habits};
use super::queries::{Files, Settings, files, settings};
use crate::testkit::{Inbox, Trial, inboxes, is_entry_name, seeded};
use crate::{
    Context, EntryKind, Error, FileGroup, FileSelector, Listing, MemoryLister, Pattern, RoutedFile,
    Routing, Selector, SelectorBuilder, SelectorSet, SelectorSetBuilder,
};

#[derive(Clone, Debug)]
struct Source {
    settings: Settings,
    /// A file group's source name, pattern and extension.
    group: Option<(&'static str, &'static str, &'static str)>,
    normalize: bool,
}

fn sources() -> impl Strategy<Value = Vec<Source>> {
    let group = (
        select(&["ITEM", "item_offer", "IT", "report", "a", "côte", "co\u{302}te", "中", ""][..]),
        select(&["*", "*", "?", "*1", "_*", "*~?"][..]),
        select(&[".csv", "xls", ".*", ""][..]),
    );
    let source = (settings(), proptest::option::weighted(0.25, group), prop::bool::weighted(0.15));
    let source = source.prop_map(|(mut settings, group, normalize)| {
        // Most file groups have no includes of their own.
        settings.includes.truncate(if group.is_some() { settings.excludes.len() } else { 3 });
        Source { settings, group, normalize }
    });
    vec(source, 1..14)
}

impl Source {
    fn build(&self, inbox: &Inbox) -> Result<Box<dyn FileSelector>, Error> {
        Ok(match self.group {
            None => Box::new(self.apply(Selector::builder("in"), inbox).build()?),
            Some((name, pattern, extension)) => {
                let builder = FileGroup::builder("in", name, extension).pattern(pattern);
                Box::new(self.apply(builder, inbox).build()?)
            }
        })
    }

    fn apply<S>(&self, builder: SelectorBuilder<S>, inbox: &Inbox) -> SelectorBuilder<S> {
        let builder = self.settings.apply(builder, inbox);
        if self.normalize { builder.normalize_unicode() } else { builder }
    }

    /// A source claims the files past its limit too.
    fn without_limit(&self) -> Source {
        Source { settings: Settings { limit: None, ..self.settings.clone() }, ..self.clone() }
    }
}

fn set_of(selectors: &[impl FileSelector]) -> Result<SelectorSet, Error> {
    let add = |set: SelectorSetBuilder, (number, it): (usize, _)| set.add(number.to_string(), it);
    selectors.iter().enumerate().fold(SelectorSet::builder(), add).build()
}

/// Each file's name and the sources that claim it.
type Claims = Vec<(String, Vec<String>)>;

fn claims<'a>(files: impl Iterator<Item = RoutedFile<'a>>) -> Claims {
    let sources = |file: &RoutedFile<'_>| file.sources().iter().map(|&it| it.into()).collect();
    files.map(|file| (file.name().into(), sources(&file))).collect()
}

fn counted_claims(sources: &[Source], inbox: &Inbox) -> Result<Claims, Error> {
    let listing = inbox.listing();
    let plain_files = listing.iter().filter(|entry| entry.kind() == EntryKind::File);
    let mut claims: BTreeMap<_, _> = plain_files.map(|it| (it.name_bytes(), vec![])).collect();
    let lister = MemoryLister::new().folder("in", listing.clone());
    for (number, source) in sources.iter().enumerate() {
        for file in &source.without_limit().build(inbox)?.select(&lister)? {
            let (_, claimants) = claims.iter_mut().find(|it| *it.0 == file.name_bytes()).unwrap();
            claimants.push(number.to_string());
        }
    }
    Ok(claims.into_iter().map(|(name, by)| (String::from_utf8_lossy(name).into(), by)).collect())
}

fn selections(routing: &Routing) -> Vec<Files> {
    routing.iter().map(|(_, selection)| files(selection.unwrap())).collect()
}

proptest! {
    #![proptest_config(seeded(80))]

    #[test]
    fn each_source_gets_what_it_gets_alone(
        inbox in inboxes(80, 12),
        sources in sources(),
        habits in habits(),
    ) {
        let selectors: Vec<_> = sources.iter().map(|it| it.build(&inbox)).collect::<Result<_, _>>()?;
        let lister = AwkwardLister::of_inbox(inbox.listing(), &habits);
        let alone: Vec<_> = selectors.iter().map(|it| files(&it.select(&lister).unwrap())).collect();
        let counted = counted_claims(&sources, &inbox)?;
        let claimed_by = |count: fn(usize) -> bool| -> Claims {
            counted.iter().filter(|(_, sources)| count(sources.len())).cloned().collect()
        };

        let set = set_of(&selectors)?;
        for routing in [set.route(&lister)?, block_on(set.route_async(&lister, &Context::new()))?] {
            prop_assert_eq!(&selections(&routing), &alone);
            prop_assert_eq!(claims(routing.contested()), claimed_by(|sources| sources > 1));
            // An entry of unknown kind is not examined to find out whether it is an unclaimed file.
            if habits.withholds != Withheld::Kinds {
                prop_assert_eq!(claims(routing.unclaimed()), claimed_by(|sources| sources == 0));
            }
        }
    }
}

proptest! {
    #![proptest_config(seeded(20))]

    /// The index goes by heads, tails and inner literals, whatever the syntax that gave them.
    #[test]
    fn the_index_loses_no_match_of_any_pattern(trials in vec(any_trial(), 5..12)) {
        let names = trials.iter().flat_map(|trial| trial.names.iter().take(40));
        let names = names.filter(|name| is_entry_name(&name.0));
        let lister = MemoryLister::new().folder("in", names.collect());
        let selector = |trial: &Trial| Selector::builder("in").include(trial.pattern()).build();
        let selectors: Vec<_> = trials.iter().map(selector).collect::<Result<_, _>>()?;

        let routed = selections(&set_of(&selectors)?.route(&lister)?);
        for ((selector, routed), trial) in selectors.iter().zip(routed).zip(&trials) {
            prop_assert_eq!(routed, files(&selector.select(&lister)?), "{:?}", trial.pattern());
        }
    }
}

/// Globs over so few letters that their heads, tails and inner texts often start one another.
fn alike_globs() -> impl Strategy<Value = Vec<String>> {
    let shapes = ["H*", "*T", "H*T", "*I*", "H*I*T", "*I*.csv", "{H,I}*", "*{T,I}", "H?*T"];
    (1..12usize, vec(select(shapes.to_vec()), 1..4)).prop_flat_map(|(shortest, shapes)| {
        let text =
            || proptest::string::string_regex(&format!("a{{0,9}}[abB]{{{shortest},14}}")).unwrap();
        let glob =
            (select(shapes), text(), text(), text()).prop_map(|(shape, head, inner, tail)| {
                shape.replace('H', &head).replace('I', &inner).replace('T', &tail)
            });
        vec(glob, 5..400)
    })
}

proptest! {
    #![proptest_config(seeded(10))]

    /// Hundreds of routes make for deep tries, and for words that share a slot.
    #[test]
    fn big_sets_of_alike_patterns_lose_no_match(globs in alike_globs(), filler in "[ab]{0,5}") {
        let example = |glob: &str, branch| {
            let glob = glob.replace('*', &filler).replace('?', "é");
            let pieces: Vec<_> = glob.split(['{', ',', '}']).collect();
            let [before, first, second, after] = pieces[..] else { return glob };
            [before, [first, second][branch], after].concat()
        };
        let names: Listing = globs.iter().flat_map(|it| [example(it, 0), example(it, 1)]).collect();
        let lister = MemoryLister::new().folder("in", names);
        let selector = |glob| Selector::builder("in").include(Pattern::glob(glob)?).build();
        let selectors: Vec<_> = globs.iter().map(selector).collect::<Result<_, _>>()?;

        let routed = selections(&set_of(&selectors)?.route(&lister)?);
        for ((selector, routed), glob) in selectors.iter().zip(routed).zip(&globs) {
            prop_assert!(!routed.is_empty(), "{}", glob);
            prop_assert_eq!(routed, files(&selector.select(&lister)?), "{}", glob);
        }
    }
}

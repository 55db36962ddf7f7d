//! Many sources over one folder, against `GlobSet` and `RegexSet`.

use fileselect::{FileGroup, Pattern, Selector, SelectorSet};

use crate::names::Names;
use crate::peers::{glob_as_regex, unanchored};
use crate::selecting::{assert_same_files, by_lower_case, header, in_memory, row};
use crate::timing::{each, job};

const NAMES: usize = 300_000;
const SYSTEMS: [&str; 5] = ["SAP", "CRM_EXPORT", "webshop", "POS", "Warehouse"];
const TABLES: [&str; 7] =
    ["ITEM", "CUSTOMER", "ORDERS", "stock", "INVOICE_LINE", "Prices", "LEDGER"];

/// Where in a file's name its source is.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Layout {
    FileGroups,
    Heads,
    Tails,
    Middles,
}

pub fn run() {
    header();
    for sources in [50, 500, 5_000] {
        route(Layout::FileGroups, sources);
    }
    for layout in [Layout::Heads, Layout::Tails, Layout::Middles] {
        route(layout, 500);
        route(layout, 5_000);
    }
}

fn route(layout: Layout, count: usize) {
    // A tenth of the names belong to sources that the set doesn't have.
    let source = |index: usize| format!("{}_{}{index}_", SYSTEMS[index % 5], TABLES[index % 7]);
    let spell = |source: &str, rest: &str| match layout {
        Layout::FileGroups | Layout::Heads => format!("{source}{rest}.csv"),
        Layout::Tails => format!("{rest}_{source}.csv"),
        Layout::Middles => format!("{rest}_{source}{rest}.csv"),
    };
    let mut rng = fastrand::Rng::with_seed(5);
    let names = Names::new((0..NAMES).map(|serial| {
        spell(&source(rng.usize(..count + count / 9)), &format!("{}{serial}", rng.u32(2019..2027)))
    }));
    let globs: Vec<_> = (0..count).map(|index| spell(&source(index), "*")).collect();
    let any_case = layout == Layout::FileGroups;

    let mut set = SelectorSet::builder();
    for (index, glob) in globs.iter().enumerate() {
        set = match any_case {
            true => set.add(glob, FileGroup::builder("in", source(index), ".csv").build().unwrap()),
            false => set.add(
                glob,
                Selector::builder("in").include(Pattern::glob(glob).unwrap()).build().unwrap(),
            ),
        };
    }
    let (set, lister) = (set.build().unwrap(), in_memory(&names.listing));

    let fill = |matches: &mut dyn FnMut(&str, &mut Vec<usize>)| {
        let (mut lists, mut hits) = (vec![Vec::new(); count], Vec::new());
        for name in names.iter() {
            matches(name, &mut hits);
            hits.drain(..).for_each(|source| lists[source].push(name));
        }
        let sorted = |mut list: Vec<_>| {
            if any_case {
                by_lower_case(list)
            } else {
                list.sort_unstable();
                list
            }
        };
        lists.into_iter().map(sorted).collect::<Vec<_>>()
    };
    let glob_set = globs
        .iter()
        .map(|glob| globset::GlobBuilder::new(glob).case_insensitive(any_case).build().unwrap());
    let glob_set = globset::GlobSet::new(glob_set).unwrap();
    let regex_set = regex::bytes::RegexSetBuilder::new(
        globs.iter().map(|glob| unanchored(&glob_as_regex(glob))),
    )
    .case_insensitive(any_case)
    .unicode(false)
    .size_limit(1 << 30)
    .dfa_size_limit(1 << 30)
    .build()
    .unwrap();
    let by_globs = || fill(&mut |name, hits| glob_set.matches_into(name, hits));
    let by_regexes = || fill(&mut |name, hits| hits.extend(regex_set.matches(name.as_bytes())));

    let routing = set.route(&lister).unwrap();
    for ((_, ours), theirs) in routing.iter().zip(by_regexes()) {
        assert_same_files(ours.unwrap(), &theirs);
    }
    let (what, ours) =
        (format!("{count} sources, {layout:?}"), job(|| set.route(&lister).unwrap()));
    if count > 500 {
        // At this size `GlobSet` outgrows its cache, and one run takes minutes.
        return row(&what, "`RegexSet`", each(NAMES, [ours, job(by_regexes)]));
    }
    assert!(by_globs() == by_regexes());
    let [ours, globs, regexes] = each(NAMES, [ours, job(by_globs), job(by_regexes)]);
    row(
        &what,
        if globs < regexes { "`GlobSet`" } else { "`RegexSet`" },
        [ours, globs.min(regexes)],
    );
}

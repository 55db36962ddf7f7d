//! Many sources over one folder, against `GlobSet` and `RegexSet`.

use fileselect::{FileGroup, MemoryLister, Pattern, Selector, SelectorSet};

use crate::names::Names;
use crate::peers::{glob_as_regex, unanchored};
use crate::selecting::{assert_same_files, by_lower_case, in_memory};
use crate::timing::{Job, each, geometric_mean, job};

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

struct Inbox {
    names: Names,
    /// The source that each name was made for.
    owners: Vec<usize>,
    lister: MemoryLister,
    /// One for each source.
    globs: Vec<String>,
    set: SelectorSet,
}

pub fn run() {
    println!(
        "\n| Sources | 50, ns | 500, ns | 5,000, ns | `GlobSet`, 500 | `RegexSet`, 500 | Ratio at 500 |"
    );
    println!("| --- | --: | --: | --: | --: | --: | --: |");
    let ratios = [Layout::FileGroups, Layout::Heads, Layout::Tails, Layout::Middles].map(race);
    println!("| Geometric mean | | | | | | {:.1}x |", geometric_mean(&ratios));

    let inboxes = checked_inboxes(Layout::FileGroups, 10 * NAMES);
    let [few, some, many] = each(10 * NAMES, inboxes.each_ref().map(Inbox::route));
    println!("| FileGroups, ten times the names | {few:.0} | {some:.0} | {many:.0} | | | |");
}

impl Inbox {
    fn new(layout: Layout, sources: usize, names: usize) -> Inbox {
        let source = |index: usize| format!("{}_{}{index}_", SYSTEMS[index % 5], TABLES[index % 7]);
        let spell = |source: &str, rest: &str| match layout {
            Layout::FileGroups | Layout::Heads => format!("{source}{rest}.csv"),
            Layout::Tails => format!("{rest}_{source}.csv"),
            Layout::Middles => format!("{rest}_{source}{rest}.csv"),
        };
        // A tenth of the names belong to sources that the set doesn't have.
        let mut rng = fastrand::Rng::with_seed(5);
        let owners: Vec<_> = (0..names).map(|_| rng.usize(..sources + sources / 9)).collect();
        let names = Names::new(owners.iter().enumerate().map(|(serial, &owner)| {
            spell(&source(owner), &format!("{}{serial}", rng.u32(2019..2027)))
        }));
        let globs: Vec<_> = (0..sources).map(|index| spell(&source(index), "*")).collect();
        let set =
            globs.iter().enumerate().fold(
                SelectorSet::builder(),
                |set, (index, glob)| match layout {
                    Layout::FileGroups => set.add(
                        glob,
                        FileGroup::builder("in", source(index), ".csv").build().unwrap(),
                    ),
                    _ => set.add(
                        glob,
                        Selector::builder("in")
                            .include(Pattern::glob(glob).unwrap())
                            .build()
                            .unwrap(),
                    ),
                },
            );
        Inbox { lister: in_memory(&names.listing), names, owners, globs, set: set.build().unwrap() }
    }

    /// Each source's sorted names, by a peer that adds the sources of a name to a list.
    fn fill(
        &self,
        any_case: bool,
        mut matches: impl FnMut(&str, &mut Vec<usize>),
    ) -> Vec<Vec<&str>> {
        let (mut lists, mut hits) = (vec![Vec::new(); self.globs.len()], Vec::new());
        for name in self.names.iter() {
            matches(name, &mut hits);
            hits.drain(..).for_each(|source| lists[source].push(name));
        }
        if any_case {
            return lists.into_iter().map(by_lower_case).collect();
        }
        lists.iter_mut().for_each(|list| list.sort_unstable());
        lists
    }

    fn route(&self) -> Job<'_> {
        job(|| self.set.route(&self.lister).unwrap())
    }

    fn expected(&self, any_case: bool) -> Vec<Vec<&str>> {
        let mut owners = self.owners.iter().copied();
        self.fill(any_case, |_, hits| {
            hits.extend(owners.next().filter(|&it| it < self.globs.len()))
        })
    }

    /// On bytes, and with room for its whole automaton.
    fn regex_set(&self, any_case: bool) -> regex::bytes::RegexSet {
        let mut set = regex::bytes::RegexSetBuilder::new(
            self.globs.iter().map(|glob| unanchored(&glob_as_regex(glob))),
        );
        set.case_insensitive(any_case)
            .unicode(false)
            .size_limit(1 << 30)
            .dfa_size_limit(1 << 30)
            .build()
            .unwrap()
    }
}

fn checked_inboxes(layout: Layout, names: usize) -> [Inbox; 3] {
    let inboxes = [50, 500, 5_000].map(|sources| Inbox::new(layout, sources, names));
    for inbox in &inboxes {
        let expected = inbox.expected(false);
        for ((_, ours), theirs) in inbox.set.route(&inbox.lister).unwrap().iter().zip(expected) {
            assert_same_files(ours.unwrap(), &theirs);
        }
    }
    inboxes
}

/// Returns our speed against the better peer.
fn race(layout: Layout) -> f64 {
    let (inboxes, any_case) = (checked_inboxes(layout, NAMES), layout == Layout::FileGroups);
    let inbox = &inboxes[1];
    let globs = inbox
        .globs
        .iter()
        .map(|glob| globset::GlobBuilder::new(glob).case_insensitive(any_case).build().unwrap());
    let (globs, regexes) = (globset::GlobSet::new(globs).unwrap(), inbox.regex_set(any_case));
    let by_globs = || inbox.fill(any_case, |name, hits| globs.matches_into(name, hits));
    let by_regexes =
        || inbox.fill(any_case, |name, hits| hits.extend(regexes.matches(name.as_bytes())));
    let expected = inbox.expected(any_case);
    assert!(by_globs() == expected && by_regexes() == expected);

    let [few, some, many] = inboxes.each_ref().map(Inbox::route);
    let [few, some, many, globs, regexes] =
        each(NAMES, [few, some, many, job(by_globs), job(by_regexes)]);
    let ratio = globs.min(regexes) / some;
    println!(
        "| {layout:?} | {few:.0} | {some:.0} | {many:.0} | {globs:.0} | {regexes:.0} | {ratio:.1}x |"
    );
    ratio
}

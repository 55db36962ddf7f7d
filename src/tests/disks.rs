//! Small trees with links, whose names, sizes and times lie close to every rule of a selection.

use std::collections::BTreeMap;
use std::time::{Duration, SystemTime, UNIX_EPOCH};

use proptest::collection::vec;
use proptest::prelude::*;

use crate::oracle::Disk;
use crate::testkit::dice::{Dice, dice};
use crate::{Entry, EntryKind};

#[rustfmt::skip]
const FOLDERS: &[&str] = &[
    "in/a", "in/a", "in/b", "in/A", "in/a/b", "in/a-b", "in/tmp", "in/a/tmp", "in/1", "in/2", "in/10",
    "in/1/2", "in/_temporary", "in/zü", "in/zu\u{308}", "in/2027/01/01", "in/2027/01/02",
    "in/2026/12/31", "out", "out", "out/a",
];
const REGIONS: &[&str] = &["EU", "EU", "EU", "US", "US", "eu", "EU_X", "zü", "zü", "zu\u{308}"];
const NUMBERS: &[&str] = &["1", "1", "1", "2", "2", "3", "5", "10", "02", "20270101", "20270102"];
const EXTENSIONS: &[&str] =
    &[".csv", ".csv", ".csv", ".hdr", ".dtl", ".CSV", ".csvx", ".csv.gz", ""];

#[rustfmt::skip]
const ODD_NAMES: &[&str] = &[
    "_SUCCESS", "_SUCCESS", "_success", ".done", "EU_1.csv.part", "EU_1.csv_tmp", "~$EU_1.csv",
    ".EU_1.csv.Ab12Cd", ".nfs00a1", ".nfs00x1", "EU_1.csv~", "Thumbs.db", "EU_1.csv._COPYING_", "a",
];

/// The ages of files, and the bounds of the rules on ages, in seconds.
pub const AGES: &[i64] = &[-60, 0, 60, 60, 120, 120, 3600];

/// The time of every run: 2 January 2027 in Zurich, and still 1 January in UTC.
pub fn now() -> SystemTime {
    UNIX_EPOCH + Duration::from_secs(1_798_846_200)
}

pub fn ago(seconds: i64) -> SystemTime {
    let span = Duration::from_secs(seconds.unsigned_abs());
    if seconds < 0 { now() + span } else { now() - span }
}

/// An entry, with the real path of its folder.
#[derive(Clone)]
pub struct Item {
    folder: String,
    name: String,
    kind: EntryKind,
    /// For a link to a folder, that folder's real path.
    target: Option<String>,
    is_hidden: bool,
    size: u64,
    age: i64,
    etag: Option<&'static str>,
    /// Picks how it differed the night before.
    change: usize,
}

impl std::fmt::Debug for Item {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let Item { folder, name, kind, target, is_hidden, size, age, etag, change } = self;
        write!(f, "{folder}/{name} ")?;
        match target {
            Some(target) => write!(f, "-> {target}"),
            None => write!(f, "{kind:?} hidden={is_hidden} {size} B {age} s {etag:?} ~{change}"),
        }
    }
}

/// The entries below `in` and `out`. Some trees are wide enough to be listed on threads.
/// A tangled one has more links.
pub fn items(is_tangled: bool) -> impl Strategy<Value = Vec<Item>> {
    let links = vec(dice(), if is_tangled { 2..5 } else { 0..2 });
    let is_wide = prop::bool::weighted(if is_tangled { 0.05 } else { 0.2 });
    (dice(), vec(dice(), 0..50), links, is_wide).prop_map(|(mut dice, files, links, is_wide)| {
        let mut folders = vec!["in".to_owned(); 2];
        folders.extend((0..dice.below(7)).map(|_| dice.pick(FOLDERS).to_string()));
        let mut items = Vec::new();
        if is_wide {
            let wide = (0..20).map(|number| format!("in/{number}"));
            items.extend(wide.map(|folder| file(&[folder], &mut dice)));
        }
        for mut dice in files {
            let file = file(&folders, &mut dice);
            items.extend(dice.one_in(3).then(|| marker(&file, &mut dice)));
            items.push(file);
        }
        items.extend(links.into_iter().map(|mut dice| link(&folders, &mut dice)));
        items
    })
}

fn file(folders: &[String], dice: &mut Dice) -> Item {
    let name = match dice.below(8) {
        0 => dice.pick(ODD_NAMES).to_string(),
        _ => format!("{}_{}{}", dice.pick(REGIONS), dice.pick(NUMBERS), dice.pick(EXTENSIONS)),
    };
    let odd_kinds = [EntryKind::Folder, EntryKind::Other, EntryKind::DanglingLink];
    // Which entry a named file means is decided before kinds are looked up, so its spellings are
    // all files.
    let is_odd = dice.one_in(15) && !name.eq_ignore_ascii_case("EU_1.csv");
    Item {
        folder: dice.pick(folders).clone(),
        name,
        kind: if is_odd { *dice.pick(&odd_kinds) } else { EntryKind::File },
        target: None,
        is_hidden: dice.one_in(12),
        size: dice.below(4) as u64,
        age: *dice.pick(AGES),
        etag: *dice.pick(&[None, None, Some("1"), Some("W/1")]),
        change: dice.below(10),
    }
}

fn marker(of: &Item, dice: &mut Dice) -> Item {
    let stems =
        [Some(&*of.name), of.name.split('.').next(), of.name.rsplit_once('.').map(|it| it.0)];
    let suffix = dice.pick(&[".done", ".done", ".done", ".DONE", "_SUCCESS"]);
    let name = format!("{}{suffix}", dice.pick(&stems).unwrap_or(""));
    Item { name, ..file(std::slice::from_ref(&of.folder), dice) }
}

fn link(folders: &[String], dice: &mut Dice) -> Item {
    Item {
        name: dice.pick(&["link", "link", "a", "0", "3", "tmp"]).to_string(),
        kind: EntryKind::Folder,
        target: Some(if dice.one_in(5) { "out".into() } else { dice.pick(folders).clone() }),
        ..file(folders, dice)
    }
}

/// The same entries, of which some had another size, time or ETag, or had not yet come.
pub fn the_night_before(items: &[Item]) -> Vec<Item> {
    let earlier = |item: &Item| match item.change {
        _ if item.kind != EntryKind::File => Some(item.clone()),
        0 => Some(Item { size: item.size + 1, ..item.clone() }),
        1 => Some(Item { age: item.age + 60, ..item.clone() }),
        2 => Some(Item { etag: Some("W/1"), ..item.clone() }),
        3..6 => Some(item.clone()),
        _ => None,
    };
    items.iter().filter_map(earlier).collect()
}

/// Whether there is a link other than `alias`, which is in no listing.
pub fn has_inner_links(disk: &Disk) -> bool {
    disk.links.len() > 1
}

/// A disk with these entries and the folders above them, on which `alias` is a link to `in`.
/// Of two entries with one path the first stays, and a folder that holds something comes first.
pub fn disk(items: &[Item]) -> Disk {
    let mut folders = BTreeMap::<String, BTreeMap<String, Entry>>::new();
    let holders = items.iter().flat_map(|item| item.target.iter().chain([&item.folder]));
    for mut path in holders.map(String::as_str).chain(["in/a", "out"]) {
        folders.entry(path.into()).or_default();
        while let Some((above, name)) = path.rsplit_once('/') {
            folders.entry(above.into()).or_default().insert(name.into(), Entry::folder(name));
            path = above;
        }
    }
    let mut links = BTreeMap::from([("alias".to_owned(), "in".to_owned())]);
    for item in items {
        let entries = folders.get_mut(&item.folder).unwrap();
        entries.entry(item.name.clone()).or_insert_with(|| {
            links.extend(
                item.target.clone().map(|to| (format!("{}/{}", item.folder, item.name), to)),
            );
            let entry = Entry::new(&item.name, item.kind)
                .link(item.target.is_some() || item.kind == EntryKind::DanglingLink)
                .hidden(item.is_hidden)
                .size(item.size)
                .modified(ago(item.age));
            item.etag.into_iter().fold(entry, Entry::etag)
        });
    }
    let listings =
        folders.into_iter().map(|(path, entries)| (path, entries.into_values().collect()));
    Disk { folders: listings.collect(), links }
}

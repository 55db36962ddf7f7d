//! Many simulated nights. The senders go on between the job's steps, and the job often dies. Some
//! nights are run again and again from the same state, dying at each step in turn.

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::fs;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::time::UNIX_EPOCH;

use fileselect_load::{Event, Job};

use crate::inbox::{Inbox, at};
use crate::senders::{ROWS, Senders, content};

const SEEDS: u64 = 2;
const NIGHTS: u64 = 24;
/// On every so many nights, the job dies at each step in turn.
const THOROUGH_EVERY: u64 = 8;

/// The limits make sources that share a file or a marker finish on different nights.
const SOURCES: &str = r#"
    defaults.skip_temporary = true
    sources = [
        { name = "items", include = "ITEM*", min_age = "10 min", extra.table = "items" },
        { name = "offers", include = "ITEM_OFFER*", limit = 1, extra.table = "offers" },
        { name = "headers", include = "*.hdr", done_marker = ".done", extra.table = "headers" },
        { name = "details", include = "*.dtl", done_marker = ".done", limit = 1, extra.table = "details" },
        { name = "lake", include = "template:lake/{day:%F}/*", done_marker = "_SUCCESS", limit = 3, extra.table = "lake" },
    ]
"#;

fn tables_of(file: &str) -> &'static [&'static str] {
    match file {
        _ if file.starts_with("ITEM_OFFER") => &["items", "offers"],
        _ if file.starts_with("ITEM") => &["items"],
        _ if file.ends_with(".hdr") => &["headers"],
        _ if file.ends_with(".dtl") => &["details"],
        _ => &["lake"],
    }
}

/// A table, a file and its version.
type Load = (String, String, u64);

/// What the test knows, beside what is on disk.
#[derive(Clone)]
struct History {
    senders: Senders,
    /// All that any table has held after any run.
    loads: BTreeSet<Load>,
    archive: BTreeMap<String, String>,
}

struct World {
    inbox: Inbox,
    job: Job,
    history: History,
}

struct Snapshot {
    history: History,
    files: Vec<(String, Vec<u8>, u64)>,
}

/// The payload of the unwinding that stands for a crash. SQLite rolls back, as it would after one.
struct Death;

impl World {
    fn save(&self) -> Snapshot {
        let files = self.inbox.files(".").into_iter().map(|name| {
            let path = self.inbox.path(&name);
            let time = path.metadata().unwrap().modified().unwrap();
            (name, fs::read(path).unwrap(), time.duration_since(UNIX_EPOCH).unwrap().as_secs())
        });
        Snapshot { history: self.history.clone(), files: files.collect() }
    }

    fn restore(&mut self, snapshot: &Snapshot) {
        self.inbox
            .files(".")
            .iter()
            .for_each(|name| fs::remove_file(self.inbox.path(name)).unwrap());
        snapshot
            .files
            .iter()
            .for_each(|(name, bytes, time)| self.inbox.write_at(name, bytes, *time));
        self.history = snapshot.history.clone();
    }

    /// Runs the job once, and tells `step` of each event.
    fn night(&mut self, mut step: impl FnMut(&mut Senders, &Inbox, Event<'_>)) {
        let senders = &mut self.history.senders;
        senders.wait_for_night(&self.inbox);
        let now = at(senders.clock);
        let run = || {
            self.job.run(&mut self.inbox.database(), now, &mut |event| {
                step(senders, &self.inbox, event)
            })
        };
        match catch_unwind(AssertUnwindSafe(run)) {
            Ok(errors) => assert!(errors.as_ref().is_ok_and(Vec::is_empty), "{errors:?}"),
            Err(payload) if payload.is::<Death>() => {}
            Err(payload) => resume_unwind(payload),
        }
        self.history.loads.extend(self.loaded());
        self.check_archive();
    }

    /// What the tables hold. Each has, of each of its files, one whole version.
    fn loaded(&self) -> BTreeSet<Load> {
        let database = self.inbox.database();
        let mut loads = BTreeSet::new();
        for table in ["items", "offers", "headers", "details", "lake"] {
            if !database.table_exists(None, table).unwrap() {
                continue;
            }
            let query = format!(
                "SELECT file_name, version + 0, group_concat(concat_ws(',', file, version, row), ' ')
                 FROM {table} GROUP BY file_name"
            );
            let mut query = database.prepare(&query).unwrap();
            let files = query.query_map([], |row| <(String, u32, String)>::try_from(row)).unwrap();
            for (file, version, rows) in files.map(Result::unwrap) {
                let whole: Vec<_> =
                    (0..ROWS).map(|row| format!("{file},{version},{row}")).collect();
                assert_eq!(rows, whole.join(" "));
                loads.insert((table.into(), file, version.into()));
            }
        }
        loads
    }

    /// The archive only grows, by whole versions that each of their tables has held, each once.
    fn check_archive(&mut self) {
        let names =
            self.inbox.files("done").into_iter().filter(|name| !name.starts_with(".moving"));
        let archive: BTreeMap<_, _> =
            names.map(|name| (name.clone(), self.inbox.read(&format!("done/{name}")))).collect();
        for (name, text) in &self.history.archive {
            assert_eq!(archive.get(name), Some(text), "{name} was overwritten");
        }
        let is_marker = |name: &str| name.contains(".done") || name.contains("_SUCCESS");
        let mut seen = HashSet::new();
        for (name, text) in archive.iter().filter(|(name, _)| !is_marker(name)) {
            let row: Vec<_> = text.lines().nth(1).expect(name).split(',').collect();
            let version = row[1].parse().unwrap();
            assert!(
                name.starts_with(row[0]) && *text == content(row[0], version),
                "{name}: {text}"
            );
            assert!(seen.insert(text), "{name} is archived twice");
            for table in tables_of(row[0]) {
                let load = (table.to_string(), row[0].into(), version);
                assert!(self.history.loads.contains(&load), "{load:?} is archived, but not loaded");
            }
        }
        self.history.archive = archive;
    }

    /// Once the senders are quiet, every table gets each file's last version, and the inbox empties.
    fn check_ending(&mut self) {
        self.history.senders.finish(&self.inbox);
        for nights in 0.. {
            self.night(|_, _, _| {});
            let left = self.inbox.files("in");
            if left.is_empty() {
                break;
            }
            assert!(nights < 3, "stranded: {left:?}");
        }
        let last_versions = self.history.senders.versions.iter().flat_map(|(file, &version)| {
            tables_of(file).iter().map(move |table| (table.to_string(), file.clone(), version))
        });
        assert_eq!(self.loaded(), last_versions.collect());
        assert_eq!(
            self.inbox.files("done").len(),
            self.history.archive.len(),
            "a move is half made"
        );
    }

    /// A night on which the senders are busy, and the job dies after so many steps. Returns the kind
    /// of its last step, if it got that far.
    fn deadly_night(&mut self, last_step: usize) -> Option<String> {
        let mut steps = 0..last_step;
        let mut kind = None;
        self.night(|senders, inbox, event| {
            if senders.rng.u8(..6) == 0 {
                (0..senders.rng.u8(1..6)).for_each(|_| senders.act(inbox));
            }
            if steps.next().is_none() {
                kind = format!("{event:?}").split([' ', '(']).next().map(String::from);
                resume_unwind(Box::new(Death));
            }
        });
        kind
    }
}

#[test]
fn wherever_the_job_dies_each_last_version_is_loaded_once_and_nothing_is_stranded() {
    let mut kinds_of_death = BTreeSet::new();
    for seed in 0..SEEDS {
        let inbox = Inbox::with(&[]);
        let history = History { senders: Senders::new(seed), loads: [].into(), archive: [].into() };
        let mut world = World { job: inbox.job(SOURCES), inbox, history };
        let mut rng = fastrand::Rng::with_seed(seed);
        for night in 1..=NIGHTS {
            println!("seed {seed}, night {night}");
            (0..rng.u8(2..12)).for_each(|_| world.history.senders.act(&world.inbox));
            if night % THOROUGH_EVERY == 0 {
                let evening = world.save();
                for last_step in 0.. {
                    println!("dying after step {last_step}");
                    let death = world.deadly_night(last_step);
                    world.check_ending();
                    world.restore(&evening);
                    let Some(kind) = death else { break };
                    kinds_of_death.insert(kind);
                }
            }
            kinds_of_death.extend(world.deadly_night(rng.usize(..60)));
        }
        world.check_ending();
    }
    let loading = ["Selected", "Opened", "Read", "Loaded", "Changed"];
    for step in loading.into_iter().chain(["MovesPlanned", "Leaving", "Left", "Archived"]) {
        assert!(kinds_of_death.contains(step), "the job never died at {step}");
    }
}

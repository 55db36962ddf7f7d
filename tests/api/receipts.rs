//! Receipts: what makes a file new, how they are stored, and how the caller is asked about them.

use std::collections::HashSet;
use std::sync::Mutex;
use std::time::Duration;

use fileselect::{
    Context, Entry, FileGroup, FileSelector, Identity, Listing, MemoryLister, Receipt, Selector,
    SelectorSet,
};
use futures_executor::block_on;

use crate::support::{all, assert_refused, at, file, inbox, matching, names};

/// The receipts of the files that a selector takes.
fn receipts(
    selector: &impl FileSelector,
    lister: &MemoryLister,
    context: &Context,
) -> Vec<Receipt> {
    let selection = selector.select_with(lister, context).unwrap();
    selection.iter().map(|file| file.receipt().unwrap()).collect()
}

fn set_receipts(set: &SelectorSet, lister: &MemoryLister, context: &Context) -> Vec<Receipt> {
    let routing = set.route_with(lister, context).unwrap();
    let files = routing.iter().flat_map(|(_, selection)| selection.unwrap());
    files.map(|file| file.receipt().unwrap()).collect()
}

fn having(stored: &[Receipt]) -> Context<'_> {
    Context::new().already_loaded(|receipt| stored.contains(receipt))
}

fn folder(path: &str, entries: impl IntoIterator<Item = Entry>) -> MemoryLister {
    MemoryLister::new().folder(path, entries.into_iter().collect())
}

#[track_caller]
fn assert_survives_storing(receipt: &Receipt) {
    let line = receipt.to_string();
    assert!(!line.contains(['\n', '\r', '\u{85}', '\u{2028}']), "{line:?}");
    assert_eq!(&line.parse::<Receipt>().unwrap(), receipt);
    let json = serde_json::to_string(receipt).unwrap();
    assert_eq!(&serde_json::from_str::<Receipt>(&json).unwrap(), receipt);
    let bytes = postcard::to_vec(receipt).unwrap();
    assert_eq!(&postcard::from_bytes::<Receipt>(&bytes).unwrap(), receipt);
}

#[test]
fn odd_names_sources_and_identities_each_have_a_line_of_their_own() {
    let names = ["a\nb", "a%0Ab", "a\r", "a\u{2028}", "v2:1:2::x", " a ", "a%"];
    let before_1970 = at(0) - Duration::from_millis(1500);
    let lister = inbox(names.map(|name| Entry::file(name).size(1).modified(before_1970)));
    let mut found = Vec::new();
    for identity in [Identity::ALL, Identity::NAME, Identity::NAME | Identity::MODIFIED] {
        let selector = all().identity(identity).build().unwrap();
        found.extend(receipts(&selector, &lister, &having(&[])));
        let sources = ["", "a:b", "a%3Ab", "a\nb"].into_iter();
        let set = sources.fold(SelectorSet::builder(), |set, name| set.add(name, selector.clone()));
        found.extend(set_receipts(&set.build().unwrap(), &lister, &having(&[])));
    }
    found.iter().for_each(assert_survives_storing);
    let lines: HashSet<_> = found.iter().map(Receipt::to_string).collect();
    assert_eq!(lines.len(), names.len() * 3 * 5);
}

#[test]
fn text_that_is_no_receipt_is_refused() {
    let huge_time = format!("1:{}::a", i128::MAX);
    for line in [
        "",
        "in/a.csv",
        "1:2:a",
        "x:2::a",
        "-1:2::a",
        "v2:colour::1:2::a",
        "v3:::1:2::a",
        &huge_time,
    ] {
        assert_refused(line.parse::<Receipt>(), "receipt");
    }
}

#[test]
fn the_spellings_of_a_folder_give_one_receipt() {
    let of = |path: &str| {
        let lister = folder(path, [file("a.csv", 1, 2)]);
        receipts(&Selector::builder(path).build().unwrap(), &lister, &having(&[]))
    };
    assert_eq!(of("in").len(), 1);
    for spelling in ["./in", "in/", "./in/", "././in", "in/.", "in//"] {
        assert_eq!(of(spelling), of("in"), "{spelling}");
    }
    for other in ["/in", "../in", "in/in"] {
        assert_ne!(of(other), of("in"), "{other}");
    }
}

#[test]
fn a_share_that_is_mounted_elsewhere_keeps_its_receipts() {
    let of = |mount: &str| {
        let lister = folder(mount, [Entry::folder("in")]);
        let lister =
            lister.folder(format!("{mount}/in"), Listing::from_iter([file("a.csv", 1, 2)]));
        let group =
            FileGroup::builder(r"\\srv\share\in", "a", ".csv").map_root(r"\\srv\share", mount);
        receipts(&group.build().unwrap(), &lister, &having(&[]))
    };
    assert_eq!(of("/mnt/old")[0].path(), r"\\srv\share\in\a.csv");
    assert_eq!(of("/mnt/old"), of("/media/new"));
    assert_eq!(of("/mnt/old"), of("s3://bucket/share"));
}

#[test]
fn a_file_is_new_when_a_part_of_its_identity_changes() {
    let first = || file("a.csv", 1, 2).etag("x");
    let changes = [
        (Identity::FOLDER, "moved", first()),
        (Identity::NAME, "in", file("b.csv", 1, 2).etag("x")),
        (Identity::SIZE, "in", first().size(9)),
        (Identity::MODIFIED, "in", first().modified(at(2) + Duration::from_micros(1))),
        (Identity::MODIFIED, "in", first().etag("y")),
    ];
    let parts = [Identity::FOLDER, Identity::NAME, Identity::SIZE, Identity::MODIFIED];
    for bits in 1..16 {
        let held = (0..4).filter(|bit| bits >> bit & 1 == 1).map(|bit| parts[bit]);
        let identity = held.reduce(|a, b| a | b).unwrap();
        let selector = |path| Selector::builder(path).identity(identity).build().unwrap();
        let stored = receipts(&selector("in"), &folder("in", [first()]), &having(&[]));
        for (part, path, entry) in changes.clone() {
            let taken = receipts(&selector(path), &folder(path, [entry]), &having(&stored));
            assert_eq!(taken.len() == 1, identity.contains(part), "{part:?} in {identity:?}");
        }
    }
}

#[test]
fn a_narrower_identity_or_a_move_into_a_set_loads_nothing_again() {
    let lister = inbox([file("a.csv", 1, 2)]);
    let stored = receipts(&all().build().unwrap(), &lister, &having(&[]));
    let by_name = all().identity(Identity::NAME).build().unwrap();
    assert_eq!(receipts(&by_name, &lister, &having(&stored)), []);
    let set = SelectorSet::builder().add("a", by_name).build().unwrap();
    assert_eq!(set_receipts(&set, &lister, &having(&stored)), []);
}

#[test]
fn an_etag_that_turns_strong_is_no_change() {
    let selector = all().build().unwrap();
    let stored = receipts(&selector, &inbox([file("a", 1, 2).etag("W/\"x\"")]), &having(&[]));
    assert_eq!(receipts(&selector, &inbox([file("a", 1, 2).etag("\"x\"")]), &having(&stored)), []);
}

#[test]
fn one_name_in_two_subfolders_is_two_files() {
    let files = || Listing::from_iter([file("a.csv", 1, 2)]);
    let lister =
        inbox(["eu", "us"].map(Entry::folder)).folder("in/eu", files()).folder("in/us", files());
    for identity in [Identity::ALL, Identity::NAME] {
        let selector = all().recursive().identity(identity).build().unwrap();
        let both = receipts(&selector, &lister, &having(&[]));
        assert_eq!(receipts(&selector, &lister, &having(&both[..1])), [both[1].clone()]);
    }
}

fn sharing_set() -> SelectorSet {
    let set = SelectorSet::builder().add("all", all().build().unwrap());
    set.add("some", matching("a*").build().unwrap()).build().unwrap()
}

#[test]
fn a_shared_file_reaches_each_source_wherever_a_run_dies() {
    let lister = inbox([file("a.csv", 1, 2), file("b.csv", 1, 2)]);
    let whole_run = set_receipts(&sharing_set(), &lister, &having(&[]));
    let sources: Vec<_> = whole_run.iter().map(|receipt| receipt.source().unwrap()).collect();
    assert_eq!(sources, ["all", "all", "some"]);
    for stored in 0..=whole_run.len() {
        let (done, left) = whole_run.split_at(stored);
        assert_eq!(set_receipts(&sharing_set(), &lister, &having(done)), left);
    }
}

#[test]
fn a_batch_test_is_asked_in_few_calls() {
    let count = Context::MAX_RECEIPTS + 500;
    let lister = inbox((0..count).map(|size| file(&format!("{size:05}"), size as u64, 2)));
    let sizes = Mutex::new(Vec::new());
    let context = Context::new().already_loaded_batch(|_, batch| {
        sizes.lock().unwrap().push(batch.len());
        Ok::<_, String>(batch.iter().map(|receipt| receipt.size() % 5000 != 7).collect())
    });
    let selection = all().build().unwrap().select_with(&lister, &context).unwrap();
    assert_eq!(names(&selection), ["00007", "05007", "10007"]);
    let sizes = sizes.lock().unwrap();
    assert!(
        sizes.len() <= 4 && sizes.iter().all(|&size| size <= Context::MAX_RECEIPTS),
        "{sizes:?}"
    );
}

#[test]
fn a_batch_test_that_fails_or_miscounts_fails_its_source_alone() {
    let lister = inbox([file("a.csv", 1, 2)]);
    for (answer, complaint) in [(Err("it is down"), "it is down"), (Ok(vec![]), "answers")] {
        let context = Context::new().already_loaded_batch(|source, batch| match source {
            "some" => answer.clone(),
            _ => Ok(vec![false; batch.len()]),
        });
        let routing = sharing_set().route_with(&lister, &context).unwrap();
        assert_eq!(names(routing.selection("all").unwrap()), ["a.csv"]);
        let error = routing.selection("some").unwrap_err();
        let cause = std::error::Error::source(&error).map(ToString::to_string).unwrap_or_default();
        assert!(format!("{error}: {cause}").contains(complaint), "{error}: {cause}");
    }
}

#[test]
fn an_async_test_is_awaited_and_refused_by_a_blocking_call() {
    let lister = inbox([file("a.csv", 1, 2), file("b.csv", 2, 2)]);
    let context = Context::new().already_loaded_async(|source, batch| async move {
        yield_once().await;
        Ok::<_, String>(batch.iter().map(|it| source != "some" && it.size() == 1).collect())
    });
    let selector = all().build().unwrap();
    assert_eq!(names(&block_on(selector.select_async(&lister, &context)).unwrap()), ["b.csv"]);
    let routing = block_on(sharing_set().route_async(&lister, &context)).unwrap();
    assert_eq!(names(routing.selection("all").unwrap()), ["b.csv"]);
    assert_eq!(names(routing.selection("some").unwrap()), ["a.csv"]);
    assert_refused(selector.select_with(&lister, &context), "async");
}

async fn yield_once() {
    let mut has_yielded = false;
    std::future::poll_fn(|task| {
        task.waker().wake_by_ref();
        match std::mem::replace(&mut has_yielded, true) {
            true => std::task::Poll::Ready(()),
            false => std::task::Poll::Pending,
        }
    })
    .await
}

/// The recorded paths are those of Unix.
#[cfg(unix)]
mod released {
    use fileselect::{EntryKind, Plan};
    use percent_encoding::percent_decode_str;
    use serde::Deserialize;

    use super::*;

    /// A line of `receipts.jsonl`: settings, folders, and the receipts that commit 7bd1236 gave for them.
    #[derive(Deserialize)]
    struct Released {
        case: String,
        config: serde_json::Value,
        folders: Vec<ReleasedFolder>,
        lines: Vec<String>,
        json: Vec<serde_json::Value>,
        /// The list of receipts, in hex.
        postcard: String,
    }

    #[derive(Deserialize)]
    struct ReleasedFolder {
        folder: String,
        /// Each percent-encoded name and its ETag. A folder's name ends in `/`.
        entries: Vec<(String, Option<String>)>,
    }

    impl Released {
        /// The size with which the files were recorded.
        const SIZE: u64 = 12;

        fn cases() -> impl Iterator<Item = Released> {
            let lines = include_str!("../data/released/receipts.jsonl").lines();
            lines.map(|line| serde_json::from_str(line).unwrap())
        }

        fn lister(&self, size: u64) -> MemoryLister {
            let entry = |(name, etag): &(String, Option<String>)| {
                if let Some(folder) = name.strip_suffix('/') {
                    return Entry::folder(folder);
                }
                let name: Vec<u8> = percent_decode_str(name).collect();
                let time = at(1_700_000_000) + Duration::from_nanos(123_456_789);
                let file = Entry::new(&name[..], EntryKind::File).size(size).modified(time);
                etag.iter().fold(file, |file, etag| file.etag(etag))
            };
            self.folders.iter().fold(MemoryLister::new(), |lister, it| {
                lister.folder(&*it.folder, it.entries.iter().map(entry).collect())
            })
        }

        fn taken(&self, size: u64, context: &Context) -> Vec<Receipt> {
            let lister = self.lister(size);
            if self.config.get("sources").is_some() {
                set_receipts(&SelectorSet::deserialize(&self.config).unwrap(), &lister, context)
            } else {
                receipts(&Plan::deserialize(&self.config).unwrap(), &lister, context)
            }
        }

        /// `is_stored` marks all the files as loaded, and none once they have changed.
        #[track_caller]
        fn assert_marks(&self, form: &str, is_stored: impl Fn(&Receipt) -> bool + Send + Sync) {
            let context = Context::new().already_loaded(is_stored);
            assert_eq!(self.taken(Self::SIZE, &context), [], "{}, {form}", self.case);
            let changed = self.taken(Self::SIZE + 1, &context);
            assert_eq!(changed.len(), self.lines.len(), "{}, {form}", self.case);
        }
    }

    #[test]
    fn released_lines_still_mark_their_files() {
        for case in Released::cases() {
            case.assert_marks("as text", |receipt| case.lines.contains(&receipt.to_string()));
            let parsed: HashSet<Receipt> =
                case.lines.iter().map(|it| it.parse().unwrap()).collect();
            case.assert_marks("parsed", |receipt| parsed.contains(receipt));
        }
    }

    #[test]
    fn released_json_still_marks_its_files() {
        for case in Released::cases() {
            let json = |receipt: &Receipt| serde_json::to_value(receipt).unwrap();
            case.assert_marks("as JSON", |receipt| case.json.contains(&json(receipt)));
            let read: HashSet<_> =
                case.json.iter().map(|it| Receipt::deserialize(it).unwrap()).collect();
            case.assert_marks("read", |receipt| read.contains(receipt));
            let lines: HashSet<_> = read.iter().map(Receipt::to_string).collect();
            case.assert_marks("read and displayed", |receipt| lines.contains(&receipt.to_string()));
        }
    }

    #[test]
    fn released_binary_receipts_still_mark_their_files() {
        for case in Released::cases() {
            let byte = |at| u8::from_str_radix(&case.postcard[at..at + 2], 16).unwrap();
            let bytes: Vec<u8> = (0..case.postcard.len()).step_by(2).map(byte).collect();
            let read: Vec<Receipt> = postcard::from_bytes(&bytes).unwrap();
            case.assert_marks("read", |receipt| read.contains(receipt));
            case.assert_marks("as bytes", |receipt| {
                let own = postcard::to_vec(receipt).unwrap();
                bytes.windows(own.len()).any(|stored| stored == own)
            });
        }
    }

    #[test]
    fn new_receipts_are_one_line_without_secrets_and_survive_every_stored_form() {
        for case in Released::cases() {
            for receipt in case.taken(Released::SIZE, &having(&[])) {
                assert_survives_storing(&receipt);
                let line = receipt.to_string();
                assert!(!line.contains("TOKEN") && !line.contains("secret"), "{line}");
            }
        }
    }
}

#[test]
fn a_failing_test_is_reported_with_the_file_that_it_was_asked_about() {
    let context = Context::new().already_loaded_by(|_, receipt| {
        if receipt.path().ends_with("second") { Err("no answer") } else { Ok(false) }
    });
    let lister = inbox(["first", "second", "third"].map(|name| file(name, 1, 1)));
    assert_refused(all().build().unwrap().select_with(&lister, &context), "second`");
}

#[test]
fn a_name_beyond_ascii_keeps_the_first_format_and_a_receipt_tells_its_identity() {
    let receipt = |identity| {
        let selector = all().identity(identity).build().unwrap();
        selector.select(&inbox([file("Zürich", 1, 1)])).unwrap().first().unwrap().receipt().unwrap()
    };
    assert!(!receipt(Identity::ALL).to_string().starts_with("v2:"));
    assert_eq!(receipt(Identity::NAME | Identity::NAME).identity(), Identity::NAME);
}

#[test]
fn a_full_receipt_still_counts_under_an_identity_with_the_whole_path() {
    let lister = inbox([file("a.csv", 1, 1)]);
    let loaded = all().with_metadata().build().unwrap().select(&lister).unwrap();
    let receipt = loaded.first().unwrap().receipt().unwrap();
    let selector = all().identity(Identity::FOLDER | Identity::NAME).build().unwrap();
    let context = Context::new().already_loaded(|asked| *asked == receipt);
    assert!(selector.select_with(&lister, &context).unwrap().is_empty());
}

#[cfg(unix)]
#[test]
fn a_folder_with_a_colon_keeps_its_slashes() {
    let lister = MemoryLister::new().folder("./a:b", [file("x", 1, 1)].into_iter().collect());
    let selection = Selector::builder("./a:b").build().unwrap().select(&lister).unwrap();
    assert_eq!(selection.first().unwrap().receipt().unwrap().path(), "a:b/x");
}

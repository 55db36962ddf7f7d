//! Simulated senders, which upload slowly, deliver again and send markers.
//!
//! A file's rows say which file and version they are: `in/a.csv` in version 7 has the rows
//! `a.csv,7,0` to `a.csv,7,2`.

use std::collections::{BTreeMap, VecDeque};

use fastrand::Rng;

use crate::inbox::Inbox;

pub const ROWS: usize = 3;

#[derive(Clone)]
enum Action {
    /// The first so many bytes are there.
    Upload {
        file: String,
        text: String,
        bytes: usize,
    },
    Rename {
        from: String,
        to: String,
    },
}

#[derive(Clone)]
pub struct Senders {
    pub rng: Rng,
    /// In seconds. Each action takes one.
    pub clock: u64,
    /// What each sender is yet to do.
    queues: [VecDeque<Action>; 4],
    /// The last version of each file.
    pub versions: BTreeMap<String, u64>,
}

impl Senders {
    pub fn new(seed: u64) -> Senders {
        let rng = Rng::with_seed(seed);
        Senders { rng, clock: 0, queues: Default::default(), versions: BTreeMap::new() }
    }

    /// One of the senders makes its next step. If it has none left, it starts a delivery.
    pub fn act(&mut self, inbox: &Inbox) {
        let sender = self.rng.usize(..self.queues.len());
        if self.queues[sender].is_empty() {
            self.queues[sender] = self.delivery(sender).into();
        }
        self.step(sender, inbox);
    }

    /// The senders finish the deliveries that they have begun.
    pub fn finish(&mut self, inbox: &Inbox) {
        for sender in 0..self.queues.len() {
            while !self.queues[sender].is_empty() {
                self.step(sender, inbox);
            }
        }
    }

    /// Lets a day pass, during which the upload without a marker keeps trickling.
    pub fn wait_for_night(&mut self, inbox: &Inbox) {
        self.clock += 86_400;
        if let Some(Action::Upload { file, text, .. }) = self.queues[0].front() {
            inbox.write_at(&format!("in/{file}"), &text[..text.len() - 1], self.clock);
        }
    }

    fn step(&mut self, sender: usize, inbox: &Inbox) {
        self.clock += 1;
        match self.queues[sender].pop_front().unwrap() {
            Action::Upload { file, text, bytes } => {
                inbox.write_at(&format!("in/{file}"), &text[..bytes], self.clock);
            }
            Action::Rename { from, to } => {
                std::fs::rename(inbox.path("in").join(from), inbox.path("in").join(to)).unwrap();
            }
        }
    }

    /// There are few names, so that many deliveries repeat one.
    fn delivery(&mut self, sender: usize) -> Vec<Action> {
        let number = self.rng.u8(..3);
        let (files, marker) = match sender {
            0 => return self.upload(&format!("ITEM_{number}.csv"), ""),
            1 => {
                let to = format!("ITEM_OFFER_{number}.csv");
                let mut actions = self.upload(&to, ".part");
                actions.push(Action::Rename { from: format!("{to}.part"), to });
                return actions;
            }
            2 => (["hdr", "dtl"].map(|it| format!("B{number}.{it}")), format!("B{number}.done")),
            _ => {
                let folder = format!("lake/2027-01-0{}", number + 1);
                (
                    [0, 1].map(|part| format!("{folder}/part-{part}.csv")),
                    format!("{folder}/_SUCCESS"),
                )
            }
        };
        let files = [&files[..], &files[..], &files[..1], &files[1..]][self.rng.usize(..4)];
        let mut actions: Vec<_> = files.iter().flat_map(|file| self.upload(file, "")).collect();
        actions.push(Action::Upload { file: marker, text: String::new(), bytes: 0 });
        actions
    }

    fn upload(&mut self, file: &str, suffix: &str) -> Vec<Action> {
        let version = *self.versions.entry(file.into()).and_modify(|it| *it += 1).or_insert(1);
        let text = content(file, version);
        let sizes = [self.rng.usize(..text.len()), text.len()];
        sizes
            .map(|bytes| Action::Upload {
                file: format!("{file}{suffix}"),
                text: text.clone(),
                bytes,
            })
            .into()
    }
}

pub fn content(file: &str, version: u64) -> String {
    (0..ROWS)
        .fold("file,version,row\n".into(), |text, row| format!("{text}{file},{version},{row}\n"))
}

//! Asking a server about single entries, several at a time.

use std::io;
use std::time::SystemTime;

use fileselect::{EntryKind, Fields, Listing};
use futures_util::{StreamExt, TryStreamExt, stream};

use crate::error::{about, invalid_data};

/// What a server says about one entry.
#[derive(Clone, Debug, Default)]
pub(crate) struct Facts {
    pub kind: EntryKind,
    pub size: Option<u64>,
    pub modified: Option<SystemTime>,
    pub etag: Option<String>,
}

impl Facts {
    pub fn of_kind(kind: EntryKind) -> Self {
        Facts { kind, ..Facts::default() }
    }

    /// Adds an entry with these facts.
    pub fn push(&self, name: impl AsRef<[u8]>, listing: &mut Listing) {
        listing.push_name(name, self.kind);
        self.record(listing, listing.len() - 1);
    }

    /// Gives the entry at `index` those facts that are known.
    pub fn record(&self, listing: &mut Listing, index: usize) {
        listing.set_kind(index, self.kind);
        if let Some(size) = self.size {
            listing.set_size(index, size);
        }
        if let Some(modified) = self.modified {
            listing.set_modified(index, modified);
        }
        if let Some(etag) = &self.etag {
            listing.set_etag(index, etag);
        }
    }
}

/// An entry of a batch that is to be asked about.
#[derive(Clone)]
pub(crate) struct Question {
    pub index: usize,
    pub name: Vec<u8>,
    pub kind: EntryKind,
}

/// The entries that lack their kind or any of `want`.
pub(crate) fn questions(batch: &Listing, want: Fields) -> Vec<Question> {
    let lacking = batch.iter().enumerate().filter(|(_, entry)| entry.lacks(want));
    lacking
        .map(|(index, entry)| Question {
            index,
            name: entry.name_bytes().into(),
            kind: entry.kind(),
        })
        .collect()
}

/// Each question with its answer, in any order. An error names its entry.
pub(crate) async fn ask_each<T, F: Future<Output = io::Result<T>>>(
    questions: Vec<Question>,
    at_a_time: usize,
    ask: impl Fn(Question) -> F,
) -> io::Result<Vec<(Question, T)>> {
    let answers = stream::iter(questions).map(|question| {
        let answer = ask(question.clone());
        async move {
            match answer.await {
                Ok(answer) => Ok((question, answer)),
                Err(error) => Err(about(&question.name, error)),
            }
        }
    });
    answers.buffer_unordered(at_a_time).try_collect().await
}

/// Refuses a name that Windows would take for a path, such as `..\a`. It may be a real file, so
/// listers give it the kind `Unknown`, and fail only when they are asked about it.
pub(crate) fn check_name(name: &[u8]) -> io::Result<()> {
    if name.contains(&b'\\') {
        return Err(invalid_data("the name holds a backslash"));
    }
    Ok(())
}

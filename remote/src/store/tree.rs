//! Choosing between a folder's own requests and a flat listing, within one walk.
//!
//! Where every folder below one is wanted, a flat listing is never dearer, and is used. Elsewhere
//! nobody can know which is cheaper: the pattern may prune a few large folders, or keep thousands
//! of tiny ones. So the two take turns. Each request for a folder is followed by one page of a flat
//! listing of the whole tree, and a folder that the flat listing has passed costs nothing.
//! Whichever ends first ends both, so the walk takes at most twice the requests of the cheaper.

use std::collections::HashMap;
use std::io;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::flat::{FlatListing, Known};
use super::pages::Store;

/// What the folders of one walk share.
#[derive(Default)]
pub(super) struct Shared {
    /// Locked during a request, since each page needs the token of the one before.
    race: tokio::sync::Mutex<Option<Race>>,
    /// The flat listings of subtrees that are wanted whole, by prefix.
    subtrees: Mutex<HashMap<String, FlatListing>>,
}

struct Race {
    flat: FlatListing,
    /// How many requests were not for `flat`.
    other_requests: usize,
}

/// One folder's view of its walk.
pub(super) struct Walk {
    pub shared: Arc<Shared>,
    pub store: Store,
    /// The prefix of the walk's first folder.
    pub root: String,
}

impl Walk {
    /// The folder at `prefix` out of a subtree's flat listing, which is made if `is_wanted_whole`.
    pub async fn serve_subtree(
        &self,
        prefix: &str,
        is_wanted_whole: bool,
    ) -> io::Result<Option<Known>> {
        let mut above = prefix.match_indices('/').map(|(slash, _)| slash + 1).chain([0]);
        let earlier =
            above.find_map(|end| Some(self.subtrees().get_mut(&prefix[..end])?.take(prefix)));
        if earlier.is_some() || !is_wanted_whole {
            return Ok(earlier.flatten());
        }
        let mut flat = FlatListing::new(&self.store, prefix);
        while flat.can_advance() {
            if prefix != self.root
                && let Some(known) = self.take_turn(prefix).await?
            {
                return Ok(Some(known));
            }
            flat.advance().await?;
        }
        let known = flat.take(prefix);
        self.subtrees().insert(prefix.to_owned(), flat);
        Ok(known)
    }

    /// The folder at `prefix` out of the tree's flat listing, or else leave to make one request.
    pub async fn take_turn(&self, prefix: &str) -> io::Result<Option<Known>> {
        let mut race = self.shared.race.lock().await;
        let race = race.get_or_insert_with(|| Race {
            flat: FlatListing::new(&self.store, &self.root),
            other_requests: 0,
        });
        loop {
            if let Some(known) = race.flat.take(prefix) {
                return Ok(Some(known));
            }
            if race.other_requests <= race.flat.requests || !race.flat.can_advance() {
                race.other_requests += 1;
                return Ok(None);
            }
            race.flat.advance().await?;
        }
    }

    fn subtrees(&self) -> MutexGuard<'_, HashMap<String, FlatListing>> {
        self.shared.subtrees.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

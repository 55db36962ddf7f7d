//! What a lister is asked for.

use std::any::Any;
use std::panic::AssertUnwindSafe;
use std::sync::{Arc, OnceLock};

use crate::listing::Fields;
use crate::location::Location;

/// What a lister is asked for.
#[derive(Clone, Debug)]
pub struct ListRequest {
    folder: Arc<Location>,
    fields: Fields,
    pub(crate) tree: Option<Arc<Tree>>,
    pub(crate) wants_whole_tree: bool,
    /// The caller's limit on threads, if there is one.
    pub(crate) concurrency: Option<usize>,
}

impl ListRequest {
    /// A request for the entries of `folder`, of which `fields` will be needed.
    pub fn new(folder: impl Into<Location>, fields: Fields) -> Self {
        Self::shared(Arc::new(folder.into()), fields)
    }

    pub(crate) fn shared(folder: Arc<Location>, fields: Fields) -> Self {
        ListRequest { folder, fields, tree: None, wants_whole_tree: false, concurrency: None }
    }

    /// The folder.
    pub fn folder(&self) -> &Location {
        &self.folder
    }

    #[cfg(feature = "fs")]
    pub(crate) fn shared_folder(&self) -> Arc<Location> {
        self.folder.clone()
    }

    /// What will be needed of the files whose names match. Give it at once if that costs nothing.
    pub fn fields(&self) -> Fields {
        self.fields
    }

    /// The tree that the folder is part of, if its source reads subfolders.
    pub fn tree(&self) -> Option<&Tree> {
        self.tree.as_deref()
    }

    /// Whether the folders below this one will be asked for too, at every depth. A store that can
    /// list them all at once may do so, and keep the result in the [`tree`](Self::tree)'s state.
    pub fn wants_whole_tree(&self) -> bool {
        self.wants_whole_tree
    }
}

/// One walk through a source's folder and the folders below it.
#[derive(Debug)]
pub struct Tree {
    root: Arc<Location>,
    first_state: OnceLock<State>,
}

/// The states are a list that only grows, so every worker reads them without a lock.
#[derive(Debug)]
struct State {
    value: AssertUnwindSafe<Arc<dyn Any + Send + Sync>>,
    next: Box<OnceLock<State>>,
}

impl Tree {
    pub(crate) fn new(root: Arc<Location>) -> Self {
        Tree { root, first_state: OnceLock::new() }
    }

    /// The source's own folder.
    pub fn root(&self) -> &Location {
        &self.root
    }

    /// A place for what the lister wants to remember from one folder to the next. All requests of
    /// this walk get the same `T`, which is dropped when the walk ends.
    pub fn state<T: Default + Any + Send + Sync>(&self) -> Arc<T> {
        self.find_state::<T>().clone().downcast().expect("it has that type")
    }

    /// [`state`](Self::state), without the cost of sharing it.
    #[cfg(feature = "fs")]
    pub(crate) fn state_ref<T: Default + Any + Send + Sync>(&self) -> &T {
        self.find_state::<T>().downcast_ref().expect("it has that type")
    }

    fn find_state<T: Default + Any + Send + Sync>(&self) -> &Arc<dyn Any + Send + Sync> {
        let new = || State { value: AssertUnwindSafe(Arc::<T>::default()), next: Box::default() };
        let mut state = self.first_state.get_or_init(new);
        while !state.value.is::<T>() {
            state = state.next.get_or_init(new);
        }
        &state.value
    }
}

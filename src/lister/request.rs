//! What a lister is asked for.

use std::any::Any;
use std::sync::{Arc, Mutex, PoisonError};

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
    states: Mutex<Vec<Arc<dyn Any + Send + Sync>>>,
}

impl Tree {
    pub(crate) fn new(root: Arc<Location>) -> Self {
        Tree { root, states: Mutex::default() }
    }

    /// The source's own folder.
    pub fn root(&self) -> &Location {
        &self.root
    }

    /// A place for what the lister wants to remember from one folder to the next. All requests of
    /// this walk get the same `T`, which is dropped when the walk ends.
    pub fn state<T: Default + Any + Send + Sync>(&self) -> Arc<T> {
        let mut states = self.states.lock().unwrap_or_else(PoisonError::into_inner);
        states.iter().find_map(|state| state.clone().downcast().ok()).unwrap_or_else(|| {
            let state = Arc::<T>::default();
            states.push(state.clone());
            state
        })
    }
}

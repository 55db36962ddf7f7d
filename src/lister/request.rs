//! What a lister is asked for.

use std::any::Any;
use std::panic::AssertUnwindSafe;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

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
    kept: Kept,
}

/// A place that all copies of a request share. It is made on first use, as most listers have none.
#[derive(Debug, Default)]
struct Kept(OnceLock<Arc<Mutex<Option<Shared>>>>);

type Shared = Arc<dyn Any + Send + Sync>;

impl Clone for Kept {
    fn clone(&self) -> Self {
        Kept(self.0.get_or_init(Arc::default).clone().into())
    }
}

impl ListRequest {
    /// A request for the entries of `folder`, of which `fields` will be needed.
    pub fn new(folder: impl Into<Location>, fields: Fields) -> Self {
        Self::shared(Arc::new(folder.into()), fields)
    }

    pub(crate) fn shared(folder: Arc<Location>, fields: Fields) -> Self {
        ListRequest {
            folder,
            fields,
            tree: None,
            wants_whole_tree: false,
            concurrency: None,
            kept: Kept::default(),
        }
    }

    /// This request for a lister that spells folders in another way, such as paths for `file:` URLs.
    /// Unlike a [new](Self::new) request, it stays part of its tree.
    ///
    /// # Errors
    ///
    /// If `respell` fails, on the folder or on the tree's root.
    pub fn respelled<E>(
        &self,
        respell: impl Fn(&Location) -> Result<Location, E>,
    ) -> Result<ListRequest, E> {
        let folder = respell(&self.folder)?;
        let Some(tree) = &self.tree else {
            return Ok(ListRequest { folder: folder.into(), ..self.clone() });
        };
        let tree = tree.twin_at(respell(&tree.root)?);
        let folder = if folder == *tree.root { tree.root.clone() } else { folder.into() };
        Ok(ListRequest { folder, tree: Some(tree), ..self.clone() })
    }

    /// Keeps `value` until the last copy of this request is dropped. A walk holds its request until
    /// it has examined the folder's files, even if a lister in between has dropped the batches.
    #[cfg_attr(not(feature = "fs"), allow(dead_code, reason = "only the disk has handles"))]
    pub(crate) fn keep(&self, value: Shared) {
        let kept = self.kept.0.get_or_init(Arc::default);
        *kept.lock().unwrap_or_else(PoisonError::into_inner) = Some(value);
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
    value: AssertUnwindSafe<Shared>,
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

    /// This walk as a lister sees it that calls the source's folder `root`.
    fn twin_at(&self, root: Location) -> Arc<Tree> {
        #[derive(Default)]
        struct Twins(Mutex<Vec<Arc<Tree>>>);

        let twins = self.state::<Twins>();
        let mut twins = twins.0.lock().unwrap_or_else(PoisonError::into_inner);
        twins.iter().find(|twin| *twin.root == root).cloned().unwrap_or_else(|| {
            let twin = Arc::new(Tree::new(root.into()));
            twins.push(twin.clone());
            twin
        })
    }

    fn find_state<T: Default + Any + Send + Sync>(&self) -> &Shared {
        let new = || State { value: AssertUnwindSafe(Arc::<T>::default()), next: Box::default() };
        let mut state = self.first_state.get_or_init(new);
        while !state.value.is::<T>() {
            state = state.next.get_or_init(new);
        }
        &state.value
    }
}

//! Asking a store for the keys directly below a folder.

use std::collections::HashSet;
use std::sync::Arc;
use std::{fmt, io};

use futures_util::stream::{self, BoxStream};
use futures_util::{StreamExt, TryStreamExt};
use object_store::list::{PaginatedListOptions, PaginatedListStore};
use object_store::path::{DELIMITER, Path};
use object_store::{ListResult, ObjectStore};

use super::guard::ListsKeys;
use crate::error::{from_store, invalid_data};

#[derive(Clone)]
pub(crate) enum Store {
    Whole(Arc<dyn ObjectStore>),
    Paged {
        store: Arc<dyn PaginatedListStore>,
        /// Whether it is known to list a key that equals the prefix. Azure's client drops it.
        lists_exact_prefix: bool,
    },
}

/// The part of a folder that is wanted.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Names {
    pub start: String,
    pub after: Option<String>,
}

impl Names {
    pub fn contains(&self, name: &str) -> bool {
        name.starts_with(&self.start) && self.after.as_deref().is_none_or(|after| name > after)
    }
}

pub(super) type Pages = BoxStream<'static, io::Result<ListResult>>;

impl Store {
    /// Pages that hold `names`, and perhaps more of `folder`.
    pub(super) fn pages(&self, folder: &Path, names: &Names) -> Pages {
        match self.clone() {
            Store::Whole(store) => {
                let folder = folder.clone();
                let page = async move { store.list_with_delimiter(Some(&folder)).await };
                stream::once(page).map_err(from_store).boxed()
            }
            Store::Paged { store, lists_exact_prefix } => {
                let separator = if folder.is_root() { "" } else { DELIMITER };
                let key = |name: &str| format!("{folder}{separator}{name}");
                let mut start = names.start.clone();
                if !lists_exact_prefix {
                    start.pop();
                }
                follow_tokens(store, key(&start), names.after.as_deref().map(key))
            }
        }
    }
}

fn follow_tokens(
    store: Arc<dyn PaginatedListStore>,
    prefix: String,
    offset: Option<String>,
) -> Pages {
    let mut first =
        PaginatedListOptions { offset, delimiter: Some(DELIMITER.into()), ..Default::default() };
    first.extensions.insert(ListsKeys);
    let pages = stream::try_unfold((Some(first), HashSet::new()), move |(options, mut seen)| {
        let (store, prefix) = (store.clone(), prefix.clone());
        async move {
            let Some(options) = options else { return Ok(None) };
            let prefix = Some(prefix.as_str()).filter(|prefix| !prefix.is_empty());
            let page = store.list_paginated(prefix, options.clone()).await.map_err(from_store)?;
            let next = match page.page_token.filter(|token| !token.is_empty()) {
                Some(token) if !seen.insert(token.clone()) => {
                    return Err(invalid_data("the store's pages go round in a circle"));
                }
                Some(token) => Some(PaginatedListOptions { page_token: Some(token), ..options }),
                None => None,
            };
            Ok(Some((page.result, (next, seen))))
        }
    });
    pages.boxed()
}

/// A store's own `Debug` may show its credentials.
impl fmt::Debug for Store {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Store").finish_non_exhaustive()
    }
}

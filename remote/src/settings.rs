//! What the builder was told, and looking it up for a folder.

use std::fmt;
use std::time::Duration;

use crate::own::{Opener, OwnLister};
use crate::place::Place;

#[derive(Clone, Debug)]
pub(crate) struct Settings {
    pub reads_environment: bool,
    pub timeout: Duration,
    pub retries: usize,
    pub max_page_bytes: usize,
    pub head_requests: usize,
    #[cfg(feature = "web")]
    pub root_certificates: Vec<reqwest::Certificate>,
    pub options: ByPlace<StoreOption>,
    pub registered: ByPlace<Registered>,
    pub openers: ByPlace<Opener>,
    pub key_prefixes: ByPlace<String>,
    pub start_afters: ByPlace<String>,
    pub assumed_folders: ByPlace<()>,
    pub assumed_indexes: ByPlace<()>,
}

impl Default for Settings {
    fn default() -> Self {
        Settings {
            reads_environment: true,
            timeout: Duration::from_mins(1),
            retries: 3,
            max_page_bytes: 256 << 20,
            head_requests: 8,
            #[cfg(feature = "web")]
            root_certificates: Vec::new(),
            options: ByPlace::new(),
            registered: ByPlace::new(),
            openers: ByPlace::new(),
            key_prefixes: ByPlace::new(),
            start_afters: ByPlace::new(),
            assumed_folders: ByPlace::new(),
            assumed_indexes: ByPlace::new(),
        }
    }
}

impl Settings {
    /// The value of the option `key` that holds at `place`.
    pub fn option(&self, place: &Place, key: &str) -> Option<String> {
        let given = self.options.above(place).filter(|(_, option)| option.key == key);
        given.last().map(|(_, option)| option.value.clone())
    }

    /// The keys and values that may have gone into the configuration of `place`.
    pub fn configuration(&self, place: &Place) -> impl Iterator<Item = (String, String)> {
        let variables = std::env::vars_os()
            .filter_map(|(key, value)| Some((key.into_string().ok()?, value.into_string().ok()?)))
            .filter(|(key, _)| ["AWS_", "AZURE_", "GOOGLE_"].iter().any(|s| key.starts_with(s)));
        let options = self.options.above(place);
        options.map(|(_, option)| (option.key.clone(), option.value.clone())).chain(variables)
    }
}

/// What the user has registered to list a prefix.
#[derive(Clone)]
pub(crate) enum Registered {
    Lister(OwnLister),
    #[cfg(feature = "object-store")]
    Store(crate::store::Store),
}

/// Its own `Debug` may show its credentials.
impl fmt::Debug for Registered {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Registered").finish_non_exhaustive()
    }
}

/// An option's key, in lower case, with its value.
#[derive(Clone)]
pub(crate) struct StoreOption {
    pub key: String,
    pub value: String,
}

impl fmt::Debug for StoreOption {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("StoreOption").field("key", &self.key).finish_non_exhaustive()
    }
}

/// Values in the order in which they override each other: deeper last, and then later last.
#[derive(Clone, Debug)]
pub(crate) struct ByPlace<T>(Vec<(Place, T)>);

impl<T> ByPlace<T> {
    fn new() -> Self {
        ByPlace(Vec::new())
    }

    pub fn insert(&mut self, place: Place, value: T) {
        let at = self.0.partition_point(|(other, _)| other.depth() <= place.depth());
        self.0.insert(at, (place, value));
    }

    pub fn places(&self) -> impl Iterator<Item = &Place> {
        self.0.iter().map(|(place, _)| place)
    }

    /// The value given for `folder` itself.
    pub fn at(&self, folder: &Place) -> Option<&T> {
        self.0.iter().rfind(|(place, _)| place == folder).map(|(_, value)| value)
    }

    /// The values given for `folder` and for the places that contain it.
    pub fn above(&self, folder: &Place) -> impl Iterator<Item = &(Place, T)> {
        self.0.iter().filter(|(place, _)| place.contains(folder))
    }

    pub fn covers(&self, folder: &Place) -> bool {
        self.above(folder).next().is_some()
    }
}

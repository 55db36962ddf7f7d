//! Configuring a lister.

use std::io::{self, Read};
use std::sync::Arc;
use std::time::Duration;

use fileselect::{AsyncDirectoryLister, DirectoryLister, Location};

use crate::error::invalid_input;
use crate::lister::RemoteLister;
use crate::own::{Opener, OwnLister};
use crate::place::{Place, Scheme};
use crate::router::knows_option;
use crate::settings::{ByPlace, Registered, Settings, StoreOption};
#[cfg(feature = "object-store")]
use crate::store::Store;

impl RemoteLister {
    /// A lister that the environment configures.
    ///
    /// # Errors
    ///
    /// If its threads or TLS can't be set up.
    pub fn new() -> io::Result<Self> {
        Self::builder().build()
    }

    /// Starts to configure a lister.
    pub fn builder() -> RemoteListerBuilder {
        RemoteListerBuilder::default()
    }
}

/// Configures a [`RemoteLister`].
///
/// A `prefix` is the URL of a folder, of a bucket or host, or a whole scheme
/// (`s3://`). It covers whole segments, so `s3://b/in` covers `s3://b/in/2024` and not
/// `s3://b/inbox`. Spellings of one scheme, such as `s3` and `s3a`, are the same.
///
/// ```
/// # #[cfg(feature = "s3")] {
/// use fileselect_remote::RemoteLister;
///
/// let builder = RemoteLister::builder()
///     .option("s3://", "region", "eu-central-1")
///     .option("s3://landing", "endpoint", "https://minio.example.com")
///     .key_prefix("s3://landing/archive", "SALES_2024")
///     .assume_exists("s3://landing/inbox");
/// assert!(builder.clone().build().is_ok());
/// assert!(builder.option("s3://", "regoin", "eu-west-1").build().is_err());
/// # }
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct RemoteListerBuilder {
    settings: Settings,
    /// The first, for `build` to report.
    mistake: Option<String>,
}

impl RemoteListerBuilder {
    /// Sets an option for the folders under `prefix`. A deeper prefix overrides the ones above it,
    /// and any option the environment. The key may be in any letter case.
    ///
    /// | Prefix | Keys |
    /// | --- | --- |
    /// | A bucket, or a cloud's scheme | Those of `object_store`'s `AmazonS3ConfigKey`, `GoogleConfigKey` or `AzureConfigKey` |
    /// | `sftp://` and below | `user`, `password`, `passphrase`, and the paths `private_key`, `known_hosts` and `agent` |
    /// | `smb://` and below | `user`, `password`, `domain`, `dfs_hosts` |
    pub fn option(self, prefix: &str, key: &str, value: impl Into<String>) -> Self {
        let option = StoreOption { key: key.trim().to_ascii_lowercase(), value: value.into() };
        self.check(|settings| {
            let place = place_of(prefix)?;
            if matches!(place.scheme, Scheme::Cloud(_)) && !place.segments.is_empty() {
                return Err(about(prefix, "options are for a bucket or a cloud's scheme"));
            }
            if !knows_option(&place.scheme, &option.key).map_err(|error| about(prefix, error))? {
                return Err(about(prefix, format!("there is no option `{key}`")));
            }
            settings.options.insert(place, option);
            Ok(())
        })
    }

    /// Whether the clouds are configured from `AWS_*`, `GOOGLE_*` and `AZURE_*` variables, and the
    /// SSH agent found by `SSH_AUTH_SOCK`. They are by default. Either way, a cloud without
    /// credentials looks for those of the machine.
    pub fn read_environment(mut self, yes: bool) -> Self {
        self.settings.reads_environment = yes;
        self
    }

    /// Lists the folders under `prefix`, of any scheme, with a lister of your own. It is given
    /// each folder's whole URL, on one of this lister's threads.
    ///
    /// ```
    /// use fileselect::{FileSelector, MemoryLister, Selector};
    /// use fileselect_remote::RemoteLister;
    ///
    /// let own = MemoryLister::new().folder("ftp://host/in", ["a.csv"].into_iter().collect());
    /// let lister = RemoteLister::builder().lister("ftp://", own).build()?;
    /// assert!(Selector::builder("ftp://host/in").build()?.select(&lister)?.names().eq(["a.csv"]));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn lister(
        self,
        prefix: &str,
        lister: impl DirectoryLister + Send + Sync + 'static,
    ) -> Self {
        self.register(prefix, Registered::Lister(OwnLister::Blocking(Arc::new(lister))))
    }

    /// As [`lister`](Self::lister), for an async one. It runs on a Tokio runtime.
    pub fn async_lister(self, prefix: &str, lister: impl AsyncDirectoryLister + 'static) -> Self {
        self.register(prefix, Registered::Lister(OwnLister::Async(Arc::new(lister))))
    }

    /// Has [`RemoteLister::open`] read the files under `prefix` with `open`, which is given each
    /// file's whole URL. The files of your own lister or paged store can't be read otherwise.
    pub fn opener<R: Read + 'static>(
        self,
        prefix: &str,
        open: impl Fn(&Location) -> io::Result<R> + Send + Sync + 'static,
    ) -> Self {
        self.insert(prefix, |settings| &mut settings.openers, Opener::new(open))
    }

    /// Lists the folders under `prefix`, of any scheme, with `store`, whose root is `prefix`.
    /// Each folder is read whole.
    #[cfg(feature = "object-store")]
    pub fn store(self, prefix: &str, store: Arc<dyn object_store::ObjectStore>) -> Self {
        self.register(prefix, Registered::Store(Store::whole(store)))
    }

    /// As [`store`](Self::store), but a folder is read one page at a time.
    #[cfg(feature = "object-store")]
    pub fn paged_store(
        self,
        prefix: &str,
        store: Arc<dyn object_store::list::PaginatedListStore>,
    ) -> Self {
        self.register(prefix, Registered::Store(Store::paged(store)))
    }

    /// Lists only the names in `folder`, of an object store, that start with `start`.
    ///
    /// `start` is literal and case-sensitive. What it leaves out, done markers included, is hidden
    /// from every source that reads `folder`.
    pub fn key_prefix(self, folder: &str, start: impl Into<String>) -> Self {
        self.insert(folder, |settings| &mut settings.key_prefixes, start.into())
    }

    /// Lists only the names in `folder`, of an object store, whose bytes sort after `name`. This
    /// too holds for every source that reads `folder`.
    pub fn start_after(self, folder: &str, name: impl Into<String>) -> Self {
        self.insert(folder, |settings| &mut settings.start_afters, name.into())
    }

    /// Takes a folder under `prefix`, in an object store, as empty when it has no key. By default
    /// it is missing, so that a misspelt folder is an error. A missing bucket always is one.
    pub fn assume_exists(self, prefix: &str) -> Self {
        self.insert(prefix, |settings| &mut settings.assumed_folders, ())
    }

    /// Takes any HTML page under `prefix` as an index, unless it asks for a password.
    ///
    /// By default a page must have an index's heading, or a link that shows a child's name, and
    /// must close its `<html>`.
    pub fn assume_index(self, prefix: &str) -> Self {
        self.insert(prefix, |settings| &mut settings.assumed_indexes, ())
    }

    /// Sets how long one request may take, body included, and how long the reading of a file may
    /// stall. The default is 60 seconds. Only a cloud's `timeout` [option](Self::option) overrides
    /// it.
    pub fn timeout(mut self, timeout: Duration) -> Self {
        self.settings.timeout = timeout;
        self
    }

    /// Sets how often a request to a cloud or to WebDAV is repeated after a failure that may pass.
    /// The default is 3.
    pub fn retries(mut self, retries: usize) -> Self {
        self.settings.retries = retries;
        self
    }

    /// Sets the largest HTML index, WebDAV answer or page of keys. The default is 256 MiB.
    pub fn max_page_bytes(mut self, bytes: usize) -> Self {
        self.settings.max_page_bytes = bytes;
        self
    }

    /// Sets how many files of a folder on a web server are examined at a time, at least 1. The
    /// default is 8.
    pub fn head_requests(mut self, requests: usize) -> Self {
        self.settings.head_requests = requests.max(1);
        self
    }

    /// Trusts these PEM certificates, beside the system's, for WebDAV and HTML indexes.
    #[cfg(feature = "web")]
    pub fn root_certificates(self, pem: &[u8]) -> Self {
        self.check(|settings| match reqwest::Certificate::from_pem_bundle(pem) {
            Ok(certificates) if !certificates.is_empty() => {
                settings.root_certificates.extend(certificates);
                Ok(())
            }
            _ => Err("the root certificates are not in PEM format".to_owned()),
        })
    }

    /// Makes the lister, and starts its threads. No server is contacted yet.
    ///
    /// # Errors
    ///
    /// If a URL, an option's key or a certificate is invalid, if a folder outside an object store
    /// is narrowed, or if the threads or TLS can't be set up.
    pub fn build(self) -> io::Result<RemoteLister> {
        let RemoteListerBuilder { settings, mistake } = self;
        if let Some(mistake) = mistake {
            return Err(invalid_input(mistake));
        }
        for folder in settings.key_prefixes.places().chain(settings.start_afters.places()) {
            let is_in_store = match settings.registered.above(folder).last() {
                Some((_, registered)) => !matches!(registered, Registered::Lister(_)),
                None => matches!(folder.scheme, Scheme::Cloud(_)),
            };
            if !is_in_store {
                let message = format!("`{folder:?}` is in no object store, so can't be narrowed");
                return Err(invalid_input(message));
            }
        }
        RemoteLister::start(settings)
    }

    fn register(self, prefix: &str, registered: Registered) -> Self {
        self.insert(prefix, |settings| &mut settings.registered, registered)
    }

    fn insert<T>(self, url: &str, table: fn(&mut Settings) -> &mut ByPlace<T>, value: T) -> Self {
        self.check(|settings| place_of(url).map(|place| table(settings).insert(place, value)))
    }

    fn check(mut self, change: impl FnOnce(&mut Settings) -> Result<(), String>) -> Self {
        self.mistake = self.mistake.or(change(&mut self.settings).err());
        self
    }
}

fn place_of(prefix: &str) -> Result<Place, String> {
    Place::of_prefix(prefix).map_err(|error| about(prefix, error))
}

fn about(url: &str, problem: impl std::fmt::Display) -> String {
    if url.strip_suffix("://").is_some_and(|scheme| !scheme.contains('/')) {
        return format!("`{url}`: {problem}");
    }
    format!("`{}`: {problem}", Location::from(url))
}

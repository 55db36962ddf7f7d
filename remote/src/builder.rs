//! Configuring a lister.

use std::io;
use std::sync::Arc;
use std::time::Duration;

use fileselect::Location;
use object_store::ObjectStore;
use object_store::list::PaginatedListStore;

use crate::error::invalid_input;
use crate::lister::RemoteLister;
use crate::place::{self, Place, Scheme};
use crate::settings::{ByPlace, Settings, StoreOption};
use crate::store::{Store, knows_option};

/// Configures a [`RemoteLister`].
///
/// A `prefix` is the URL of a folder, of a bucket or host, or of all of a cloud's buckets
/// (`s3://`). It covers whole segments, so `s3://b/in` covers `s3://b/in/2024` and not
/// `s3://b/inbox`. Spellings of one scheme, such as `s3` and `s3a`, are the same.
///
/// ```
/// use fileselect_remote::RemoteLister;
///
/// let builder = RemoteLister::builder()
///     .option("s3://", "region", "eu-central-1")
///     .option("s3://landing", "endpoint", "https://minio.example.com")
///     .key_prefix("s3://landing/archive", "SALES_2024")
///     .assume_exists("s3://landing/inbox");
/// assert!(builder.clone().build().is_ok());
/// assert!(builder.option("s3://", "regoin", "eu-west-1").build().is_err());
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct RemoteListerBuilder {
    settings: Settings,
    /// The first, for `build` to report.
    mistake: Option<String>,
}

impl RemoteListerBuilder {
    /// Sets one of `object_store`'s configuration keys for a bucket (`s3://landing`) or for all
    /// buckets of a cloud (`s3://`). The former overrides the latter, and both the environment.
    ///
    /// The keys are those of [S3](object_store::aws::AmazonS3ConfigKey),
    /// [GCS](object_store::gcp::GoogleConfigKey) and [Azure](object_store::azure::AzureConfigKey),
    /// in any letter case.
    pub fn option(self, prefix: &str, key: &str, value: impl Into<String>) -> Self {
        let option = StoreOption { key: key.to_ascii_lowercase(), value: value.into() };
        self.check(|settings| {
            let place = place_of(prefix)?;
            let (Scheme::Cloud(cloud), []) = (&place.scheme, &place.segments[..]) else {
                return Err(about(prefix, "options are for a bucket or a cloud's scheme"));
            };
            if !knows_option(*cloud, &option.key) {
                return Err(about(prefix, format!("there is no option `{key}`")));
            }
            settings.options.insert(place, option);
            Ok(())
        })
    }

    /// Whether the clouds are configured from `AWS_*`, `GOOGLE_*` and `AZURE_*` variables. They are
    /// by default. Either way, a cloud without credentials looks for those of the machine.
    pub fn read_environment(mut self, yes: bool) -> Self {
        self.settings.reads_environment = yes;
        self
    }

    /// Lists the folders under `prefix`, of any scheme, with `store`, whose root is `prefix`.
    /// Each folder is read whole.
    pub fn store(self, prefix: &str, store: Arc<dyn ObjectStore>) -> Self {
        self.insert(prefix, |settings| &mut settings.stores, Store::Whole(store))
    }

    /// As [`store`](Self::store), but a folder is read one page at a time.
    pub fn paged_store(self, prefix: &str, store: Arc<dyn PaginatedListStore>) -> Self {
        let store = Store::Paged { store, lists_exact_prefix: false };
        self.insert(prefix, |settings| &mut settings.stores, store)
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

    /// Sets how long one request may take, body included. The default is 60 seconds. Only a
    /// `timeout` [option](Self::option) overrides it.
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

    /// Sets how many files of an HTML index are examined at a time, at least 1. The default is 8.
    pub fn head_requests(mut self, requests: usize) -> Self {
        self.settings.head_requests = requests.max(1);
        self
    }

    /// Trusts these PEM certificates, beside the system's, for WebDAV and HTML indexes.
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
            if !matches!(folder.scheme, Scheme::Cloud(_)) && !settings.stores.covers(folder) {
                let message = format!("`{folder:?}` is in no object store, so can't be narrowed");
                return Err(invalid_input(message));
            }
        }
        RemoteLister::start(settings)
    }

    fn insert<T>(self, url: &str, table: fn(&mut Settings) -> &mut ByPlace<T>, value: T) -> Self {
        self.check(|settings| place_of(url).map(|place| table(settings).insert(place, value)))
    }

    fn check(mut self, change: impl FnOnce(&mut Settings) -> Result<(), String>) -> Self {
        self.mistake = self.mistake.or(change(&mut self.settings).err());
        self
    }
}

fn place_of(url: &str) -> Result<Place, String> {
    place::parse(url).map(|url| Place::of(&url)).map_err(|error| about(url, error))
}

fn about(url: &str, problem: impl std::fmt::Display) -> String {
    format!("`{}`: {problem}", Location::from(url))
}

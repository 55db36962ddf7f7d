//! Setting up one client for each bucket, and keeping it.

use std::collections::HashMap;
use std::io;
use std::sync::{Arc, Mutex, PoisonError};

use http::Extensions;
use object_store::list::PaginatedListStore;
use object_store::{ClientConfigKey, ObjectStore, RetryConfig};
use url::Url;

use super::guard::{GuardedConnector, ListsKeys};
use super::options::configuration;
use crate::error::invalid_input;
use crate::place::{Cloud, Place, Scheme};
use crate::settings::Settings;
use crate::store::{Connect, Dialect, Store};

/// The buckets listed so far, which keep their connections and credentials.
#[derive(Default)]
pub(crate) struct Clouds(Mutex<HashMap<(Cloud, String), Store>>);

impl Clouds {
    /// What gives the bucket that `url` lies in.
    pub fn connector(
        self: &Arc<Self>,
        cloud: Cloud,
        url: &Url,
        settings: &Arc<Settings>,
    ) -> Connect {
        let clouds = self.clone();
        let url = url.clone();
        let settings = settings.clone();
        Box::new(move || {
            let mut buckets = clouds.0.lock().unwrap_or_else(PoisonError::into_inner);
            let bucket = (cloud, Place::of(&url).authority);
            if let Some(store) = buckets.get(&bucket) {
                return Ok(store.clone());
            }
            let store = connect(cloud, &url, &settings)?;
            buckets.insert(bucket, store.clone());
            Ok(store)
        })
    }
}

pub(crate) fn knows_option(cloud: Cloud, key: &str) -> io::Result<bool> {
    match cloud {
        #[cfg(feature = "s3")]
        Cloud::S3 => Ok(key.parse::<object_store::aws::AmazonS3ConfigKey>().is_ok()),
        #[cfg(feature = "gcs")]
        Cloud::Google => Ok(key.parse::<object_store::gcp::GoogleConfigKey>().is_ok()),
        #[cfg(feature = "azure")]
        Cloud::Azure => Ok(key.parse::<object_store::azure::AzureConfigKey>().is_ok()),
        #[allow(unreachable_patterns, reason = "a build may have every cloud")]
        other => Err(Scheme::Cloud(other).unsupported()),
    }
}

fn connect(cloud: Cloud, url: &Url, settings: &Settings) -> io::Result<Store> {
    let place = Place::of(url);
    // The three builders have the same methods, but no trait.
    macro_rules! configured {
        ($builder:ident, $key:ident) => {{
            let timeout = format!("{}ms", settings.timeout.as_millis());
            let timeout = ($key::Client(ClientConfigKey::Timeout), timeout);
            let options = configuration(cloud, &place, settings, timeout);
            let builder = $builder::new()
                .with_retry(RetryConfig { max_retries: settings.retries, ..RetryConfig::default() })
                .with_http_connector(GuardedConnector::new(settings));
            options
                .into_iter()
                .fold(builder, |builder, (key, value)| builder.with_config(key, value))
        }};
    }
    match cloud {
        #[cfg(feature = "s3")]
        Cloud::S3 => {
            use object_store::aws::{AmazonS3Builder, AmazonS3ConfigKey};
            let builder = configured!(AmazonS3Builder, AmazonS3ConfigKey).with_url(url.as_str());
            let express = builder.get_config_value(&AmazonS3ConfigKey::S3Express);
            let has_directories = place.authority.ends_with("--x-s3")
                || express.is_some_and(|value| !super::options::is_off(&value));
            let dialect = if has_directories { Dialect::Directories } else { Dialect::Plain };
            Ok(store_of(builder.build().map_err(invalid_input)?, dialect))
        }
        #[cfg(feature = "gcs")]
        Cloud::Google => {
            use object_store::gcp::{GoogleCloudStorageBuilder, GoogleConfigKey};
            let builder = configured!(GoogleCloudStorageBuilder, GoogleConfigKey);
            let client = builder.with_url(url.as_str()).build().map_err(invalid_input)?;
            Ok(store_of(client, Dialect::Plain))
        }
        #[cfg(feature = "azure")]
        Cloud::Azure => {
            use object_store::azure::{AzureConfigKey, MicrosoftAzureBuilder};
            let builder = configured!(MicrosoftAzureBuilder, AzureConfigKey);
            let client =
                super::azure::with_container(builder, url)?.build().map_err(invalid_input)?;
            let credentials = super::azure::Credentials(client.credentials().clone());
            let mut store = store_of(client, Dialect::Azure);
            store.extensions.insert(credentials);
            Ok(store)
        }
        #[allow(unreachable_patterns, reason = "a build may have every cloud")]
        other => Err(Scheme::Cloud(other).unsupported()),
    }
}

fn store_of(client: impl ObjectStore + PaginatedListStore, dialect: Dialect) -> Store {
    let client = Arc::new(client);
    let mut extensions = Extensions::new();
    extensions.insert(ListsKeys);
    Store { pages: Some(client.clone()), objects: Some(client), dialect, extensions }
}

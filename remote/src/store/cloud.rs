//! Setting up the clients of S3, GCS and Azure.

use std::collections::HashMap;
use std::io;
use std::sync::{Arc, Mutex, PoisonError};

use object_store::ClientConfigKey;
use object_store::aws::{AmazonS3Builder, AmazonS3ConfigKey};
use object_store::azure::{AzureConfigKey, MicrosoftAzureBuilder};
use object_store::gcp::{GoogleCloudStorageBuilder, GoogleConfigKey};
use object_store::list::PaginatedListStore;
use url::Url;

use super::Store;
use super::guard::GuardedConnector;
use crate::error::invalid_input;
use crate::place::{Cloud, Place, Scheme};
use crate::settings::Settings;

/// The buckets listed so far, which keep their connections and credentials.
#[derive(Default)]
pub(crate) struct Clouds(Mutex<HashMap<(Cloud, String), Store>>);

impl Clouds {
    /// The bucket that `url` lies in.
    pub(super) fn bucket(&self, url: &Url, settings: &Settings) -> io::Result<Store> {
        let place = Place::of(url);
        let Scheme::Cloud(cloud) = place.scheme else {
            return Err(invalid_input("the URL names no bucket"));
        };
        let mut buckets = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let bucket = (cloud, place.authority);
        if let Some(store) = buckets.get(&bucket) {
            return Ok(store.clone());
        }
        let store = connect(cloud, url, settings).map_err(invalid_input)?;
        let store = Store::Paged { store, lists_exact_prefix: cloud != Cloud::Azure };
        buckets.insert(bucket, store.clone());
        Ok(store)
    }
}

pub(crate) fn knows_option(cloud: Cloud, key: &str) -> bool {
    match cloud {
        Cloud::S3 => key.parse::<AmazonS3ConfigKey>().is_ok(),
        Cloud::Google => key.parse::<GoogleConfigKey>().is_ok(),
        Cloud::Azure => key.parse::<AzureConfigKey>().is_ok(),
    }
}

fn connect(
    cloud: Cloud,
    url: &Url,
    settings: &Settings,
) -> object_store::Result<Arc<dyn PaginatedListStore>> {
    let timeout = format!("{}ms", settings.timeout.as_millis());
    // The three builders have the same methods, but no trait.
    macro_rules! build {
        ($builder:ident, $key:ident) => {{
            let base = if settings.reads_environment { $builder::from_env } else { $builder::new };
            let mut builder = base()
                .with_url(url.as_str())
                .with_retry(settings.retry_config())
                .with_http_connector(GuardedConnector { max_page_bytes: settings.max_page_bytes })
                .with_config($key::Client(ClientConfigKey::Timeout), timeout);
            for (_, option) in settings.options.above(&Place::of(url)) {
                builder = builder.with_config(option.key.parse()?, &option.value);
            }
            Arc::new(builder.build()?)
        }};
    }
    Ok(match cloud {
        Cloud::S3 => build!(AmazonS3Builder, AmazonS3ConfigKey),
        Cloud::Google => build!(GoogleCloudStorageBuilder, GoogleConfigKey),
        Cloud::Azure => build!(MicrosoftAzureBuilder, AzureConfigKey),
    })
}

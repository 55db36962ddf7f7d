//! A bucket's configuration: the environment, then the scheme's options, then the bucket's.
//!
//! A later layer replaces a key of an earlier one, but that isn't enough. `object_store` also
//! prefers some keys to others, so a variable could win over an option that means the same, or be
//! mixed into it. A key that is given therefore also removes the earlier ones that would outrank
//! it.

use std::env;
use std::str::FromStr;

use crate::place::{Cloud, Place};
use crate::settings::Settings;

/// Keys by falling rank. Those between two `>` belong together.
fn rankings(cloud: Cloud) -> &'static [&'static str] {
    match cloud {
        Cloud::S3 => &[
            "aws_endpoint_url_s3 > endpoint",
            "region > default_region",
            "session_token > access_key_id secret_access_key",
            "skip_signature > access_key_id secret_access_key session_token \
             > web_identity_token_file > container_credentials_relative_uri \
             > container_credentials_full_uri",
        ],
        Cloud::Google => &[
            "service_account_key > service_account",
            "skip_signature > bearer_token > service_account > service_account_key \
             > application_credentials",
        ],
        Cloud::Azure => &[
            "use_emulator > endpoint > use_fabric_endpoint",
            "skip_signature > credential_type > fabric_token_service_url > bearer_token \
             > access_key > federated_token_file > client_secret > sas_key > use_azure_cli \
             > msi_endpoint object_id msi_resource_id",
        ],
    }
}

/// The variables that `object_store` reads, with their names as keys.
fn variables(cloud: Cloud) -> Vec<(String, String)> {
    let (start, other_name) = match cloud {
        Cloud::S3 => ("AWS_", None),
        Cloud::Google => ("GOOGLE_", Some("SERVICE_ACCOUNT")),
        Cloud::Azure => ("AZURE_", Some("IDENTITY_ENDPOINT")),
    };
    let mut variables: Vec<_> = env::vars_os()
        .filter_map(|(name, value)| Some((name.into_string().ok()?, value.into_string().ok()?)))
        .filter(|(name, _)| name.starts_with(start) || Some(&**name) == other_name)
        .collect();
    // As in `object_store`, `GOOGLE_SERVICE_ACCOUNT` replaces `SERVICE_ACCOUNT`.
    variables.sort_by_key(|(name, _)| name != "SERVICE_ACCOUNT");
    variables.into_iter().map(|(name, value)| (name.to_ascii_lowercase(), value)).collect()
}

/// The keys and values for the bucket at `place`. Of two with one key, the later counts. The
/// builder's `timeout` lies between the environment and the options.
pub(super) fn configuration<K: FromStr + PartialEq>(
    cloud: Cloud,
    place: &Place,
    settings: &Settings,
    timeout: (K, String),
) -> Vec<(K, String)> {
    let variables = if settings.reads_environment { variables(cloud) } else { Vec::new() };
    let parse = |(key, value): (String, String)| Some((key.parse::<K>().ok()?, value));
    let mut configuration: Vec<_> =
        variables.into_iter().filter_map(parse).chain([timeout]).collect();
    let options: Vec<_> = settings.options.above(place).collect();
    for layer in options.chunk_by(|(one, _), (other, _)| one.depth() == other.depth()) {
        let layer = layer.iter().map(|(_, option)| (option.key.clone(), option.value.clone()));
        let layer: Vec<_> = layer.filter_map(parse).collect();
        for (key, _) in layer.iter().filter(|(_, value)| !is_off(value)) {
            let rivals = outranking(cloud, key);
            configuration.retain(|(earlier, _)| !rivals.contains(earlier));
        }
        configuration.extend(layer);
    }
    configuration
}

fn outranking<K: FromStr + PartialEq>(cloud: Cloud, key: &K) -> Vec<K> {
    let mut rivals = Vec::new();
    for ranking in rankings(cloud) {
        let keys =
            |rank: &str| rank.split_whitespace().filter_map(|key| key.parse().ok()).collect();
        let ranks: Vec<Vec<K>> = ranking.split('>').map(keys).collect();
        let own = ranks.iter().position(|rank| rank.contains(key)).unwrap_or(0);
        rivals.extend(ranks.into_iter().take(own).flatten());
    }
    rivals
}

/// Whether `value` turns a switch off, in any spelling that `object_store` takes.
pub(super) fn is_off(value: &str) -> bool {
    ["0", "false", "off", "no", "n"].iter().any(|off| value.eq_ignore_ascii_case(off))
}

#[cfg(all(test, feature = "s3", feature = "gcs", feature = "azure"))]
mod tests {
    use object_store::aws::AmazonS3ConfigKey;
    use object_store::azure::AzureConfigKey;
    use object_store::gcp::GoogleConfigKey;

    use super::*;

    #[test]
    fn every_ranked_key_exists() {
        fn check<K: FromStr>(cloud: Cloud) {
            let words = rankings(cloud).iter().flat_map(|ranking| ranking.split_whitespace());
            for key in words.filter(|&word| word != ">") {
                assert!(key.parse::<K>().is_ok(), "{key}");
            }
        }
        check::<AmazonS3ConfigKey>(Cloud::S3);
        check::<GoogleConfigKey>(Cloud::Google);
        check::<AzureConfigKey>(Cloud::Azure);
    }
}

//! What Azure needs beyond `object_store`: more spellings of a container, and blobs' metadata.

use std::io;

use http::header::AUTHORIZATION;
use object_store::azure::{
    AzureAuthorizer, AzureConfigKey, AzureCredentialProvider, MicrosoftAzureBuilder,
};
use object_store::client::HttpRequest;
use url::Url;

use crate::error::invalid_input;

/// The domains of Azure's public, Chinese and US government clouds.
const DOMAINS: [&str; 3] = ["core.windows.net", "core.chinacloudapi.cn", "core.usgovcloudapi.net"];

/// Points `builder` at the container of `url`.
pub(super) fn with_container(
    builder: MicrosoftAzureBuilder,
    url: &Url,
) -> io::Result<MicrosoftAzureBuilder> {
    let container = url.username();
    let host = url.host_str().unwrap_or_default();
    if container.is_empty() {
        return Ok(builder.with_url(format!("az://{host}")));
    }
    if host.ends_with(".fabric.microsoft.com") {
        return Ok(builder.with_url(format!("az://{container}@{host}")));
    }
    let host = host.to_ascii_lowercase();
    let (account, service) = host.split_once('.').unwrap_or((&host, ""));
    let domain = service.strip_prefix("blob.").or(service.strip_prefix("dfs."));
    let builder = builder.with_account(account).with_container_name(container);
    match domain.filter(|domain| DOMAINS.contains(domain)) {
        _ if builder.get_config_value(&AzureConfigKey::Endpoint).is_some() => Ok(builder),
        Some(domain) if domain == DOMAINS[0] => Ok(builder),
        Some(domain) => Ok(builder.with_endpoint(format!("https://{account}.blob.{domain}"))),
        // A URL alone mustn't send the credentials to just any host.
        None => Err(invalid_input(format!(
            "`{host}` is in no known Azure cloud: set the option `endpoint`"
        ))),
    }
}

/// Goes with each request for keys, so that it can be signed again.
#[derive(Clone)]
pub(super) struct Credentials(pub AzureCredentialProvider);

/// Has a request for Azure's keys bring their metadata too, which says whether a blob is a folder.
pub(super) async fn ask_for_metadata(request: &mut HttpRequest) -> io::Result<()> {
    let Some(Credentials(credentials)) = request.extensions().get().cloned() else { return Ok(()) };
    *request.uri_mut() =
        format!("{}&include=metadata", request.uri()).parse().map_err(invalid_input)?;
    // Only an account's key signs the query.
    let signature = request.headers().get(AUTHORIZATION).and_then(|it| it.to_str().ok());
    let signed = signature.and_then(|it| it.strip_prefix("SharedKey ")?.split_once(':'));
    let Some(account) = signed.map(|(account, _)| account.to_owned()) else { return Ok(()) };
    request.headers_mut().remove(AUTHORIZATION);
    let credential = credentials.get_credential().await.map_err(io::Error::other)?;
    AzureAuthorizer::new(&credential, &account).try_authorize(request).map_err(io::Error::other)
}

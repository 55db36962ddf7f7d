//! The server and the account that an SFTP or SMB folder is reached by.

use std::io;

use url::Url;

use crate::error::invalid_input;
use crate::place::{Place, decoded};
use crate::settings::Settings;

#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct Account {
    /// `host:port`, with an IPv6 address in brackets.
    pub address: String,
    /// Empty if none is given.
    pub user: String,
    pub password: Option<String>,
}

impl Account {
    /// What the URL says outranks the options `user` and `password`.
    pub fn new(url: &Url, settings: &Settings) -> io::Result<Self> {
        let place = Place::of(url);
        let (Some(host), Some(port)) = (url.host_str(), url.port().or(place.scheme.default_port()))
        else {
            return Err(invalid_input("the URL has no host"));
        };
        let address = format!("{}:{port}", host.to_ascii_lowercase());
        let user = place.user.clone().or_else(|| settings.option(&place, "user"));
        let password = url.password().map(decoded).transpose()?;
        let password = password.or_else(|| settings.option(&place, "password"));
        Ok(Account { address, user: user.unwrap_or_default(), password })
    }

    /// The host, without brackets, and the port.
    pub fn host_and_port(&self) -> (&str, &str) {
        let (host, port) = self.address.rsplit_once(':').unwrap_or((&self.address, ""));
        (host.trim_matches(['[', ']']), port)
    }
}

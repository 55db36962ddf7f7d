//! All that it takes to connect to a share, from a URL and the options.

use std::io;
use std::time::Duration;

use url::Url;

use crate::account::Account;
use crate::place::Place;
use crate::settings::Settings;

pub(crate) const OPTIONS: [&str; 4] = ["dfs_hosts", "domain", "password", "user"];

#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct Login {
    /// Without a user, the login is a guest's.
    pub(super) account: Account,
    pub(super) domain: String,
    pub(super) share: String,
    /// The other servers that a DFS link may lead to, and that get the credentials then.
    pub(super) dfs_hosts: Vec<String>,
    pub(super) timeout: Duration,
}

impl Login {
    pub(super) fn new(url: &Url, share: &str, settings: &Settings) -> io::Result<Self> {
        let place = Place::of(url);
        let mut account = Account::new(url, settings)?;
        let mut domain = settings.option(&place, "domain").unwrap_or_default();
        // Windows writes `DOMAIN\user`, and an SMB URL `DOMAIN;user`.
        if let Some((own_domain, user)) = account.user.clone().split_once(['\\', ';']) {
            domain = own_domain.to_owned();
            account.user = user.to_owned();
        }
        let dfs_hosts = settings.option(&place, "dfs_hosts").unwrap_or_default();
        let dfs_hosts = dfs_hosts.split([',', ';', ' ']).filter(|host| !host.is_empty());
        Ok(Login {
            account,
            domain,
            share: share.to_owned(),
            dfs_hosts: dfs_hosts.map(str::to_owned).collect(),
            timeout: settings.timeout,
        })
    }
}

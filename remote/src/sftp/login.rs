//! All that it takes to connect to an SFTP server, from a URL and the options.

use std::path::PathBuf;
use std::time::Duration;
use std::{env, io};

use url::Url;

use crate::account::Account;
use crate::error::invalid_input;
use crate::place::Place;
use crate::settings::Settings;

pub(crate) const OPTIONS: [&str; 6] =
    ["agent", "known_hosts", "passphrase", "password", "private_key", "user"];

#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct Login {
    pub(super) account: Account,
    pub(super) private_key: Option<PathBuf>,
    pub(super) passphrase: Option<String>,
    /// The agent's socket, or on Windows its pipe.
    pub(super) agent: Option<PathBuf>,
    pub(super) known_hosts: PathBuf,
    pub(super) timeout: Duration,
}

impl Login {
    pub(super) fn new(url: &Url, settings: &Settings) -> io::Result<Self> {
        let account = Account::new(url, settings)?;
        if account.user.is_empty() {
            return Err(invalid_input("the URL names no user: write `sftp://user@host/path`"));
        }
        let place = Place::of(url);
        let path = |key| settings.option(&place, key).map(|path| expand_home(&path)).transpose();
        let private_key = path("private_key")?;
        // A server allows only a few attempts, which the agent's keys mustn't use up.
        let needs_agent = private_key.is_none() && account.password.is_none();
        let usual_agent = || {
            let pipe = cfg!(windows).then(|| r"\\.\pipe\openssh-ssh-agent".into());
            env::var_os("SSH_AUTH_SOCK").map(PathBuf::from).or(pipe)
        };
        Ok(Login {
            account,
            private_key,
            passphrase: settings.option(&place, "passphrase"),
            agent: path("agent")?
                .or_else(|| usual_agent().filter(|_| needs_agent && settings.reads_environment)),
            known_hosts: path("known_hosts")?
                .map_or_else(|| expand_home("~/.ssh/known_hosts"), Ok)?,
            timeout: settings.timeout,
        })
    }
}

/// `path`, with the home folder for a leading `~/`, as in SSH's own settings.
fn expand_home(path: &str) -> io::Result<PathBuf> {
    let Some(rest) = path.strip_prefix("~/") else { return Ok(path.into()) };
    let home = env::home_dir().ok_or_else(|| invalid_input("there is no home folder for `~`"))?;
    Ok(home.join(rest))
}

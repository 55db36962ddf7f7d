//! Connecting to an SSH server, signing in, and starting SFTP.
//!
//! The host key is checked during the key exchange, before any credential is sent.

use std::io::{self, ErrorKind};
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use russh::client::{self, AuthResult, Config, Handle, KeyboardInteractiveAuthResponse, Msg};
use russh::keys::agent::AgentIdentity;
use russh::keys::agent::client::AgentClient;
use russh::keys::{
    self, HashAlg, PrivateKey, PrivateKeyWithHashAlg, PublicKey, PublicKeyOrCertificate,
};
use russh::{ChannelMsg, ChannelStream, MethodKind};
use tokio::net::TcpStream;

use super::known_hosts::KnownKeys;
use super::login::Login;
use crate::error::{denied, invalid_input, unsupported};
use crate::runtime::run_blocking;

/// Firewalls forget a connection that is silent for long.
const KEEPALIVE: Duration = Duration::from_secs(30);

/// The connection, which lasts as long as this is kept.
pub(super) type Ssh = Handle<HostCheck>;

pub(super) struct HostCheck(KnownKeys);

/// `russh`'s errors and ours, since its handler needs one type for both.
#[derive(Debug)]
pub(super) struct Failure(io::Error);

impl From<russh::Error> for Failure {
    fn from(error: russh::Error) -> Self {
        Failure(from_ssh(error))
    }
}

impl client::Handler for HostCheck {
    type Error = Failure;

    async fn check_server_key(&mut self, key: &PublicKeyOrCertificate) -> Result<bool, Failure> {
        match key {
            PublicKeyOrCertificate::PublicKey { key, .. } => {
                self.0.check(key).map(|()| true).map_err(Failure)
            }
            // None was asked for.
            PublicKeyOrCertificate::Certificate(_) => Ok(false),
        }
    }
}

pub(super) async fn start_sftp(login: &Login) -> io::Result<(Ssh, ChannelStream<Msg>)> {
    let files = login.clone();
    let (known, key) = run_blocking(move || {
        let (host, port) = files.account.host_and_port();
        io::Result::Ok((KnownKeys::read(&files.known_hosts, host, port)?, private_key(&files)?))
    })
    .await?;
    let mut config = Config::default();
    config.keepalive_interval = Some(KEEPALIVE);
    // The server shows its key of the first algorithm that it has, which should be a known one.
    config.preferred.key.to_mut().sort_by_key(|algorithm| !known.has(algorithm));
    let socket = TcpStream::connect(&login.account.address).await;
    let socket = socket.map_err(|error| io::Error::new(ErrorKind::NotConnected, error))?;
    socket.set_nodelay(true)?;
    let connected = client::connect_stream(Arc::new(config), socket, HostCheck(known)).await;
    let mut ssh = connected.map_err(|Failure(error)| error)?;
    sign_in(&mut ssh, login, key).await?;

    let mut channel = ssh.channel_open_session().await.map_err(from_ssh)?;
    channel.request_subsystem(true, "sftp").await.map_err(from_ssh)?;
    loop {
        match channel.wait().await {
            Some(ChannelMsg::Success) => return Ok((ssh, channel.into_stream())),
            Some(ChannelMsg::Failure) => return Err(unsupported("the server offers no SFTP")),
            Some(_) => {}
            None => return Err(from_ssh(russh::Error::Disconnect)),
        }
    }
}

/// The error doesn't show the option's value, which may be a key in the place of its path.
fn private_key(login: &Login) -> io::Result<Option<PrivateKey>> {
    let load = |path| keys::load_secret_key(path, login.passphrase.as_deref());
    login.private_key.as_ref().map(load).transpose().map_err(|error| match error {
        keys::Error::KeyIsEncrypted => {
            invalid_input("the `private_key` needs the option `passphrase`")
        }
        error => invalid_input(format!("cannot load the file that `private_key` names: {error}")),
    })
}

/// Tries each credential in turn. That also serves a server that wants a key and a password.
async fn sign_in(ssh: &mut Ssh, login: &Login, key: Option<PrivateKey>) -> io::Result<()> {
    let user = &login.account.user;
    let mut tried = Vec::new();
    if let Some(key) = key {
        let hash = hash_for(ssh, key.public_key()).await?;
        let key = PrivateKeyWithHashAlg::new(Arc::new(key), hash);
        if ssh.authenticate_publickey(user, key).await.map_err(from_ssh)?.success() {
            return Ok(());
        }
        tried.push("the key");
    }
    if let Some(agent) = &login.agent {
        if try_agent(ssh, user, agent).await? {
            return Ok(());
        }
        tried.push("the agent's keys");
    }
    if let Some(password) = &login.account.password {
        if try_password(ssh, user, password).await? {
            return Ok(());
        }
        tried.push("the password");
    }
    Err(match &tried[..] {
        // `russh` reports a lost connection as a refusal.
        _ if ssh.is_closed() => from_ssh(russh::Error::Disconnect),
        [] => denied("there is no password, `private_key` or SSH agent to sign in with"),
        tried => denied(format!("the server refused {}", tried.join(" and "))),
    })
}

async fn hash_for(ssh: &Ssh, key: &PublicKey) -> io::Result<Option<HashAlg>> {
    if !key.algorithm().is_rsa() {
        return Ok(None);
    }
    Ok(ssh.best_supported_rsa_hash().await.map_err(from_ssh)?.flatten())
}

async fn try_agent(ssh: &mut Ssh, user: &str, path: &Path) -> io::Result<bool> {
    let failed = |error: &dyn std::fmt::Display| denied(format!("the SSH agent failed: {error}"));
    #[cfg(unix)]
    let agent = AgentClient::connect_uds(path).await;
    #[cfg(windows)]
    let agent = AgentClient::connect_named_pipe(path).await;
    let mut agent = agent.map_err(|error| failed(&error))?;
    for identity in agent.request_identities().await.map_err(|error| failed(&error))? {
        let hash = hash_for(ssh, &identity.public_key()).await?;
        let result = match identity {
            AgentIdentity::PublicKey { key, .. } => {
                ssh.authenticate_publickey_with(user, key, hash, &mut agent).await
            }
            AgentIdentity::Certificate { certificate, .. } => {
                ssh.authenticate_certificate_with(user, certificate, hash, &mut agent).await
            }
        };
        if result.map_err(|error| failed(&error))?.success() {
            return Ok(true);
        }
    }
    Ok(false)
}

/// Sends the password once: as such, or to the prompt of a server that takes it only that way.
async fn try_password(ssh: &mut Ssh, user: &str, password: &str) -> io::Result<bool> {
    let methods = match ssh.authenticate_none(user).await.map_err(from_ssh)? {
        AuthResult::Success => return Ok(true),
        AuthResult::Failure { remaining_methods, .. } => remaining_methods,
    };
    if methods.contains(&MethodKind::Password) {
        return Ok(ssh.authenticate_password(user, password).await.map_err(from_ssh)?.success());
    }
    if !methods.contains(&MethodKind::KeyboardInteractive) {
        return Ok(false);
    }
    let mut password = Some(password.to_owned());
    let mut reply = ssh.authenticate_keyboard_interactive_start(user, None).await;
    loop {
        let answers = match reply.map_err(from_ssh)? {
            KeyboardInteractiveAuthResponse::InfoRequest { prompts, .. } => match prompts.len() {
                0 => Vec::new(),
                1 if password.is_some() => Vec::from_iter(password.take()),
                _ => return Ok(false),
            },
            end => return Ok(matches!(end, KeyboardInteractiveAuthResponse::Success)),
        };
        reply = ssh.authenticate_keyboard_interactive_respond(answers).await;
    }
}

fn from_ssh(error: russh::Error) -> io::Error {
    match error {
        russh::Error::NoCommonAlgo { .. } => unsupported(error),
        error => io::Error::new(ErrorKind::ConnectionAborted, error),
    }
}

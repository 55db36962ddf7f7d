//! The connection to a share, and to the shares that its DFS links lead to.

use std::io;
use std::sync::Arc;
use std::time::Duration;

use smb2::client::{Connection, Tree};
use smb2::{ClientConfig, DfsTargetPolicy, ErrorKind, SmbClient};
use tokio::sync::Mutex;

use super::encryption;
use super::error::from_smb;
use super::handle::{Access, Handle, Volume};
use super::login::Login;
use crate::error::{unsupported, within};
use crate::pool;

pub(crate) struct Share {
    volume: Volume,
    /// It follows DFS links. `smb2` makes none for a connection that announces encryption.
    client: Option<Mutex<SmbClient>>,
}

impl pool::Connection for Share {
    type Login = Login;

    async fn connect(login: Login) -> io::Result<Self> {
        let connecting = async {
            let (connection, tree, client) = match connect_plainly(&login).await {
                Ok((connection, tree, client)) => (connection, tree, Some(Mutex::new(client))),
                // A wrong password has another status, so it is not sent again.
                Err(error) if error.kind() == ErrorKind::AccessDenied => {
                    let (connection, tree) = encryption::connect(&login).await?;
                    (connection, tree, None)
                }
                Err(error) => return Err(error),
            };
            Ok(Share { volume: volume(connection, tree, login.timeout), client })
        };
        within(login.timeout, async { connecting.await.map_err(from_smb) }).await
    }

    fn is_closed(&self) -> bool {
        self.volume.connection.is_disconnected()
    }
}

impl Share {
    /// Opens the entry at `path`, whose levels are separated by `/`.
    pub(super) async fn open(&self, path: &str, access: Access) -> io::Result<Handle> {
        let refusal = match self.volume.open(path, access).await {
            Err(error) if error.kind() == ErrorKind::DfsReferral => error,
            opened => return opened.map_err(from_smb),
        };
        let Some(client) = &self.client else {
            return Err(unsupported(
                "a DFS link can't be followed from a share that requires encryption",
            ));
        };
        let following = async {
            let mut client = client.lock().await;
            let link = client.resolve_dfs_link(&self.volume.tree, path).await?.ok_or(refusal)?;
            let target = volume(client.connection_for(&link.tree)?, link.tree, self.volume.timeout);
            drop(client);
            let opened = target.open(&link.path, access).await;
            // The client keeps its connections to links' targets, so all are replaced together.
            if target.connection.is_disconnected() {
                self.volume.connection.mark_dead();
            }
            opened
        };
        within(self.volume.timeout, async { following.await.map_err(from_smb) }).await
    }
}

fn volume(connection: Connection, tree: Tree, timeout: Duration) -> Volume {
    Volume { connection, tree: Arc::new(tree), timeout }
}

async fn connect_plainly(login: &Login) -> smb2::Result<(Connection, Tree, SmbClient)> {
    let account = &login.account;
    let trusted = login.dfs_hosts.clone();
    let is_trusted = move |target: &str| {
        let host = target.rsplit_once(':').map_or(target, |(host, _)| host);
        trusted.iter().any(|trusted| trusted.eq_ignore_ascii_case(host))
    };
    let mut client = SmbClient::connect(ClientConfig {
        addr: account.address.clone(),
        username: account.user.clone(),
        password: account.password.clone().unwrap_or_default(),
        domain: login.domain.clone(),
        timeout: login.timeout,
        response_timeout: Some(login.timeout),
        auto_reconnect: false,
        compression: false,
        // A link to the same server names no port.
        dfs_target_overrides: [(account.host_and_port().0.to_owned(), account.address.clone())]
            .into(),
        dfs_target_policy: DfsTargetPolicy::Ask(Arc::new(move |sign_in| {
            is_trusted(&sign_in.target)
        })),
        ..ClientConfig::default()
    })
    .await?;
    let tree = client.connect_share(&login.share).await?;
    Ok((client.connection_for(&tree)?, tree, client))
}

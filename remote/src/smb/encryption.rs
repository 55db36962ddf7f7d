//! Connecting to a server that requires encryption.
//!
//! `smb2` can encrypt, but its `NEGOTIATE` request doesn't say so, and such a server then denies
//! access. Here that request gets the missing flag on its way out. SMB 3.1.1 derives its keys from
//! a hash of the request and its answer, so the hash is made again from what was really sent.

use std::sync::{Arc, OnceLock};

use async_trait::async_trait;
use smb2::client::{Cipher, Connection, Session, Tree};
use smb2::crypto::kdf::PreauthHasher;
use smb2::transport::{TcpTransport, TransportReceive, TransportSend};
use smb2::types::flags::Capabilities;

use super::login::Login;

/// Where a `NEGOTIATE` request has the lowest byte of its capabilities (MS-SMB2 2.2.3).
const CAPABILITIES_AT: usize = 64 + 8;

struct Announcing {
    transport: TcpTransport,
    request: OnceLock<Vec<u8>>,
    answer: OnceLock<Vec<u8>>,
}

#[async_trait]
impl TransportSend for Announcing {
    async fn send(&self, message: &[u8]) -> smb2::Result<()> {
        if self.request.get().is_some() {
            return self.transport.send(message).await;
        }
        let mut request = message.to_vec();
        request[CAPABILITIES_AT] |= Capabilities::ENCRYPTION as u8;
        self.transport.send(self.request.get_or_init(|| request)).await
    }
}

#[async_trait]
impl TransportReceive for Announcing {
    async fn receive(&self) -> smb2::Result<Vec<u8>> {
        let message = self.transport.receive().await?;
        self.answer.get_or_init(|| message.clone());
        Ok(message)
    }
}

pub(super) async fn connect(login: &Login) -> smb2::Result<(Connection, Tree)> {
    let account = &login.account;
    let transport = TcpTransport::connect(&account.address, login.timeout).await?;
    let wire =
        Arc::new(Announcing { transport, request: OnceLock::new(), answer: OnceLock::new() });
    let (host, _) = account.host_and_port();
    let mut connection =
        Connection::from_transport(Box::new(wire.clone()), Box::new(wire.clone()), host);
    connection.set_compression_requested(false);
    connection.set_response_timeout(Some(login.timeout));
    connection.negotiate().await?;
    connection.with_preauth_hasher_mut(|hasher| {
        *hasher = PreauthHasher::new();
        wire.request.get().into_iter().chain(wire.answer.get()).for_each(|it| hasher.update(it));
    });
    let password = account.password.as_deref().unwrap_or_default();
    let session = Session::setup(&mut connection, &account.user, password, &login.domain).await?;
    let tree = Tree::connect(&mut connection, &login.share).await?;
    if let (Some(outgoing), Some(incoming)) = (&session.encryption_key, &session.decryption_key)
        && tree.encrypt_data
        && !connection.should_encrypt()
    {
        // SMB 3.0 has only this cipher, and doesn't name it.
        let cipher = connection.params().and_then(|it| it.cipher).unwrap_or(Cipher::Aes128Ccm);
        connection.activate_encryption(outgoing.clone(), incoming.clone(), cipher);
    }
    Ok((connection, tree))
}

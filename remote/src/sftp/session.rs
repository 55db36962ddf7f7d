//! An SFTP session: many requests at a time over one channel, each matched to its reply by an id.

use std::collections::HashMap;
use std::io::{self, ErrorKind};
use std::pin::pin;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use bytes::Bytes;
use futures_channel::{mpsc, oneshot};
use futures_util::future::{self, BoxFuture};
use futures_util::{FutureExt, StreamExt};
use tokio::io::{AsyncRead, AsyncReadExt, AsyncWrite, AsyncWriteExt};

use super::login::Login;
use super::packet::{INIT, Reply, Request, VERSION};
use super::ssh;
use crate::error::{invalid_data, unsupported, within};
use crate::pool::Connection;

/// Far above OpenSSH's own limit of 256 KiB. Text that a login script prints reads as a longer one.
const MAX_PACKET_BYTES: usize = 16 << 20;

pub(crate) struct Session {
    outgoing: mpsc::UnboundedSender<Vec<u8>>,
    state: Arc<Mutex<State>>,
    timeout: Duration,
}

#[derive(Default)]
struct State {
    next_id: u32,
    waiting: HashMap<u32, oneshot::Sender<Reply>>,
    /// Why the session has ended, if it has.
    failure: Option<(ErrorKind, String)>,
}

impl Connection for Session {
    type Login = Login;

    async fn connect(login: Login) -> io::Result<Self> {
        within(login.timeout, async {
            let (ssh, channel) = ssh::start_sftp(&login).await?;
            Session::start(channel, ssh, login.timeout).await
        })
        .await
    }

    fn is_closed(&self) -> bool {
        self.outgoing.is_closed()
    }
}

impl Session {
    /// `connection` is kept until the session ends.
    pub(super) async fn start(
        mut channel: impl AsyncRead + AsyncWrite + Unpin + Send + 'static,
        connection: impl Send + 'static,
        timeout: Duration,
    ) -> io::Result<Self> {
        channel.write_all(&INIT).await?;
        channel.flush().await?;
        if !read_packet(&mut channel).await?.starts_with(&VERSION) {
            return Err(unsupported("the server doesn't speak version 3 of SFTP"));
        }
        let (outgoing, mut packets) = mpsc::unbounded();
        let state = Arc::<Mutex<State>>::default();
        let shared = state.clone();
        tokio::spawn(async move {
            let (reader, writer) = tokio::io::split(channel);
            let ended = {
                let receiving = pin!(receive(reader, &shared));
                future::select(receiving, pin!(send(writer, &mut packets))).await.factor_first().0
            };
            packets.close();
            lock(&shared).fail(&ended.err().unwrap_or_else(|| ErrorKind::ConnectionAborted.into()));
            drop(connection);
        });
        Ok(Session { outgoing, state, timeout })
    }

    /// Sends `request` at once. Its reply needn't be awaited, and its time counts from when it is.
    pub(super) fn send(&self, request: Request<'_>) -> BoxFuture<'static, io::Result<Reply>> {
        let (sender, reply) = oneshot::channel();
        let mut state = lock(&self.state);
        let id = state.next_id;
        state.next_id = id.wrapping_add(1);
        if state.failure.is_none() && self.outgoing.unbounded_send(request.encode(id)).is_ok() {
            state.waiting.insert(id, sender);
        }
        let state = self.state.clone();
        let outgoing = self.outgoing.clone();
        let timeout = self.timeout;
        let reply = async move {
            let reply = within(timeout, reply.map(|reply| Ok(reply.ok()))).await;
            if let Err(error) = &reply {
                // The next listing shouldn't wait on this session too.
                outgoing.close_channel();
                lock(&state).fail(error);
            }
            reply?.ok_or_else(|| lock(&state).error())
        };
        reply.boxed()
    }
}

impl State {
    fn fail(&mut self, error: &io::Error) {
        self.failure.get_or_insert_with(|| (error.kind(), error.to_string()));
        self.waiting.clear();
    }

    fn error(&self) -> io::Error {
        self.failure.clone().map_or_else(lost, |(kind, message)| io::Error::new(kind, message))
    }
}

fn lock(state: &Mutex<State>) -> MutexGuard<'_, State> {
    state.lock().unwrap_or_else(PoisonError::into_inner)
}

fn lost() -> io::Error {
    io::Error::new(ErrorKind::ConnectionAborted, "the connection to the server was lost")
}

async fn send(
    mut writer: impl AsyncWrite + Unpin,
    packets: &mut mpsc::UnboundedReceiver<Vec<u8>>,
) -> io::Result<()> {
    let mut bursts = packets.ready_chunks(64);
    while let Some(burst) = bursts.next().await {
        writer.write_all(&burst.concat()).await.map_err(|_| lost())?;
    }
    Ok(())
}

async fn receive(mut reader: impl AsyncRead + Unpin, state: &Mutex<State>) -> io::Result<()> {
    loop {
        let (id, reply) = Reply::decode(read_packet(&mut reader).await?)?;
        let waiter = lock(state).waiting.remove(&id);
        // The one who asked may have given up.
        _ = waiter.ok_or_else(|| invalid_data("the server replies to no request"))?.send(reply);
    }
}

async fn read_packet(reader: &mut (impl AsyncRead + Unpin)) -> io::Result<Bytes> {
    let length = reader.read_u32().await.map_err(|_| lost())? as usize;
    if length > MAX_PACKET_BYTES {
        return Err(invalid_data(
            "the server sends something other than SFTP, perhaps a login message",
        ));
    }
    let mut packet = vec![0; length];
    reader.read_exact(&mut packet).await.map_err(|_| lost())?;
    Ok(packet.into())
}

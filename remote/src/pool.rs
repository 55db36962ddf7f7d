//! One connection for each account on a server, shared by all the requests to it.

use std::collections::HashMap;
use std::hash::Hash;
use std::io::{self, ErrorKind};
use std::sync::{Arc, Mutex, PoisonError};

use futures_util::FutureExt;
use futures_util::future::{BoxFuture, Shared};

use crate::error::{may_pass, with_causes};

pub(crate) trait Connection: Sized + Send + Sync + 'static {
    /// All that it takes to connect. Equal logins share a connection.
    type Login: Clone + Eq + Hash + Send + 'static;

    fn connect(login: Self::Login) -> impl Future<Output = io::Result<Self>> + Send;

    /// Whether it has broken or timed out.
    fn is_closed(&self) -> bool;
}

/// Those who wait for a connection share its failure too. So a wrong password is tried once, and
/// not once for each folder, which could lock the account.
type Attempt<C> = Shared<BoxFuture<'static, Result<Arc<C>, (ErrorKind, String)>>>;

pub(crate) struct Pool<C: Connection>(Mutex<HashMap<C::Login, Attempt<C>>>);

impl<C: Connection> Default for Pool<C> {
    fn default() -> Self {
        Pool(Mutex::default())
    }
}

impl<C: Connection> Pool<C> {
    /// Does `work` on the connection for `login`. An idle connection may have died unnoticed, so
    /// work that finds it dead is done once more, on a new one.
    pub async fn run<T, F: Future<Output = io::Result<T>>>(
        &self,
        login: &C::Login,
        work: impl Fn(Arc<C>) -> F,
    ) -> io::Result<T> {
        let attempt = self.attempt(login);
        let is_reused = attempt.peek().is_some();
        let connection = finish(attempt).await?;
        match work(connection.clone()).await {
            Err(error) if is_reused && may_pass(&error) && connection.is_closed() => {
                work(finish(self.attempt(login)).await?).await
            }
            result => result,
        }
    }

    fn attempt(&self, login: &C::Login) -> Attempt<C> {
        let mut attempts = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        attempts.retain(|_, attempt| {
            attempt.peek().is_none_or(|result| result.as_ref().is_ok_and(|it| !it.is_closed()))
        });
        let attempt = attempts.entry(login.clone()).or_insert_with(|| {
            let connecting = C::connect(login.clone()).map(|result| {
                result.map(Arc::new).map_err(|error| (error.kind(), with_causes(&error)))
            });
            let attempt = connecting.boxed().shared();
            // It must run to its end even if all who wait for it give up.
            tokio::spawn(attempt.clone());
            attempt
        });
        attempt.clone()
    }
}

async fn finish<C>(attempt: Attempt<C>) -> io::Result<Arc<C>> {
    attempt.await.map_err(|(kind, message)| io::Error::new(kind, message))
}

//! The threads that do the I/O, so that callers need no runtime and may be inside any.

use std::io;
use std::sync::Arc;

use futures_util::future::RemoteHandle;
use futures_util::{FutureExt, Stream, StreamExt, stream};
use tokio::runtime::{Builder, Handle};

/// Results come back through plain channels. Tokio's own handles answer to the caller's task
/// budget, and would never wake a caller that blocks inside a task.
#[derive(Debug)]
pub(crate) struct Runtime {
    handle: Handle,
    /// `None` only while it is dropped.
    threads: Option<tokio::runtime::Runtime>,
}

impl Runtime {
    pub fn start() -> io::Result<Self> {
        let threads = Builder::new_multi_thread()
            .worker_threads(2)
            .thread_name("fileselect-remote")
            .enable_all()
            .build()?;
        Ok(Runtime { handle: threads.handle().clone(), threads: Some(threads) })
    }

    /// Starts `work`. To drop the result cancels it, and a panic reaches whoever awaits it.
    pub fn run<T: Send>(&self, work: impl Future<Output = T> + Send + 'static) -> RemoteHandle<T> {
        let (task, result) = work.remote_handle();
        self.handle.spawn(task);
        result
    }

    /// The items of `items`, each fetched when it is asked for. They keep the threads alive.
    pub fn pull<S>(self: Arc<Self>, items: S) -> impl Stream<Item = S::Item>
    where
        S: Stream<Item: Send> + Unpin + Send + 'static,
    {
        stream::unfold(items, move |items| {
            self.run(items.into_future()).map(|(item, rest)| Some((item?, rest)))
        })
    }
}

/// Starts work that blocks, from a task of the runtime. A panic reaches whoever awaits it.
pub(crate) fn run_blocking<T: Send>(work: impl FnOnce() -> T + Send + 'static) -> RemoteHandle<T> {
    let (task, result) = async { work() }.remote_handle();
    tokio::task::spawn_blocking(|| pollster::block_on(task));
    result
}

impl Drop for Runtime {
    fn drop(&mut self) {
        // A plain drop waits for the threads, and panics inside another runtime.
        if let Some(threads) = self.threads.take() {
            threads.shutdown_background();
        }
    }
}

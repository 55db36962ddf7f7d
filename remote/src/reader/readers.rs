//! A stream of chunks behind the usual reading traits.

use std::pin::Pin;
use std::task::{Context, Poll, ready};
use std::{fmt, io};

use bytes::{Buf, Bytes};
use futures_util::{AsyncBufRead, AsyncBufReadExt, AsyncRead, AsyncReadExt, StreamExt};
use tokio::io::ReadBuf;

use crate::folder::Chunks;

/// A selected file's bytes, from [`RemoteLister::open`](crate::RemoteLister::open).
///
/// It has a buffer of its own. If the file changes while it is read, an error comes in the place of
/// its last bytes. After an error, every read fails.
#[derive(Debug)]
pub struct FileReader(pub(super) AsyncFileReader);

impl io::Read for FileReader {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        pollster::block_on(self.0.read(buffer))
    }
}

impl io::BufRead for FileReader {
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        pollster::block_on(self.0.fill_buf())
    }

    fn consume(&mut self, amount: usize) {
        self.0.consume_unpin(amount);
    }
}

/// A [`FileReader`] for async code. It has the `AsyncRead` of both `futures` and Tokio, and runs
/// under any executor.
pub struct AsyncFileReader {
    chunks: futures_util::stream::Fuse<Chunks>,
    /// What is left of the latest chunk.
    chunk: Bytes,
    /// Kept, so that a caller who reads on doesn't take a failure for the end of the file.
    failure: Option<io::Error>,
}

impl AsyncFileReader {
    pub(super) fn new(chunks: Chunks) -> Self {
        AsyncFileReader { chunks: chunks.fuse(), chunk: Bytes::new(), failure: None }
    }
}

impl AsyncBufRead for AsyncFileReader {
    fn poll_fill_buf(self: Pin<&mut Self>, task: &mut Context<'_>) -> Poll<io::Result<&[u8]>> {
        let reader = self.get_mut();
        while reader.chunk.is_empty() {
            if let Some(error) = &reader.failure {
                return Poll::Ready(Err(io::Error::new(error.kind(), error.to_string())));
            }
            match ready!(reader.chunks.poll_next_unpin(task)) {
                Some(Ok(chunk)) => reader.chunk = chunk,
                Some(Err(error)) => reader.failure = Some(error),
                None => break,
            }
        }
        Poll::Ready(Ok(&reader.chunk))
    }

    fn consume(mut self: Pin<&mut Self>, amount: usize) {
        self.chunk.advance(amount);
    }
}

impl AsyncRead for AsyncFileReader {
    fn poll_read(
        mut self: Pin<&mut Self>,
        task: &mut Context<'_>,
        buffer: &mut [u8],
    ) -> Poll<io::Result<usize>> {
        let length = ready!(self.as_mut().poll_fill_buf(task))?.len().min(buffer.len());
        self.chunk.copy_to_slice(&mut buffer[..length]);
        Poll::Ready(Ok(length))
    }
}

impl tokio::io::AsyncRead for AsyncFileReader {
    fn poll_read(
        self: Pin<&mut Self>,
        task: &mut Context<'_>,
        buffer: &mut ReadBuf<'_>,
    ) -> Poll<io::Result<()>> {
        let read = AsyncRead::poll_read(self, task, buffer.initialize_unfilled());
        read.map_ok(|length| buffer.advance(length))
    }
}

impl fmt::Debug for AsyncFileReader {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("AsyncFileReader").finish_non_exhaustive()
    }
}

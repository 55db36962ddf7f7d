//! Reading an answer of bounded size.

use std::io;
use std::pin::pin;

use futures_util::{Stream, TryStreamExt};

/// All of `chunks`, unless they come to more than `limit` bytes.
pub(crate) async fn read(
    chunks: impl Stream<Item = io::Result<impl AsRef<[u8]>>>,
    limit: usize,
) -> io::Result<Vec<u8>> {
    let (mut chunks, mut body) = (pin!(chunks), Vec::new());
    while let Some(chunk) = chunks.try_next().await? {
        if chunk.as_ref().len() > limit - body.len() {
            let message = format!("the answer is larger than `max_page_bytes`, which is {limit}");
            return Err(io::Error::new(io::ErrorKind::FileTooLarge, message));
        }
        body.extend_from_slice(chunk.as_ref());
    }
    Ok(body)
}

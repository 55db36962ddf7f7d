//! Listing a folder and reading its files over an SFTP session.
//!
//! A reply holds only about a hundred entries, or one piece of a file. So the requests for the next
//! ones are sent ahead, and more of them the longer the folder or file turns out to be.

use std::collections::VecDeque;
use std::io::{self, ErrorKind};
use std::sync::Arc;

use async_trait::async_trait;
use bytes::Bytes;
use fileselect::{EntryKind, Fields, ListRequest, Listing, Location};
use futures_util::future::BoxFuture;
use futures_util::{StreamExt, stream};
use url::Url;

use super::login::Login;
use super::packet::{Attributes, Reply, Request};
use super::session::Session;
use crate::error::invalid_input;
use crate::examine::{Facts, ask_each, check_name, questions};
use crate::folder::{Contents, Folder, Pages};
use crate::place::{identity, segments};
use crate::pool::Pool;
use crate::settings::Settings;

/// Two requests get a small folder and its end in one round trip.
const FIRST_WINDOW: usize = 2;
/// As in OpenSSH's own client.
const LARGEST_WINDOW: usize = 64;
/// Every server must allow a read of this length.
const CHUNK_BYTES: u32 = 32 << 10;

pub(crate) type Sessions = Pool<Session>;

pub(crate) struct SftpFolder {
    sessions: Arc<Sessions>,
    login: Login,
    url: Url,
    path: Vec<u8>,
}

impl SftpFolder {
    pub fn new(sessions: &Arc<Sessions>, settings: &Settings, url: &Url) -> io::Result<Self> {
        let segments = segments(url);
        if segments.iter().flatten().any(|&byte| byte == 0) {
            return Err(invalid_input("the folder's path holds a zero byte"));
        }
        let path = match segments.join(&b'/') {
            // As in curl, `/~/in` starts at the folder that the user is put in.
            path if segments.first().is_some_and(|first| first == b"~") => {
                [b".", &path[1..]].concat()
            }
            path => [b"/", &path[..]].concat(),
        };
        Ok(SftpFolder {
            sessions: sessions.clone(),
            login: Login::new(url, settings)?,
            url: url.clone(),
            path,
        })
    }

    fn path_of(&self, name: &[u8]) -> Vec<u8> {
        [self.path.trim_suffix(b"/"), b"/", name].concat()
    }

    async fn ask(&self, request: Request<'_>) -> io::Result<(Arc<Session>, Reply)> {
        let work = |session: Arc<Session>| {
            let reply = session.send(request);
            async move { Ok((session, reply.await?)) }
        };
        self.sessions.run(&self.login, work).await
    }

    async fn open(&self, request: Request<'_>) -> io::Result<Opened> {
        match self.ask(request).await? {
            (session, Reply::Handle(handle)) => {
                Ok(Opened { session, handle, replies: VecDeque::new(), window: FIRST_WINDOW })
            }
            (_, other) => Err(other.into_error()),
        }
    }

    /// `None` if nothing is there.
    async fn attributes(&self, request: Request<'_>) -> io::Result<Option<Attributes>> {
        match self.ask(request).await?.1 {
            Reply::Attributes(attributes) => Ok(Some(attributes)),
            Reply::Refused(error) if error.kind() == ErrorKind::NotFound => Ok(None),
            other => Err(other.into_error()),
        }
    }

    async fn facts(&self, name: Vec<u8>) -> io::Result<Facts> {
        check_name(&name)?;
        let path = self.path_of(&name);
        if let Some(Attributes { facts, .. }) = self.attributes(Request::Stat(&path)).await? {
            return Ok(facts);
        }
        if self.attributes(Request::LinkStat(&path)).await?.is_some() {
            return Ok(Facts::of_kind(EntryKind::DanglingLink));
        }
        // If the whole folder has gone, the selection would be short and look whole.
        let folder = self.attributes(Request::Stat(&self.path)).await?;
        folder
            .map(|_| Facts::of_kind(EntryKind::Vanished))
            .ok_or_else(|| ErrorKind::NotFound.into())
    }
}

#[async_trait]
impl Folder for SftpFolder {
    async fn list(self: Arc<Self>, _: ListRequest) -> io::Result<Pages> {
        let folder = self.open(Request::OpenFolder(&self.path)).await?;
        let pages = stream::try_unfold(Some(folder), |folder| async move {
            let Some(mut folder) = folder else { return Ok(None) };
            let (page, is_last) = folder.next_page().await?;
            Ok(Some((page, (!is_last).then_some(folder))))
        });
        Ok(pages.boxed())
    }

    async fn examine(&self, mut batch: Listing, want: Fields) -> io::Result<Listing> {
        let answers = ask_each(questions(&batch, want), LARGEST_WINDOW, |it| self.facts(it.name));
        for (question, facts) in answers.await? {
            facts.record(&mut batch, question.index);
        }
        Ok(batch)
    }

    async fn resolve(&self) -> io::Result<Option<Location>> {
        match self.ask(Request::RealPath(&self.path)).await?.1 {
            Reply::Names(names) if names.len() == 1 => {
                let segments = names[0].0.split(|&byte| byte == b'/').filter(|it| !it.is_empty());
                Ok(Some(identity(&self.url, &segments.collect::<Vec<_>>())))
            }
            other => Err(other.into_error()),
        }
    }

    async fn read(&self, name: &[u8]) -> io::Result<Contents> {
        let file = self.open(Request::OpenFile(&self.path_of(name))).await?;
        let chunks = stream::try_unfold((file, 0), |(mut file, offset)| async move {
            let chunk = file.next_chunk(offset).await?;
            Ok(chunk.map(|chunk| (chunk.clone(), (file, offset + chunk.len() as u64))))
        });
        Ok(Contents { chunks: chunks.boxed(), snapshot: None })
    }
}

/// An open folder or file. To drop it closes it.
struct Opened {
    session: Arc<Session>,
    handle: Bytes,
    /// Those of the requests that were sent ahead, in order.
    replies: VecDeque<BoxFuture<'static, io::Result<Reply>>>,
    window: usize,
}

impl Opened {
    /// The next entries, and whether they are the last.
    async fn next_page(&mut self) -> io::Result<(Listing, bool)> {
        while self.replies.len() < self.window {
            self.replies.push_back(self.session.send(Request::ReadFolder(&self.handle)));
        }
        let mut page = Listing::new();
        let mut has_ended = false;
        // Half of them, so that the rest are under way meanwhile; and at first, both.
        let mut wanted = FIRST_WINDOW.max(self.window / 2);
        while (wanted > 0 || has_ended)
            && let Some(reply) = self.replies.pop_front()
        {
            match reply.await? {
                Reply::Names(names) => names.into_iter().for_each(|it| add(&it.0, it.1, &mut page)),
                // A server that works on several requests at once may have entries in later
                // replies.
                Reply::End => has_ended = true,
                // Some refuse a request after the end.
                Reply::Refused(_) if has_ended => {}
                other => return Err(other.into_error()),
            }
            wanted = wanted.saturating_sub(1);
        }
        self.window = LARGEST_WINDOW.min(self.window * 4);
        Ok((page, has_ended))
    }

    async fn next_chunk(&mut self, offset: u64) -> io::Result<Option<Bytes>> {
        while self.replies.len() < self.window {
            let offset = offset + self.replies.len() as u64 * u64::from(CHUNK_BYTES);
            let request = Request::Read { handle: &self.handle, offset, length: CHUNK_BYTES };
            self.replies.push_back(self.session.send(request));
        }
        let Some(reply) = self.replies.pop_front() else { return Ok(None) };
        match reply.await? {
            Reply::Data(chunk) if chunk.len() == CHUNK_BYTES as usize => {
                self.window = LARGEST_WINDOW.min(self.window * 2);
                Ok(Some(chunk))
            }
            // After a short read, the requests that were sent ahead are for the wrong places.
            Reply::Data(chunk) if !chunk.is_empty() => {
                self.replies.clear();
                self.window = 1;
                Ok(Some(chunk))
            }
            Reply::Data(_) | Reply::End => Ok(None),
            other => Err(other.into_error()),
        }
    }
}

impl Drop for Opened {
    fn drop(&mut self) {
        drop(self.session.send(Request::Close(&self.handle)));
    }
}

fn add(name: &[u8], Attributes { facts, is_link }: Attributes, page: &mut Listing) {
    match name {
        b"." | b".." => return,
        _ if check_name(name).is_err() => page.push_name(name, EntryKind::Unknown),
        _ => facts.push(name, page),
    }
    if is_link {
        page.set_link(page.len() - 1);
    }
}

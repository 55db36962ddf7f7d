//! Listing a folder of a share, and reading its files.

use std::io::{self, ErrorKind};
use std::sync::Arc;

use async_trait::async_trait;
use fileselect::{EntryKind, Fields, ListRequest, Listing, Location};
use futures_util::{StreamExt, stream};
use url::Url;

use super::entries;
use super::error::from_smb;
use super::handle::{Access, CREDIT_BYTES, Handle};
use super::login::Login;
use super::share::Share;
use crate::error::{denied, invalid_data, invalid_input};
use crate::examine::{Facts, ask_each, check_name, questions};
use crate::folder::{Contents, Folder, Pages};
use crate::place::{identity, segments};
use crate::pool::Pool;
use crate::settings::Settings;

/// What is asked for at once of a large folder or a file. Servers allow no more.
const LARGEST_REQUEST: u32 = 8 << 20;
const EXAMINED_AT_A_TIME: usize = 64;

pub(crate) type Shares = Pool<Share>;

pub(crate) struct SmbFolder {
    shares: Arc<Shares>,
    login: Login,
    url: Url,
    /// Empty, or each level below the share with a `/` after it.
    path: String,
}

impl SmbFolder {
    pub fn new(shares: &Arc<Shares>, settings: &Settings, url: &Url) -> io::Result<Self> {
        let levels = segments(url).into_iter().map(|level| match String::from_utf8(level) {
            Ok(level) if !level.is_empty() && !level.contains(['/', '\\', '\0']) => Ok(level),
            _ => {
                Err(invalid_input("the path is not of the form `/share/folder`, with single `/`s"))
            }
        });
        let levels = levels.collect::<io::Result<Vec<_>>>()?;
        let Some((share, levels)) = levels.split_first() else {
            // With this kind, a Windows path that is mapped to the server goes on to its share.
            return Err(denied("a server's shares are not listed: write `smb://host/share/path`"));
        };
        Ok(SmbFolder {
            shares: shares.clone(),
            login: Login::new(url, share, settings)?,
            url: url.clone(),
            path: levels.iter().flat_map(|level| [level, "/"]).collect(),
        })
    }

    /// Opens the entry `name`, or with an empty one the folder itself.
    async fn open(&self, name: &[u8], access: Access) -> io::Result<Handle> {
        check_name(name)?;
        let path = format!("{}{}", self.path, str::from_utf8(name).map_err(invalid_input)?);
        let path = path.trim_end_matches('/');
        self.shares.run(&self.login, |share| async move { share.open(path, access).await }).await
    }

    async fn facts(&self, name: Vec<u8>) -> io::Result<Facts> {
        match self.open(&name, Access::Examine).await {
            Ok(Handle { ref opened, .. }) => Ok(Facts {
                kind: entries::kind(opened.file_attributes),
                size: Some(opened.end_of_file),
                modified: Some(entries::time(opened.last_write_time.0)?),
                etag: None,
            }),
            Err(error) if error.kind() != ErrorKind::NotFound => Err(error),
            Err(_) if String::from_utf8_lossy(&name).contains(char::REPLACEMENT_CHARACTER) => {
                Err(invalid_data("the name is not valid Unicode"))
            }
            // If the whole folder has gone, the selection would be short and look whole.
            Err(_) => {
                self.open(b"", Access::Examine).await.map(|_| Facts::of_kind(EntryKind::Vanished))
            }
        }
    }
}

#[async_trait]
impl Folder for SmbFolder {
    async fn list(self: Arc<Self>, request: ListRequest) -> io::Result<Pages> {
        let needs_current = request.fields().current;
        let folder = self.open(b"", Access::List).await?;
        // Most folders are small, and a large page costs credits that other folders then lack.
        let pages = stream::try_unfold((folder, 0), move |(folder, bytes_so_far)| async move {
            let is_large = bytes_so_far > CREDIT_BYTES as usize / 2;
            let bytes = if is_large { LARGEST_REQUEST } else { CREDIT_BYTES };
            match folder.next_page(bytes, bytes_so_far == 0).await.map_err(from_smb)? {
                Some(page) => Ok(Some((
                    entries::parse(&page, needs_current)?,
                    (folder, bytes_so_far + page.len()),
                ))),
                None => Ok(None),
            }
        });
        Ok(pages.boxed())
    }

    async fn examine(&self, mut batch: Listing, want: Fields) -> io::Result<Listing> {
        let answers =
            ask_each(questions(&batch, want), EXAMINED_AT_A_TIME, |it| self.facts(it.name));
        for (question, facts) in answers.await? {
            facts.record(&mut batch, question.index);
        }
        Ok(batch)
    }

    /// The path as the server stores it, without short names and junctions, if the server tells.
    async fn resolve(&self) -> io::Result<Option<Location>> {
        let folder = self.open(b"", Access::Examine).await?;
        let volume = &folder.volume;
        let path = match volume.tree.resolve(&mut volume.connection.clone(), &folder.path).await {
            Ok(resolved) => resolved.path,
            // Before SMB 3.1.1. Such a share ignores letter case.
            Err(error) if error.kind() == smb2::ErrorKind::Unsupported => {
                folder.path.to_uppercase()
            }
            Err(error) => return Err(from_smb(error)),
        };
        // After a DFS link, these are not the URL's.
        let root =
            [volume.connection.server_name(), &volume.tree.share_name].map(str::to_uppercase);
        let levels = root.iter().map(String::as_str).chain(path.split_terminator('/'));
        Ok(Some(identity(&self.url, &levels.collect::<Vec<_>>())))
    }

    async fn read(&self, name: &[u8]) -> io::Result<Contents> {
        let file = self.open(name, Access::Read).await?;
        let chunks = stream::try_unfold((file, 0), |(file, offset)| async move {
            let expected = file.opened.end_of_file.saturating_sub(offset);
            let bytes = expected.clamp(CREDIT_BYTES.into(), LARGEST_REQUEST.into()) as u32;
            let chunk = file.read(offset, bytes).await.map_err(from_smb)?;
            let end = offset + chunk.len() as u64;
            Ok((end > offset).then(|| (chunk.into(), (file, end))))
        });
        Ok(Contents { chunks: chunks.boxed(), snapshot: None })
    }
}

//! The requests about one open folder or file (MS-SMB2 2.2.13 to 2.2.34).
//!
//! Names go out exactly as they were listed, where `smb2`'s own calls would map some characters.

use std::sync::Arc;
use std::time::Duration;

use smb2::client::{Connection, Tree};
use smb2::msg::close::CloseRequest;
use smb2::msg::create::{
    CreateDisposition, CreateRequest, CreateResponse, ImpersonationLevel, ShareAccess,
};
use smb2::msg::query_directory::{
    FileInformationClass, QueryDirectoryFlags, QueryDirectoryRequest, QueryDirectoryResponse,
};
use smb2::msg::read::{ReadRequest, ReadResponse};
use smb2::pack::{Pack, ReadCursor, Unpack};
use smb2::types::flags::FileAccessMask;
use smb2::types::status::NtStatus;
use smb2::types::{Command, CreditCharge, OplockLevel};
use smb2::{Error, Result};

/// A request costs one credit for each so many bytes that it asks for.
pub(super) const CREDIT_BYTES: u32 = 64 << 10;

/// A share that is connected.
#[derive(Clone)]
pub(super) struct Volume {
    pub connection: Connection,
    pub tree: Arc<Tree>,
    pub timeout: Duration,
}

#[derive(Clone, Copy)]
pub(super) enum Access {
    List,
    Read,
    Examine,
}

/// An open folder or file. To drop it closes it.
pub(super) struct Handle {
    pub volume: Volume,
    /// Its path in `volume`.
    pub path: String,
    pub opened: CreateResponse,
    runtime: tokio::runtime::Handle,
}

impl Volume {
    pub async fn open(&self, path: &str, access: Access) -> Result<Handle> {
        const FOLDER_ONLY: u32 = 0x1;
        const FILE_ONLY: u32 = 0x40;
        let (rights, create_options) = match access {
            Access::List => (FileAccessMask::FILE_READ_DATA, FOLDER_ONLY),
            Access::Read => (FileAccessMask::FILE_READ_DATA, FILE_ONLY),
            Access::Examine => (0, 0),
        };
        let request = CreateRequest {
            requested_oplock_level: OplockLevel::None,
            impersonation_level: ImpersonationLevel::Impersonation,
            desired_access: FileAccessMask::new(rights | FileAccessMask::FILE_READ_ATTRIBUTES),
            file_attributes: 0,
            // We stand in nobody's way.
            share_access: ShareAccess(
                ShareAccess::FILE_SHARE_READ
                    | ShareAccess::FILE_SHARE_WRITE
                    | ShareAccess::FILE_SHARE_DELETE,
            ),
            create_disposition: CreateDisposition::FileOpen,
            create_options,
            name: self.wire_path(path),
            create_contexts: Vec::new(),
        };
        let opened = self.send(Command::Create, &request, 0).await?;
        let runtime = tokio::runtime::Handle::current();
        Ok(Handle { volume: self.clone(), path: path.to_owned(), opened, runtime })
    }

    /// On a DFS share, a path starts with the server and the share.
    fn wire_path(&self, path: &str) -> String {
        let root = [self.connection.server_name(), &self.tree.share_name];
        let root = root.into_iter().filter(|_| self.tree.is_dfs);
        Vec::from_iter(root.chain(path.split_terminator('/'))).join("\\")
    }

    /// `bytes` is the most that the answer may hold.
    async fn send<A: Unpack>(&self, command: Command, request: &dyn Pack, bytes: u32) -> Result<A> {
        let charge = CreditCharge(bytes.div_ceil(CREDIT_BYTES).max(1) as u16);
        let answer =
            self.connection.execute_with_credits(command, request, Some(self.tree.tree_id), charge);
        let answer =
            tokio::time::timeout(self.timeout, answer).await.unwrap_or(Err(Error::Timeout));
        let answer = answer.and_then(|frame| match frame.header.status {
            NtStatus::SUCCESS => A::unpack(&mut ReadCursor::new(&frame.body)),
            status => Err(Error::Protocol { status, command }),
        });
        use smb2::ErrorKind::{ConnectionLost, SessionExpired, TimedOut};
        if answer
            .as_ref()
            .is_err_and(|it| matches!(it.kind(), ConnectionLost | SessionExpired | TimedOut))
        {
            // The next listing shouldn't wait on this connection too.
            self.connection.mark_dead();
        }
        answer
    }

    /// As much of `wanted` as the server allows, and as leaves credits for other requests.
    fn affordable(&self, wanted: u32, limit: Option<u32>) -> u32 {
        let credits = u32::from(self.connection.credits() / 2).max(1);
        wanted.min(credits * CREDIT_BYTES).min(limit.unwrap_or(CREDIT_BYTES))
    }
}

impl Handle {
    /// The folder's next entries in up to `bytes`, or `None` at its end.
    pub async fn next_page(&self, bytes: u32, is_first: bool) -> Result<Option<Vec<u8>>> {
        let volume = &self.volume;
        let bytes =
            volume.affordable(bytes, volume.connection.params().map(|it| it.max_transact_size));
        let request = QueryDirectoryRequest {
            file_information_class: FileInformationClass::FileBothDirectoryInformation,
            flags: QueryDirectoryFlags(0),
            file_index: 0,
            file_id: self.opened.file_id,
            output_buffer_length: bytes,
            file_name: "*".to_owned(),
        };
        match volume.send(Command::QueryDirectory, &request, bytes).await {
            Ok(QueryDirectoryResponse { output_buffer }) => Ok(Some(output_buffer)),
            Err(error) if error.status() == Some(NtStatus::NO_MORE_FILES) => Ok(None),
            // The root of an empty drive has not even `.` and `..`.
            Err(error) if is_first && error.status() == Some(NtStatus::NO_SUCH_FILE) => Ok(None),
            Err(error) => Err(error),
        }
    }

    /// Up to `bytes` of the file from `offset`, or none at its end.
    pub async fn read(&self, offset: u64, bytes: u32) -> Result<Vec<u8>> {
        let volume = &self.volume;
        let length =
            volume.affordable(bytes, volume.connection.params().map(|it| it.max_read_size));
        let request = ReadRequest {
            padding: 0,
            flags: 0,
            length,
            offset,
            file_id: self.opened.file_id,
            minimum_count: 0,
            channel: 0,
            remaining_bytes: 0,
            read_channel_info: Vec::new(),
        };
        match volume.send(Command::Read, &request, length).await {
            Ok(ReadResponse { data, .. }) => Ok(data),
            Err(error) if error.status() == Some(NtStatus::END_OF_FILE) => Ok(Vec::new()),
            Err(error) => Err(error),
        }
    }
}

impl Drop for Handle {
    fn drop(&mut self) {
        let Volume { connection, tree, .. } = self.volume.clone();
        let request = CloseRequest { flags: 0, file_id: self.opened.file_id };
        self.runtime.spawn(async move {
            connection.execute(Command::Close, &request, Some(tree.tree_id)).await
        });
    }
}

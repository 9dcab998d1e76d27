//! The instructor's line to a running server: a Unix socket in the data folder, for its owner
//! alone.
//!
//! A connection carries one [`Operation`] and its answer, as JSON.

use std::fs::{self, File, Permissions};
use std::io::{self, Write};
use std::os::fd::AsRawFd;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::{UnixListener, UnixStream};

use super::Server;
use super::operations::{Operation, OperationError};
use crate::course::Staff;
use crate::records::journal::{self, DataFolder};

const NAME: &str = "control.sock";

/// The longest request, in bytes.
const LONGEST: u64 = 1 << 20;

/// What a caller sends.
#[derive(Serialize, Deserialize)]
struct Request<O> {
    name: String,
    operation: O,
    /// The account that asks.
    who: String,
}

/// Why a server gave no answer.
#[derive(Debug, thiserror::Error)]
pub(crate) enum ControlError {
    #[error("no server is running on {0}; --data names another folder")]
    NoServer(PathBuf),
    /// The server is on another machine.
    #[error(transparent)]
    Folder(#[from] journal::Error),
    #[error("cannot reach the server")]
    Io(#[from] io::Error),
    #[error(transparent)]
    Operation(#[from] OperationError),
}

/// Has the server that holds `folder` carry out an operation, and waits for the answer.
pub(crate) fn ask<O: Operation<Output: DeserializeOwned> + Serialize>(
    folder: &DataFolder,
    staff: &Staff,
    operation: &O,
) -> Result<O::Output, ControlError> {
    folder.check_machine()?;
    let socket = with_short_path(folder, |path| std::os::unix::net::UnixStream::connect(path));
    let mut socket = socket.map_err(|error| match error.kind() {
        io::ErrorKind::NotFound | io::ErrorKind::ConnectionRefused => {
            ControlError::NoServer(folder.path().into())
        }
        _ => error.into(),
    })?;
    let request = Request { name: O::NAME.into(), operation, who: staff.who() };
    socket.write_all(&serde_json::to_vec(&request).map_err(io::Error::from)?)?;
    socket.shutdown(std::net::Shutdown::Write)?;
    let answer: Result<O::Output, OperationError> =
        serde_json::from_reader(io::BufReader::new(socket)).map_err(io::Error::from)?;
    Ok(answer?)
}

/// The server's end. Dropping it removes the socket.
#[derive(Debug)]
pub(crate) struct ControlSocket {
    listener: UnixListener,
    path: PathBuf,
}

impl ControlSocket {
    /// Listens in `folder`, whose server lock the caller holds. So any socket there is a dead
    /// one's.
    pub(crate) fn bind(folder: &DataFolder) -> io::Result<Self> {
        let path = folder.path().join(NAME);
        let _ = fs::remove_file(&path);
        let listener = with_short_path(folder, |path| UnixListener::bind(path))?;
        fs::set_permissions(&path, Permissions::from_mode(0o600))?;
        Ok(Self { listener, path })
    }

    pub(super) async fn accept(&self) -> io::Result<UnixStream> {
        Ok(self.listener.accept().await?.0)
    }
}

impl Drop for ControlSocket {
    fn drop(&mut self) {
        let _ = fs::remove_file(&self.path);
    }
}

/// Reads a caller's operation, has the server carry it out, and writes back the answer.
pub(super) async fn answer(mut socket: UnixStream, server: &Server) -> io::Result<()> {
    // The file's mode is set only just after it is made, so the caller is checked as well.
    if ![0, rustix::process::geteuid().as_raw()].contains(&socket.peer_cred()?.uid()) {
        return Err(io::ErrorKind::PermissionDenied.into());
    }
    let mut request = String::new();
    (&mut socket).take(LONGEST).read_to_string(&mut request).await?;
    let Request::<&RawValue> { name, operation, who } = serde_json::from_str(&request)?;
    let answer = server.perform_named(&name, operation.get(), &Staff::Shell(who)).await;
    socket.write_all(&serde_json::to_vec(&answer)?).await
}

/// A socket's path may have only about a hundred bytes. Linux can name any folder in fewer.
fn with_short_path<T>(
    folder: &DataFolder,
    work: impl FnOnce(&Path) -> io::Result<T>,
) -> io::Result<T> {
    let handle = File::open(folder.path())?;
    let short = PathBuf::from(format!("/proc/self/fd/{}", handle.as_raw_fd()));
    let path = if cfg!(target_os = "linux") { &short } else { folder.path() };
    work(&path.join(NAME))
}

//! The instructor's line to a running server: a Unix socket in the data folder, for its owner alone.
//!
//! A connection carries one [`Order`] and its answer, each as JSON.

use std::fs::{self, File, Permissions};
use std::io::{self, Write};
use std::os::fd::AsRawFd;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::time::Duration;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::{UnixListener, UnixStream};

use crate::event::SessionId;
use crate::journal::{self, DataFolder};

const NAME: &str = "control.sock";

/// The longest order, in bytes.
const LONGEST: u64 = 1 << 20;

/// Something that the instructor wants of a running server.
#[derive(Debug, Serialize, Deserialize)]
pub enum Order {
    /// Say where you listen. The answer is a socket address.
    Address,
    /// List your sessions. The answer is a vector of [`Presence`].
    Who,
    /// Show this to every player. This and the rest are answered with lines of text.
    Announce(String),
    /// End the session with this id, or this student's.
    Kick(String),
    /// Read the settings again.
    Reload,
    /// Read the roster again. The lines are warnings.
    Refresh,
}

/// One session, as the instructor sees it.
#[derive(Debug, Serialize, Deserialize)]
pub struct Presence {
    /// Its id.
    pub session: SessionId,
    /// The student's name, or the guest's.
    pub name: String,
    /// The student's id.
    pub student: Option<String>,
    /// What they are playing. It is empty until they may play.
    pub game: String,
    /// How long ago their latest line came.
    pub idle: Duration,
}

/// Why an order was not carried out.
#[derive(Debug, thiserror::Error)]
pub enum ControlError {
    /// No server holds the folder.
    #[error("no server is running on {0}; --data names another folder")]
    NoServer(PathBuf),
    /// The server is on another machine.
    #[error(transparent)]
    Folder(#[from] journal::Error),
    /// The socket failed.
    #[error("cannot reach the server")]
    Io(#[from] io::Error),
    /// The server's own words.
    #[error("{0}")]
    Refused(String),
}

impl Order {
    /// Gives it to the server that holds `folder`, and waits for the answer.
    pub fn send<T: DeserializeOwned>(&self, folder: &DataFolder) -> Result<T, ControlError> {
        folder.check_machine()?;
        let socket = with_short_path(folder, |path| std::os::unix::net::UnixStream::connect(path));
        let mut socket = socket.map_err(|error| match error.kind() {
            io::ErrorKind::NotFound | io::ErrorKind::ConnectionRefused => {
                ControlError::NoServer(folder.path().into())
            }
            _ => error.into(),
        })?;
        socket.write_all(&serde_json::to_vec(self).map_err(io::Error::from)?)?;
        socket.shutdown(std::net::Shutdown::Write)?;
        let answer: Result<T, String> =
            serde_json::from_reader(io::BufReader::new(socket)).map_err(io::Error::from)?;
        answer.map_err(ControlError::Refused)
    }
}

/// The server's end. Dropping it removes the socket.
#[derive(Debug)]
pub struct ControlSocket {
    listener: UnixListener,
    path: PathBuf,
}

impl ControlSocket {
    /// Listens in `folder`, whose server lock the caller holds. So any socket there is a dead one's.
    pub fn bind(folder: &DataFolder) -> io::Result<Self> {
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

/// Reads a connection's order, and writes back what `obey` makes of it.
pub(super) async fn answer<F: Future<Output = Result<serde_json::Value, String>>>(
    mut socket: UnixStream,
    obey: impl FnOnce(Order) -> F,
) -> io::Result<()> {
    // The file's mode is set only just after it is made, so the caller is checked as well.
    if ![0, rustix::process::geteuid().as_raw()].contains(&socket.peer_cred()?.uid()) {
        return Err(io::ErrorKind::PermissionDenied.into());
    }
    let mut order = Vec::new();
    (&mut socket).take(LONGEST).read_to_end(&mut order).await?;
    let answer = obey(serde_json::from_slice(&order)?).await;
    socket.write_all(&serde_json::to_vec(&answer)?).await
}

/// A socket's path may have only about a hundred bytes. Linux can name any folder in fewer.
fn with_short_path<T>(
    folder: &DataFolder,
    work: impl FnOnce(&Path) -> io::Result<T>,
) -> io::Result<T> {
    let handle = File::open(folder.path())?;
    let short = PathBuf::from(format!("/proc/self/fd/{}", handle.as_raw_fd()));
    work(&if cfg!(target_os = "linux") { &short } else { folder.path() }.join(NAME))
}

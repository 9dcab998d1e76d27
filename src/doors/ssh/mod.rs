//! The door for `ssh`, PuTTY and their relatives, on russh.
//!
//! [`SshDoor::handshake`] lets anyone in, and waits until they ask for a shell. What they get is
//! the dialogue, as a [`StreamConnection`] that the server treats like any other. russh's own
//! loop is a [`Protocol`], which must be polled beside it.

mod handler;
mod host_key;
mod link;
mod socket;

use std::borrow::Cow;
use std::sync::Arc;
use std::time::Duration;

use futures::FutureExt;
use futures::future::BoxFuture;
use russh::keys::Algorithm;
use russh::server::{Config, Msg, start_stream};
use russh::{ChannelStream, Preferred, SshId, cipher, compression, kex, mac};
use tokio::net::TcpStream;
use tokio::sync::oneshot;
use tokio::time::timeout;
use tracing::debug;

pub(crate) use host_key::HostKey;

use handler::{Handler, Shell};
use link::Ssh;
use socket::Turns;

use super::StreamConnection;
use crate::dialogue::{Format, Style};
use crate::session::Connection;

/// How long a client has to name its protocol.
const GREETING_PATIENCE: Duration = Duration::from_secs(10);

/// How long it has for the rest. A newcomer is asked to check the fingerprint meanwhile.
const HANDSHAKE_PATIENCE: Duration = Duration::from_secs(90);

/// How long a quiet connection goes without a packet. Dropbear needs one to notice that its session
/// is over, if its output was piped to something slow.
const KEEPALIVE: Duration = Duration::from_secs(20);

/// The most input that a client may send ahead of what has been read, in bytes.
const WINDOW: u32 = 4096;

/// The most messages from a client that wait to be read. russh stops altogether when there are
/// more, so this is above the acknowledgements that the replies to one [`WINDOW`] can earn.
const MOST_UNREAD: usize = 1024;

/// The most writes that wait for a client that does not read.
const MOST_UNSENT: usize = 4;

const ALGORITHMS: Preferred = Preferred {
    kex: Cow::Borrowed(&[
        kex::MLKEM768X25519_SHA256,
        kex::CURVE25519,
        kex::CURVE25519_PRE_RFC_8731,
        kex::EXTENSION_OPENSSH_STRICT_KEX_AS_SERVER,
    ]),
    key: Cow::Borrowed(&[Algorithm::Ed25519]),
    host_key_certificates: Cow::Borrowed(&[]),
    cipher: Cow::Borrowed(&[
        cipher::CHACHA20_POLY1305,
        cipher::AES_256_GCM,
        cipher::AES_128_GCM,
        cipher::AES_256_CTR,
        cipher::AES_128_CTR,
    ]),
    mac: Cow::Borrowed(&[mac::HMAC_SHA256_ETM, mac::HMAC_SHA512_ETM]),
    compression: Cow::Borrowed(&[compression::NONE]),
};

/// The dialogue over an SSH channel.
pub(crate) type SshConnection = StreamConnection<ChannelStream<Msg>, Ssh>;

/// Carries one client's packets, and completes when the client has gone.
pub(crate) type Protocol = BoxFuture<'static, ()>;

/// What the door's connections share.
pub(crate) struct SshDoor {
    config: Arc<Config>,
    turns: Turns,
}

impl SshDoor {
    /// It must be made inside the runtime.
    pub(crate) fn new(key: HostKey) -> Self {
        let mut config = Config::default();
        config.server_id = SshId::Standard("SSH-2.0-gridhall".into());
        config.keys = vec![key.0];
        config.preferred = ALGORITHMS;
        config.auth_rejection_time = Duration::ZERO;
        config.max_channels = 1;
        config.window_size = WINDOW;
        config.channel_buffer_size = MOST_UNREAD;
        config.event_buffer_size = MOST_UNSENT;
        // A session has its own time-outs, which warn the player first.
        config.inactivity_timeout = None;
        (config.keepalive_interval, config.keepalive_max) = (Some(KEEPALIVE), 0);
        Self { config: Arc::new(config), turns: Turns::start() }
    }

    /// Takes a client as far as its shell, unless it leaves or is too slow.
    pub(crate) async fn handshake(&self, socket: TcpStream) -> Option<(SshConnection, Protocol)> {
        let (opened, shell) = oneshot::channel();
        let socket = socket::polite(socket, self.turns.clone());
        let start = start_stream(Arc::clone(&self.config), socket, Handler::new(opened));
        let (handle, protocol) = timeout(GREETING_PATIENCE, start).await.ok()?.ok()?;
        let mut protocol = protocol
            .map(|ended| ended.unwrap_or_else(|error| debug!(%error, "connection lost")))
            .boxed();
        let Shell { channel, terminal, sizes } = tokio::select! {
            () = &mut protocol => return None,
            shell = timeout(HANDSHAKE_PATIENCE, shell) => shell.ok()?.ok()?,
        };
        let link = Ssh { handle, channel: channel.id(), terminal, sizes };
        let mut connection = StreamConnection::new(channel.into_stream(), link);
        // A client that cannot show the full screen keeps to lines.
        let _ = connection.set_style(Style { format: Format::Screen, ..Style::default() }).await;
        Some((connection, protocol))
    }
}

#[cfg(test)]
mod tests {
    use russh::keys::ssh_key::private::Ed25519Keypair;
    use tokio::io::AsyncWriteExt;
    use tokio::net::TcpListener;
    use tokio::time::Instant;

    use super::*;

    #[tokio::test]
    async fn a_client_that_stops_is_given_up_at_the_deadline_for_how_far_it_came() {
        let door = SshDoor::new(HostKey(Ed25519Keypair::from_seed(&[0; 32]).into()));
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        for (said, deadline) in [
            ("SSH-2", GREETING_PATIENCE),
            ("SSH-2.0-x\r\n", HANDSHAKE_PATIENCE),
            // The start of a packet of 32,512 bytes is waited on, and of 65,536 is not.
            ("SSH-2.0-x\r\n\0\0\x7f\0", HANDSHAKE_PATIENCE),
            ("SSH-2.0-x\r\n\0\x01\0\0", Duration::ZERO),
        ] {
            let mut client = TcpStream::connect(listener.local_addr().unwrap()).await.unwrap();
            client.write_all(said.as_bytes()).await.unwrap();
            let (socket, _) = listener.accept().await.unwrap();
            socket.readable().await.unwrap();
            tokio::time::pause();
            let began = Instant::now();
            assert!(door.handshake(socket).await.is_none());
            assert_eq!(began.elapsed().as_secs(), deadline.as_secs());
            tokio::time::resume();
        }
    }
}

//! An SSH client, for the tests and the benchmarks.

use std::net::SocketAddr;
use std::sync::{Arc, OnceLock};

use russh::client::{self, Config, Handle, Msg};
use russh::keys::{HashAlg, PublicKeyOrCertificate};
use russh::{Channel, Error, Pty};

/// A connection that has been let in.
pub(crate) struct Client {
    pub(crate) handle: Handle<Trusting>,
    #[allow(dead_code, reason = "the benchmarks do not look at it")]
    pub(crate) fingerprint: String,
}

/// Takes any host key, and notes its fingerprint.
pub(crate) struct Trusting(Arc<OnceLock<String>>);

impl client::Handler for Trusting {
    type Error = Error;

    async fn check_server_key(&mut self, key: &PublicKeyOrCertificate) -> Result<bool, Error> {
        self.0.get_or_init(|| key.public_key().fingerprint(HashAlg::Sha256).to_string());
        Ok(true)
    }
}

impl Client {
    pub(crate) async fn connect(address: SocketAddr) -> Result<Self, Error> {
        Self::connect_with(address, Config::default()).await
    }

    pub(crate) async fn connect_with(
        address: SocketAddr,
        mut config: Config,
    ) -> Result<Self, Error> {
        config.nodelay = true;
        let seen = Arc::default();
        let mut handle =
            client::connect(config.into(), address, Trusting(Arc::clone(&seen))).await?;
        handle.authenticate_none("anyone").await?.success().ok_or(Error::NotAuthenticated)?;
        Ok(Self { handle, fingerprint: seen.get().cloned().unwrap_or_default() })
    }

    /// A shell, on a terminal with color and Unicode if a width and a height are given.
    pub(crate) async fn shell(&self, size: Option<(u32, u32)>) -> Result<Channel<Msg>, Error> {
        let channel = self.handle.channel_open_session().await?;
        if let Some((width, height)) = size {
            channel.request_pty(false, "xterm", width, height, 0, 0, &[(Pty::IUTF8, 1)]).await?;
        }
        channel.request_shell(false).await?;
        Ok(channel)
    }
}

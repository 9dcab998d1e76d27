//! Reaches a server's SSH door. Its key is checked against `~/.ssh/known_hosts`, as `ssh` does.

use std::sync::{Arc, OnceLock};

use anyhow::{Context, Result, bail, ensure};
use russh::ChannelStream;
use russh::client::{self, Config, Msg};
use russh::keys::known_hosts::{check_known_hosts, learn_known_hosts};
use russh::keys::{self, HashAlg, PublicKey, PublicKeyOrCertificate};
use tokio::net::TcpStream;
use tokio::time::timeout;

use super::server::PATIENCE;
use super::{Address, User};

/// Keeps the server's key. It is judged after the handshake, and before anything is sent.
struct KeyKeeper(Arc<OnceLock<PublicKey>>);

impl client::Handler for KeyKeeper {
    type Error = russh::Error;

    async fn check_server_key(
        &mut self,
        key: &PublicKeyOrCertificate,
    ) -> Result<bool, Self::Error> {
        let key = key.public_key();
        Ok(*self.0.get_or_init(|| key.clone()) == key)
    }
}

/// The dialogue, as a stream of bytes.
pub(super) async fn shell(
    socket: TcpStream,
    address: &Address,
    user: &impl User,
) -> Result<ChannelStream<Msg>> {
    let key = Arc::default();
    let keeper = KeyKeeper(Arc::clone(&key));
    let handshake =
        timeout(PATIENCE, client::connect_stream(Config::default().into(), socket, keeper));
    let not_ssh = || format!("{address} is not gridhall's SSH door");
    let mut session = handshake.await.with_context(not_ssh)?.with_context(not_ssh)?;
    check(key.get().with_context(not_ssh)?, address, user)?;

    ensure!(session.authenticate_none("student").await?.success(), not_ssh());
    let channel = session.channel_open_session().await?;
    channel.request_shell(false).await?;
    Ok(channel.into_stream())
}

fn check(key: &PublicKey, address: &Address, user: &impl User) -> Result<()> {
    let Address { host, port, .. } = address;
    let fingerprint = key.fingerprint(HashAlg::Sha256).to_string();
    match check_known_hosts(host, *port, key) {
        Ok(true) => Ok(()),
        Ok(false) => {
            ensure!(user.trusts(address, &fingerprint)?, "the server was not trusted");
            learn_known_hosts(host, *port, key).context("cannot write to ~/.ssh/known_hosts")
        }
        Err(keys::Error::KeyChanged { .. }) => bail!(
            "the key of {address} has changed, to {fingerprint}, so nothing was sent. If your \
             instructor says that is right, run: ssh-keygen -R '[{host}]:{port}'"
        ),
        Err(failure) => Err(failure).context("cannot read ~/.ssh/known_hosts"),
    }
}

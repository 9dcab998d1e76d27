//! A connection to the SSH door, before it is a player's and after.

use std::net::SocketAddr;
use std::pin::pin;
use std::sync::Arc;
use std::time::Duration;

use futures::future::{Either, select};
use tokio::net::TcpStream;
use tokio::time::timeout;

use super::Server;
use crate::doors::Origin;
use crate::doors::ssh::{Protocol, SshDoor};
use crate::session::budget::AccountId;

/// The most clients without a session. Each can make russh set 256 KiB aside for a packet, so they
/// have a lower bound than the lobby's.
const MOST_WITHOUT_A_SESSION: usize = 2_048;

impl Server {
    /// Shakes hands, and then carries the client's packets while its session is attended to.
    pub(super) async fn attend_ssh(
        self: Arc<Self>,
        door: Arc<SshDoor>,
        socket: TcpStream,
        peer: SocketAddr,
    ) {
        let handshake = Box::pin(self.in_ssh_lobby(peer, door.handshake(socket)));
        let Some((connection, protocol)) = handshake.await.flatten() else { return };
        let origin = Origin { peer, is_encrypted: true };
        match select(protocol, pin!(Arc::clone(&self).attend(connection, origin))).await {
            Either::Left(((), session)) => session.await,
            Either::Right(((), protocol)) => Box::pin(self.see_off(protocol, peer)).await,
        }
    }

    /// Leaves it to the client to hang up, for as long as a player may be idle. `ssh` drops the
    /// output that it still holds if the server goes first, and it may be piped to a pager.
    async fn see_off(&self, protocol: Protocol, peer: SocketAddr) {
        let patience = self.services.limits().idle.unwrap_or(Duration::MAX);
        if self.has_spare_files() {
            self.in_ssh_lobby(peer, timeout(patience, protocol)).await;
        }
    }

    async fn in_ssh_lobby<T>(&self, peer: SocketAddr, work: impl Future<Output = T>) -> Option<T> {
        let place = self.ssh_lobby.enter(AccountId::guests_at(peer.ip()), MOST_WITHOUT_A_SESSION);
        self.in_lobby(peer, place.displaced.run_until_cancelled(work)).await.ok()?
    }
}

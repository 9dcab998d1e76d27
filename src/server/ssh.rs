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

impl Server {
    /// Shakes hands, and then carries the client's packets while its session is attended to.
    pub(super) async fn attend_ssh(
        self: Arc<Self>,
        door: Arc<SshDoor>,
        socket: TcpStream,
        peer: SocketAddr,
    ) {
        let handshake = Box::pin(self.in_lobby(peer, door.handshake(socket)));
        let Ok(Some((connection, protocol))) = handshake.await else { return };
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
            let _ = self.in_lobby(peer, timeout(patience, protocol)).await;
        }
    }
}

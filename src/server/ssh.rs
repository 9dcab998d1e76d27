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

/// The most handshakes at once. A client can make russh set 256 KiB aside for a packet, so these
/// have a lower bound than the lobby's.
const MOST_HANDSHAKES: usize = 2_048;

/// How long a client may take to hang up. `ssh` drops what it has not yet written if the server
/// goes first, and its output may be piped to something slow.
const PARTING: Duration = Duration::from_mins(1);

impl Server {
    /// Shakes hands, and then carries the client's packets while its session is attended to.
    pub(super) async fn attend_ssh(
        self: Arc<Self>,
        door: Arc<SshDoor>,
        socket: TcpStream,
        peer: SocketAddr,
    ) {
        let handshake = async {
            let place = self.handshakes.enter(AccountId::guests_at(peer.ip()), MOST_HANDSHAKES);
            let handshake = place.displaced.run_until_cancelled(door.handshake(socket));
            self.in_lobby(peer, handshake).await??
        };
        let Some((connection, protocol)) = Box::pin(handshake).await else { return };
        let origin = Origin { peer, is_encrypted: true };
        match select(protocol, pin!(Arc::clone(&self).attend(connection, origin))).await {
            Either::Left(((), session)) => session.await,
            Either::Right(((), protocol)) => Box::pin(self.see_off(protocol, peer)).await,
        }
    }

    async fn see_off(&self, protocol: Protocol, peer: SocketAddr) {
        if self.has_spare_files() {
            self.in_lobby(peer, timeout(PARTING, protocol)).await;
        }
    }
}

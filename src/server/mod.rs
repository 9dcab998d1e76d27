//! The listener, and a task for each connection.

mod admission;
mod listener;

use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;

use tokio::net::{TcpListener, TcpStream};
use tokio_util::task::TaskTracker;
use tracing::{Instrument, error_span, field, info, warn};

use admission::Door;
pub use listener::bind;

use crate::config::{Config, Limit};
use crate::dialogue::Reply;
use crate::session::{self, Client, Host, Pace};

/// How long to wait after a failed accept. Its usual cause, too many open files, takes a while to
/// pass, and retrying at once would spin.
const ACCEPT_PAUSE: Duration = Duration::from_millis(100);

/// What every connection shares.
struct Hall {
    host: Host,
    door: Door,
    line_rate: Limit,
}

/// Serves players until `shutdown` completes, then tells them and closes their records.
pub async fn run(
    listener: TcpListener,
    host: Host,
    config: &Config,
    shutdown: impl Future<Output = ()>,
) {
    let hall = Arc::new(Hall {
        host,
        door: Door::new(config.max_sessions, config.max_per_address),
        line_rate: config.max_lines_per_second,
    });
    let connections = TaskTracker::new();
    tokio::select! {
        () = accept(listener, &hall, &connections) => {}
        () = shutdown => info!(connections = connections.len(), "shutting down"),
    }
    hall.host.shutdown.cancel();
    connections.close();
    connections.wait().await;
}

async fn accept(listener: TcpListener, hall: &Arc<Hall>, connections: &TaskTracker) {
    loop {
        match listener.accept().await {
            Ok((stream, peer)) => {
                // At the highest level, so that no `RUST_LOG` leaves a line without its session.
                let span = error_span!("session", id = field::Empty);
                connections.spawn(attend(stream, peer, Arc::clone(hall)).instrument(span));
            }
            Err(error) => {
                warn!(%error, "cannot accept a connection");
                tokio::time::sleep(ACCEPT_PAUSE).await;
            }
        }
    }
}

async fn attend(stream: TcpStream, peer: SocketAddr, hall: Arc<Hall>) {
    // A listener for both protocols sees IPv4 peers as `::ffff:a.b.c.d`.
    let peer = SocketAddr::new(peer.ip().to_canonical(), peer.port());
    if let Err(error) = listener::tune(&stream) {
        warn!(%peer, %error, "cannot set socket options");
    }
    let mut client = Client::new(stream, Pace::lines_per_second(hall.line_rate));
    match hall.door.admit(peer.ip()) {
        Ok(_seat) => {
            // A session that fails has logged why and told its player.
            let _ = session::run(&mut client, peer.to_string(), &hall.host).await;
        }
        Err(refusal) => {
            warn!(%peer, ?refusal, "turned away");
            client.queue(&Reply::Goodbye(refusal.to_string()));
        }
    }
    client.close().await;
}

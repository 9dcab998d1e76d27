//! The listener, a task for each connection, and the instructor's controls.

mod admission;
mod control;
mod listener;
mod orders;

use std::io;
use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;

use futures::{Stream, StreamExt, stream};
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::{Mutex, watch};
use tokio_util::task::TaskTracker;
use tracing::{Instrument, error_span, field, info, warn};

use admission::Door;
pub use control::{ControlError, ControlSocket, Order, Presence};
pub use listener::bind;

use crate::config::Config;
use crate::dialogue::Reply;
use crate::session::{self, Client, Host, Pace};

/// How long to wait after a failed accept. Its usual cause, too many open files, takes a while to
/// pass, and retrying at once would spin.
const ACCEPT_PAUSE: Duration = Duration::from_millis(100);

/// Reads the settings again.
pub type Reread = Box<dyn Fn() -> anyhow::Result<Config> + Send + Sync>;

/// How the instructor reaches a server.
pub struct Controls<R, S> {
    /// Where orders come in.
    pub socket: ControlSocket,
    /// How a reload gets its settings.
    pub reread: Reread,
    /// Each item asks for a reload.
    pub reloads: R,
    /// Completes when the server should stop.
    pub shutdown: S,
}

/// What every connection shares.
struct Server {
    host: Host,
    door: Door,
    address: SocketAddr,
    config: watch::Sender<Config>,
    reread: Reread,
    /// Held while the class is being replaced, so that an older reading never overwrites a newer.
    changing: Mutex<()>,
}

/// Serves players until it is told to stop, then tells them and closes their records.
pub async fn run(
    listener: TcpListener,
    host: Host,
    config: Config,
    controls: Controls<impl Stream<Item = ()>, impl Future<Output = ()>>,
) -> io::Result<()> {
    let Controls { socket, reread, reloads, shutdown } = controls;
    let (address, config) = (listener.local_addr()?, watch::Sender::new(config));
    let server = Arc::new(Server {
        host,
        door: Door::default(),
        address,
        config,
        reread,
        changing: Mutex::default(),
    });
    let connections = TaskTracker::new();

    let players = accepted(|| listener.accept()).for_each(|(stream, peer)| {
        // At the highest level, so that no `RUST_LOG` leaves a line without its session.
        let span = error_span!("session", id = field::Empty);
        connections.spawn(attend(stream, peer, Arc::clone(&server)).instrument(span));
        async {}
    });
    let orders = accepted(|| socket.accept()).for_each_concurrent(None, async |connection| {
        if let Err(error) = control::answer(connection, |order| server.obey(order)).await {
            warn!(%error, "cannot take an order");
        }
    });
    // A reload has logged how it went.
    let reloads = reloads
        .chain(stream::pending())
        .for_each(async |()| drop(server.obey(Order::Reload).await));
    tokio::select! {
        () = players => {}
        () = orders => {}
        () = reloads => {}
        () = shutdown => info!(connections = connections.len(), "shutting down"),
    }
    drop((listener, socket));
    server.host.hall.close();
    connections.close();
    connections.wait().await;
    Ok(())
}

/// Every connection that a listener gives, whatever errors come between.
fn accepted<T, F: Future<Output = io::Result<T>>>(accept: impl Fn() -> F) -> impl Stream<Item = T> {
    stream::repeat_with(accept).filter_map(async |attempt| {
        let connection =
            attempt.await.inspect_err(|error| warn!(%error, "cannot accept a connection")).ok();
        if connection.is_none() {
            tokio::time::sleep(ACCEPT_PAUSE).await;
        }
        connection
    })
}

async fn attend(stream: TcpStream, peer: SocketAddr, server: Arc<Server>) {
    // A listener for both protocols sees IPv4 peers as `::ffff:a.b.c.d`.
    let peer = SocketAddr::new(peer.ip().to_canonical(), peer.port());
    if let Err(error) = listener::tune(&stream) {
        warn!(%peer, %error, "cannot set socket options");
    }
    let mut client =
        Client::new(stream, Pace::lines_per_second(server.config.borrow().max_lines_per_second));
    let admission = server.door.admit(peer.ip(), &server.config.borrow());
    match admission {
        Ok(_ticket) => {
            // A session that fails has logged why and told its player.
            let _ = session::run(&mut client, peer.to_string(), &server.host).await;
        }
        Err(refusal) => {
            warn!(%peer, ?refusal, "turned away");
            client.queue(&Reply::Goodbye(refusal.to_string()));
        }
    }
    client.close().await;
}

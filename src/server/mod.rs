//! The listeners, a task for each connection, and the staff's operations.

mod admission;
mod attend;
mod browsers;
mod control;
pub(crate) mod directions;
mod housekeeping;
mod listener;
mod lobby;
pub(crate) mod operations;
mod settings;
mod ssh;
mod staff;
mod summaries;

use std::io;
use std::net::SocketAddr;
use std::pin::pin;
use std::sync::Arc;
use std::time::Duration;

use futures::future::OptionFuture;
use futures::{Stream, StreamExt, stream};
use parking_lot::Mutex;
use tokio::net::{TcpListener, TcpStream};
use tokio::task::yield_now;
use tokio::time::{Instant, sleep};
use tokio_util::sync::CancellationToken;
use tokio_util::task::TaskTracker;
use tracing::{Instrument, error_span, field, info, warn};

use admission::Admission;
pub(crate) use control::{ControlError, ControlSocket, ask};
pub(crate) use listener::Listeners;
use operations::Reload;
pub(crate) use settings::LiveSettings;

use crate::config::Doors;
use crate::course::Staff;
use crate::dashboard::Dashboard;
use crate::doors::ssh::{HostKey, SshDoor};
use crate::doors::telnet::{Telnet, TelnetSocket};
use crate::doors::web::Assets;
use crate::doors::{Origin, StreamConnection};
use crate::session::Services;
use crate::session::budget::{Meter, Rate};

/// How long to wait after a failed accept. Its usual cause, too many open files, takes a while to
/// pass, and retrying at once would spin.
const ACCEPT_PAUSE: Duration = Duration::from_millis(100);

/// How many connections are accepted before the sessions get a turn. A flood then queues in the
/// kernel, and not ahead of their moves.
const ACCEPTS_AT_ONCE: usize = 4;

/// How the instructor reaches a server.
pub(crate) struct ServerControls<R, S> {
    /// Where operations are asked for.
    pub socket: ControlSocket,

    /// Each item asks for a reload.
    pub reloads: R,
    /// Completes when the server should stop.
    pub shutdown: S,
}

/// What every connection shares.
pub(crate) struct Server {
    services: Services,
    dashboard: Dashboard,
    admission: Admission,
    /// The doors as they were opened.
    opened: Doors,
    assets: Assets,
    settings: LiveSettings,
    stopping: CancellationToken,
    connections: TaskTracker,
    /// How often [`Self::log_sparingly`] has logged.
    warnings: Mutex<Meter>,
}

/// Serves players until it is told to stop, then tells them and closes their records.
pub(crate) async fn run(
    listeners: Listeners,
    host_key: Option<HostKey>,
    services: Services,
    settings: LiveSettings,
    controls: ServerControls<impl Stream<Item = ()>, impl Future<Output = ()>>,
) -> io::Result<()> {
    let ServerControls { socket, reloads, shutdown } = controls;
    let server = Arc::new(Server {
        services,
        dashboard: Dashboard::new(),
        admission: Admission::new(settings.config().max_sessions)?,
        opened: listeners.doors.clone(),
        assets: Assets::new()?,
        settings,
        stopping: CancellationToken::new(),
        connections: TaskTracker::new(),
        warnings: Mutex::default(),
    });

    let telnet = |stream, peer| {
        let connection = StreamConnection::new(TelnetSocket::new(stream)?, Telnet::default());
        Ok(Arc::clone(&server).attend(connection, Origin { peer, is_encrypted: false }))
    };
    let ssh = listeners.ssh.as_ref().zip(host_key).map(|(listener, key)| {
        let (server, door) = (&server, Arc::new(SshDoor::new(key)));
        server.accept_players(listener, move |stream, peer| {
            Ok(Arc::clone(server).attend_ssh(Arc::clone(&door), stream, peer))
        })
    });
    let browser = |stream, peer| Ok(Arc::clone(&server).attend_browser(stream, peer));
    let web = listeners.web.as_ref().map(|listener| server.accept_players(listener, browser));
    tokio::select! {
        () = server.accept_players(&listeners.telnet, telnet) => {}
        Some(()) = OptionFuture::from(ssh) => {}
        Some(()) = OptionFuture::from(web) => {}
        () = server.accept_operations(&socket) => {}
        () = housekeeping::run(&server.services) => {}
        () = summaries::run(&server.services) => {}
        () = server.dashboard.run(&server.services) => {}
        () = server.reload_on(reloads) => {}
        () = shutdown => info!(connections = server.connections.len(), "shutting down"),
    }
    drop(listeners);
    drop(socket);
    server.stopping.cancel();
    server.services.hall.close();
    server.connections.close();
    server.connections.wait().await;
    Ok(())
}

impl Server {
    /// Its doors, with what a reload has changed of them.
    fn doors(&self) -> Doors {
        let Doors { web_url, plain_logins, .. } = self.settings.config().doors();
        Doors { web_url, plain_logins, ..self.opened.clone() }
    }

    /// Gives each of a door's sockets a task of its own, in which `door` serves it.
    async fn accept_players<F>(
        &self,
        listener: &TcpListener,
        door: impl Fn(TcpStream, SocketAddr) -> io::Result<F>,
    ) where
        F: Future<Output = ()> + Send + 'static,
    {
        loop {
            for _ in 0..ACCEPTS_AT_ONCE {
                let (stream, peer) = self.accept(|| listener.accept()).await;
                // A listener for both protocols sees IPv4 peers as `::ffff:a.b.c.d`.
                let peer = SocketAddr::new(peer.ip().to_canonical(), peer.port());
                match listener::tune(&stream).and_then(|()| door(stream, peer)) {
                    Ok(task) => {
                        // At the highest level, so that no `RUST_LOG` leaves a line without its
                        // session.
                        self.connections
                            .spawn(task.instrument(error_span!("session", id = field::Empty)));
                    }
                    Err(error) => {
                        self.log_sparingly(|| warn!(%peer, %error, "cannot set up a connection"));
                    }
                }
            }
            yield_now().await;
        }
    }

    async fn accept_operations(&self, socket: &ControlSocket) {
        let callers = stream::repeat(()).then(|()| self.accept(|| socket.accept()));
        let answer = async |caller| {
            if let Err(error) = control::answer(caller, self).await {
                warn!(%error, "cannot take an operation");
            }
        };
        callers.for_each_concurrent(None, answer).await;
    }

    /// Reloads for each of the `requests`, and never completes.
    async fn reload_on(&self, requests: impl Stream<Item = ()>) {
        let mut requests = pin!(requests);
        while requests.next().await.is_some() {
            // A reload logs how it went.
            let _ = self.perform(Reload, &Staff::Shell("SIGHUP".into())).await;
        }
        std::future::pending::<()>().await;
    }

    /// The next connection that a listener gives, whatever errors come first.
    async fn accept<T, F: Future<Output = io::Result<T>>>(&self, accept: impl Fn() -> F) -> T {
        loop {
            match accept().await {
                Ok(connection) => return connection,
                Err(error) => self.log_sparingly(|| warn!(%error, "cannot accept a connection")),
            }
            sleep(ACCEPT_PAUSE).await;
        }
    }

    /// Logs trouble that no account is charged for, but only so often, or a flood would fill the
    /// disk.
    fn log_sparingly(&self, log: impl FnOnce()) {
        let rate = Rate::new(6.0, Duration::from_mins(1), 20.0);
        if self.warnings.lock().try_charge(rate, Instant::now()) {
            log();
        }
    }
}

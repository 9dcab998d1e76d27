//! The listener, a task for each connection, and the instructor's controls.

mod admission;
mod control;
mod listener;
mod lobby;
mod orders;
mod rounds;

use std::io;
use std::net::SocketAddr;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use futures::{FutureExt, Stream, StreamExt, stream};
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::{Mutex, watch};
use tokio::time::{Instant, sleep, timeout};
use tokio_util::sync::CancellationToken;
use tokio_util::task::TaskTracker;
use tracing::{Instrument, error_span, field, info, warn};

use admission::{Door, Refusal, Ticket};
pub use control::{ControlError, ControlSocket, Order, Presence};
pub use listener::bind;
use rounds::make_rounds;

use crate::budget::{Allowance, Holder, LONGEST_QUEUE, Meter, Rate};
use crate::class::Syllabus;
use crate::config::Config;
use crate::dialogue::Reply;
use crate::locks::lock;
use crate::session::{self, Arrival, Client, Host};

/// How long to wait after a failed accept. Its usual cause, too many open files, takes a while to
/// pass, and retrying at once would spin.
const ACCEPT_PAUSE: Duration = Duration::from_millis(100);

/// How many connections are accepted before the sessions get a turn. A flood then queues in the
/// kernel, and not ahead of their moves.
const ACCEPTS_A_TURN: usize = 4;

/// How long a newcomer in the lobby has to log in.
const LOBBY_PATIENCE: Duration = Duration::from_secs(50);

/// Reads the settings again, and the files that they name.
pub type Reread = Arc<dyn Fn() -> anyhow::Result<(Config, Syllabus)> + Send + Sync>;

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
    changing_class: Mutex<()>,
    /// The same for the roster, which is quick to read.
    changing_roster: Mutex<()>,
    /// The roster has changed in a way that the class in force does not know of.
    is_class_stale: AtomicBool,
    stopping: CancellationToken,
    connections: TaskTracker,
    complaints: std::sync::Mutex<Meter>,
}

/// Serves players until it is told to stop, then tells them and closes their records.
pub async fn run(
    listener: TcpListener,
    host: Host,
    config: Config,
    controls: Controls<impl Stream<Item = ()>, impl Future<Output = ()>>,
) -> io::Result<()> {
    let Controls { socket, reread, reloads, shutdown } = controls;
    let server = Arc::new(Server {
        host,
        door: Door::open(config.max_sessions)?,
        address: listener.local_addr()?,
        config: watch::Sender::new(config),
        reread,
        changing_class: Mutex::default(),
        changing_roster: Mutex::default(),
        is_class_stale: AtomicBool::new(false),
        stopping: CancellationToken::new(),
        connections: TaskTracker::new(),
        complaints: Default::default(),
    });
    let connections = &server.connections;

    let players =
        server.accepted(|| listener.accept()).enumerate().for_each(|(count, (stream, peer))| {
            // A listener for both protocols sees IPv4 peers as `::ffff:a.b.c.d`.
            let peer = SocketAddr::new(peer.ip().to_canonical(), peer.port());
            if let Err(error) = listener::tune(&stream) {
                server.complain(|| warn!(%peer, %error, "cannot set socket options"));
            }
            // At the highest level, so that no `RUST_LOG` leaves a line without its session.
            let span = error_span!("session", id = field::Empty);
            connections.spawn(Arc::clone(&server).attend(stream, peer).instrument(span));
            async move {
                if count % ACCEPTS_A_TURN == 0 {
                    tokio::task::yield_now().await;
                }
            }
        });
    let orders =
        server.accepted(|| socket.accept()).for_each_concurrent(None, async |connection| {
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
        () = make_rounds(&server.host) => {}
        () = reloads => {}
        () = shutdown => info!(connections = connections.len(), "shutting down"),
    }
    drop((listener, socket));
    server.stopping.cancel();
    server.host.hall.close();
    connections.close();
    connections.wait().await;
    Ok(())
}

impl Server {
    /// Every connection that a listener gives, whatever errors come between.
    fn accepted<T, F: Future<Output = io::Result<T>>>(
        &self,
        accept: impl Fn() -> F,
    ) -> impl Stream<Item = T> {
        stream::repeat_with(accept).filter_map(async |attempt| match attempt.await {
            Ok(connection) => Some(connection),
            Err(error) => {
                self.complain(|| warn!(%error, "cannot accept a connection"));
                sleep(ACCEPT_PAUSE).await;
                None
            }
        })
    }

    /// Not an `async fn`, which would keep a second copy of each argument in every task.
    fn attend(self: Arc<Self>, stream: TcpStream, peer: SocketAddr) -> impl Future<Output = ()> {
        let mut client = Client::new(stream);
        async move {
            match Box::pin(self.admit(&mut client, peer)).await {
                // A session that fails has logged why and told its player.
                Ok((_ticket, arrival)) => _ = session::run(&mut client, *arrival, &self.host).await,
                Err(refusal) => client.queue(&Reply::Goodbye(refusal.to_string())),
            }
            Box::pin(self.see_off(&mut client)).await;
        }
    }

    async fn see_off(&self, client: &mut Client<TcpStream>) {
        // Waiting for clients to hang up must not use up the files that others need.
        if self.connections.len() < self.door.sockets {
            client.close().await;
        } else {
            // A new socket is not known to be writable until the runtime has looked at it.
            tokio::task::yield_now().await;
            let _ = client.flush().now_or_never();
        }
    }

    async fn admit(
        &self,
        client: &mut Client<TcpStream>,
        peer: SocketAddr,
    ) -> Result<(Ticket<'_>, Box<Arrival>), Refusal> {
        let (address, students) = (Holder::at(peer.ip()), self.host.roster().students().len());
        let arrival =
            |allowance, login| Box::new(Arrival { peer: peer.to_string(), allowance, login });
        let refusal = match self.admit_guest(&address, students).await {
            Ok((ticket, allowance)) => return Ok((ticket, arrival(allowance, None))),
            Err(refusal) => refusal,
        };
        self.complain(|| warn!(%peer, ?refusal, "turned away"));
        if students == 0 {
            return Err(refusal);
        }

        let (place, why) = (self.door.enter_lobby(address), refusal.to_string());
        let login = tokio::select! {
            biased;
            login = timeout(LOBBY_PATIENCE, session::wait_for_login(client, &why, &self.host)) => login.ok(),
            () = place.displaced.cancelled() => return Err(Refusal::Displaced),
            () = self.stopping.cancelled() => None,
        };
        drop(place);
        let login = login.flatten().ok_or(Refusal::NoLogin)?;
        let student = Holder::Student(login.student.id.clone());
        let ticket = self.door.admit_student(student.clone())?;
        // The session itself waits for its turn, and says so.
        let (allowance, _) =
            self.allowance(student, LONGEST_QUEUE).ok_or(Refusal::TooManyLogins)?;
        Ok((ticket, arrival(allowance, Some(Box::new(login)))))
    }

    async fn admit_guest(
        &self,
        address: &Holder,
        students: usize,
    ) -> Result<(Ticket<'_>, Allowance), Refusal> {
        let ticket = self.door.admit_guest(address.clone(), &self.config.borrow(), students)?;
        // Any newcomer may be a student, who should not queue behind guests.
        let patience = if students == 0 { LONGEST_QUEUE } else { Duration::ZERO };
        let (allowance, wait) =
            self.allowance(address.clone(), patience).ok_or(Refusal::TooOften)?;
        if !wait.is_zero() {
            sleep(wait).await;
        }
        Ok((ticket, allowance))
    }

    fn allowance(&self, holder: Holder, patience: Duration) -> Option<(Allowance, Duration)> {
        Allowance::open(self.host.ledger.account(holder), &self.host.limits(), patience)
    }

    /// Logs trouble that no account is charged for, but only so often, or a flood would fill the disk.
    fn complain(&self, log: impl FnOnce()) {
        let (rate, now) = (Rate::new(6.0, Duration::from_mins(1), 20.0), Instant::now());
        let mut meter = lock(&self.complaints);
        if meter.try_charge(rate, now) {
            log();
        }
    }
}

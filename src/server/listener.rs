//! The doors' listeners, and the socket options for them and their connections.

use std::io;
use std::net::SocketAddr;
use std::time::Duration;

use anyhow::{anyhow, ensure};
use socket2::{Domain, SockRef, Socket, TcpKeepalive, Type};
use tokio::net::{TcpListener, TcpStream};
use tracing::warn;

use crate::config::{Config, DoorSetting, Doors};

/// Room for a whole class that connects in the same instant. The system may allow less.
const BACKLOG: i32 = 4096;

/// Many screens. Left to itself, the system holds megabytes for a client that never reads.
const SEND_BUFFER: usize = 64 * 1024;

/// Finds a closed laptop within a few minutes. A telnet keep-alive would show as garbage in `nc`.
const KEEPALIVE: TcpKeepalive =
    TcpKeepalive::new().with_time(Duration::from_mins(2)).with_interval(Duration::from_secs(20));

/// A listener for each door that is open.
pub(crate) struct Listeners {
    pub(super) telnet: TcpListener,
    pub(super) web: Option<TcpListener>,
    /// Where they are, with the real port wherever 0 was asked for.
    pub doors: Doors,
}

impl Listeners {
    /// Opens the doors. The web door stays closed if its port is taken, unless that was asked for.
    pub(crate) fn bind(config: &Config) -> anyhow::Result<Self> {
        let wanted = config.doors();
        let port = wanted.telnet.port();
        let is_shared = port != 0 && wanted.web.is_some_and(|web| web.port() == port);
        let is_asked_for = matches!(config.web, DoorSetting::At(it) if it.port.is_some());
        ensure!(!(is_shared && is_asked_for), "--listen and --web each need a port of their own");
        let telnet = bind_for("--listen", wanted.telnet)?;
        let web = match wanted.web.map(|address| bind_for("--web", address)).transpose() {
            Err(failure) if !is_asked_for => {
                warn!("going on without the web page: {failure}");
                None
            }
            web => web?,
        };
        let doors = Doors {
            telnet: telnet.local_addr()?,
            web: web.as_ref().map(TcpListener::local_addr).transpose()?,
            ..wanted
        };
        Ok(Self { telnet, web, doors })
    }
}

/// Listens on the address that `flag` sets, or says why not.
fn bind_for(flag: &str, address: SocketAddr) -> anyhow::Result<TcpListener> {
    bind(address).map_err(|error| {
        let cause = match error.kind() {
            io::ErrorKind::AddrInUse => "the port is already in use; is a server running?".into(),
            io::ErrorKind::AddrNotAvailable => "that is not an address of this machine.".into(),
            io::ErrorKind::PermissionDenied => "ports below 1024 need special permission.".into(),
            _ => format!("{error}."),
        };
        anyhow!("cannot listen on {address}: {cause} Choose another with {flag}.")
    })
}

/// `[::]` takes IPv4 too, whatever the system's default.
fn bind(address: SocketAddr) -> io::Result<TcpListener> {
    let socket = Socket::new(Domain::for_address(address), Type::STREAM, None)?;
    if address.is_ipv6() {
        socket.set_only_v6(false)?;
    }
    socket.set_reuse_address(true)?;
    socket.set_nonblocking(true)?;
    socket.bind(&address.into())?;
    socket.listen(BACKLOG)?;
    TcpListener::from_std(socket.into())
}

pub(super) fn tune(stream: &TcpStream) -> io::Result<()> {
    stream.set_nodelay(true)?;
    SockRef::from(stream).set_send_buffer_size(SEND_BUFFER)?;
    SockRef::from(stream).set_tcp_keepalive(&KEEPALIVE)
}

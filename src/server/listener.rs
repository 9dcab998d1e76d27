//! The doors' listeners, and the socket options for them and their connections.

use std::net::SocketAddr;
use std::time::Duration;
use std::{io, iter};

use anyhow::{anyhow, ensure};
use itertools::Itertools;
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
    pub(super) ssh: Option<TcpListener>,
    pub(super) web: Option<TcpListener>,
    /// Where they are, with the real port wherever 0 was asked for.
    pub doors: Doors,
}

impl Listeners {
    /// Opens the doors. One stays closed if its default port is taken, so the ports that were asked
    /// for are claimed first.
    pub(crate) fn bind(config: &Config) -> anyhow::Result<Self> {
        let wanted = config.doors();
        let asked_for = |setting| matches!(setting, DoorSetting::At(it) if it.port.is_some());
        let others = [("--ssh", config.ssh, wanted.ssh), ("--web", config.web, wanted.web)];
        let fixed =
            others.map(|(flag, setting, at)| Some((flag, at.filter(|_| asked_for(setting))?)));
        let all_fixed = iter::once(("--listen", wanted.telnet)).chain(fixed.into_iter().flatten());
        for [(one, at), (other, also_at)] in all_fixed.array_combinations() {
            let is_shared = at.port() != 0 && at.port() == also_at.port();
            ensure!(!is_shared, "{one} and {other} each need a port of their own");
        }

        let telnet = bind_for("--listen", wanted.telnet)?;
        let [ssh, web] = fixed.map(|door| door.map(|(flag, at)| bind_for(flag, at)).transpose());
        let (ssh, web) = (ssh?, web?);
        let ssh = ssh.or_else(|| bind_if_free("--ssh", wanted.ssh?, "SSH"));
        let web = web.or_else(|| bind_if_free("--web", wanted.web?, "the web page"));
        let address = |door: &Option<_>| door.as_ref().map(TcpListener::local_addr).transpose();
        let doors = Doors {
            telnet: telnet.local_addr()?,
            ssh: address(&ssh)?,
            web: address(&web)?,
            ..wanted
        };
        Ok(Self { telnet, ssh, web, doors })
    }
}

fn bind_if_free(flag: &str, address: SocketAddr, door: &str) -> Option<TcpListener> {
    bind_for(flag, address).inspect_err(|failure| warn!("going on without {door}: {failure}")).ok()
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

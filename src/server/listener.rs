//! Socket options for the listener and its connections.

use std::io;
use std::net::SocketAddr;
use std::time::Duration;

use socket2::{Domain, SockRef, Socket, TcpKeepalive, Type};
use tokio::net::{TcpListener, TcpStream};

/// Room for a whole class that connects in the same instant. The system may allow less.
const BACKLOG: i32 = 4096;

/// Many screens. Left to itself, the system holds megabytes for a client that never reads.
const SEND_BUFFER: usize = 64 * 1024;

/// Finds a closed laptop within a few minutes. A telnet keep-alive would show as garbage in `nc`.
const KEEPALIVE: TcpKeepalive =
    TcpKeepalive::new().with_time(Duration::from_mins(2)).with_interval(Duration::from_secs(20));

/// Listens on `address`. `[::]` takes IPv4 too, whatever the system's default.
pub(crate) fn bind(address: SocketAddr) -> io::Result<TcpListener> {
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

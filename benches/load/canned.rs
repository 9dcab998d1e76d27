//! A tokio server that answers each line with the next canned reply and records nothing. It does
//! only the socket work that any server must, so it shows the machine's limit.

use std::sync::Arc;

use anyhow::Result;
use tokio::io::{AsyncBufReadExt, AsyncWriteExt, BufReader};
use tokio::net::{TcpSocket, TcpStream};

use crate::script;

/// The argument with which the benchmark runs itself as this server.
pub(crate) const FLAG: &str = "--canned-server";

/// As many as gridhall lets queue.
const BACKLOG: u32 = 4096;

#[tokio::main]
pub(crate) async fn serve() -> Result<()> {
    let replies = Arc::new(script::replies()?);
    let socket = TcpSocket::new_v4()?;
    socket.bind(([127, 0, 0, 1], 0).into())?;
    let listener = socket.listen(BACKLOG)?;
    println!("listening on {}", listener.local_addr()?);
    loop {
        tokio::spawn(answer(listener.accept().await?.0, Arc::clone(&replies)));
    }
}

async fn answer(socket: TcpStream, canned: Arc<(String, Vec<String>)>) -> Result<()> {
    let (greeting, replies) = &*canned;
    socket.set_nodelay(true)?;
    let mut socket = BufReader::new(socket);
    let mut line = Vec::new();
    for reply in [greeting].into_iter().chain(replies.iter().cycle()) {
        socket.write_all(reply.as_bytes()).await?;
        line.clear();
        if socket.read_until(b'\n', &mut line).await? == 0 {
            break;
        }
    }
    Ok(())
}

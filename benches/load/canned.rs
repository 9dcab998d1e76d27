//! A tokio server that answers each line with the next canned reply and records nothing. It does
//! only the socket work that any server must, so it shows the machine's limit.

use std::sync::Arc;

use anyhow::Result;
use tokio::io::{AsyncBufReadExt, AsyncWriteExt, BufReader};
use tokio::net::{TcpSocket, TcpStream};

use crate::script;
use crate::stripped::Journal;

/// The argument with which the benchmark runs itself as this server.
pub(crate) const FLAG: &str = "--canned-server";

/// As many as gridhall lets queue.
const BACKLOG: u32 = 4096;

/// If it `stores` each line, it is the [stripped](crate::stripped) server.
#[tokio::main(flavor = "current_thread")]
pub(crate) async fn serve(stores: bool) -> Result<()> {
    let journal = stores.then(Journal::open).transpose()?;
    let replies = Arc::new(script::replies()?);
    let socket = TcpSocket::new_v4()?;
    socket.bind(([127, 0, 0, 1], 0).into())?;
    let listener = socket.listen(BACKLOG)?;
    println!("listening on {}", listener.local_addr()?);
    loop {
        tokio::spawn(answer(listener.accept().await?.0, Arc::clone(&replies), journal.clone()));
    }
}

async fn answer(
    socket: TcpStream,
    canned: Arc<(String, Vec<String>)>,
    journal: Option<Journal>,
) -> Result<()> {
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
        if let Some(journal) = &journal {
            journal.store().await?;
        }
    }
    Ok(())
}

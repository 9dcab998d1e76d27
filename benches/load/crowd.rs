//! Many clients, each with one line in flight, checking every reply.

use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use futures::future::try_join_all;
use tokio::io::{AsyncRead, AsyncReadExt, AsyncWrite, AsyncWriteExt};
use tokio::net::TcpStream;
use tokio::time::{sleep_until, timeout};

use crate::script::{Expected, Script};
use crate::servers::{CpuTime, Server};
use crate::ssh_client::Client;

const WARM_UP: Duration = Duration::from_secs(1);
const MEASURED: Duration = Duration::from_secs(3);

/// Ends a run whose server has hung.
const GIVE_UP: Duration = Duration::from_mins(2);

#[derive(Clone)]
pub(crate) struct Figures {
    pub(crate) lines_per_second: f64,
    pub(crate) median: Duration,
    pub(crate) p99: Duration,
    /// What the server has used in the measured window, for each line.
    pub(crate) cpu_per_line: Option<CpuTime>,
    /// Growth in resident memory from before the first client to the end of play.
    pub(crate) kib_per_session: Option<f64>,
}

#[tokio::main(flavor = "current_thread")]
pub(crate) async fn measure(server: &Server, script: Script, clients: usize) -> Result<Figures> {
    let plain = async || {
        let socket = TcpStream::connect(server.address).await?;
        socket.set_nodelay(true)?;
        Ok(socket)
    };
    let ssh = async || Ok(Client::connect(server.address).await?.shell(None).await?.into_stream());
    let script = Arc::new(script);
    let figures = async {
        if script.is_ssh {
            run(server, ssh, script, clients).await
        } else {
            run(server, plain, script, clients).await
        }
    };
    timeout(GIVE_UP, figures).await.context("the server hung")?
}

async fn run<S: AsyncRead + AsyncWrite + Unpin + Send + 'static>(
    server: &Server,
    connect: impl AsyncFn() -> Result<S>,
    script: Arc<Script>,
    clients: usize,
) -> Result<Figures> {
    let idle = server.resident_kib();
    let mut sockets = Vec::new();
    for _ in 0..clients {
        let mut socket = connect().await?;
        socket.write_all(script.opening.as_bytes()).await?;
        if let Some(greeting) = &script.greeting {
            receive(&mut socket, greeting, &mut Vec::with_capacity(1024)).await?;
        }
        sockets.push(socket);
    }

    let from = Instant::now() + WARM_UP;
    let tasks = sockets.into_iter().map(|socket| tokio::spawn(play(socket, script.clone(), from)));
    let tasks = try_join_all(tasks);
    sleep_until(from.into()).await;
    let before = server.cpu_time();
    sleep_until((from + MEASURED).into()).await;
    let cpu = server.cpu_time().zip(before);
    let finished = tasks.await?.into_iter().collect::<Result<Vec<_>>>()?;
    let busy = server.resident_kib();

    let mut times: Vec<_> = finished.into_iter().flat_map(|(_, times)| times).collect();
    ensure!(!times.is_empty(), "no line was answered");
    times.sort_unstable();
    Ok(Figures {
        lines_per_second: times.len() as f64 / MEASURED.as_secs_f64(),
        median: times[times.len() / 2],
        p99: times[times.len() * 99 / 100],
        cpu_per_line: cpu.map(|(after, before)| CpuTime {
            user: (after.user - before.user) / times.len() as f64,
            kernel: (after.kernel - before.kernel) / times.len() as f64,
        }),
        kib_per_session: busy.zip(idle).map(|(busy, idle)| (busy - idle) / clients as f64),
    })
}

/// Gives the socket back, still open, with the time taken by each reply in the measured window.
async fn play<S: AsyncRead + AsyncWrite + Unpin>(
    mut socket: S,
    script: Arc<Script>,
    from: Instant,
) -> Result<(S, Vec<Duration>)> {
    let mut buffer = Vec::with_capacity(512);
    let mut times = Vec::new();
    for (line, expected) in script.exchanges.iter().cycle() {
        let sent = Instant::now();
        socket.write_all(line).await?;
        receive(&mut socket, expected, &mut buffer).await?;
        let answered = Instant::now();
        if answered >= from + MEASURED {
            break;
        } else if answered >= from {
            times.push(answered - sent);
        }
    }
    Ok((socket, times))
}

pub(crate) async fn receive(
    socket: &mut (impl AsyncRead + Unpin),
    expected: &Expected,
    buffer: &mut Vec<u8>,
) -> Result<()> {
    buffer.clear();
    while !expected.is_met_by(buffer)? {
        ensure!(socket.read_buf(buffer).await? > 0, "the server hung up");
    }
    Ok(())
}

//! The runtime and signals of the commands that host or join sessions.

use std::io;

use futures::{FutureExt, Stream, StreamExt, stream};
use tokio::runtime;
use tokio::signal::unix::{SignalKind, signal};

/// Runs `work` to its end, without waiting for a blocked read of stdin or write to stderr.
pub(super) fn block_on(work: impl Future<Output = anyhow::Result<()>>) -> anyhow::Result<()> {
    // Huge pages suit a solver's table. Here they would cost each job's thread 2 MiB to clear.
    #[cfg(target_os = "linux")]
    let _ = rustix::thread::disable_transparent_huge_pages(true);
    // One thread for all sockets: a line takes microseconds, and slow work has threads of its own.
    let runtime = runtime::Builder::new_current_thread().enable_all().build()?;
    let outcome = runtime.block_on(work);
    runtime.shutdown_background();
    outcome
}

/// Catches Ctrl-C and SIGTERM from now on. The future completes on the first.
pub(super) fn stop_signal() -> io::Result<impl Future<Output = ()>> {
    Ok(stop_signals()?.into_future().map(drop))
}

/// The same, as a stream with an item for each.
pub(super) fn stop_signals() -> io::Result<impl Stream<Item = ()>> {
    Ok(stream::select(signals(SignalKind::interrupt())?, signals(SignalKind::terminate())?))
}

/// Catches SIGHUP from now on. The stream has an item for each.
pub(super) fn hangups() -> io::Result<impl Stream<Item = ()>> {
    signals(SignalKind::hangup())
}

fn signals(kind: SignalKind) -> io::Result<impl Stream<Item = ()>> {
    let mut caught = signal(kind)?;
    Ok(stream::poll_fn(move |context| caught.poll_recv(context)))
}

//! Sends the server's log to stderr from a thread of its own, so a stalled stderr stalls no one.

use std::io::{self, BufWriter, IsTerminal, Write};
use std::time::Duration;

use crate::config::LogFormat;
use tracing::level_filters::LevelFilter;
use tracing_appender::non_blocking::{ErrorCounter, NonBlockingBuilder, WorkerGuard};
use tracing_subscriber::EnvFilter;

/// How many lines may wait for stderr. Past that they are dropped, and the count is logged.
const BACKLOG: usize = 16 * 1024;

/// How long the log's thread rests between writes.
const REST: Duration = Duration::from_millis(5);

/// How long an exit waits for a stalled stderr.
const EXIT_PATIENCE: Duration = Duration::from_secs(1);

pub(super) struct Log {
    guard: WorkerGuard,
    dropped: ErrorCounter,
}

impl Log {
    pub(super) fn start(format: LogFormat) -> Self {
        let (writer, guard) = NonBlockingBuilder::default()
            .buffered_lines_limit(BACKLOG)
            .finish(Batched(BufWriter::with_capacity(64 * 1024, io::stderr())));
        let dropped = writer.error_counter();
        let filter =
            EnvFilter::builder().with_default_directive(LevelFilter::INFO.into()).from_env_lossy();
        let log = tracing_subscriber::fmt()
            .with_env_filter(filter)
            .with_writer(writer)
            .with_target(false);
        match format {
            LogFormat::Text if io::stderr().is_terminal() => log.init(),
            LogFormat::Text => log.with_ansi(false).init(),
            LogFormat::Json => log.json().with_span_list(false).init(),
        }
        // The usual hook writes to stderr itself, and would wait for it.
        std::panic::set_hook(Box::new(|panic| tracing::error!(panic = panic.to_string())));
        Self { guard, dropped }
    }

    /// Writes out what is waiting, if stderr will take it.
    pub(super) async fn finish(self) {
        let lines = self.dropped.dropped_lines();
        if lines > 0 {
            tracing::warn!(
                lines,
                "stderr fell behind, and the log dropped lines; the journal did not"
            );
        }
        let flush = tokio::task::spawn_blocking(|| drop(self.guard));
        let _ = tokio::time::timeout(EXIT_PATIENCE, flush).await;
    }
}

/// Rests after each flush. Lines then gather, where each would otherwise cost the session that
/// logged it a system call to wake this thread.
struct Batched<W>(W);

impl<W: Write> Write for Batched<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()?;
        std::thread::sleep(REST);
        Ok(())
    }
}

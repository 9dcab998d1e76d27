//! `gridhall play`

use gridhall::config::Limit;
use gridhall::journal::Journal;
use gridhall::session::{self, Client, Pace};
use tokio::io;
use tokio_util::sync::CancellationToken;

use super::process;
use super::settings::Settings;

#[derive(clap::Args)]
pub(crate) struct Args {
    #[command(flatten)]
    settings: Settings,
}

impl Args {
    pub(super) fn run(self) -> anyhow::Result<()> {
        let folder = self.settings.folder()?;
        process::block_on(async {
            let stopping = CancellationToken::new();
            let (signal, stop) = (process::stop_signal()?, stopping.clone());
            tokio::spawn(async move {
                signal.await;
                stop.cancel();
            });

            let (journal, writer) = Journal::open(&folder)?;
            let mut terminal =
                Client::new(io::join(io::stdin(), io::stdout()), Pace::lines_per_second(Limit(0)));
            let outcome = session::run(&mut terminal, "local".into(), journal, &stopping).await;
            writer.finish().await?;
            terminal.flush().await?;
            Ok(outcome?)
        })
    }
}

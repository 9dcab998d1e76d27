//! `gridhall play`

use gridhall::config::Limit;
use gridhall::journal::{DataFolder, Journal};
use gridhall::session::{self, Client, Host, Pace};
use tokio::io;

use super::process;
use super::settings::Settings;

#[derive(clap::Args)]
pub(crate) struct Args {
    #[command(flatten)]
    settings: Settings,
}

impl Args {
    pub(super) fn run(self) -> anyhow::Result<()> {
        let config = self.settings.load()?;
        let (folder, presets) = (DataFolder::new(&config.data)?, config.presets()?);
        process::block_on(async {
            let signal = process::stop_signal()?;
            let (journal, writer) = Journal::open(&folder)?;
            let host = Host::new(journal, presets);
            let shutdown = host.shutdown.clone();
            tokio::spawn(async move {
                signal.await;
                shutdown.cancel();
            });

            let mut terminal =
                Client::new(io::join(io::stdin(), io::stdout()), Pace::lines_per_second(Limit(0)));
            let outcome = session::run(&mut terminal, "local".into(), &host).await;
            drop(host);
            writer.finish().await?;
            terminal.flush().await?;
            Ok(outcome?)
        })
    }
}

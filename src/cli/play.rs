//! `gridhall play`

use gridhall::budget::Limits;
use gridhall::class::{Class, Occasion};
use gridhall::journal::{DataFolder, Journal};
use gridhall::session::{self, Arrival, Client, Host};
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
        let config = self.settings.clone().load()?;
        let (folder, syllabus) = (DataFolder::new(&config.data)?, self.settings.syllabus(&config)?);
        process::block_on(async {
            let (journal, writer) = Journal::open(&folder)?;
            let class = Class::open(syllabus, &folder, Occasion::InPassing)?;
            let host = Host::new(journal, class, Limits::default())?;
            let signal = process::stop_signal()?;
            let stop = async {
                signal.await;
                host.hall.close();
                std::future::pending().await
            };

            let mut terminal = Client::new(io::join(io::stdin(), io::stdout()));
            let arrival = Arrival { peer: "local".into(), ..Arrival::default() };
            let outcome = tokio::select! {
                outcome = session::run(&mut terminal, arrival, &host) => outcome,
                never = stop => never,
            };
            drop(host);
            let closed = writer.finish().await;
            terminal.flush().await?;
            closed?;
            Ok(outcome?)
        })
    }
}

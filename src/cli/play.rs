//! `gridhall play`

use gridhall::budget::{Allowance, Limits};
use gridhall::class::{Class, Occasion, Syllabus};
use gridhall::journal::{DataFolder, Journal};
use gridhall::session::{self, Client, Host};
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
        let (folder, syllabus) = (DataFolder::new(&config.data)?, Syllabus::of(&config)?);
        process::block_on(async {
            let (journal, writer) = Journal::open(&folder)?;
            let syllabus = Syllabus { assignments: self.settings.assignments()?, ..syllabus };
            let host = Host::new(
                journal,
                Class::open(syllabus, &folder, Occasion::InPassing)?,
                Limits::default(),
            );
            let signal = process::stop_signal()?;
            let stop = async {
                signal.await;
                host.hall.close();
                std::future::pending().await
            };

            let mut terminal = Client::new(io::join(io::stdin(), io::stdout()));
            let outcome = tokio::select! {
                outcome = session::run(&mut terminal, "local".into(), Allowance::default(), &host) => outcome,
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

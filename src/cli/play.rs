//! `gridhall play`

use crate::course::OpenMode;
use crate::doors::local;
use crate::records::journal::{DataFolder, Journal};
use crate::session::budget::Limits;
use crate::session::{self, Connection, Services};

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
        let folder = DataFolder::new(&config.data)?;
        let course_settings = self.settings.course_settings(&config)?;
        process::block_on(async {
            let (journal, writer) = Journal::open(&folder)?;
            let services = Services::open(
                journal,
                course_settings,
                OpenMode::SameSettings,
                Limits::default(),
            )?;
            let signal = process::stop_signal()?;
            let stop = async {
                signal.await;
                services.hall.close();
                std::future::pending().await
            };

            let mut terminal = local::connection()?;

            let outcome = tokio::select! {
                outcome = session::run(&mut terminal, Box::default(), &services) => outcome,
                never = stop => never,
            };
            drop(services);
            let closed = writer.finish().await;
            terminal.flush().await?;
            closed?;
            Ok(outcome?)
        })
    }
}

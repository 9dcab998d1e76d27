//! `gridhall play`

use crate::course::{CourseSettings, OpenMode};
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
            let mut terminal = local::connection()?;
            let (journal, writer) = Journal::open(&folder)?;
            let outcome = play(&mut terminal, journal, course_settings).await;
            let closed = writer.finish().await;
            terminal.flush().await?;
            closed?;
            outcome
        })
    }
}

async fn play(
    terminal: &mut impl Connection,
    journal: Journal,
    settings: CourseSettings,
) -> anyhow::Result<()> {
    let services = Services::open(journal, settings, OpenMode::SameSettings, Limits::default())?;
    let signal = process::stop_signal()?;
    let stop = async {
        signal.await;
        services.hall.close();
        std::future::pending().await
    };
    tokio::select! {
        outcome = session::run(terminal, Box::default(), &services) => Ok(outcome?),
        never = stop => never,
    }
}

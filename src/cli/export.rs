//! `gridhall export`

use std::io::Write;

use gridhall::event::SessionId;
use gridhall::replay::write_jsonl;

use super::settings::Settings;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The session's number, from its greeting or from gridhall sessions
    id: SessionId,

    /// The form to write
    #[arg(long, default_value = "jsonl")]
    format: Format,

    #[command(flatten)]
    settings: Settings,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    /// JSON Lines: a header, then an object an event
    Jsonl,
}

impl Args {
    pub(super) fn run(self, out: &mut impl Write) -> anyhow::Result<()> {
        let stored = self.settings.reader()?.session(self.id)?;
        match self.format {
            Format::Jsonl => Ok(write_jsonl(&stored.record, out)?),
        }
    }
}

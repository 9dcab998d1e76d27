//! `gridhall replay`

use std::io::Write;

use gridhall::event::SessionId;
use gridhall::replay::write_transcript;
use jiff::tz::TimeZone;

use super::settings::Settings;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The session's number, from its greeting or from gridhall sessions
    id: SessionId,

    #[command(flatten)]
    settings: Settings,
}

impl Args {
    pub(super) fn run(self, out: &mut impl Write) -> anyhow::Result<()> {
        let stored = self.settings.reader()?.session(self.id)?;
        Ok(write_transcript(&stored.record, &TimeZone::system(), out)?)
    }
}

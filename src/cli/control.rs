//! `gridhall announce`, `kick` and `reload`

use std::io::Write;

use super::settings::Settings;
use crate::server::ask;
use crate::server::operations::{Announce, Kick, Reload};
use crate::text::counted;

#[derive(clap::Args)]
pub(crate) struct AnnounceArgs {
    /// What to say
    #[arg(required = true)]
    text: Vec<String>,

    /// Tell only the students in this section
    #[arg(long)]
    section: Option<String>,

    #[command(flatten)]
    settings: Settings,
}

#[derive(clap::Args)]
pub(crate) struct KickArgs {
    /// A session's id from gridhall who, or else a student's id or a player's name
    id: String,

    #[command(flatten)]
    settings: Settings,
}

impl AnnounceArgs {
    pub(super) fn run(self, out: &mut impl Write) -> anyhow::Result<()> {
        let announcement = Announce { text: self.text.join(" "), section: self.section };
        let players = ask(&self.settings.folder()?, &announcement)?;
        Ok(writeln!(out, "Told {}.", counted(players, "player"))?)
    }
}

impl KickArgs {
    pub(super) fn run(self, out: &mut impl Write) -> anyhow::Result<()> {
        let kicked = ask(&self.settings.folder()?, &Kick(self.id))?;
        Ok(writeln!(out, "Ended session {}, of {}.", kicked.session, kicked.name)?)
    }
}

pub(super) fn reload(settings: Settings, out: &mut impl Write) -> anyhow::Result<()> {
    let reloaded = ask(&settings.folder()?, &Reload)?;
    writeln!(out, "Reloaded, with {}.", counted(reloaded.assignments, "assignment"))?;
    for warning in reloaded.warnings {
        writeln!(out, "Warning: {warning}.")?;
    }
    Ok(())
}

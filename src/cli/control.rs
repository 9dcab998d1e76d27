//! `gridhall announce`, `message`, `lower`, `kick` and `reload`

use std::io::Write;

use super::office::ask;
use super::settings::Settings;
use crate::server::operations::{Announce, Kick, LowerHand, Reload, Tell, WhichPlayer};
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

#[derive(clap::Args)]
pub(crate) struct MessageArgs {
    /// A student's id, or else a session's from gridhall who, or a player's name
    id: String,

    /// What to say
    #[arg(required = true)]
    text: Vec<String>,

    #[command(flatten)]
    settings: Settings,
}

#[derive(clap::Args)]
pub(crate) struct LowerArgs {
    /// A student's id, or else a session's from gridhall who, or a player's name
    id: String,

    #[command(flatten)]
    settings: Settings,
}

impl MessageArgs {
    pub(super) fn run(self, out: &mut impl Write) -> anyhow::Result<()> {
        let message = Tell { player: WhichPlayer::Called(self.id), text: self.text.join(" ") };
        Ok(writeln!(out, "Told {}.", ask(&self.settings.folder()?, &message)?)?)
    }
}

impl LowerArgs {
    pub(super) fn run(self, out: &mut impl Write) -> anyhow::Result<()> {
        let name = ask(&self.settings.folder()?, &LowerHand(WhichPlayer::Called(self.id)))?;
        Ok(writeln!(out, "Lowered the hand of {name}.")?)
    }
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
        let kicked = ask(&self.settings.folder()?, &Kick(WhichPlayer::SessionOrCalled(self.id)))?;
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

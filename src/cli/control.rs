//! `gridhall announce`, `kick` and `reload`

use std::io::Write;

use gridhall::server::Order;

use super::settings::Settings;

#[derive(clap::Args)]
pub(crate) struct Announce {
    /// What to say
    #[arg(required = true)]
    text: Vec<String>,

    #[command(flatten)]
    settings: Settings,
}

#[derive(clap::Args)]
pub(crate) struct Kick {
    /// A session's id from gridhall who, or else a student's id or a player's name
    id: String,

    #[command(flatten)]
    settings: Settings,
}

impl Announce {
    pub(super) fn run(self, out: &mut impl Write) -> anyhow::Result<()> {
        give(&Order::Announce(self.text.join(" ")), self.settings, out)
    }
}

impl Kick {
    pub(super) fn run(self, out: &mut impl Write) -> anyhow::Result<()> {
        give(&Order::Kick(self.id), self.settings, out)
    }
}

pub(super) fn give(order: &Order, settings: Settings, out: &mut impl Write) -> anyhow::Result<()> {
    let lines: Vec<String> = order.send(&settings.folder()?)?;
    Ok(lines.iter().try_for_each(|line| writeln!(out, "{line}"))?)
}

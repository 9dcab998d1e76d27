//! `gridhall backup`

use std::io::Write;
use std::path::PathBuf;

use super::settings::Settings;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The copy to make; it must not exist yet
    file: PathBuf,

    #[command(flatten)]
    settings: Settings,
}

impl Args {
    pub(super) fn run(self, out: &mut impl Write) -> anyhow::Result<()> {
        self.settings.reader()?.back_up(&self.file)?;
        writeln!(out, "Copied the journal to {}.", self.file.display())?;
        Ok(writeln!(out, "To go back to it, stop the server and run gridhall restore on it.")?)
    }
}

//! `gridhall restore`

use std::io::Write;
use std::path::PathBuf;

use crate::records::journal;
use anyhow::Context;

use super::office::record;
use super::settings::Settings;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// A copy that gridhall backup made; it is left as it is
    file: PathBuf,

    #[command(flatten)]
    settings: Settings,
}

impl Args {
    pub(super) fn run(self, out: &mut impl Write) -> anyhow::Result<()> {
        let folder = self.settings.folder()?;
        let file = self.file.display();
        let aside = journal::restore(&folder, &self.file)
            .with_context(|| format!("cannot restore {file}"))?;
        writeln!(out, "Restored {file} as the journal in {}.", folder.path().display())?;
        writeln!(
            out,
            "The moves, the roster, the login codes and any SSH host key are that copy's."
        )?;
        if let Some(aside) = aside {
            writeln!(out, "The journal that was there is kept in {}.", aside.display())?;
        }
        record(&folder, "restored a backup, so what was done since that is not here".into())
    }
}

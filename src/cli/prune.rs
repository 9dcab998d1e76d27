//! `gridhall prune`

use std::io::{self, Write};

use crate::config::Period;
use crate::records::journal::{self, Reader};
use crate::text::counted;
use crate::text::local_time;
use jiff::tz::TimeZone;

use super::batch::progress_bar;
use super::office::record;
use super::settings::Settings;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// Delete the sessions that ended before this, such as 2027-01-31
    #[arg(long, value_name = "DATE")]
    before: Period,

    /// Do not ask first
    #[arg(long)]
    yes: bool,

    #[command(flatten)]
    settings: Settings,
}

impl Args {
    pub(super) fn run(self) -> anyhow::Result<()> {
        let folder = self.settings.folder()?;
        let reader = Reader::open(&folder)?;
        let mut doomed = Vec::new();
        let mut total = 0;
        let cutoff = self.before.start;
        for session in reader.sessions() {
            let session = session?;
            total += 1;
            if session.started < cutoff
                && !session.is_open()
                && reader.last_active(&session)? < cutoff
            {
                doomed.push(session);
            }
        }
        let zone = TimeZone::system();
        let mut out = io::stdout();
        let old = doomed.len();
        reader.spare(&mut doomed)?;
        if old > doomed.len() {
            let spared = counted(old - doomed.len(), "old session");
            writeln!(
                out,
                "Keeping {spared}: a student's grade or a later session's game needs each."
            )?;
        }
        let Some((newest, oldest)) = doomed.first().zip(doomed.last()) else {
            // An earlier prune may have been stopped before it had wiped all traces.
            drop(reader);
            journal::prune(&folder, &[])?;
            return Ok(writeln!(
                out,
                "No session ended before {} that can go.",
                local_time(cutoff, &zone)
            )?);
        };
        writeln!(
            out,
            "This would delete {} of {}, for good:",
            doomed.len(),
            counted(total, "session")
        )?;
        for (which, session) in [("oldest", oldest), ("newest", newest)] {
            writeln!(
                out,
                "  the {which} is session {}, started {}",
                session.id,
                local_time(session.started, &zone)
            )?;
        }
        super::confirm_deletion(self.yes)?;

        // Someone may have resumed a game while the question waited.
        reader.spare(&mut doomed)?;
        drop(reader);
        let spinner = progress_bar(None);
        journal::prune(&folder, &doomed)?;
        drop(spinner);
        let sessions = counted(doomed.len(), "session");
        writeln!(out, "Deleted {sessions}.")?;
        record(&folder, format!("pruned {sessions}"))?;
        for copy in folder.copies() {
            writeln!(out, "An older copy of the journal may still have them: {}", copy.display())?;
        }
        Ok(())
    }
}

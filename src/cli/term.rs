//! `gridhall term`

use std::io::Write;

use anyhow::ensure;
use jiff::ZonedDateTime;

use super::settings::Settings;
use crate::course::{CourseSettings, Roster};
use crate::records::journal::{self, Reader};
use crate::text::counted;
use crate::text::tables::{Aligned, Rows, row};

#[derive(clap::Subcommand)]
pub(crate) enum Command {
    /// Keep this term's journal to read, and start a clean one; the server must be stopped
    End {
        /// What to call the term that ends [default: today's date]
        name: Option<String>,

        #[command(flatten)]
        settings: Settings,
    },
    /// List the terms that have ended
    List(Settings),
}

impl Command {
    pub(super) fn run(self, out: &mut impl Write) -> anyhow::Result<()> {
        match self {
            Self::End { name, settings } => {
                end(&name.unwrap_or_else(|| ZonedDateTime::now().date().to_string()), settings, out)
            }
            Self::List(settings) => {
                let mut rows = vec![row(["TERM", "STUDENTS", "ASSIGNMENTS"])];
                for (name, folder) in settings.folder()?.terms()? {
                    let reader = Reader::open(&folder)?;
                    let students = Roster::read(&reader)?.students().len();
                    let assignments = CourseSettings::last_assignments(&reader)?.len();
                    rows.push(vec![name, students.to_string(), assignments.to_string()]);
                }
                Ok(Aligned::new(out).write(rows)?)
            }
        }
    }
}

fn end(name: &str, settings: Settings, out: &mut impl Write) -> anyhow::Result<()> {
    let folder = settings.folder()?;
    let reader = Reader::open(&folder)?;
    let students = Roster::read(&reader)?.students().len();
    let has_sessions = reader.sessions().next().is_some();
    ensure!(students > 0 || has_sessions, "this term has no students and no sessions yet");
    drop(reader);

    let term = journal::end_term(&folder, name)?;
    let (students, path) = (counted(students, "student"), term.path().display());
    writeln!(out, "Ended the term {name:?}, with {students}. It is kept in {path}.")?;
    writeln!(
        out,
        "Any command reads it with --term: gridhall report --term {}",
        shlex::try_quote(name)?
    )?;
    writeln!(out, "Its grades are final, even for work that was not yet due.")?;
    writeln!(out, "The new term is empty, and no old code works in it.")?;
    Ok(writeln!(out, "Import its roster, and give its assignments their dates and extensions.")?)
}

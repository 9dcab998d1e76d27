//! `gridhall staff`

use std::io::Write;

use jiff::tz::TimeZone;

use super::office::{in_office, refresh_server};
use super::remark;
use super::settings::Settings;
use crate::course::{Assistant, Office, OfficeError, StaffAction, Student, one_called};
use crate::records::journal::Reader;
use crate::text::local_time;
use crate::text::tables::{Aligned, Rows, row};

#[derive(clap::Subcommand)]
pub(crate) enum Command {
    /// Add an assistant, who can watch, message and reset codes; or change one's name and sections
    Add {
        /// What the records call them; if the course system lists them, the id that it has
        id: String,

        /// The name that students are told
        name: Vec<String>,

        /// Limit them to this section; give it again for another
        #[arg(long, value_name = "NAME")]
        section: Vec<String>,

        #[command(flatten)]
        settings: Settings,
    },
    /// Remove an assistant, which closes their dashboard at once
    Remove {
        /// Their id
        id: String,

        #[command(flatten)]
        settings: Settings,
    },
    /// List the assistants
    List(Settings),
    /// End the links and sign-ins of all the staff, or of one assistant
    SignOut {
        /// The assistant's id
        id: Option<String>,

        #[command(flatten)]
        settings: Settings,
    },
    /// List what staff have done, oldest first
    Log {
        /// Only what was about this student: an id or a name
        student: Option<String>,

        #[command(flatten)]
        settings: Settings,
    },
}

impl Command {
    pub(super) fn run(self, out: &mut impl Write) -> anyhow::Result<()> {
        match self {
            Self::Add { id, name, section, settings } => {
                let assistant = Assistant { id, name: name.join(" "), sections: section };
                change(settings, out, |office| office.add_assistant(&assistant))?;
                remark(format!(
                    "For their link, run: gridhall dashboard --for {}",
                    shlex::try_quote(&assistant.id)?
                ));
                Ok(())
            }
            Self::Remove { id, settings } => {
                change(settings, out, |office| office.remove_assistant(&id))
            }
            Self::SignOut { id, settings } => {
                change(settings, out, |office| office.sign_out(id.as_deref()))
            }
            Self::List(settings) => {
                let assistants = Assistant::read_all(&settings.reader()?)?;
                let rows = assistants.iter().map(|it| row([&*it.id, &it.name, &it.scope()]));
                Ok(Aligned::new(out)
                    .write([row(["ID", "NAME", "SECTIONS"])].into_iter().chain(rows))?)
            }
            Self::Log { student, settings } => log(student.as_deref(), &settings.reader()?, out),
        }
    }
}

/// Makes a change in a journal that exists, and has any server take it up.
fn change(
    settings: Settings,
    out: &mut impl Write,
    work: impl FnOnce(&mut Office<'_>) -> Result<String, OfficeError>,
) -> anyhow::Result<()> {
    let folder = settings.folder()?;
    Reader::open(&folder)?;
    let said = in_office(&folder, work)?;
    refresh_server(&folder)?;
    writeln!(out, "{said}")?;
    Ok(out.flush()?)
}

fn log(who: Option<&str>, reader: &Reader, out: &mut impl Write) -> anyhow::Result<()> {
    let students = Student::read_all(reader)?;
    let student = who.map(|who| one_called(&students, who)).transpose()?;
    let actions = StaffAction::read_latest(reader, student.map(|it| &it.id), u32::MAX)?;
    let zone = TimeZone::system();
    let rows = actions.iter().rev().map(|StaffAction { time, who, student, action }| {
        let student = student.as_ref().map_or("-", |id| id.as_str());
        row([&*local_time(*time, &zone).to_string(), who, student, action])
    });
    Ok(Aligned::new(out)
        .write([row(["WHEN", "WHO", "STUDENT", "ACTION"])].into_iter().chain(rows))?)
}

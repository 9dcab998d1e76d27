//! `gridhall roster erase`

use std::fs::File;
use std::io::{Read, Write};
use std::path::{Path, PathBuf};
use std::thread;
use std::time::Duration;

use anyhow::{Context, bail, ensure};
use itertools::Itertools;

use crate::cli::batch::progress_bar;
use crate::cli::office::{record, refresh_server};
use crate::cli::settings::Settings;
use crate::cli::{confirm_deletion, remark};
use crate::course::{Assignment, Student, erase};
use crate::records::journal::{self, DataFolder, Reader, TableWriter};
use crate::state::StudentId;
use crate::text::counted;

/// How long the student's sessions are given to end.
const BETWEEN_LOOKS: Duration = Duration::from_millis(50);
const LOOKS: usize = 100;

/// How much of a file that is not a journal is searched, in bytes.
const MOST_SEARCHED: u64 = 256 << 20;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The student's id
    id: String,

    /// Do not ask first
    #[arg(long)]
    yes: bool,

    #[command(flatten)]
    settings: Settings,
}

/// A journal that has the student.
struct Holder {
    student: Student,
    tables: TableWriter,
    /// Its folder, unless it is only a copy.
    folder: Option<DataFolder>,
    path: PathBuf,
}

/// What a data folder has.
#[derive(Default)]
struct Survey {
    holders: Vec<Holder>,
    /// The copies that cannot be read, each with why.
    unreadable: Vec<(PathBuf, journal::Error)>,
    /// The files that are no journals.
    others: Vec<PathBuf>,
}

impl Args {
    pub(super) fn run(self, out: &mut impl Write) -> anyhow::Result<()> {
        let folder = self.settings.clone().folder()?;
        let class = Student::read_all(&Reader::open(&folder)?)?;
        let Survey { holders, unreadable, others } =
            Survey::of(&folder, &StudentId::new(&self.id))?;
        let Some(student) = holders.first().map(|holder| holder.student.clone()) else {
            bail!("no student has the id {:?}; gridhall roster list shows them", self.id);
        };
        writeln!(out, "This deletes {} and all of their work, for good:", student.name_and_id())?;
        for Holder { student, tables, path, .. } in &holders {
            let sessions = tables.reader().sessions_of(&student.id)?.len();
            writeln!(out, "  {} in {}", counted(sessions, "session"), path.display())?;
        }
        out.flush()?;
        confirm_deletion(self.yes)?;

        let has_extension =
            |it: &Assignment| it.extensions.keys().any(|who| student.answers_to(who, &class));
        let extended =
            self.settings.assignments().unwrap_or_default().into_iter().filter(has_extension);
        let extended = extended.map(|assignment| assignment.name).join(", ");
        let mentions = holders.iter().flat_map(|it| it.student.mentions()).unique().collect_vec();
        let spinner = progress_bar(None);
        for holder in holders {
            let path = holder.path.display().to_string();
            holder.erase().context(path)?;
        }
        drop(spinner);
        writeln!(
            out,
            "Erased. The server's log, and any file outside the data folder, are not changed."
        )?;
        out.flush()?;

        if !extended.is_empty() {
            remark(format!("Take their extension out of the settings file, for: {extended}."));
        }
        for path in others.iter().filter(|path| has_any(path, &mentions)) {
            remark(format!("{} is not a journal, and still has their name or id.", path.display()));
        }
        for (path, cause) in &unreadable {
            remark(format!("{} may still have them, so delete it: {cause}", path.display()));
        }
        ensure!(unreadable.is_empty(), "{} could not be read", counted(unreadable.len(), "file"));
        Ok(())
    }
}

impl Survey {
    /// Looks in a folder and in those of its terms.
    fn of(folder: &DataFolder, id: &StudentId) -> anyhow::Result<Self> {
        let mut survey = Self::default();
        let terms = folder.terms()?.into_iter().map(|(_, term)| term);
        for folder in [folder.clone()].into_iter().chain(terms) {
            survey.add(TableWriter::open(&folder)?, folder.path(), Some(&folder), id)?;
            for path in folder.other_files() {
                match TableWriter::open_copy(&path) {
                    Ok(Some(tables)) => survey.add(tables, &path, None, id)?,
                    Ok(None) => survey.others.push(path),
                    Err(cause) => survey.unreadable.push((path, cause)),
                }
            }
        }
        Ok(survey)
    }

    fn add(
        &mut self,
        mut tables: TableWriter,
        path: &Path,
        folder: Option<&DataFolder>,
        id: &StudentId,
    ) -> anyhow::Result<()> {
        tables.finish_erasing()?;
        if let Some(student) = Student::read_any(tables.reader(), id)?
            && self
                .holders
                .first()
                .is_none_or(|first| super::is_same_person(&first.student, &student, path))
        {
            self.holders.push(Holder {
                student,
                tables,
                folder: folder.cloned(),
                path: path.into(),
            });
        }
        Ok(())
    }
}

impl Holder {
    /// A session that went on would write the student into the journal again, so they are first
    /// taken off the roster, which ends any that the server has.
    fn erase(self) -> anyhow::Result<()> {
        let Self { student, mut tables, folder, .. } = self;
        if let Some(folder) = &folder {
            Student::store_all(&mut tables, [&student.clone().removed()])?;
            refresh_server(folder)?;
            let is_playing = || {
                anyhow::Ok(tables.reader().sessions_of(&student.id)?.iter().any(|it| it.is_open()))
            };
            for look in 1.. {
                if !is_playing()? {
                    break;
                }
                ensure!(
                    look < LOOKS,
                    "they are off the roster, but still in gridhall play; end that, and run this again"
                );
                thread::sleep(BETWEEN_LOOKS);
            }
        }
        erase(&student, &mut tables)?;
        folder.map_or(Ok(()), |folder| record(&folder, "erased a student".into()))
    }
}

fn has_any(path: &Path, mentions: &[String]) -> bool {
    let mut bytes = Vec::new();
    let read = File::open(path).and_then(|file| file.take(MOST_SEARCHED).read_to_end(&mut bytes));
    read.is_ok() && mentions.iter().any(|it| memchr::memmem::find(&bytes, it.as_bytes()).is_some())
}

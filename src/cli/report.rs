//! `gridhall report`

use std::io::{self, IsTerminal, Write};

use crate::course::{Damage, Error, GradebookEntry, Report, Student};
use crate::records::journal::DataFolder;
use crate::text::counted;
use crate::text::{clock, printable};
use anyhow::ensure;
use itertools::Itertools;
use jiff::{SignedDuration, Timestamp};

use super::batch::progress_bar;
use super::remark;
use super::settings::Settings;
use super::tables::{Aligned, Rows, Spreadsheet, row};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The form to write
    #[arg(long, default_value = "table", ignore_case = true)]
    format: Format,

    /// A row a student and a column of points for each assignment that has opened, to upload to a
    /// course system; a cell is empty until it is earned or due
    #[arg(long)]
    wide: bool,

    #[command(flatten)]
    settings: Settings,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Format {
    /// For a terminal
    Table,
    /// For a spreadsheet
    Csv,
    /// One page, which also shows where the class most often went wrong
    Html,
}

impl Args {
    pub(super) fn run(self, out: &mut impl Write) -> anyhow::Result<()> {
        let now = Timestamp::now();
        let config = self.settings.clone().load()?;
        let assignments = self.settings.course_settings(&config)?.assignments;
        let mut report = Report::of(&DataFolder::new(&config.data)?, assignments)?;
        super::warn(&report.warnings);
        ensure!(
            !report.roster.students().is_empty(),
            "the roster is empty; gridhall roster import fills it"
        );
        ensure!(
            !report.assignments.is_empty(),
            "there are no assignments; --config names the file that sets them"
        );
        if self.wide && self.format != Format::Html {
            for assignment in
                report.assignments.extract_if(.., |assignment| !assignment.has_opened(now))
            {
                remark(format!("Left out {:?}, which has not opened.", assignment.name.as_str()));
            }
        }

        // On a terminal the rows themselves show that it is working.
        let spinner = (!io::stdout().is_terminal()).then(|| progress_bar(None));
        let damage = match self.format {
            Format::Html => report.write_page(out)?,
            Format::Table => self.write_rows(&report, now, Aligned::new(&mut *out))?,
            Format::Csv => {
                let sheet = Spreadsheet::new(&mut *out, !is_ascii(&report))?;
                self.write_rows(&report, now, sheet)?
            }
        };
        drop(spinner);
        out.flush()?;
        for game in &damage {
            remark(printable(&format!("Not marked: {game}.")));
        }
        ensure!(damage.is_empty(), "{} could not be marked", counted(damage.len(), "game"));
        Ok(())
    }

    fn write_rows<'a>(
        &self,
        report: &'a Report,
        now: Timestamp,
        mut rows: impl Rows,
    ) -> Result<Vec<Damage<'a>>, Error> {
        let damage = if self.wide {
            write_wide(report, now, &mut rows)
        } else {
            write_long(report, self.format, &mut rows)
        }?;
        rows.finish()?;
        Ok(damage)
    }
}

fn is_ascii(report: &Report) -> bool {
    let is_plain = |student: &Student| {
        let mut columns = student.columns.iter().flat_map(|(heading, cell)| [heading, cell]);
        student.id.as_str().is_ascii()
            && student.name.is_ascii()
            && columns.all(|text| text.is_ascii())
    };
    report.roster.students().iter().all(is_plain)
        && report.assignments.iter().all(|assignment| assignment.name.as_str().is_ascii())
}

fn write_long<'a>(
    report: &'a Report,
    format: Format,
    rows: &mut impl Rows,
) -> Result<Vec<Damage<'a>>, Error> {
    let header = match format {
        Format::Csv => {
            "id name assignment status points out_of progress progress_in_time late_seconds attempts moves seconds hints session"
        }
        _ => "ID NAME ASSIGNMENT STATUS POINTS PROGRESS LATE ATTEMPTS MOVES TIME HINTS SESSION",
    };
    let header = row(header.split(' '));
    rows.add(&header)?;
    report.for_each_row(|student, entries| {
        for (assignment, entry) in report.assignments.iter().zip(entries) {
            let mut cells = row([student.id.as_str(), &student.name, assignment.name.as_str()]);
            cells.extend(cells_of(entry, assignment.points, format));
            cells.resize(header.len() - 1, String::new());
            cells.push(text(entry.session()));
            rows.add(&cells)?;
        }
        Ok(())
    })
}

/// A spreadsheet gets lengths of time as numbers, because it would take `3:07` for a time of day.
fn cells_of(entry: &GradebookEntry, out_of: f64, format: Format) -> Vec<String> {
    let is_csv = format == Format::Csv;
    let length =
        |length: SignedDuration| if is_csv { length.as_secs().to_string() } else { clock(length) };
    let mut cells = vec![entry.credit.status.to_string()];
    match (is_csv, entry.credit.points) {
        (true, points) => cells.extend([text(points), out_of.to_string()]),
        (false, Some(points)) => cells.push(format!("{points}/{out_of}")),
        (false, None) => cells.push(format!("?/{out_of}")),
    }
    if let Some(standing) = &entry.standing {
        cells.push(standing.best().progress.to_string());
        if is_csv {
            cells.push(text(standing.best_before(entry.deadline)));
        }
        cells.extend([
            text(entry.credit.lateness.map(length)),
            standing.attempts.to_string(),
            standing.tally.moves.to_string(),
            length(standing.time),
            standing.tally.hints.to_string(),
        ]);
    }
    cells
}

fn write_wide<'a>(
    report: &'a Report,
    now: Timestamp,
    rows: &mut impl Rows,
) -> Result<Vec<Damage<'a>>, Error> {
    let columns = report.roster.students().iter().flat_map(|student| &student.columns);
    let headings = columns.map(|(heading, _)| heading.as_str()).unique().collect_vec();
    let names = report.assignments.iter().map(|assignment| assignment.name.as_str());
    rows.add(&row(headings.iter().copied().chain(names)))?;
    report.for_each_row(|student, entries| {
        let cell = |heading: &&str| {
            text(student.columns.iter().find(|(own, _)| own == heading).map(|(_, cell)| cell))
        };
        let grades = entries.iter().map(|entry| text(entry.points_to_post(now)));
        Ok(rows.add(&headings.iter().map(cell).chain(grades).collect_vec())?)
    })
}

/// A cell that may be empty.
fn text(value: Option<impl ToString>) -> String {
    value.map(|value| value.to_string()).unwrap_or_default()
}

//! `gridhall report`

use std::io::Write;

use anyhow::ensure;
use gridhall::class::{Mark, Report};
use gridhall::replay::clock;
use itertools::Itertools;
use jiff::SignedDuration;

use super::batch::progress_bar;
use super::settings::Settings;
use super::tables::{row, write_aligned, write_spreadsheet};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The form to write
    #[arg(long, default_value = "table", ignore_case = true)]
    format: Format,

    /// A row a student and a column of points an assignment, to upload to a course system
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
        let (folder, assignments) = (self.settings.clone().folder()?, self.settings.assignments()?);
        let spinner = progress_bar(None);
        let report = Report::of(&folder, assignments)?;
        let page = (self.format == Format::Html).then(|| report.page()).transpose()?;
        drop(spinner);
        report.warnings.iter().for_each(|warning| super::remark(format!("Warning: {warning}.")));
        ensure!(!report.rows.is_empty(), "the roster is empty; gridhall roster import fills it");
        ensure!(
            !report.assignments.is_empty(),
            "there are no assignments; --config names the file that sets them"
        );

        let rows = || if self.wide { wide(&report) } else { long(&report, self.format) };
        Ok(match page {
            Some(page) => writeln!(out, "{page}"),
            None if self.format == Format::Csv => write_spreadsheet(&rows(), out),
            None => write_aligned(&rows(), out),
        }?)
    }
}

fn long(report: &Report, format: Format) -> Vec<Vec<String>> {
    let header = match format {
        Format::Csv => {
            "id name assignment status points out_of progress progress_in_time late_seconds attempts moves seconds hints session"
        }
        _ => "ID NAME ASSIGNMENT STATUS POINTS PROGRESS LATE ATTEMPTS MOVES TIME HINTS SESSION",
    };
    let header = row(header.split(' '));
    let rows = report.rows.iter().flat_map(|(student, marks)| {
        report.assignments.iter().zip(marks).map(|(terms, mark)| {
            let mut cells = row([&student.id, &student.name, &terms.name].map(String::as_str));
            cells.extend(cells_of(mark, terms.points, format));
            cells.resize(header.len(), String::new());
            cells
        })
    });
    [header.clone()].into_iter().chain(rows).collect()
}

/// A spreadsheet gets lengths of time as numbers, because it would take `3:07` for a time of day.
fn cells_of(mark: &Mark, out_of: f64, format: Format) -> Vec<String> {
    let is_csv = format == Format::Csv;
    let length =
        |length: SignedDuration| if is_csv { length.as_secs().to_string() } else { clock(length) };
    let mut cells = vec![mark.status.to_string()];
    match is_csv {
        true => cells.extend([mark.points, out_of].map(|points| points.to_string())),
        false => cells.push(format!("{}/{out_of}", mark.points)),
    }
    if let Some(work) = &mark.standing {
        cells.push(work.best.words.clone());
        cells.extend(
            is_csv.then(|| work.best_in_time.clone().map(|best| best.words).unwrap_or_default()),
        );
        cells.extend([
            mark.lateness.map(length).unwrap_or_default(),
            work.attempts.to_string(),
            work.tally.moves.to_string(),
            length(work.time),
            work.tally.hints.to_string(),
            work.session.to_string(),
        ]);
    }
    cells
}

fn wide(report: &Report) -> Vec<Vec<String>> {
    let columns = report.rows.iter().flat_map(|(student, _)| &student.columns);
    let headings = columns.map(|(heading, _)| heading.as_str()).unique().collect_vec();
    let header =
        row(headings.iter().copied().chain(report.assignments.iter().map(|terms| &*terms.name)));
    let rows = report.rows.iter().map(|(student, marks)| {
        let cell = |heading: &&str| {
            student.columns.iter().find(|(own, _)| own == heading).map(|(_, cell)| cell.clone())
        };
        let cells = headings.iter().map(|heading| cell(heading).unwrap_or_default());
        cells.chain(marks.iter().map(|mark| mark.points.to_string())).collect()
    });
    [header].into_iter().chain(rows).collect()
}

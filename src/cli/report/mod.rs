//! `gridhall report`

mod rows;

use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use jiff::Timestamp;

use super::batch::progress_bar;
use super::input::{InputFile, SheetForm};
use super::remark;
use super::settings::Settings;
use crate::course::{Depth, Report};
use crate::text::tables::{Aligned, Spreadsheet};
use crate::text::{counted, printable};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The form to write
    #[arg(long, default_value = "table", ignore_case = true)]
    format: Format,

    /// Print a copy of a gradebook that Canvas, Moodle, Blackboard or Brightspace exported, with
    /// the assignments' cells filled in, to upload there (- for stdin)
    #[arg(long, value_name = "FILE", conflicts_with = "wide")]
    into: Option<PathBuf>,

    /// A row a student and a column of points for each assignment that has opened; a cell is empty
    /// until it is earned or due
    #[arg(long)]
    wide: bool,

    /// Only the students in this section
    #[arg(long)]
    section: Option<String>,

    #[command(flatten)]
    form: SheetForm,

    #[command(flatten)]
    settings: Settings,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Format {
    /// For a terminal
    Table,
    /// For a spreadsheet
    Csv,
    /// One page, which also shows who needs help and where the class most often went wrong
    Html,
}

impl Args {
    pub(super) fn run(self, out: &mut impl Write) -> anyhow::Result<()> {
        if self.into.is_some() && self.format == Format::Html {
            super::wrong_usage("--into prints a copy of its file, and cannot make a page");
        }
        let now = Timestamp::now();
        let report = self.grade()?;
        match (&self.into, self.format) {
            (Some(path), _) => self.fill(path, &report, now, out)?,
            (None, Format::Html) => report.write_page(&self.settings.flags(), now, out)?,
            (None, Format::Table) if self.wide => {
                report.write_wide(now, Aligned::new(&mut *out))?.iter().for_each(remark);
            }
            (None, Format::Table) => rows::for_a_terminal(&report, out)?,
            (None, Format::Csv) => {
                let sheet = Spreadsheet::new(&mut *out, !report.is_ascii())?;
                if self.wide {
                    report.write_wide(now, sheet)?.iter().for_each(remark);
                } else {
                    rows::for_a_spreadsheet(&report, sheet)?;
                }
            }
        }
        out.flush()?;
        let damage =
            report.damage().inspect(|game| remark(printable(&format!("Not marked: {game}."))));
        let damaged = damage.count();
        ensure!(damaged == 0, "{} could not be marked", counted(damaged, "game"));
        Ok(())
    }

    fn grade(&self) -> anyhow::Result<Report> {
        let depth = if self.format == Format::Html { Depth::Review } else { Depth::Grades };
        let (folder, assignments) = (self.settings.clone().folder()?, self.settings.assignments()?);
        let has_assignments = !assignments.is_empty();
        let spinner = progress_bar(None);
        let mut report = Report::of(&folder, assignments, self.section.clone(), depth)?;
        report.is_final = self.settings.is_ended_term();
        drop(spinner);
        super::warn(&report.warnings);
        ensure!(
            report.rows().next().is_some(),
            "the roster is empty; gridhall roster import fills it"
        );
        ensure!(
            has_assignments,
            "there are no assignments; --config names the file that sets them"
        );
        Ok(report)
    }

    fn fill(
        &self,
        path: &Path,
        report: &Report,
        now: Timestamp,
        out: &mut impl Write,
    ) -> anyhow::Result<()> {
        let input = InputFile::open(Some(path))?;
        let name = input.name.clone();
        let file = input.sheet(&self.form)?;
        ensure!(
            !file.text.is_empty(),
            "{name} is empty; if > emptied it, export it again and send the copy to another file"
        );
        let filled = report.fill(&file.text, now).context(name)?;
        if io::stdout().is_terminal() {
            filled
                .text
                .lines()
                .try_for_each(|line| writeln!(out, "{}", printable(&line.replace('\t', "  "))))?;
        } else {
            out.write_all(&file.encode(&filled.text))?;
        }
        out.flush()?;
        filled.account.iter().for_each(remark);
        if file.is_workbook {
            remark("That was a workbook. The copy is CSV, so give it a name that ends in .csv.");
        }
        Ok(())
    }
}

//! `gridhall roster import`

use std::collections::HashMap;
use std::io::Write;
use std::path::PathBuf;

use anyhow::{Context, ensure};
use itertools::Itertools;

use super::Slips;
use crate::cli::batch::progress_bar;
use crate::cli::input::{InputFile, SheetForm};
use crate::cli::remark;
use crate::cli::settings::Settings;
use crate::course::{ColumnChoice, Enrolment, NotFound, RosterFile, Sections, Student, in_section};
use crate::text::counted;

/// To drop more than this many, and most of the class, is taken for a sign of the wrong file.
const FEW: usize = 5;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The CSV or the workbook that a course system or a spreadsheet saved (- for stdin)
    file: PathBuf,

    /// Take those who are not in the file off the roster; their work is kept
    #[arg(long)]
    drop_missing: bool,

    /// Take only this section from the file; if it has no sections, put its students in this one
    #[arg(long, value_name = "NAME")]
    section: Option<String>,

    /// The heading of the column that students log in with, or with no header its number [default:
    /// found by its heading]
    #[arg(long, value_name = "HEADING")]
    id_column: Option<String>,

    /// The heading of the names; give it twice for a first and a last name
    #[arg(long, value_name = "HEADING")]
    name_column: Vec<String>,

    /// The heading of the sections
    #[arg(long, value_name = "HEADING")]
    section_column: Option<String>,

    #[command(flatten)]
    form: SheetForm,

    #[command(flatten)]
    slips: Slips,

    #[command(flatten)]
    settings: Settings,
}

impl Args {
    pub(super) fn run(self, out: &mut impl Write) -> anyhow::Result<()> {
        let known = super::known_students(&self.settings)?;
        let input = InputFile::open(Some(&self.file))?;
        let name = input.name.clone();
        let choice = ColumnChoice {
            id: self.id_column,
            names: self.name_column,
            section: self.section_column,
        };
        let file = RosterFile::read(&input.sheet(&self.form)?.text, &choice, &known)
            .context(name.clone())?;
        describe(&file);

        let section = self.section.as_deref();
        let has_sections = file.section_column.is_some();
        let listed = match section {
            Some(section) => {
                of_section(file.students, has_sections, section, &known).context(name)?
            }
            None => file.students,
        };
        let listed = super::without_assistants(listed, &self.settings)?;
        let spinner = progress_bar(None);
        let mut enrolment = Enrolment::of(listed, has_sections || section.is_some(), &known);
        drop(spinner);
        enrolment.unlisted.retain(|student| section.is_none_or(|name| student.sections.has(name)));
        let missing =
            enrolment.unlisted.iter().map(|it| format!("\n  {}", it.name_and_id())).join("");
        if self.drop_missing {
            let (going, staying) = (enrolment.unlisted.len(), enrolment.kept.len());
            ensure!(
                going <= staying.max(FEW),
                "that would drop {going} students and keep {staying}, so nothing was changed; for one \
                 section's file pass --section, and to drop them all the same use gridhall roster remove"
            );
            enrolment.remove_unlisted();
        }
        super::issue(&enrolment, &self.slips, false, self.settings, out)?;

        remark(format!("Added {}.", counted(enrolment.issued.len(), "student")));
        if let kept @ 1.. = enrolment.kept.len() {
            remark(format!(
                "Already on the roster, with no change of code: {}.",
                counted(kept, "student")
            ));
        }
        super::describe_changes(&enrolment.kept, &known);
        if !enrolment.removed.is_empty() {
            let dropped = counted(enrolment.removed.len(), "student");
            remark(format!(
                "Dropped {dropped}, not in this file. Their work is kept, and their codes end.{missing}"
            ));
        } else if !missing.is_empty() {
            let count = counted(enrolment.unlisted.len(), "student");
            remark(format!(
                "Not in this file: {count} on the roster. --drop-missing takes them off.{missing}"
            ));
        }
        Ok(())
    }
}

/// The `listed` students who are in a section, or were until now. If the file has no sections, all
/// are taken to be in it.
fn of_section(
    mut listed: Vec<Student>,
    has_sections: bool,
    section: &str,
    known: &[Student],
) -> Result<Vec<Student>, NotFound> {
    let members = known.iter().filter(|student| student.sections.has(section));
    let members: HashMap<_, _> = members.map(|it| (it.id.key(), &it.sections)).collect();
    if has_sections {
        in_section(&listed, Some(section))?;
        listed.retain(|it| it.sections.has(section) || members.contains_key(&it.id.key()));
    } else {
        for student in &mut listed {
            let present = members.get(&student.id.key()).copied();
            student.sections = present.cloned().unwrap_or_else(|| Sections::new(section));
        }
    }
    Ok(listed)
}

/// Says how the file was read, so that a misreading is seen.
fn describe(file: &RosterFile) {
    if file.is_guessed {
        remark("No heading is known, so the columns were told by their cells. Check these:");
    }
    let names = match &file.name_columns[..] {
        [] => ". No column has names; --name-column picks one".into(),
        names => format!(", and names from {:?}", names.iter().format(" and ")),
    };
    remark(format!("Took ids from the column {:?}{names}.", file.id_column));
    if let Some(heading) = &file.section_column {
        let sections = file.students.iter().map(|it| &it.sections).filter(|it| !it.is_empty());
        let sections =
            sections.sorted().dedup_with_count().map(|(count, name)| format!("{name} ({count})"));
        let sections = sections.collect_vec();
        if !sections.is_empty() {
            remark(format!("Took sections from {heading:?}: {}.", sections.join("; ")));
        }
    }
    for heading in &file.passed_over {
        remark(format!(
            "Passed over {heading:?}, which some students lack. --id-column picks a column."
        ));
    }
    for (line, why, words) in &file.skipped {
        remark(format!("Skipped line {line}, which is {why}: {words:?}"));
    }
}

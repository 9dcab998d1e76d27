//! Grades in the form that a course system takes back.
//!
//! Every course system takes back its own export. So [`Report::fill`] changes only the cells that it
//! has grades for, and leaves each other byte of the file as it was.

mod cell;
mod columns;
mod heading;
mod posting;
mod wide;

use std::collections::HashSet;
use std::ops::Range;

use itertools::Itertools;
use jiff::Timestamp;

pub(crate) use wide::WideLayout;

use super::Report;
use super::matching::match_students;
use super::report::ReportRow;
use super::sheet::{BadSheet, ColumnChoice, Row, Sheet, fields};
use crate::text::counted;
use cell::{Notation, Verdict};
use columns::GradeColumn;

/// A gradebook with gridhall's grades in it.
pub(crate) struct Filled {
    pub text: String,
    /// What was matched and what was not, a line each.
    pub account: Vec<String>,
}

/// Why a gradebook cannot be filled.
#[derive(Debug, thiserror::Error)]
pub(crate) enum BadGradebook {
    #[error(transparent)]
    Sheet(#[from] BadSheet),
    #[error(
        "none of its columns is that of an assignment; make one in the course system, or set an \
         assignment's column to its title there. Its headings are: {:?}",
        .0.iter().format(", ")
    )]
    NoColumn(Vec<String>),
    #[error(
        "the assignment {0:?} fits several columns; set its column to the whole of one heading: {headings:?}",
        headings = .1.iter().format(" or ")
    )]
    SeveralColumns(String, Vec<String>),
    #[error("the column {0:?} fits both {names:?}; set each one's column to its title", names = .1.iter().format(" and "))]
    SeveralAssignments(String, [String; 2]),
    #[error(
        "none of its students is on the roster, by the ids in the column {0:?} or in any other"
    )]
    NoStudent(String),
}

/// A gradebook as it is being filled, a row at a time.
struct Filling<'a> {
    report: &'a Report,
    original: &'a str,
    sheet: &'a Sheet,
    notation: Notation,
    columns: Vec<GradeColumn>,
    now: Timestamp,
    /// Each part of the original that is replaced, in order.
    edits: Vec<(Range<usize>, String)>,
    /// For each column, what has become of its cells.
    counts: Vec<Counts>,
    /// What the instructor should know about single cells and students.
    remarks: Vec<String>,
}

#[derive(Clone, Default)]
struct Counts {
    written: usize,
    right_already: usize,
    /// Their students have no grade to post yet.
    not_ready: usize,
}

impl Report {
    /// Fills in the `text` of a course system's gradebook with the grades that are ready at `now`.
    pub(crate) fn fill(&self, text: &str, now: Timestamp) -> Result<Filled, BadGradebook> {
        let known = self.roster.students();
        let sheet = &Sheet::read(text, &ColumnChoice::default(), known)?;
        let columns = columns::find(sheet, &self.assignments)?;
        if columns.is_empty() {
            return Err(BadGradebook::NoColumn(sheet.header.cells.clone()));
        }
        let listed = sheet.students.iter().map(|row| sheet.student(row)).collect_vec();
        let matches = match_students(&listed, known);
        if matches.iter().all(Option::is_none) {
            return Err(BadGradebook::NoStudent(sheet.header.cell(sheet.id_column).into()));
        }

        let mut filling = Filling {
            report: self,
            original: text,
            sheet,
            notation: Notation::of(sheet),
            counts: vec![Counts::default(); columns.len()],
            columns,
            now,
            edits: Vec::new(),
            remarks: Vec::new(),
        };
        let mut found = HashSet::new();
        for ((line, listed), place) in sheet.students.iter().zip(&listed).zip(matches) {
            let who = listed.name_and_id();
            let Some(row) = place.map(|place| self.row(place)) else {
                filling.remark(line, format!("{who} is not on the roster, so is left alone"));
                continue;
            };
            let student = row.student;
            if !student.shares_a_name_with(listed) {
                let is_another = student.is_someone_other_than(listed);
                let outcome = if is_another { "is left alone" } else { "gets their grades" };
                let own = student.name_and_id();
                filling.remark(line, format!("warning: {who} has the id of {own}, and {outcome}"));
                if is_another {
                    continue;
                }
            }
            found.insert(row.place);
            if self.is_listed(student) {
                filling.fill_row(line, row);
            }
        }
        let (present, absent): (Vec<_>, Vec<_>) =
            self.rows().partition(|row| found.contains(&row.place));
        let mut account = filling.about_columns();
        account.push(format!(
            "Matched {} of {} on the roster.",
            present.len(),
            counted(present.len() + absent.len(), "student")
        ));
        account.append(&mut filling.remarks);
        account.extend(
            absent.iter().map(|row| format!("Not in the file: {}.", row.student.name_and_id())),
        );
        Ok(Filled { text: filling.text(), account })
    }
}

impl Filling<'_> {
    fn fill_row(&mut self, line: &Row, row: ReportRow<'_>) {
        let mut writes = Vec::new();
        for at in 0..self.columns.len() {
            let column = &self.columns[at];
            let Some(posting) = row.posting(&column.assignments, self.now) else {
                let is_set = column.assignments.iter().any(|&place| row.entry(place).is_some());
                self.counts[at].not_ready += usize::from(is_set);
                continue;
            };
            let (index, mark) = (column.index, posting.mark);
            let old = line.cell(index);
            let verdict = self.notation.verdict(old, posting);
            let remark = match &verdict {
                Verdict::Fill(_) | Verdict::Same => None,
                Verdict::Replace(new) => Some(format!("changed {old} to {new}")),
                Verdict::KeepWords => Some(format!("kept {old:?}, where gridhall has {mark}")),
                Verdict::KeepScore => Some(format!(
                    "kept {old}, where gridhall has 0; gridhall grade set puts a 0 over a score"
                )),
                Verdict::CannotExcuse => {
                    Some("excused here, so excuse them in the course system too".into())
                }
            };
            if let Some(remark) = remark {
                let (who, heading) = (row.student.name_and_id(), self.sheet.header.cell(index));
                self.remark(line, format!("{who}, {heading:?}: {remark}"));
            }
            self.counts[at].right_already += usize::from(verdict == Verdict::Same);
            if let Verdict::Fill(text) | Verdict::Replace(text) = verdict {
                self.counts[at].written += 1;
                writes.push((index, text));
            }
        }
        self.write(line, writes);
    }

    /// Puts text in some of a row's cells, from left to right. Each is quoted if it was, or must be.
    fn write(&mut self, line: &Row, writes: Vec<(usize, String)>) {
        let separator = self.sheet.separator;
        let cells =
            fields(self.original, line.start, separator).take_while_inclusive(|it| !it.ends_row);
        let spans = cells.map(|field| field.span).collect_vec();
        let end = spans.last().map_or(line.start, |span| span.end);
        let mut width = spans.len();
        for (column, text) in writes {
            let span = spans.get(column).cloned().unwrap_or(end..end);
            let is_quoted = self.original[span.clone()].starts_with('"')
                || text.contains(char::from(separator));
            let quote = if is_quoted { "\"" } else { "" };
            // A row may stop short of its empty cells.
            let padding =
                char::from(separator).to_string().repeat((column + 1).saturating_sub(width));
            width = width.max(column + 1);
            self.edits.push((span, format!("{padding}{quote}{text}{quote}")));
        }
    }

    fn remark(&mut self, line: &Row, remark: String) {
        self.remarks.push(format!("Line {}: {remark}.", line.line));
    }

    fn about_columns(&self) -> Vec<String> {
        let mut lines = Vec::new();
        for (place, assignment) in self.report.assignments.iter().enumerate() {
            let name = assignment.name.as_str();
            let mut columns = self.columns.iter().zip(&self.counts);
            let Some((column, counts)) = columns.find(|(it, _)| it.assignments.contains(&place))
            else {
                lines.push(format!("{name:?} has no column. If the course system calls it something else, set its column to that."));
                continue;
            };
            let heading = self.sheet.header.cell(column.index);
            let Counts { written, right_already, not_ready } = *counts;
            let others = [(right_already, "right already"), (not_ready, "not final yet")];
            let others = others.iter().filter(|(count, _)| *count > 0);
            let others = others.map(|(count, what)| format!(", {count} {what}")).join("");
            let written = counted(written, "cell");
            lines.push(format!("{name:?} goes in {heading:?}: {written} filled{others}."));
            let mut entries = self.report.rows().filter_map(|row| row.entry(place));
            if !self.report.is_final && entries.any(|entry| entry.is_secret(assignment, self.now)) {
                lines.push(format!(
                    "Points for progress in {name:?} are left out until it closes for everyone, \
                     since they would tell students which digits are right."
                ));
            }
            if let Some(out_of) = column.out_of.filter(|&it| it != assignment.points) {
                lines.push(format!(
                    "Warning: {heading:?} is out of {out_of}, and {name:?} is out of {}. Make them the same before you upload.",
                    assignment.points
                ));
            }
        }
        lines
    }

    fn text(&self) -> String {
        let mut text = String::with_capacity(self.original.len());
        let mut copied = 0;
        for (span, new) in &self.edits {
            text.extend([&self.original[copied..span.start], new]);
            copied = span.end;
        }
        text + &self.original[copied..]
    }
}

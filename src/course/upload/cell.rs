//! Decides what becomes of one cell of a course system's gradebook.

use super::posting::Posting;
use crate::course::Mark;
use crate::course::sheet::Sheet;
use crate::state::Points;
use crate::text::folded;

/// What Blackboard writes for work that has no grade yet, [folded]. Moodle's dash folds to nothing.
const NO_GRADE: [&str; 3] = ["", "needsgrading", "inprogress"];

#[derive(Debug, PartialEq)]
pub(super) enum Verdict {
    /// The cell has no grade, and gets this text.
    Fill(String),
    /// It has another grade, and gets this text.
    Replace(String),
    /// It has this grade already.
    Same,
    /// It has an excusal, or other words that are not gridhall's to change.
    KeepWords,
    /// It has a score, which someone has given for what gridhall knows nothing of.
    KeepScore,
    /// The student is excused, and this course system takes no excusal from a file.
    CannotExcuse,
}

/// How a file writes its grades.
pub(super) struct Notation {
    has_decimal_comma: bool,
    excusal: Option<&'static str>,
}

impl Notation {
    /// A file with no decimals to go by gets a point, which Moodle takes in every language.
    pub(super) fn of(sheet: &Sheet) -> Self {
        let rows = sheet.others.iter().map(|(row, _)| row).chain(&sheet.students);
        let grades = (0..sheet.header.width()).filter(|&it| !sheet.headings.identifies(it));
        let grades: Vec<_> = grades.collect();
        let cells = rows.flat_map(|row| grades.iter().map(|&column| row.cell(column)));
        let mut decimals =
            cells.filter(|it| it.contains(['.', ',']) && it.parse::<Points>().is_ok());
        Self {
            has_decimal_comma: decimals.next().is_some_and(|it| it.contains(',')),
            excusal: sheet.headings.excusal(),
        }
    }

    /// What to do with a cell that holds `old`.
    pub(super) fn verdict(&self, old: &str, Posting { mark, is_set_by_hand }: Posting) -> Verdict {
        // Moodle may write five decimals, and a comma before three is no separator of thousands here.
        let score = old.replace(',', ".").parse::<Points>().ok();
        if score.is_none() && !NO_GRADE.contains(&&*folded(old)) {
            let is_same = mark == Mark::Excused && folded(old).starts_with("ex");
            return if is_same { Verdict::Same } else { Verdict::KeepWords };
        }
        let text = match (mark, self.excusal) {
            (Mark::Excused, None) => return Verdict::CannotExcuse,
            (Mark::Excused, Some(excusal)) => excusal.into(),
            (Mark::Points(points), _) if score == Some(points) => return Verdict::Same,
            (Mark::Points(points), _)
                if points == Points::ZERO && score.is_some() && !is_set_by_hand =>
            {
                return Verdict::KeepScore;
            }
            (Mark::Points(points), _) if self.has_decimal_comma => {
                points.to_string().replace('.', ",")
            }
            (Mark::Points(points), _) => points.to_string(),
        };
        if score.is_some() { Verdict::Replace(text) } else { Verdict::Fill(text) }
    }
}

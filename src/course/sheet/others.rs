//! Tells the rows of a class list that are no student's.
//!
//! Each list is of [folded] words, with blanks between them.

use super::Row;
use super::columns::Columns;
use crate::text::folded;

/// What begins a row that a course system adds, which has no id.
const LABELS: &str = "date points pointspossible total classaverage average datum punkte punten fecha puntos data \
    punti pontos";

/// The names of the users through whom an instructor sees a course as a student does.
const PREVIEW_NAMES: &str = "studenttest teststudent demostudent studentdemo studentview";

/// A role with one of these in it is staff's, and one that is `ta`.
const STAFF: &str = "instructor teach tutor assistant reader grader designer observer manager admin \
    professor lecturer faculty staff builder owner trainer dozent lehr enseignant tuteur \
    gestionnaire profesor gestor docent leraar prowadzacy nauczyciel преподаватель учитель ассистент";

/// Why a row is no student's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
pub(crate) enum NoStudent {
    #[strum(to_string = "not a student")]
    Label,
    #[strum(to_string = "a preview user")]
    Preview,
    #[strum(to_string = "staff")]
    Staff,
}

impl NoStudent {
    /// Why a row is no student's, in a table that is `width` columns wide.
    pub(super) fn of(row: &Row, columns: &Columns, width: usize) -> Option<Self> {
        let Columns { ids, names, role, first_line, .. } = columns;
        let (name, first) = (folded(&columns.name(row)), folded(row.cell(0)));
        let is_among = |list: &str| list.split(' ').any(|it| it == name || it == first);
        let has_no_id = ids.iter().all(|&column| row.id(column).is_empty());
        let is_note = row.width() == 1
            && width > 1
            && !names.contains(&0)
            && !columns.has_names_for_ids
            && (row.cell(0).contains(' ') || first.is_empty() || !ids.contains(&0));
        let is_sum = first == "total" && (name == first || !name.contains(char::is_alphabetic));
        let is_label = is_sum
            || first == "pointspossible"
            || has_no_id && (name.is_empty() || is_among(LABELS));
        // Blackboard puts this after its instructor's own username and last name.
        let is_preview = row.cells.iter().any(|cell| cell.to_lowercase().ends_with("_previewuser"));
        let role = role.map_or_default(|column| folded(row.cell(column)));
        if is_note || is_label || row.line < *first_line {
            Some(Self::Label)
        } else if is_preview
            || is_among(PREVIEW_NAMES)
            || PREVIEW_NAMES.split(' ').any(|it| role.contains(it))
        {
            Some(Self::Preview)
        } else if ["ta", "taenrollment"].contains(&&*role)
            || STAFF.split(' ').any(|it| role.contains(it))
        {
            Some(Self::Staff)
        } else {
            None
        }
    }
}

//! What course systems and people call the columns of a roster.

use crate::text::folded;

/// Best first: an id that students know comes before one that only the course system does.
const ID: &[&str] = &[
    "studentid",
    "studentnumber",
    "studentno",
    "studentidnumber",
    "sisuserid",
    "sisid",
    "idnumber",
    "orgdefinedid",
    "sid",
    "matriculationnumber",
    "matrikelnummer",
    "id",
    "userid",
    "netid",
    "username",
    "sisloginid",
    "loginid",
    "login",
    "emailaddress",
    "email",
];
const FULL_NAME: &[&str] =
    &["name", "student", "studentname", "fullname", "displayname", "sortablename"];
const FIRST_NAME: &[&str] =
    &["firstname", "givenname", "forename", "first", "vorname", "prenom", "name"];
const LAST_NAME: &[&str] = &["lastname", "surname", "familyname", "last", "nachname", "nom"];

/// A course system may want these back with the grades.
const CONTEXT: &[&str] =
    &["section", "integrationid", "rootaccount", "institution", "department", "childcourseid"];

/// The columns that the instructor has named.
#[derive(Clone, Debug, Default)]
pub(crate) struct ColumnChoice {
    /// The heading of the ids.
    pub id: Option<String>,
    /// The headings of the parts of a name, in order.
    pub names: Vec<String>,
}

/// A row that may be the header.
pub(super) struct Headings(Vec<String>);

impl Headings {
    pub(super) fn new(cells: &[String]) -> Self {
        Self(cells.iter().map(|cell| folded(cell)).collect())
    }

    pub(super) fn column(&self, heading: &str) -> Option<usize> {
        let heading = folded(heading);
        self.0.iter().position(|own| *own == heading)
    }

    /// The columns that could hold ids, best first.
    pub(super) fn ids(&self, choice: &ColumnChoice) -> Vec<usize> {
        match &choice.id {
            Some(heading) => self.column(heading).into_iter().collect(),
            None => self.among(ID).collect(),
        }
    }

    /// The columns that make up a name.
    pub(super) fn names(&self) -> Vec<usize> {
        match [FIRST_NAME, LAST_NAME, FULL_NAME].map(|known| self.among(known).next()) {
            [Some(first), Some(last), _] => vec![first, last],
            [first, last, full] => full.or(first).or(last).into_iter().collect(),
        }
    }

    /// Whether a column says who a student is, as opposed to how they did.
    pub(super) fn identifies(&self, column: usize) -> bool {
        [ID, FULL_NAME, FIRST_NAME, LAST_NAME, CONTEXT]
            .iter()
            .any(|known| known.contains(&&*self.0[column]))
    }

    /// How much the row looks like a header.
    pub(super) fn known(&self) -> usize {
        (0..self.0.len()).filter(|&column| self.identifies(column)).count()
    }

    fn among(&self, known: &[&str]) -> impl Iterator<Item = usize> {
        known.iter().filter_map(|heading| self.0.iter().position(|own| own == heading))
    }
}

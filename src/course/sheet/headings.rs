//! What course systems and people call the columns of a class list, in the big European languages.
//!
//! Each list is of [folded] headings, with blanks between them.

use crate::text::folded;

/// Best first: an id that students know comes before one that only the course system does.
const ID: &str = "studentid studentnumber studentno studentidnumber sisuserid sisid idnumber \
    orgdefinedid sid matriculationnumber matrikelnummer matrikelnr idnummer studentnummer \
    numerodidentification numerodetudiant numeroetudiant numerodeid codiceidentificativo matricola \
    numerodeidentificacao numeroid numerid numeralbumu индивидуальныиномер \
    identifier rosteridentifier id userid netid \
    username anmeldename benutzername nomdutilisateur nombredeusuario nomeutente gebruikersnaam \
    identificacaodeusuario nomedeutilizador nazwauzytkownika логин sisloginid loginid login \
    emailaddress email emailadresse adressedecourriel adresseemail courriel direcciondecorreo \
    direccionemail correoelectronico indirizzoemail enderecodeemail emailadres adresemail \
    адресэлектронноипочты githubusername";
const FULL_NAME: &str = "name student studentname fullname displayname sortablename \
    vollstandigername nomcomplet nombrecompleto nomecompleto volledigenaam naam";
const FIRST_NAME: &str =
    "firstname givenname forename first vorname prenom nombre nome voornaam imie имя name";
const LAST_NAME: &str = "lastname surname familyname last nachname nomdefamille nom apellidos \
    apellido cognome sobrenome apelido achternaam nazwisko фамилия";
const SECTION: &str = "section sections sectionname labsection sectionmembership labgroup group \
    groups gruppe gruppen groupe groupes grupo grupos gruppo gruppi groep groepen grupa grupy \
    группы seccion childcourseid";
const ROLE: &str = "role roles rolename rolle rollen rol ruolo ruoli papel papeis rola роли";

/// A course system may want these back with the grades.
const CONTEXT: &str = "integrationid rootaccount institution department childcourseid";

/// The columns that the instructor has named. A number names one by its place, from 1.
#[derive(Clone, Debug, Default)]
pub(crate) struct ColumnChoice {
    /// The heading of the ids.
    pub id: Option<String>,
    /// The headings of the parts of a name, in order.
    pub names: Vec<String>,
    pub section: Option<String>,
}

/// A row that may be the header.
pub(crate) struct Headings(Vec<String>);

impl Headings {
    pub(in crate::course) fn new(cells: impl IntoIterator<Item: AsRef<str>>) -> Self {
        Self(cells.into_iter().map(|cell| folded(cell.as_ref())).collect())
    }

    pub(in crate::course) fn column(&self, heading: &str) -> Option<usize> {
        let heading = folded(heading);
        self.0.iter().position(|own| *own == heading)
    }

    /// The columns that could hold ids, best first.
    pub(in crate::course) fn ids(&self) -> Vec<usize> {
        self.among(ID).collect()
    }

    pub(super) fn has_ids(&self) -> bool {
        self.among(ID).next().is_some()
    }

    /// The columns that make up a name. Beside a `Vorname`, `Name` is the last name.
    pub(in crate::course) fn names(&self) -> Vec<usize> {
        match [FIRST_NAME, LAST_NAME, FULL_NAME].map(|known| self.among(known).next()) {
            [Some(first), Some(last), _] => vec![first, last],
            [Some(first), None, Some(last)] if self.0[first] == "vorname" => vec![first, last],
            [first, last, full] => full.or(first).or(last).into_iter().collect(),
        }
    }

    pub(in crate::course) fn section(&self) -> Option<usize> {
        self.among(SECTION).next()
    }

    pub(super) fn role(&self) -> Option<usize> {
        self.among(ROLE).next()
    }

    /// Whether a column says who a student is, as opposed to how they did.
    pub(in crate::course) fn identifies(&self, column: usize) -> bool {
        let known = [ID, FULL_NAME, FIRST_NAME, LAST_NAME, SECTION, CONTEXT];
        known.iter().flat_map(|list| list.split(' ')).any(|heading| heading == self.0[column])
    }

    /// How much the row looks like a header.
    pub(super) fn known(&self) -> usize {
        (0..self.0.len()).filter(|&column| self.identifies(column)).count()
    }

    /// How the course system writes that a student is excused. Only Canvas takes that from a file,
    /// and its headings are a name, its own id, and later a section.
    pub(in crate::course) fn excusal(&self) -> Option<&'static str> {
        let names = [&["student", "id"][..], &["lastname", "firstname", "id"]];
        let begins_with = |start: &&[&str]| self.0.iter().take(start.len()).eq(*start);
        (names.iter().any(begins_with) && self.column("section").is_some()).then_some("EX")
    }

    fn among(&self, known: &str) -> impl Iterator<Item = usize> {
        known.split(' ').filter_map(|heading| self.0.iter().position(|own| own == heading))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_known_heading_is_folded() {
        for list in [ID, FULL_NAME, FIRST_NAME, LAST_NAME, SECTION, ROLE, CONTEXT] {
            assert!(list.split(' ').all(|it| !it.is_empty() && folded(it) == it), "{list}");
        }
    }
}

//! The roster, the assignments and their marks.
//!
//! A [`Class`] is one consistent reading of the settings and the roster. It never changes: a
//! server that is told to reload opens a new one, and keeps the old if that fails.

mod agenda;
mod code;
mod dealing;
mod directory;
mod enrolment;
mod help;
mod marking;
mod names;
mod report;
mod roster;
mod standing;
mod terms;

use std::io;
use std::sync::Arc;

use jiff::Timestamp;
use unicode_normalization::UnicodeNormalization;

pub use code::{LoginCode, Signet};
pub use dealing::Dealt;
pub use directory::Directory;
pub use enrolment::Enrolment;
pub use marking::{Mark, Status};
pub use names::BadName;
pub use report::{Damage, Report};
pub use roster::{BadRoster, Choice, Roster};
pub use standing::Standing;
pub use terms::StrayExtension;

use crate::config::{self, Assignment, Config};
use crate::dialogue::{House, Logins};
use crate::game::{Objection, Preset};
use crate::journal::{self, DataFolder, Reader, Register};

/// The journal's facts that a class keeps.
const SECRET: &str = "secret";
const ASSIGNMENTS: &str = "assignments";

/// What the settings ask for, with the files that they name read.
#[derive(Clone, Debug, Default)]
pub struct Syllabus {
    /// The instructor's own boards.
    pub presets: Vec<Preset>,
    /// Whether only students may play.
    pub require_login: bool,
    /// The assignments.
    pub assignments: Vec<Assignment>,
}

/// Why a class is being opened.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Occasion {
    /// A server is putting settings in force. They are stored for the report, and too few versions
    /// is an error, as is an extension that fits several students.
    NewSettings,
    /// The roster has changed, or someone is playing on a terminal. Students share versions if they
    /// must, and the assignments are stored only if none ever have been.
    InPassing,
}

/// A syllabus and a roster, with every puzzle dealt.
pub struct Class {
    /// What dialogues need to know of it.
    pub house: Arc<House>,
    /// The assignments, in the settings' order.
    pub assignments: Vec<Arc<Dealt>>,
    /// What it was opened with.
    pub syllabus: Syllabus,
    /// Makes and checks resume codes.
    pub signet: Signet,
    /// What the instructor should be told.
    pub warnings: Vec<String>,
}

/// Why a class cannot be opened or marked.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// An assignment's puzzle will not do.
    #[error("cannot set the assignment {0:?}")]
    Puzzle(String, #[source] Objection),
    /// More versions are asked for than exist.
    #[error(
        "the assignment {name:?} needs {wanted} different versions, and its puzzle has only {found}; set versions = {found}, or choose another puzzle"
    )]
    #[expect(missing_docs, reason = "the message says it")]
    TooFewVersions { name: String, wanted: usize, found: usize },
    /// An extension could be for any of several students.
    #[error(transparent)]
    Extension(StrayExtension),
    /// One of the journal's facts is not as gridhall wrote it.
    #[error("the journal's record of its {0} is damaged")]
    Fact(&'static str),
    /// The journal failed.
    #[error(transparent)]
    Journal(#[from] journal::Error),
    /// A page's template failed.
    #[error("cannot make the page")]
    Page(#[from] minijinja::Error),
    /// The report could not be written.
    #[error("cannot write the report")]
    Io(#[from] io::Error),
}

impl Syllabus {
    /// Reads the files that `config` names.
    pub fn of(config: &Config) -> Result<Self, config::Error> {
        Ok(Self {
            presets: config.presets()?,
            require_login: config.require_login,
            assignments: config.read_assignments()?,
        })
    }

    /// The assignments that were last in force, for a command that is given no settings.
    pub fn last_assignments(reader: &Reader) -> Result<Vec<Assignment>, Error> {
        let stored = reader.fact(ASSIGNMENTS)?.map(|json| serde_json::from_str(&json));
        stored.unwrap_or(Ok(Vec::new())).map_err(|_| Error::Fact(ASSIGNMENTS))
    }
}

impl Class {
    /// Reads the roster in `folder`, and deals and stores any puzzles that are missing there.
    pub fn open(
        syllabus: Syllabus,
        folder: &DataFolder,
        occasion: Occasion,
    ) -> Result<Self, Error> {
        let mut register = Register::open(folder)?;
        let secret = register.fact_or(SECRET, &format!("{:032x}", rand::random::<u128>()))?;
        let roster = Directory::read(register.reader())?;
        let stored =
            (!syllabus.assignments.is_empty()).then(|| serde_json::json!(syllabus.assignments));

        let (mut assignments, mut warnings) = (Vec::new(), Vec::new());
        for mut terms in syllabus.assignments.clone() {
            for stray in terms.match_extensions(&roster) {
                if stray.fits > 1 && occasion == Occasion::NewSettings {
                    return Err(Error::Extension(stray));
                }
                warnings.push(stray.to_string());
            }
            warnings.extend(terms.help_warnings(register.reader(), &roster)?);
            let dealt = Dealt::new(terms, roster.ever_enrolled(), &mut register)?;
            match dealt.shortage(roster.ever_enrolled()) {
                Some(error) if occasion == Occasion::NewSettings => return Err(error),
                error => warnings
                    .extend(error.map(|error| format!("some students share a version: {error}"))),
            }
            assignments.push(Arc::new(dealt));
        }
        // A record that cannot be read is about to be replaced.
        let before = Syllabus::last_assignments(register.reader()).unwrap_or_default();
        match (stored.map(|json| json.to_string()), occasion) {
            (Some(json), Occasion::NewSettings) => register.set_fact(ASSIGNMENTS, &json)?,
            (Some(json), Occasion::InPassing) => drop(register.fact_or(ASSIGNMENTS, &json)?),
            (None, _) => {}
        }

        let students = roster.students();
        let logins = match (syllabus.require_login, students.is_empty()) {
            (true, _) => Logins::Required,
            (false, false) => Logins::Offered,
            (false, true) => Logins::None,
        };
        if students.is_empty() && (syllabus.require_login || !assignments.is_empty()) {
            warnings.push(
                "the roster is empty, so no one can log in; gridhall roster import fills it".into(),
            );
        }
        let names = assignments.iter().map(|dealt| dealt.terms.name.clone()).collect();
        let house =
            Arc::new(House { presets: syllabus.presets.clone(), assignments: names, logins });
        let signet = Signet::new(&secret).ok_or(Error::Fact(SECRET))?;
        let mut class = Self { house, assignments, syllabus, signet, warnings };
        if occasion == Occasion::NewSettings {
            class.warnings.extend(class.leak_warnings(&before, Timestamp::now()));
        }
        Ok(class)
    }

    /// The assignment of this name.
    pub fn assignment(&self, name: &str) -> Option<&Arc<Dealt>> {
        let name: String = name.trim().nfc().collect();
        self.assignments.iter().find(|dealt| dealt.terms.name.eq_ignore_ascii_case(&name))
    }
}

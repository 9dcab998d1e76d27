//! What the sessions of one process share, and the services that answer their requests.
//!
//! A service is a few functions. They take the time and a reader of the journal as arguments, and
//! give back a list, a message or a change to commit. Only [`codes`] ever waits.

mod codes;
pub(super) mod coursework;
pub(super) mod daily;
pub(super) mod hand;
pub(crate) mod history;
pub(super) mod login;
pub(super) mod names;
pub(super) mod presence;
pub(super) mod racing;
pub(super) mod resume;
pub(super) mod saved;
pub(super) mod scores;
pub(super) mod series;
pub(super) mod share;
pub(super) mod tickets;

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use parking_lot::RwLock;

use super::budget::{Accounts, Limits};
use super::changed_work::ChangedWork;
use super::hall::Hall;
use super::log::EventLog;
use super::pool::{Pool, Priority};
use super::race::{Phase, Race};
use crate::course::{self, Course, CourseSettings, OpenMode, Roster};
use crate::dialogue::{HelpRules, Policy};
use crate::records::journal::Journal;
use crate::state::Ending;
use codes::CodeChecks;
pub(crate) use codes::Login;
use jiff::Timestamp;
use tokio::sync::{Notify, watch};

/// What the sessions of one process share.
pub(crate) struct Services {
    /// Where they are recorded.
    pub journal: Journal,
    /// Who is here.
    pub hall: Hall,
    /// What each player has used.
    pub accounts: Accounts,
    /// Where hints and new puzzles are worked out.
    pub(super) solvers: Pool,
    /// Where a series' questions are dealt, so that no hint queues behind a whole class's.
    pub(super) dealers: Pool,
    /// Where the journal is read, so that a login never queues behind hints.
    pub(super) readers: Pool,
    /// The grades that play may have changed.
    pub changed_work: ChangedWork,
    pub(super) log: EventLog,
    code_checks: CodeChecks,
    course: RwLock<Arc<Course>>,
    /// It is kept apart from the course, so that a new code never waits for puzzles to be dealt.
    roster: RwLock<Arc<Roster>>,
    /// The latest, which may be over.
    race: RwLock<Option<Arc<Race>>>,
    /// Told whenever the course or the roster is replaced.
    pub changes: watch::Sender<()>,
    /// Told whenever a session's last event has been stored.
    pub session_ended: Notify,
    limits: RwLock<Limits>,
    is_disk_reserved: AtomicBool,
}

impl Services {
    /// Reads the roster and opens the course, with an empty hall.
    pub(crate) fn open(
        journal: Journal,
        settings: CourseSettings,
        mode: OpenMode,
        limits: Limits,
    ) -> Result<Self, course::Error> {
        let roster = Roster::read(&journal.reader()?)?;
        let course = Course::open(settings, &roster, journal.folder(), mode)?;
        Ok(Self {
            journal,
            hall: Hall::default(),
            accounts: Accounts::default(),
            solvers: Pool::new(Priority::Idle),
            dealers: Pool::new(Priority::Idle),
            readers: Pool::new(Priority::Usual),
            log: EventLog::start(),
            code_checks: CodeChecks::default(),
            course: RwLock::new(Arc::new(course)),
            roster: RwLock::new(Arc::new(roster)),
            changed_work: ChangedWork::default(),
            race: RwLock::default(),
            changes: watch::Sender::default(),
            session_ended: Notify::new(),
            limits: RwLock::new(limits),
            is_disk_reserved: AtomicBool::new(false),
        })
    }

    /// The course that is in force.
    pub(crate) fn course(&self) -> Arc<Course> {
        Arc::clone(&self.course.read())
    }

    /// That course's policy.
    pub(crate) fn policy(&self) -> Arc<Policy> {
        Arc::clone(&self.course.read().policy)
    }

    /// The roster that is in force.
    pub(crate) fn roster(&self) -> Arc<Roster> {
        Arc::clone(&self.roster.read())
    }

    /// The latest race, which may be over.
    pub(crate) fn race(&self) -> Option<Arc<Race>> {
        self.race.read().clone()
    }

    /// Makes a race the latest unless one is not yet over, and says whether it has.
    pub(crate) fn open_race(&self, race: Arc<Race>) -> bool {
        let mut latest = self.race.write();
        let is_free = latest.as_ref().is_none_or(|it| it.phase() == Phase::Over);
        if is_free {
            *latest = Some(race);
        }
        is_free
    }

    /// Which games a solver may be asked about at `now`.
    pub(crate) fn help_rules(&self, now: Timestamp) -> impl HelpRules + Send + use<> {
        // A job that is asked for during the countdown may run after it.
        let race = self.race().filter(|it| matches!(it.phase(), Phase::Countdown | Phase::Running));
        self.course().help_rules(race.map(|race| Arc::clone(&race.puzzle)), now)
    }

    /// The limits that are in force.
    pub(crate) fn limits(&self) -> Limits {
        *self.limits.read()
    }

    /// Whether the rest of the disk is kept for students.
    pub(crate) fn is_disk_reserved(&self) -> bool {
        self.is_disk_reserved.load(Ordering::Relaxed)
    }

    pub(crate) fn set_course(&self, course: Course) {
        *self.course.write() = Arc::new(course);
        self.changes.send_replace(());
    }

    /// Puts another roster in force, and ends each session whose login it has taken away.
    pub(crate) fn set_roster(&self, roster: Roster) {
        for seat in self.hall.seats() {
            let Some(student) = seat.student() else { continue };
            let now = roster.student(student.id.as_str());
            if now.is_none_or(|now| now.code_hash != student.code_hash) {
                seat.dismiss(Ending::Kicked);
            }
        }
        *self.roster.write() = Arc::new(roster);
        self.changes.send_replace(());
    }

    pub(crate) fn set_limits(&self, limits: Limits) {
        *self.limits.write() = limits;
    }

    pub(crate) fn set_disk_reserved(&self, is_reserved: bool) {
        self.is_disk_reserved.store(is_reserved, Ordering::Relaxed);
    }
}

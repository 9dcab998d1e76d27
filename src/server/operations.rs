//! What the instructor can ask of a running server. Each operation names the type of its answer.

use std::collections::HashSet;
use std::fmt::Debug;
use std::sync::Arc;
use std::time::Duration;

use itertools::Itertools;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use tracing::{error, info};

use super::Server;
use crate::config::Doors;
use crate::course::{NotFound, in_section, one_called};
use crate::dialogue::{MAX_LINE, Reply};
use crate::session::hall::{Activity, Mail, Presence};
use crate::state::{Ending, SessionId, StudentId};
use crate::text::{counted, printable};

/// Something that the instructor asks of a running server.
pub(crate) trait Operation: Debug + Serialize + DeserializeOwned {
    /// What it is called on the control socket.
    const NAME: &str;

    /// Whether it changes anything. Those that do are logged.
    const IS_CHANGE: bool = true;

    /// Its answer.
    type Output: Serialize + DeserializeOwned;

    /// Carries it out. Call this through [`Server::perform`].
    async fn run(&self, server: &Server) -> Result<Self::Output, OperationError>;
}

/// Why an operation was not carried out.
#[derive(Debug, Serialize, Deserialize, thiserror::Error)]
pub(crate) enum OperationError {
    /// The open files are no longer the journal. This holds what to do about that.
    #[error("{0}")]
    JournalLost(String),
    #[error("an announcement has from 1 to {MAX_LINE} bytes")]
    AnnouncementLength,
    #[error("no one here has the session id, student id or name {0:?}; gridhall who lists them")]
    NoSuchPlayer(String),
    #[error(transparent)]
    NotFound(#[from] NotFound),
    /// The settings cannot be put in force. This holds why, with each cause.
    #[error("the old settings stay in force: {0}")]
    SettingsNotLoaded(String),
    /// The roster cannot be put in force. This holds why, with each cause.
    #[error("{0}")]
    RosterNotLoaded(String),
}

impl Server {
    /// Carries out an operation, and logs how it went.
    pub(super) async fn perform<O: Operation>(
        &self,
        operation: O,
    ) -> Result<O::Output, OperationError> {
        let outcome = operation.run(self).await;
        match &outcome {
            Ok(_) if O::IS_CHANGE => info!(order = ?operation, "obeyed"),
            Ok(_) => {}
            Err(failure) => error!(order = ?operation, failure = failure.to_string(), "not obeyed"),
        }
        outcome
    }

    fn check_journal(&self) -> Result<(), OperationError> {
        match self.services.journal.loss() {
            Some(advice) => Err(OperationError::JournalLost(advice.into())),
            None => Ok(()),
        }
    }
}

/// Asks where the server listens.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Address;

impl Operation for Address {
    const NAME: &str = "address";
    const IS_CHANGE: bool = false;
    type Output = Doors;

    async fn run(&self, server: &Server) -> Result<Doors, OperationError> {
        Ok(server.doors())
    }
}

/// Lists the sessions, oldest first.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Who;

/// One session, as the instructor sees it.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct SessionInfo {
    pub session: SessionId,
    /// The student's full name, or the guest's.
    pub name: String,
    pub student: Option<StudentId>,
    pub activity: Activity,
    /// How long ago their latest line came.
    pub idle: Duration,
}

impl SessionInfo {
    fn of(presence: &Presence) -> Self {
        Self {
            session: presence.session,
            name: presence.full_name(),
            student: presence.student().map(|student| student.id.clone()),
            activity: presence.activity.clone(),
            idle: presence.last_input.elapsed(),
        }
    }
}

impl Operation for Who {
    const NAME: &str = "who";
    const IS_CHANGE: bool = false;
    type Output = Vec<SessionInfo>;

    async fn run(&self, server: &Server) -> Result<Vec<SessionInfo>, OperationError> {
        server.check_journal()?;
        let seats = server.services.hall.seats();
        let sessions = seats.iter().map(|seat| seat.read(SessionInfo::of));
        Ok(sessions.sorted_by_key(|info| info.session).collect())
    }
}

/// Shows a line to every player, or to the students of one section. The answer is how many are here.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Announce {
    pub text: String,
    pub section: Option<String>,
}

impl Operation for Announce {
    const NAME: &str = "announce";
    type Output = usize;

    async fn run(&self, server: &Server) -> Result<usize, OperationError> {
        let text = printable(&self.text.split_whitespace().join(" "));
        if !(1..=MAX_LINE).contains(&text.len()) {
            return Err(OperationError::AnnouncementLength);
        }
        let notice = Arc::new(Reply::Notice(format!("From the instructor: {text}")));
        let mut seats = server.services.hall.seats();
        if self.section.is_some() {
            let roster = server.services.roster();
            let members = in_section(roster.students(), self.section.as_deref())?;
            let members: HashSet<_> = members.into_iter().map(|student| &student.id).collect();
            seats.retain(|seat| seat.student().is_some_and(|it| members.contains(&it.id)));
        }
        for seat in &seats {
            seat.post(Mail::Notice(Arc::clone(&notice)));
        }
        Ok(seats.len())
    }
}

/// Ends the session with this id, or else with this student's id, or else with this name.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Kick(pub String);

impl Operation for Kick {
    const NAME: &str = "kick";
    type Output = SessionInfo;

    async fn run(&self, server: &Server) -> Result<SessionInfo, OperationError> {
        let Self(who) = self;
        let seats = server.services.hall.seats();
        let find =
            |is_them: &dyn Fn(&Presence) -> bool| seats.iter().find(|seat| seat.read(is_them));
        let roster = server.services.roster();
        let seat = match (
            find(&|it| it.session.to_string() == *who),
            one_called(roster.students(), who),
        ) {
            (Some(seat), _) => Some(seat),
            (None, Err(several @ NotFound::Several { .. })) => return Err(several.into()),
            (None, student) => (student.ok())
                .and_then(|own| {
                    find(&|it| it.student().is_some_and(|student| student.id == own.id))
                })
                .or_else(|| find(&|it| it.full_name() == *who || it.name() == *who)),
        };
        let seat = seat.ok_or_else(|| OperationError::NoSuchPlayer(who.clone()))?;
        seat.dismiss(Ending::Kicked);
        seat.vacated().await;
        Ok(seat.read(SessionInfo::of))
    }
}

/// Reads the settings and the roster again.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Reload;

/// What a reload has put in force.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Reloaded {
    /// How many assignments there now are.
    pub assignments: usize,
    pub warnings: Vec<String>,
}

impl Operation for Reload {
    const NAME: &str = "reload";
    type Output = Reloaded;

    async fn run(&self, server: &Server) -> Result<Reloaded, OperationError> {
        server.check_journal()?;
        let Server { services, settings, .. } = server;
        let reloaded = settings.reload(services).await;
        let mut warnings =
            reloaded.map_err(|cause| OperationError::SettingsNotLoaded(format!("{cause:#}")))?;
        let guests = services.hall.headcount().guests;
        if settings.config().require_login && guests > 0 {
            warnings.push(format!(
                "a reload drops no one, so {} can play on without a login; gridhall kick ends a session",
                counted(guests, "guest")
            ));
        }
        Ok(Reloaded { assignments: services.course().assignments.len(), warnings })
    }
}

/// Reads the roster again. The answer is any warnings.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct RefreshRoster;

impl Operation for RefreshRoster {
    const NAME: &str = "refresh-roster";
    type Output = Vec<String>;

    async fn run(&self, server: &Server) -> Result<Vec<String>, OperationError> {
        server.check_journal()?;
        let refreshed = server.settings.refresh_roster(&server.services).await;
        refreshed.map_err(|cause| OperationError::RosterNotLoaded(format!("{cause:#}")))
    }
}

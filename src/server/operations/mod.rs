//! What staff can ask of a running server, with a command or on the dashboard. Each operation names
//! the power that it needs and the type of its answer.

mod games;
mod office;
mod players;
mod races;
mod settings;
mod upload;

use std::fmt::Debug;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::value::{RawValue, to_raw_value};
use tracing::{error, info};

use games::{CommonestMistake, ShowGame};
pub(crate) use office::MakeLink;
use office::{AddAssistant, Extend, ReadLog, RemoveAssistant, ResetCode, SetGrade};
pub(crate) use players::{Announce, Kick, LowerHand, SessionInfo, Tell, WhichPlayer, Who};
pub(crate) use races::{EndRace, OpenRace, ShowRace, StartRace};
use settings::HowToJoin;
pub(crate) use settings::{Address, RefreshRoster, Regrade, Reload};
use upload::Upload;

use super::Server;
use crate::course::{Power, Staff, Student, Target};
use crate::state::BoxError;

/// Something that staff ask of a running server.
pub(crate) trait Operation: Debug + DeserializeOwned {
    /// What it is called on the control socket and on the dashboard's.
    const NAME: &str;

    /// An operation on one player checks this again, with them as its target.
    const POWER: Power;

    /// Whether it changes anything. Those that do are logged.
    const IS_CHANGE: bool = true;

    /// Its answer.
    type Output: Serialize;

    /// Carries it out. Call this through [`Server::perform`].
    async fn run(&self, server: &Server, staff: &Staff) -> Result<Self::Output, BoxError>;
}

/// Why an operation was not carried out, in words for whoever asked.
#[derive(Debug, Serialize, Deserialize, thiserror::Error)]
#[error("{0}")]
pub(crate) struct OperationError(String);

impl Server {
    /// Carries out an operation if `staff` may, and logs how it went.
    pub(super) async fn perform<O: Operation>(
        &self,
        operation: O,
        staff: &Staff,
    ) -> Result<O::Output, OperationError> {
        let outcome = match staff.check(O::POWER, Target::NoOne) {
            Ok(()) => operation.run(self, staff).await.map_err(|failure| failure.to_string()),
            Err(forbidden) => Err(forbidden.to_string()),
        };
        let who = staff.who();
        match &outcome {
            Ok(_) if O::IS_CHANGE => info!(order = ?operation, who, "obeyed"),
            Ok(_) => {}
            Err(failure) => error!(order = ?operation, who, failure, "not obeyed"),
        }
        outcome.map_err(OperationError)
    }

    /// The same for an operation that is given by its name and its JSON.
    pub(super) async fn perform_named(
        &self,
        name: &str,
        json: &str,
        staff: &Staff,
    ) -> Result<Box<RawValue>, OperationError> {
        macro_rules! one_of {
            ($($operation:ty),* $(,)?) => {
                match name {
                    $(<$operation>::NAME => self.perform_json::<$operation>(json, staff).await,)*
                    _ => Err(OperationError("there is no such operation".into())),
                }
            };
        }
        one_of![
            AddAssistant,
            Address,
            Announce,
            CommonestMistake,
            EndRace,
            Extend,
            HowToJoin,
            Kick,
            LowerHand,
            MakeLink,
            OpenRace,
            ReadLog,
            RefreshRoster,
            Regrade,
            Reload,
            RemoveAssistant,
            ResetCode,
            SetGrade,
            ShowGame,
            ShowRace,
            StartRace,
            Tell,
            Upload,
            Who,
        ]
    }

    async fn perform_json<O: Operation>(
        &self,
        json: &str,
        staff: &Staff,
    ) -> Result<Box<RawValue>, OperationError> {
        let unreadable = |cause: serde_json::Error| OperationError(cause.to_string());
        let operation: O = serde_json::from_str(json).map_err(unreadable)?;
        to_raw_value(&self.perform(operation, staff).await?).map_err(unreadable)
    }

    /// Fails with what to do about it, if the open files are no longer the journal.
    fn check_journal(&self) -> Result<(), BoxError> {
        self.services.journal.loss().map_or(Ok(()), |advice| Err(advice.into()))
    }

    /// See [`Dashboard::record`](crate::dashboard::Dashboard::record).
    async fn record(&self, staff: &Staff, student: Option<&Student>, action: String) {
        self.dashboard.record(&self.services, staff, student, action).await;
    }
}

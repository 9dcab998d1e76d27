//! The operations that look into games. `gridhall replay`, `review` and `report` do so by themselves.

use serde::Deserialize;
use serde_json::value::RawValue;

use super::Operation;
use crate::course::{Power, Staff};
use crate::dashboard::WhichGame;
use crate::server::Server;
use crate::state::{AssignmentName, BoxError};

/// Gives a game so far, with its verdicts.
#[derive(Debug, Deserialize)]
pub(super) struct ShowGame(WhichGame);

impl Operation for ShowGame {
    const NAME: &str = "show-game";
    const POWER: Power = Power::Watch;
    const IS_CHANGE: bool = false;
    type Output = Box<RawValue>;

    async fn run(&self, server: &Server, staff: &Staff) -> Result<Box<RawValue>, BoxError> {
        server.dashboard.slideshow(&self.0, staff, &server.services).await
    }
}

/// Gives the mistake that most students have made, as it may be shown to them all.
#[derive(Debug, Deserialize)]
pub(super) struct CommonestMistake {
    assignment: AssignmentName,
    section: Option<String>,
}

impl Operation for CommonestMistake {
    const NAME: &str = "commonest-mistake";
    const POWER: Power = Power::Watch;
    const IS_CHANGE: bool = false;
    type Output = Box<RawValue>;

    async fn run(&self, server: &Server, staff: &Staff) -> Result<Box<RawValue>, BoxError> {
        let Self { assignment, section } = self;
        server
            .dashboard
            .commonest_mistake(assignment, section.clone(), staff, &server.services)
            .await
    }
}

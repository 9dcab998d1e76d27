//! The operations that run a race.

use std::sync::Arc;

use itertools::Itertools;
use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use tokio::time::sleep;

use super::Operation;
use crate::course::{Power, RacePuzzle, Staff, in_section};
use crate::dashboard::Standings;
use crate::dialogue::{HelpRules, HelpSubject};
use crate::rules::catalog::{self, GAMES};
use crate::rules::game::{Deal, GameKind, Job, Rejection, Words};
use crate::server::Server;
use crate::session::race::{self, COUNTDOWN, Phase, Race};
use crate::state::{BoxError, Event, GameState};

/// The work of making a puzzle's setup.
type Dealing = Job<Result<String, Rejection>>;

const TOO_TELLING: &str =
    "the winner's replay could give away an assignment; choose another kind of puzzle";
const UNFINISHED: &str = "another race is open; end that first";

/// Deals a race's puzzle, as a player would ask for it, and invites players. No one sees it until the
/// start.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct OpenRace {
    pub puzzle: String,
    /// The one section that it is for.
    pub section: Option<String>,
}

impl Operation for OpenRace {
    const NAME: &str = "open-race";
    const POWER: Power = Power::Manage;
    type Output = Standings;

    async fn run(&self, server: &Server, staff: &Staff) -> Result<Standings, BoxError> {
        let services = &server.services;
        services.race().is_none_or(|race| race.phase() == Phase::Over).ok_or(UNFINISHED)?;
        let (kind, deal) = fresh_deal(&self.puzzle)?;
        let section = self.section.clone();
        in_section(services.roster().students(), section.as_deref())?;
        let rules = services.help_rules(Timestamp::now());
        let race = server.dashboard.solve(move |context| {
            let setup = deal.run(context)?;
            // The winner's replay is a solution, and everyone is shown it.
            let subject = HelpSubject::practice(kind.name(), setup.clone(), true);
            if !rules.permit_for_all(&subject) {
                return Err(TOO_TELLING.into());
            }
            let now = Timestamp::now();
            let opening = GameState::begin(&Event::practice(kind.name(), &*setup), now)?;
            Ok(Arc::new(Race::new(RacePuzzle::new(kind, setup), &opening, section, now)))
        });
        let race = race.await?;
        services.open_race(Arc::clone(&race)).ok_or(UNFINISHED)?;
        for seat in services.hall.seats() {
            race.invite(&seat);
        }
        server.record(staff, None, format!("opened a race: {}", race.name)).await;
        Ok(Standings::of(&race, &services.hall))
    }
}

/// The work of dealing what is asked for, which must be a puzzle that no one can have seen.
fn fresh_deal(request: &str) -> Result<(&'static GameKind, Dealing), BoxError> {
    let named = Words::new(request)
        .split_word()
        .and_then(|(word, rest)| Some((catalog::named(word)?, rest)));
    match named.map(|(kind, rest)| (kind, (kind.deal)(rest))) {
        Some((kind, Ok(Deal::Fresh(job)))) => Ok((kind, job)),
        Some((_, Err(Rejection::Refused(reason)))) => Err(reason.into()),
        _ => {
            let examples = GAMES.iter().flat_map(|kind| kind.guide.races).format(", ");
            Err(format!("a race needs a puzzle that is dealt at random, such as: {examples}")
                .into())
        }
    }
}

/// Counts down, and then deals the puzzle to all who have joined. The answer is how many have.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct StartRace;

impl Operation for StartRace {
    const NAME: &str = "start-race";
    const POWER: Power = Power::Manage;
    type Output = usize;

    async fn run(&self, server: &Server, staff: &Staff) -> Result<usize, BoxError> {
        let hall = &server.services.hall;
        let not_open = "no race is waiting to start; open one first";
        let race =
            server.services.race().filter(|race| race.phase() == Phase::Open).ok_or(not_open)?;
        race::waiting(hall).next().ok_or("no one has joined yet; players type race to join")?;
        race.count_down(hall, Timestamp::now());
        sleep(COUNTDOWN.unsigned_abs()).await;
        let racers = race.begin(hall, Timestamp::now()).ok_or("the race was called off")?;
        server.record(staff, None, "started the race".into()).await;
        Ok(racers)
    }
}

/// Ends the race, or calls it off.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct EndRace;

impl Operation for EndRace {
    const NAME: &str = "end-race";
    const POWER: Power = Power::Manage;
    type Output = Standings;

    async fn run(&self, server: &Server, staff: &Staff) -> Result<Standings, BoxError> {
        let hall = &server.services.hall;
        let race = server.services.race().filter(|race| race.end(hall)).ok_or("no race is open")?;
        server.record(staff, None, "ended the race".into()).await;
        Ok(Standings::of(&race, hall))
    }
}

/// Gives the latest race's standings, with everyone's name.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct ShowRace;

impl Operation for ShowRace {
    const NAME: &str = "show-race";
    const POWER: Power = Power::Manage;
    const IS_CHANGE: bool = false;
    type Output = Standings;

    async fn run(&self, server: &Server, _: &Staff) -> Result<Standings, BoxError> {
        let race = server
            .services
            .race()
            .ok_or("there has been no race; gridhall race open begins one")?;
        Ok(Standings::of(&race, &server.services.hall))
    }
}

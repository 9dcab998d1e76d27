//! `race`: a player joins one, or goes back to their game in it.

use super::history::PlayerGames;
use super::resume;
use crate::dialogue::{Message, Proposal, RacePart};
use crate::records::journal::Reader;
use crate::rules::game::JobContext;
use crate::session::Decision;
use crate::session::hall::Seat;
use crate::session::race::{Phase, Race, RaceState};
use crate::state::BoxError;

/// Answers `race off`, or `race` unless the player can join one that is running.
pub(crate) fn wait_for(race: Option<&Race>, is_joining: bool, seat: &Seat) -> Message {
    match race.map(|race| (race, race.phase())) {
        None => Message::unavailable("There is no race. Your instructor opens one."),
        Some((race, Phase::Over)) if race.read(|it| !it.racers.is_empty()) => {
            Message::unavailable(format!("The race is over. {}", race.read(RaceState::summary)))
        }
        Some((_, Phase::Over)) => Message::unavailable("The race has been called off."),
        Some((race, _)) if !race.is_for(seat) => {
            let section = race.section.as_deref().unwrap_or_default();
            Message::unavailable(format!(
                "This race is for students of {section} who have logged in."
            ))
        }
        Some((_, Phase::Running)) => {
            Message::unavailable("The race has begun. To leave it, just play something else.")
        }
        Some((race, Phase::Open | Phase::Countdown)) => {
            let part = if is_joining { RacePart::Waiting } else { RacePart::Invited };
            seat.update(|presence| presence.race = part);
            if !is_joining {
                return Message::words("You have left the race.");
            }
            let name = &race.name;
            Message::words(format!(
                "You are in the race: {name}. When it begins, its board takes the place of this \
                 game, which is kept."
            ))
            .and_instructions("Type race off to leave it.")
        }
    }
}

/// Gives a player their game in a race that is running. A latecomer's time runs from its start.
pub(crate) fn join_late(
    race: &Race,
    seat: &Seat,
    games: &PlayerGames,
    reader: &Reader,
    context: &dyn JobContext,
) -> Result<Decision, BoxError> {
    let how_it_stands = || Message::words(race.read(RaceState::summary));
    Ok(match games.0.iter().rfind(|game| race.has_dealt(&game.summary)) {
        Some(game) if game.summary.tally.is_won() => how_it_stands().into(),
        Some(game) if games.is_in_hand(game) => how_it_stands().with_game_board().into(),
        Some(game) => resume::take_up(game, games, reader, context)?,
        None => match race.enter(seat) {
            Some((number, deal)) => {
                Proposal::from(deal).saying(Message::words(has_begun(number))).into()
            }
            None => Message::unavailable("The race has no room for another.").into(),
        },
    })
}

/// What a player is told with the race's puzzle.
pub(crate) fn has_begun(racer: u32) -> String {
    format!("The race has begun, and you are racer {racer}. The first to finish wins.")
}

//! `daily`: the one puzzle that everyone gets on a day.

use jiff::civil::Date;
use sha2::{Digest, Sha256};

use super::history::PlayerGames;
use super::resume;
use crate::dialogue::{Message, Proposal};
use crate::records::journal::Reader;
use crate::rules::game::{Deal, GameKind, JobContext, Unlimited, Words};
use crate::session::Decision;
use crate::state::{BoxError, Event, PlayedGame};

/// Deals a game's puzzle for `today`. A player has one game of it, so that their time runs from
/// when they first saw it.
pub(crate) fn open(
    kind: &GameKind,
    today: Date,
    games: &PlayerGames,
    reader: &Reader,
    context: &dyn JobContext,
) -> Result<Decision, BoxError> {
    let is_todays =
        |game: &&PlayedGame| game.summary.daily == Some(today) && game.summary.game == kind.name();
    match games.0.iter().find(is_todays) {
        Some(game) if game.summary.tally.is_won() => {
            let words = "You have won today's puzzle. Type scores daily to see how you did.";
            Ok(Message::unavailable(words).into())
        }
        Some(game) => resume::take_up(game, games, reader, context),
        None => {
            let setup = setup(kind, today)?;
            let deal = Event::Game {
                game: kind.name().into(),
                setup,
                assignment: None,
                fresh: true,
                daily: Some(today),
                racer: None,
                attempt: None,
            };
            let words = "This is today's puzzle. A win without help ranks in scores daily.";
            Ok(Proposal::from(deal).saying(Message::words(words)).into())
        }
    }
}

/// It depends on the day alone, so it is the same after a restart, and on every server.
fn setup(kind: &GameKind, day: Date) -> Result<String, BoxError> {
    let Deal::Fresh(job) = (kind.deal)(Words::new(kind.guide.daily))? else {
        return Err("a daily puzzle must be dealt at random".into());
    };
    let seed =
        Sha256::digest(day.to_string()).iter().fold(0, |seed, &byte| seed << 8 | u64::from(byte));
    Ok(job.run(&Unlimited(seed))?)
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;
    use jiff::civil::date;

    use super::*;
    use crate::rules::catalog::GAMES;

    #[test]
    fn every_game_has_one_puzzle_for_a_day_and_another_for_the_next() {
        for kind in GAMES {
            let setups = [1, 1, 2].map(|day| setup(kind, date(2027, 2, day)).unwrap());
            assert_eq!(setups.iter().dedup().count(), 2, "{setups:?}");
        }
    }
}

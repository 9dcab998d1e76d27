//! `resume`: going back to one of a player's games, or to a guest's earlier session.

use super::history::PlayerGames;
use super::names::naming_guest;
use super::saved::{self, PreviousGame, SavedGame};
use crate::dialogue::{ErrorCode, Message};
use crate::records::journal::{Error, IndexUpdate, Reader};
use crate::rules::game::JobContext;
use crate::session::change::{Change, Decision};
use crate::session::hall::{Player, SeatGuard};
use crate::state::{AssignmentName, BoxError, PlayedGame, SessionId};

/// What going back to a game comes to.
pub(crate) enum WayToGame {
    Decided(Decision),
    /// It is for this assignment, which has its own way in.
    Assignment(AssignmentName),
}

/// A guest's session that a code leads to.
pub(crate) struct EarlierSession {
    pub id: SessionId,
    /// The name that its guest had chosen.
    name: Option<Box<str>>,
}

/// Goes back to game `number` of a player's history, or else to the practice game that they last
/// left.
pub(crate) fn go_back(
    number: Option<usize>,
    games: &PlayerGames,
    reader: &Reader,
    context: &dyn JobContext,
) -> Result<WayToGame, BoxError> {
    let is_left = |game: &&PlayedGame| {
        let is_finished = game.is_over || game.summary.tally.is_won();
        !is_finished && game.summary.assignment.is_none() && !games.is_in_hand(game)
    };
    let wanted = match number {
        Some(number) => games
            .numbered(number)
            .ok_or("There is no game of that number. Type history for the list."),
        None => games.listed().filter(is_left).max_by_key(|game| game.bookmark.last_event).ok_or(
            "You have left no practice game unfinished. A guest who has come back types resume and \
             their code, and a student types assignments for their work.",
        ),
    };
    Ok(WayToGame::Decided(match wanted {
        Err(words) => Message::unavailable(words).into(),
        Ok(game) if let Some(name) = &game.summary.assignment => {
            return Ok(WayToGame::Assignment(name.clone()));
        }
        Ok(game) if game.summary.tally.is_won() => Message::unavailable(
            "You have won that game. Type replay and its number to see it again.",
        )
        .into(),
        Ok(game) => take_up(game, games, reader, context)?,
    }))
}

/// Puts one of a player's practice games in hand.
pub(super) fn take_up(
    game: &PlayedGame,
    games: &PlayerGames,
    reader: &Reader,
    context: &dyn JobContext,
) -> Result<Decision, BoxError> {
    if games.is_in_hand(game) {
        return Ok(Message::words("That is the game in hand.").with_game_board().into());
    }
    Ok(match SavedGame::read(game.bookmark, reader, context)? {
        Some(saved) => {
            saved.resume().saying(Message::words("This is your game as you left it.")).into()
        }
        None => Message::unavailable("That game's record is damaged.").into(),
    })
}

/// The session that now has the game of the session `first`, unless `own` may not take it over.
pub(crate) fn holder(
    first: SessionId,
    own: SessionId,
    reader: &Reader,
) -> Result<Result<EarlierSession, Message>, Error> {
    let holder = reader.latest_successor(first)?;
    Ok(if holder == own {
        Err(Message::unavailable(
            "That code is for this very connection. Keep it in case you are cut off.",
        ))
    } else if reader.find(holder).is_ok_and(|session| session.student.is_some()) {
        Err(Message::unavailable(
            "A student logged in to that session. Type login to go on with its game.",
        ))
    } else {
        Ok(EarlierSession { id: holder, name: reader.guest_name(holder)? })
    })
}

/// Proposes that the player in `seat` go on from an `earlier` session, with its `game` and its
/// name.
pub(crate) fn take_over(
    earlier: EarlierSession,
    game: PreviousGame,
    seat: &SeatGuard<'_>,
) -> Decision {
    let game = match game {
        PreviousGame::Saved(game) => game,
        PreviousGame::Nothing => {
            return Message::unavailable("That game is no longer kept.").into();
        }
        PreviousGame::InUse => return saved::in_use().into(),
    };
    let is_nameless = seat.read(|presence| matches!(presence.player, Player::Guest(None)));
    let (greeting, name) = match earlier.name {
        Some(name) if is_nameless && seat.is_another_guests(&name) => {
            ("Welcome back. Another guest has your name just now.".into(), None)
        }
        Some(name) if is_nameless => (format!("Welcome back, {name}."), Some(name)),
        _ => ("Welcome back.".into(), None),
    };
    let words =
        format!("{greeting} This is your game as you left it, and history lists your others.");
    let change = Change::new(game.resume().saying(Message::words(words)));
    let change = Change { updates: vec![IndexUpdate::Handover(earlier.id)], ..change };
    if name.is_some() { naming_guest(change, name) } else { change }.into()
}

/// The answer to a code that this journal did not sign.
pub(crate) fn wrong_code() -> Message {
    Message::error(
        ErrorCode::WrongCode,
        "That is not a resume code. Type resume and the code that was shown when you connected \
         before, or a game's number from history. Students type login instead.",
    )
}

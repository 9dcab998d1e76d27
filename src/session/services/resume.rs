//! `resume`: going back to a game that was left in this session, or in a guest's earlier one.

use super::saved::{self, PreviousGame, SavedGame};
use crate::dialogue::{ErrorCode, Message, Proposal};
use crate::records::journal::{Error, IndexUpdate, Reader};
use crate::rules::game::JobContext;
use crate::session::change::{Change, Decision};
use crate::state::{Bookmark, BoxError, SessionId};

/// Proposes to go on with the practice game that was `left` in this session.
pub(crate) fn go_back(
    left: Option<Bookmark>,
    is_guest: bool,
    reader: &Reader,
    context: &dyn JobContext,
) -> Result<Decision, BoxError> {
    if let Some(bookmark) = left
        && let Some(game) = SavedGame::read(bookmark, reader, context)?
    {
        return Ok(welcome_back(game).into());
    }
    Ok(Decision::Say(Message::unavailable(if is_guest {
        "You have left no unfinished game in this connection. For an earlier one's, type resume \
         and its code."
    } else {
        "You have left no unfinished practice game. For your work, type assignments."
    })))
}

/// The session that now has the game of the session `first`, unless `own` may not take it over.
pub(crate) fn holder(
    first: SessionId,
    own: SessionId,
    reader: &Reader,
) -> Result<Result<SessionId, Message>, Error> {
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
        Ok(holder)
    })
}

/// Proposes to go on with the `game` of the guest's session `holder`.
pub(crate) fn take_over(holder: SessionId, game: PreviousGame) -> Decision {
    match game {
        PreviousGame::Saved(game) => {
            let updates = vec![IndexUpdate::Handover(holder)];
            Change { updates, ..Change::new(welcome_back(game)) }.into()
        }
        PreviousGame::Nothing => Message::unavailable("That game is no longer kept.").into(),
        PreviousGame::InUse => saved::in_use().into(),
    }
}

/// The answer to a code that this journal did not sign.
pub(crate) fn wrong_code() -> Message {
    Message::error(
        ErrorCode::WrongCode,
        "That is not a resume code. Type resume and the code that was shown when you connected \
         before. Students type login instead.",
    )
}

fn welcome_back(game: SavedGame) -> Proposal {
    game.resume().saying(Message::words("Welcome back. This is your game as you left it."))
}

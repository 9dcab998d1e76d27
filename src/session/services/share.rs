//! `share` and `play CODE`: one player's puzzle for another.

use super::history::PlayerGames;
use crate::dialogue::{ErrorCode, Extra, Message, Proposal};
use crate::records::journal::Reader;
use crate::rules::game::Offer;
use crate::session::Decision;
use crate::state::{BoxError, Event, GameState, ShareCode};

/// The line that deals a game's puzzle with no code, on any server.
pub(crate) fn long_way(game: &GameState) -> String {
    format!("{} {}", game.game_name(), game.play().request_for_same())
}

/// Gives the code of the game in hand, and the `long_way` to it.
pub(crate) fn share(
    long_way: &str,
    games: &PlayerGames,
    reader: &Reader,
) -> Result<Message, BoxError> {
    let first = games.in_hand().ok_or("there is no game in hand")?.first_event;
    Ok(match reader.event(first)?.and_then(|event| ShareCode::of(first, &event)) {
        Some(code) => Message::words(format!(
            "To play this puzzle, a friend here types: play {code}\nOn another server, all of \
             this:"
        ))
        .and_line(long_way)
        .and_extras([Extra::Offer(Offer::new(code, format!("play {code}")))]),
        None => {
            Message::unavailable("An assignment cannot be shared, and nor can a series or a race.")
        }
    })
}

/// Proposes the puzzle that a code stands for. The player has chosen it, so it is not fresh.
pub(crate) fn play(code: ShareCode, reader: &Reader) -> Result<Decision, BoxError> {
    let event = reader
        .event(code.event())?
        .filter(|event| ShareCode::of(code.event(), event) == Some(code));
    Ok(match event {
        Some(Event::Game { game, setup, .. }) => {
            Proposal::from(Event::practice(&game, setup)).into()
        }
        _ => {
            let words = "No puzzle here has that code. Check its letters, or ask your friend to \
                         type share again.";
            Message::error(ErrorCode::WrongCode, words).into()
        }
    })
}

//! `hand`: a player asks the staff for help.

use jiff::Timestamp;

use crate::dialogue::{HandWish, Message};
use crate::session::hall::{Hand, Seat};
use crate::text::one_line;

/// The most characters in a note.
const LONGEST_NOTE: usize = 200;

/// Raises or lowers the hand of the player in `seat`. One that is up already keeps its turn.
pub(crate) fn set(wish: HandWish, seat: &Seat, now: Timestamp) -> Message {
    let HandWish::Raise(note) = wish else {
        seat.update(|presence| presence.hand = None);
        return Message::words("Your hand is down.");
    };
    let note = note.as_deref().map(one_line);
    if note.as_ref().is_some_and(|note| note.chars().count() > LONGEST_NOTE) {
        return Message::unavailable(format!("A note has at most {LONGEST_NOTE} characters."));
    }
    let words =
        if note.is_some() { "Your hand is up, with that note." } else { "Your hand is up." };
    seat.update(|presence| {
        let hand = presence.hand.get_or_insert_with(|| Box::new(Hand { raised: now, note: None }));
        hand.note = note.or(hand.note.take());
    });
    Message::words(format!("{words} Only the staff see it, and you can play on."))
        .and_instructions("Type hand down to lower it.")
}

/// What `gridhall play` says, since no dashboard shows its player.
pub(crate) fn unseen() -> Message {
    Message::unavailable("No one would see your hand here. Connect to the server to raise it.")
}

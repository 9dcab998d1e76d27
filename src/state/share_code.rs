//! The short code with which one player deals another's puzzle.

use std::fmt::{self, Display};
use std::str::FromStr;

use sha2::{Digest, Sha256};

use super::{Event, EventId};
use crate::text::{from_consonants, in_consonants};

/// How many values a code's check has. It catches a slip, or a code from another server.
const CHECKS: u128 = 1 << 15;
const FEWEST_LETTERS: usize = 6;
const MOST_LETTERS: usize = 11;

/// Names the event that began a practice game, so that nothing has to be stored for it. It prints
/// as six or more consonants.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct ShareCode(u128);

impl ShareCode {
    /// The code of the game that `event` began, unless that is for an assignment, a series or a race.
    pub(crate) fn of(id: EventId, event: &Event) -> Option<Self> {
        let Event::Game { game, setup, assignment: None, attempt: None, racer: None, .. } = event
        else {
            return None;
        };
        let digest = Sha256::digest(format!("{id} {game} {setup}"));
        let check = u128::from(u16::from_be_bytes([digest[0], digest[1]])) % CHECKS;
        Some(Self(u128::try_from(id).ok()? * CHECKS + check))
    }

    /// The event that it names.
    pub(crate) fn event(self) -> EventId {
        EventId::try_from(self.0 / CHECKS).unwrap_or(EventId::MAX)
    }
}

impl Display for ShareCode {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let spellings = (FEWEST_LETTERS..=MOST_LETTERS).map(|count| in_consonants(self.0, count));
        let mut whole = spellings.filter(|letters| from_consonants(letters) == Some(self.0));
        out.write_str(&whole.next().unwrap_or_default())
    }
}

impl FromStr for ShareCode {
    type Err = ();

    fn from_str(text: &str) -> Result<Self, ()> {
        let letters = text.trim().to_ascii_lowercase();
        (FEWEST_LETTERS..=MOST_LETTERS).contains(&letters.len()).ok_or(())?;
        from_consonants(&letters).map(Self).ok_or(())
    }
}

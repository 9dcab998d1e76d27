//! What a session does in a race, apart from answering `race`.

use jiff::Timestamp;

use crate::dialogue::{Proposal, RacePart, Reply};
use crate::session::change::Change;
use crate::session::services::racing;
use crate::session::{Connection, Session, Stop};

impl<C: Connection> Session<'_, C> {
    /// Deals the race's puzzle. This is the one commit that no line has asked for.
    pub(in crate::session) async fn begin_race(&mut self) -> Result<(), Stop> {
        let seat = &self.client.seat;
        let race =
            self.client.services.race().filter(|_| seat.read(|it| it.race == RacePart::Waiting));
        let Some((number, deal)) = race.and_then(|race| race.enter(seat)) else { return Ok(()) };
        self.watching.stop();
        self.dialogue.return_to_play();
        let reply = match self.commit(Change::new(Proposal::from(deal))).await? {
            Reply::Answer(answer) if answer.error.is_none() => {
                Reply::RaceBegun { words: racing::has_begun(number), answer: answer.into() }
            }
            _ => {
                Reply::Notice("The race's game could not be saved. Type race to try again.".into())
            }
        };
        self.client.send(&reply);
        Ok(())
    }

    /// Tells any race of the game in hand, or invites a student who has logged in. It gives what to
    /// say to a racer who has finished.
    pub(in crate::session) fn follow_race(&mut self, now: Timestamp) -> Option<String> {
        let (race, seat) = (self.client.services.race()?, &self.client.seat);
        let part = seat.read(|presence| presence.race);
        let words = race.follow(seat, self.dialogue.game(), self.recording.bookmark(), now);
        race.invite(seat);
        if seat.read(|presence| presence.race) != part {
            self.client.send_identity();
        }
        words
    }
}

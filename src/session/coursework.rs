//! `assignments` and `assignment`.

use std::sync::Arc;

use jiff::Timestamp;

use super::memory::SavedGame;
use super::{Cut, Session, Stream};
use crate::dialogue::{Logins, Proposal, Reply, Trouble};
use crate::event::Event;
use crate::journal::Student;

impl<T: Stream> Session<'_, T> {
    pub(super) fn student(&self) -> Option<Arc<Student>> {
        self.seat.read(|card| card.student().cloned())
    }

    pub(super) async fn list_assignments(&mut self) -> Result<Reply, Cut> {
        let Some(student) = self.student() else { return Ok(self.ask_for_login()) };
        let class = self.host.class();
        let agenda = self
            .look_up(move |reader, _| {
                Ok(class.agenda(reader, &student, Timestamp::now(), false)?)
            })
            .await?;
        Ok(self.dialogue.tell(agenda))
    }

    pub(super) async fn open_assignment(&mut self, name: &str) -> Result<Reply, Cut> {
        let (class, now) = (self.host.class(), Timestamp::now());
        let (student, set) = match (self.student(), class.assignment(name)) {
            (Some(student), Some(set)) => (student, set),
            (Some(_), None) if !name.is_empty() => {
                let words = "There is no assignment of that name. Type assignments for the list.";
                return Ok(self.dialogue.decline(Trouble::Unavailable, words));
            }
            _ => return self.list_assignments().await,
        };
        let terms = &set.terms;
        if let Some(opens) = terms.opens.filter(|_| !terms.has_opened(now)) {
            let words = format!(
                "Assignment {} is not open yet. It opens {}.",
                terms.name,
                terms.shown(opens)
            );
            return Ok(self.dialogue.decline(Trouble::Unavailable, words));
        }
        let table = self.dialogue.table();
        if table.assignment().is_some_and(|in_hand| terms.is_named(in_hand)) {
            return Ok(self.dialogue.tell_with_board(terms.briefing(
                &student,
                now,
                table.tally().is_won(),
            )));
        }

        let (id, name) = (student.id.clone(), terms.name.clone());
        let begun = self.look_up(move |reader, effort| {
            let work = reader
                .work(Some(&id))?
                .into_iter()
                .find(|work| work.assignment.eq_ignore_ascii_case(&name));
            work.map(|work| SavedGame::load(reader, work.game, effort)).transpose()
        });
        let (is_won, proposal) = match begun.await? {
            Some(game) => (
                game.table.tally().is_won(),
                Proposal::resuming([game.bookmark.resume()], game.table),
            ),
            None => {
                let (game, setup) = (terms.game.clone(), set.setup_for(&student).into());
                (false, Event::Game { game, setup, assignment: Some(terms.name.clone()) }.into())
            }
        };
        self.settle(proposal.saying(terms.briefing(&student, now, is_won))).await
    }

    /// What to say of a win at `time`, if the game in hand is an assignment.
    pub(super) fn credit(&self, time: Timestamp) -> Option<String> {
        let table = self.dialogue.table();
        let (name, student) = (table.assignment()?, self.student()?);
        Some(match table.tally().is_won() {
            true => format!(
                "You had already won assignment {name}, and that win is the one that counts."
            ),
            false => self.host.class().credit(name, &student, time),
        })
    }

    fn ask_for_login(&self) -> Reply {
        match self.dialogue.house.logins {
            Logins::None => self
                .dialogue
                .decline(Trouble::Unavailable, "This server has no class, and so no assignments."),
            _ => self.dialogue.decline(
                Trouble::LoginRequired,
                "Assignments are for students. First log in: login ID CODE",
            ),
        }
    }
}

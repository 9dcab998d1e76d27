//! `assignments` and `assignment`, and what is said of a win.

use std::sync::Arc;

use jiff::Timestamp;

use super::memory::SavedGame;
use super::{Cut, Session, Stream};
use crate::class::Dealt;
use crate::dialogue::{Logins, Proposal, Reply, Trouble};
use crate::event::{Event, Fault};
use crate::game::Effort;
use crate::journal::{Note, Reader, Student};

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
            (Some(student), Some(set)) => (student, Arc::clone(set)),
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
        let is_in_hand = table.assignment().is_some_and(|in_hand| terms.is_named(in_hand));
        if is_in_hand && terms.has_opened(self.dealt) {
            let is_won = table.tally().is_won();
            let briefing = self
                .look_up(move |reader, _| Ok(set.terms.briefing(reader, &student, now, is_won)?));
            let briefing = briefing.await?;
            return Ok(self.dialogue.tell_with_board(briefing));
        }
        let (proposal, former) = self
            .look_up(move |reader, effort| take_up(&set, &student, now, reader, effort))
            .await?;
        self.settle(proposal, former.into_iter().collect()).await
    }

    /// What to say of a win that has just been stored, if the game in hand is an assignment.
    pub(super) async fn credit(&mut self, is_first: bool) -> Result<Option<String>, Cut> {
        let name = self.dialogue.table().assignment().map(String::from);
        let Some((name, student)) = name.zip(self.student()) else { return Ok(None) };
        if !is_first {
            return Ok(Some(format!(
                "You had already won assignment {name}, and that win is the one that counts."
            )));
        }
        let class = self.host.class();
        match self.look_up(move |reader, _| Ok(class.credit(&name, reader, &student)?)).await {
            Err(Cut::Failed(_)) => Ok(Some("Recorded. Type assignments for your points.".into())),
            credit => credit.map(Some),
        }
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

/// Proposes a student's game for an assignment: the one that they have, unless it cannot count.
/// Then they begin afresh, and the note that comes with the proposal keeps the old one.
fn take_up(
    set: &Dealt,
    student: &Student,
    now: Timestamp,
    reader: &Reader,
    effort: &dyn Effort,
) -> Result<(Proposal, Option<Note>), Fault> {
    let terms = &set.terms;
    let work = reader.work(&student.id, Some(&terms.name))?.pop().filter(|work| !work.is_former);
    let why_afresh = match work.as_ref().map(|it| SavedGame::load(reader, it.game, effort)) {
        None => "",
        Some(loaded) => match loaded? {
            Some(game) if terms.has_opened(game.dealt) => {
                let briefing = terms.briefing(reader, student, now, game.table.tally().is_won())?;
                return Ok((game.resumed_after([]).saying(briefing), None));
            }
            Some(_) => "\nYour earlier game was begun before it opened, so you begin afresh.",
            None => "\nYour saved game is damaged, so you begin afresh. Tell your instructor.",
        },
    };
    let proposal = Proposal::from(Event::Game {
        game: terms.game.clone(),
        setup: set.setup_for(student).into(),
        assignment: Some(terms.name.clone()),
        fresh: false,
    });
    let former = work.map(|work| Note::FormerWork {
        student: student.id.clone(),
        assignment: work.assignment,
        game: work.game,
    });
    Ok((proposal.saying(terms.briefing(reader, student, now, false)? + why_afresh), former))
}

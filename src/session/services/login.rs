//! `login`, once the code is checked: the session becomes the student's, with their unfinished
//! game.

use std::sync::Arc;

use jiff::Timestamp;

use super::saved::{self, PreviousGame, SavedGame};
use crate::course::{Agenda, Student};
use crate::dialogue::{Dialogue, List, Message, Proposal, welcome};
use crate::records::journal::{Error, IndexUpdate};
use crate::rules::catalog::FIRST_GAME;
use crate::session::change::{Change, Decision};
use crate::session::hall::Player;
use crate::state::{Event, GameState, SessionId};

/// What a student has not been told yet, when they log in.
#[derive(Default)]
pub(crate) struct StillToTell {
    /// Their session, if they have had no greeting.
    pub ungreeted: Option<SessionId>,
    /// How to play the game in hand, if they have not been shown it.
    pub instructions: Option<String>,
}

impl StillToTell {
    pub(crate) fn of(dialogue: &Dialogue) -> Self {
        let instructions = dialogue.is_logging_in().then(|| dialogue.instructions());
        Self { ungreeted: None, instructions }
    }
}

/// Proposes to log in the agenda's student, and to go on with their `previous` game if it is worth
/// it. A page that returns is given even a won or untouched one.
pub(crate) fn log_in(
    agenda: Agenda<'_>,
    previous: PreviousGame,
    to_tell: StillToTell,
    is_return: bool,
) -> Result<Decision, Error> {
    let student = agenda.student;
    let game = match previous {
        PreviousGame::InUse => return Ok(saved::in_use().into()),
        PreviousGame::Saved(game)
            if can_count(&game.state, agenda)
                && (is_return || is_under_way(&game.state, agenda.now)) =>
        {
            Some(game)
        }
        PreviousGame::Saved(_) | PreviousGame::Nothing => None,
    };

    let mut message = to_tell.ungreeted.map(welcome).map(Message::words).unwrap_or_default();
    message = message
        .and_words(format!("You are logged in as {}.", student.full_name()))
        .and_list(List::Assignments(agenda.to_do()?));
    let mut proposal = Proposal::from(Event::Login { student: student.id.clone() });
    if let Some(SavedGame { bookmark, state }) = game {
        if !is_return {
            message = message.and_words("This is the game that you left unfinished.");
        }
        if let Some(dealt) = state.assignment().and_then(|name| agenda.course.assignment(name)) {
            message =
                message.and_words(agenda.briefing(&dealt.assignment, Some(&state.outline()))?);
        }
        proposal = proposal.and_resume(bookmark, state);
    } else {
        if let Some(instructions) = to_tell.instructions {
            message = message.and_instructions(format!("\n{instructions}"));
        }
        message = message
            .and_words("This board is only practice. Type assignments for your work, or help.");
    }

    let claim = IndexUpdate::Login {
        student: student.id.clone(),
        code_hash: student.code_hash.as_ref().map(|hash| hash.as_str().into()),
        after: student.session,
    };
    let rejoined = student.session.filter(|_| is_return).map(IndexUpdate::Rejoined);
    let updates = [claim].into_iter().chain(rejoined).collect();
    let change = Change { updates, ..Change::new(proposal.saying(message)) };
    Ok(change.making(Player::Student(Arc::new(student.clone()))).into())
}

/// The answer to a second login in one session.
pub(crate) fn already_logged_in(student: &Student) -> Message {
    let name = student.full_name();
    let words = format!("You are already logged in as {name}. To change, quit and connect again.");
    Message::unavailable(words)
}

/// A game for an assignment cannot, if it was begun before that opened for the student.
fn can_count(game: &GameState, agenda: Agenda<'_>) -> bool {
    let dealt = game.assignment().and_then(|name| agenda.course.assignment(name));
    let times = dealt.map(|it| it.assignment.times_for(agenda.student));
    times.is_none_or(|times| times.is_some_and(|times| times.has_opened(game.dealt())))
}

/// A won game is not, nor the untouched board that every session opens with.
fn is_under_way(game: &GameState, now: Timestamp) -> bool {
    if let Some(card) = game.scorecard() {
        return card.is_under_way(now);
    }
    let is_first_game = game.assignment().is_none()
        && (game.game_name(), game.play().setup().as_str()) == FIRST_GAME;
    !(game.tally().is_won() || is_first_game && game.tally().is_untouched())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::course::Assignment;
    use crate::session::tests::{Lab, committed, pegboard, text_of};
    use crate::state::{AssignmentName, Bookmark};
    use crate::testing::minute;

    const LEFT_AT: Bookmark = Bookmark { session: SessionId(1), last_event: 7 };

    /// A game on the first board that was dealt at `dealt`, after these moves.
    fn saved(assignment: Option<&str>, dealt: i64, moves: &[&str]) -> PreviousGame {
        let mut state = pegboard("4x4", assignment, dealt);
        for &text in moves {
            state.apply(&Event::Move { text: text.into(), result: None }, minute(dealt)).unwrap();
        }
        PreviousGame::Saved(SavedGame { bookmark: LEFT_AT, state })
    }

    #[tokio::test]
    async fn a_login_resumes_only_a_game_that_is_begun_and_can_count() {
        let lab = Lab::new([Assignment::open_between(10, 30)]);
        for (previous, is_resumed) in [
            (PreviousGame::Nothing, false),
            (saved(None, 0, &[]), false),
            (saved(None, 0, &["3 1"]), true),
            (saved(Some("row"), 9, &["3 1"]), false),
            (saved(Some("row"), 10, &[]), true),
        ] {
            let change =
                committed(log_in(lab.agenda(20), previous, StillToTell::default(), false).unwrap());
            let events = change.proposal.events();
            assert!(matches!(events[0], Event::Login { .. }));
            assert_eq!(events.last() == Some(&LEFT_AT.resume()), is_resumed);
            assert!(matches!(change.updates[..], [IndexUpdate::Login { after: None, .. }]));
        }
    }

    #[tokio::test]
    async fn a_login_lists_only_the_assignments_that_can_earn_points_now() {
        let lab = Lab::new([
            Assignment::sample("open"),
            Assignment { name: AssignmentName::new("later"), ..Assignment::open_between(30, 40) },
            Assignment { name: AssignmentName::new("due"), ..Assignment::open_between(0, 10) },
            Assignment { help_from: Some(minute(10)), ..Assignment::sample("helped") },
        ]);
        let listed = lab.agenda(20).to_do().unwrap().assignments;
        assert_eq!(listed.iter().map(|row| row.name.as_str()).collect::<Vec<_>>(), ["open"]);
    }

    #[tokio::test]
    async fn a_game_that_another_process_has_keeps_its_student_out() {
        let decision =
            log_in(Lab::new([]).agenda(0), PreviousGame::InUse, StillToTell::default(), false);
        assert!(text_of(decision.unwrap()).contains("open in another gridhall"));
    }
}

//! `assignment`: a student begins their game for an assignment, or goes back to it.

use super::saved::SavedGame;
use crate::course::{Agenda, DealtAssignment, Times};
use crate::dialogue::{ErrorCode, Logins, Message, Proposal};
use crate::records::journal::IndexUpdate;
use crate::rules::game::JobContext;
use crate::session::change::{Change, Decision};
use crate::state::{AssignmentName, BoxError, Event, GameOutline};
use crate::text::day_and_time;

/// Puts the student's game for the assignment `name` in place of the one `in_hand`.
pub(crate) fn open(
    name: &AssignmentName,
    in_hand: &GameOutline,
    agenda: Agenda<'_>,
    context: &dyn JobContext,
) -> Result<Decision, BoxError> {
    let Some(dealt) = agenda.course.assignment(name) else {
        let words = "There is no assignment of that name. Type assignments for the list.";
        return Ok(Message::unavailable(words).into());
    };
    let assignment = &dealt.assignment;
    let Some(times) = assignment.times_for(agenda.student) else {
        return Ok(Message::unavailable(agenda.briefing(assignment, None)?).into());
    };
    if let Some(opens) = times.opens.filter(|&opens| agenda.now < opens) {
        let (name, opens) = (&assignment.name, assignment.local(opens));
        let words =
            format!("Assignment {name} is not open yet. It opens {}.", day_and_time(&opens));
        return Ok(Message::unavailable(words).into());
    }
    let is_in_hand = in_hand.assignment.as_ref().is_some_and(|own| own.matches(name));
    if is_in_hand && times.has_opened(in_hand.dealt) {
        let briefing = agenda.briefing(assignment, Some(in_hand))?;
        return Ok(Message::words(briefing).with_game_board().into());
    }
    take_up(dealt, times, agenda, context)
}

/// Proposes the game that the student has, unless it cannot count. Then they begin afresh, and the
/// old one is kept as a former game.
fn take_up(
    dealt: &DealtAssignment,
    times: Times,
    agenda: Agenda<'_>,
    context: &dyn JobContext,
) -> Result<Decision, BoxError> {
    let assignment = &dealt.assignment;
    let student = &agenda.student.id;
    let games = agenda.reader.assignment_games(student, Some(&assignment.name))?;
    let Some(current) = games.into_iter().find(|game| !game.is_former) else {
        return Ok(begin(dealt, agenda, None)?.into());
    };
    let why_afresh = match SavedGame::read(current.game, agenda.reader, context)? {
        Some(saved) if times.has_opened(saved.state.dealt()) => {
            let briefing = agenda.briefing(assignment, Some(&saved.state.outline()))?;
            return Ok(saved.resume().saying(Message::words(briefing)).into());
        }
        Some(_) => "Your earlier game was begun before it opened, so you begin afresh.",
        None => "Your saved game is damaged, so you begin afresh. Tell your instructor.",
    };
    let replaced = IndexUpdate::GameReplaced {
        student: student.clone(),
        assignment: current.assignment,
        game: current.game,
    };
    let proposal = begin(dealt, agenda, Some(why_afresh))?;
    Ok(Change { updates: vec![replaced], ..Change::new(proposal) }.into())
}

fn begin(
    dealt: &DealtAssignment,
    agenda: Agenda<'_>,
    why_afresh: Option<&str>,
) -> Result<Proposal, BoxError> {
    let assignment = &dealt.assignment;
    let mut message = Message::words(agenda.briefing(assignment, None)?);
    if let Some(why) = why_afresh {
        message = message.and_words(why);
    }
    let deal = Event::Game {
        game: assignment.game.clone(),
        setup: dealt.setup_for(agenda.student).into(),
        assignment: Some(assignment.name.clone()),
        fresh: false,
        daily: None,
    };
    Ok(Proposal::from(deal).saying(message))
}

/// What a guest is told on asking about assignments.
pub(crate) fn students_only(logins: Logins) -> Message {
    match logins {
        Logins::None => Message::unavailable("This server has no class, and so no assignments."),
        Logins::Offered | Logins::Required => Message::error(
            ErrorCode::LoginRequired,
            "Assignments are for students. First log in: login ID CODE",
        ),
    }
}

/// What is said of a second win in one game.
pub(crate) fn already_won(name: &AssignmentName) -> String {
    format!("You had already won assignment {name}, and that win is the one that counts.")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::course::Assignment;
    use crate::dialogue::Window;
    use crate::rules::game::Unlimited;
    use crate::session::tests::{Lab, committed, text_of};
    use crate::testing::minute;

    /// It is open from minute 10 to minute 20.
    fn lab() -> Lab {
        Lab::new([Assignment::open_between(10, 20)])
    }

    fn open_row(lab: &Lab, in_hand: Option<&str>, dealt: i64, now: i64) -> Decision {
        let assignment = in_hand.map(AssignmentName::new);
        let in_hand =
            GameOutline { assignment, dealt: minute(dealt), last_help: None, is_won: false };
        open(&AssignmentName::new("ROW"), &in_hand, lab.agenda(now), &Unlimited(0)).unwrap()
    }

    #[tokio::test]
    async fn an_assignment_can_be_begun_from_its_opening_and_its_briefing_goes_by_the_time() {
        let lab = lab();
        assert!(text_of(open_row(&lab, None, 0, 9)).contains("not open yet"));
        assert!(text_of(open_row(&lab, Some("row"), 10, 19)).contains("10 points for a win by"));
        assert!(text_of(open_row(&lab, Some("row"), 10, 20)).contains("recorded as late"));
    }

    #[tokio::test]
    async fn a_game_in_hand_from_before_the_opening_is_dealt_again() {
        let change = committed(open_row(&lab(), Some("row"), 9, 10));
        assert!(matches!(change.proposal.events(), [Event::Game { setup, .. }] if setup == "1x4"));
    }

    #[tokio::test]
    async fn the_list_has_each_assignments_window_and_the_to_do_list_only_the_open_ones() {
        let lab = lab();
        let window = |now| lab.agenda(now).all().unwrap().assignments.remove(0).window;
        assert!(matches!(
            [9, 10, 20].map(window),
            [Window::Opens(_), Window::Open { due: Some(_) }, Window::WasDue(_)]
        ));
        let to_do = |now| lab.agenda(now).to_do().unwrap().assignments.len();
        assert_eq!([9, 10, 20].map(to_do), [0, 1, 0]);
    }
}

//! `assignment`: a student begins their game for an assignment, or goes back to it.

use super::saved::SavedGame;
use super::series::{self, Wish};
use crate::course::{Agenda, DealtAssignment, Times};
use crate::dialogue::{ErrorCode, Logins, Message, Proposal};
use crate::records::journal::{Error, IndexUpdate};
use crate::rules::game::{Job, JobContext};
use crate::session::change::{Change, Decision};
use crate::state::{AssignmentName, Bookmark, BoxError, Event, GameOutline};

/// What opening an assignment comes to.
pub(crate) enum Opening {
    Decided(Decision),
    /// Its questions must first be dealt.
    Deal(Job<Decision>),
}

impl From<Decision> for Opening {
    fn from(decision: Decision) -> Self {
        Self::Decided(decision)
    }
}

/// Puts the student's game for the assignment `name` in place of the one `in_hand`.
pub(crate) fn open(
    name: &AssignmentName,
    wish: Wish,
    in_hand: &GameOutline,
    agenda: Agenda<'_>,
    context: &dyn JobContext,
) -> Result<Opening, BoxError> {
    let refuse = |words: &str| Ok(Decision::from(Message::unavailable(words)).into());
    let Some(dealt) = agenda.course.assignment(name) else {
        return refuse(&match wish {
            Wish::Look => {
                "There is no assignment of that name. Type assignments for the list.".into()
            }
            Wish::Another => series::no_such_series(agenda.course, agenda.now),
        });
    };
    let assignment = &dealt.assignment;
    let Some(times) = assignment.times_for(agenda.student) else {
        return refuse(&agenda.briefing(assignment, None)?);
    };
    if let Some(words) = assignment.not_open_until(times.opens, agenda.now) {
        return refuse(&words);
    }
    match (assignment.series, wish) {
        (Some(series), _) => return series::open(dealt, series, wish, agenda, context),
        (None, Wish::Another) => {
            let name = &assignment.name;
            return refuse(&format!("{name} is one game, not a series. Type assignment {name}"));
        }
        (None, Wish::Look) => {}
    }
    let is_in_hand = in_hand.assignment.as_ref().is_some_and(|own| own.matches(name));
    if is_in_hand && !in_hand.is_attempt && times.has_opened(in_hand.dealt) {
        let briefing = agenda.briefing(assignment, Some(in_hand))?;
        return Ok(Decision::from(Message::words(briefing).with_game_board()).into());
    }
    take_up(dealt, times, agenda, context).map(Opening::from)
}

/// The student's latest game for an assignment.
pub(super) fn current_game(
    name: &AssignmentName,
    agenda: Agenda<'_>,
) -> Result<Option<Bookmark>, Error> {
    let games = agenda.reader.assignment_games(&agenda.student.id, Some(name))?;
    Ok(games.into_iter().find(|it| !it.is_former).map(|it| it.game))
}

/// Keeps that `game` as a former one, when they begin another.
pub(super) fn replacing(game: Bookmark, name: &AssignmentName, agenda: Agenda<'_>) -> IndexUpdate {
    IndexUpdate::GameReplaced { student: agenda.student.id.clone(), assignment: name.clone(), game }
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
    let Some(current) = current_game(&assignment.name, agenda)? else {
        return Ok(begin(dealt, agenda, None)?.into());
    };
    let why_afresh = match SavedGame::read(current, agenda.reader, context)? {
        Some(saved) if saved.state.attempt().is_some() => "It is no longer a series.",
        Some(saved) if times.has_opened(saved.state.dealt()) => {
            let briefing = agenda.briefing(assignment, Some(&saved.state.outline()))?;
            return Ok(saved.resume().saying(Message::words(briefing)).into());
        }
        Some(_) => "Your earlier game was begun before it opened, so you begin afresh.",
        None => "Your saved game is damaged, so you begin afresh. Tell your instructor.",
    };
    let replaced = replacing(current, &assignment.name, agenda);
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
        racer: None,
        attempt: None,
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
        let in_hand = GameOutline {
            assignment,
            dealt: minute(dealt),
            last_help: None,
            is_won: false,
            is_attempt: false,
        };
        let name = AssignmentName::new("ROW");
        let opening = open(&name, Wish::Look, &in_hand, lab.agenda(now), &Unlimited(0)).unwrap();
        let Opening::Decided(decision) = opening else { panic!("one game needs no dealing") };
        decision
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

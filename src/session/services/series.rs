//! `attempt` and `practice`, and `assignment` for a series: which attempt a player is given.

use std::sync::Arc;

use itertools::Itertools;
use jiff::Timestamp;

use super::coursework::{self, Opening};
use super::saved::SavedGame;
use crate::course::{Agenda, Course, DealtAssignment, Series};
use crate::dialogue::{Extra, List, Message, Proposal};
use crate::records::journal::IndexUpdate;
use crate::rules::catalog;
use crate::rules::game::{Check, Job, JobContext, Offer};
use crate::session::change::{Change, Decision};
use crate::state::{AssignmentName, BoxError};

/// What a student asks for, when their latest attempt is over.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Wish {
    /// To see how it went. They may have few attempts, so none is spent unless they say so.
    Look,
    Another,
}

/// Goes on with the student's attempt if one is under way, and otherwise does as they `wish`. Their
/// first attempt is begun either way, unless that could waste one of a few.
pub(super) fn open(
    dealt: &Arc<DealtAssignment>,
    series: Series,
    wish: Wish,
    agenda: Agenda<'_>,
    context: &dyn JobContext,
) -> Result<Opening, BoxError> {
    let assignment = &dealt.assignment;
    let name = &assignment.name;
    let entry = agenda.entry(assignment)?.ok_or("the assignment is not set for this student")?;
    let current = coursework::current_game(name, agenda)?;
    let briefing = Message::words(agenda.briefing(assignment, None)?);
    if let Some(card) = entry.attempts.under_way(agenda.now)
        && let Some(game) = current
        && let Some(saved) = SavedGame::read(game, agenda.reader, context)?
    {
        let message = briefing
            .and_words(format!("Attempt {} is under way.", entry.attempts.used))
            .and_instructions(instructions(dealt, card.set.check))
            .and_list(List::Questions(Arc::clone(&card.set), card.answered));
        return Ok(Decision::from(saved.resume().saying(message)).into());
    }

    let left = series.attempts_left(&entry.attempts);
    let could_be_wasted = series.attempts.is_some()
        && (!series.suits_people() || entry.times.is_past_due(agenda.now));
    let how_it_stands = entry.after_attempts(assignment);
    let said = match &entry.attempts.latest {
        Some(card) if wish == Wish::Look => {
            let out_of_time = card.outcome().is_none().then_some("Time ran out.");
            let message = out_of_time.map_or_default(Message::words).and_feedback(card);
            let message = message.and_words(how_it_stands);
            offer(message, series, left, name)
        }
        _ if left == 0 => offer(Message::unavailable(how_it_stands), series, left, name),
        _ if wish == Wish::Look && could_be_wasted => {
            offer(briefing.and_words(how_it_stands), series, left, name)
        }
        _ => {
            let (number, most) = (entry.attempts.used + 1, entry.attempts.used + left);
            let out_of = series.attempts.map_or_default(|_| format!(" of {most}"));
            let message = briefing.and_words(format!("This is attempt {number}{out_of}."));
            let replaced = current.map(|game| coursework::replacing(game, name, agenda));
            return Ok(deal(Arc::clone(dealt), series, Some(number), message, replaced));
        }
    };
    Ok(Decision::from(said).into())
}

/// Deals a series for no points, or else says which there are. One is offered once it has opened
/// for anyone.
pub(crate) fn practice(name: Option<&str>, course: &Course, now: Timestamp) -> Opening {
    let dealt = name.and_then(|name| course.assignment(&AssignmentName::new(name)));
    if let Some(dealt) = dealt
        && let Some(series) = dealt.assignment.series
    {
        let assignment = &dealt.assignment;
        if let Some(words) = assignment.not_open_until(assignment.first_opening(), now) {
            return Decision::from(Message::unavailable(words)).into();
        }
        let words = format!("This is practice for {}: {series}, for no points.", assignment.name);
        return deal(Arc::clone(dealt), series, None, Message::words(words), None);
    }
    let message = match (name, open_series(course, now)) {
        (None, Some(names)) => Message::words(format!("Type practice and one of these: {names}")),
        _ => Message::unavailable(no_such_series(course, now)),
    };
    Decision::from(message).into()
}

pub(super) fn no_such_series(course: &Course, now: Timestamp) -> String {
    match open_series(course, now) {
        Some(names) => format!("There is no series of that name. These are open: {names}"),
        None => "No series is open on this server.".into(),
    }
}

/// Their names, if there are any.
fn open_series(course: &Course, now: Timestamp) -> Option<String> {
    let all = course.assignments.iter().map(|dealt| &dealt.assignment);
    let open = all.filter(|it| it.series.is_some() && it.has_opened_for_anyone(now));
    Some(open.map(|it| &it.name).join(", ")).filter(|names| !names.is_empty())
}

/// Its clock starts when its questions have been dealt and stored.
fn deal(
    dealt: Arc<DealtAssignment>,
    series: Series,
    number: Option<usize>,
    message: Message,
    replaced: Option<IndexUpdate>,
) -> Opening {
    Opening::Deal(Job::new(move |context| match dealt.deal_attempt(series, number, context) {
        Ok((event, set)) => {
            let message = message.and_instructions(instructions(&dealt, series.check));
            let proposal = Proposal::from(event).saying(message.and_list(List::Questions(set, 0)));
            Change { updates: replaced.into_iter().collect(), ..Change::new(proposal) }.into()
        }
        Err(reason) => Message::unavailable(reason.to_string()).into(),
    }))
}

fn instructions(dealt: &DealtAssignment, check: Check) -> String {
    let kind = catalog::series(&dealt.assignment.game).ok().filter(|_| check == Check::Solve);
    let two_ways = kind.map_or_default(|kind| {
        format!("Win each puzzle, or type answer and {}. ", (kind.answer_form)(check))
    });
    format!("{two_ways}Type skip to give one up, or finish to end the attempt.")
}

/// Adds the ways to new questions, for a student who has so many attempts `left`.
fn offer(mut message: Message, series: Series, left: usize, name: &AssignmentName) -> Message {
    if !series.suits_people() {
        message = message.and_words("To hand in a program, run gridhall submit on your machine.");
    }
    let attempt = (left > 0).then_some(("Begin an attempt", "attempt"));
    for (label, command) in attempt.into_iter().chain([("Practice", "practice")]) {
        let line = format!("{command} {name}");
        message = message
            .and_instructions(format!("To {}, type {line}", label.to_lowercase()))
            .and_extras([Extra::Offer(Offer::new(label, line))]);
    }
    message
}

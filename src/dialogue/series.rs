//! The lines of an attempt at a series, and what its clock and its questions make of any other.

use jiff::Timestamp;

use super::{Action, Dialogue, ErrorCode, Format, Message, Proposal};
use crate::rules::game::{Rejection, Words};
use crate::state::{Attempt, Event};
use crate::text::clock;

impl Dialogue {
    /// `answer`, followed by any `#` and question's number, and then the answer.
    pub(super) fn answer(&self, words: Words<'_>) -> Result<Action, Rejection> {
        let attempt = self.attempt_in_hand()?;
        let typed = words.as_typed().trim();
        let numbered = typed.strip_prefix('#').map(|it| it.split_once(' ').unwrap_or((it, "")));
        let in_hand = attempt.card.answered + 1;
        let text = match numbered {
            Some((number, text)) if number.parse() == Ok(in_hand) => text.trim(),
            Some(_) if attempt.card.outcome().is_some() => return Ok(Action::Say(is_over())),
            Some(_) => {
                let words = format!("That was not taken: the question in hand is {in_hand}.");
                return Ok(Action::Say(Message::error(ErrorCode::Refused, words)));
            }
            None if typed.is_empty() => {
                let how = "Type answer and then your answer, on one line, or else skip.";
                return Err(Rejection::Unclear(how.into()));
            }
            None => typed,
        };
        Ok(Proposal::from(attempt.answer(Some(text.into()), false)).into())
    }

    /// Whether a line is an answer that lacks its `answer`. A rules check has no moves to mistake
    /// one for.
    pub(super) fn is_bare_answer(&self, line: Words<'_>) -> bool {
        let attempt = self.game().attempt().filter(|it| it.card.is_rules_check());
        attempt.is_some_and(|attempt| attempt.can_read(line.as_typed()))
    }

    /// `skip`
    pub(super) fn skip(&self) -> Result<Action, Rejection> {
        Ok(Proposal::from(self.attempt_in_hand()?.answer(None, false)).into())
    }

    /// `finish`
    pub(super) fn finish(&self) -> Result<Action, Rejection> {
        self.attempt_in_hand().map(|_| Proposal::from(Event::Finish).into())
    }

    /// Amends a proposal that is about to be committed at `now`, if an attempt is in hand. Play
    /// after its time ends it instead, and a move that wins a puzzle answers that question.
    pub(crate) fn referee(&self, proposal: &mut Proposal, now: Timestamp) {
        let Some(attempt) = self.game().attempt() else { return };
        if !proposal.events.iter().any(Event::is_play) {
            return;
        }
        if attempt.card.outcome().is_some() {
            *proposal = Proposal::unclear(is_over());
        } else if attempt.card.is_out_of_time(now) {
            *proposal = Event::Finish.into();
        } else if let Some(Event::Move { text, .. }) = proposal.events.pop_if(|it| it.is_win()) {
            proposal
                .events
                .extend([Event::Move { text, result: None }, attempt.answer(None, true)]);
            proposal.prepared = None;
        }
    }

    /// What is said under the board of an attempt that is against the clock. A page has its own.
    pub(super) fn time_left(&self, now: Timestamp) -> Option<String> {
        let card = self.game().scorecard().filter(|card| card.is_under_way(now))?;
        let deadline = card.deadline.filter(|_| self.style.format != Format::Page)?;
        Some(format!("Time left: {}", clock(deadline.duration_since(now))))
    }

    fn attempt_in_hand(&self) -> Result<&Attempt, Rejection> {
        let words = "That is for a series of questions, and this game is not one.";
        self.game().attempt().ok_or_else(|| Rejection::Unclear(words.into()))
    }
}

fn is_over() -> Message {
    Message::error(ErrorCode::Refused, "This attempt is over, so that was not taken.")
}

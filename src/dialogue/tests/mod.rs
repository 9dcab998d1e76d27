//! The dialogue driven with strings, with a vector for a journal.

mod any_session;
mod look_back;
mod peg;
mod peg_hints;
mod sudoku;

use jiff::Timestamp;

use super::{Action, Dialogue, Disclosure, HelpRules, HelpSubject, Input, Message, Reply, Request};
use crate::render::render;
use crate::rules::game::Unlimited;
use crate::session::Decision;
use crate::session::services::history::{self, OwnRecord};
use crate::state::{
    Bookmark, BoxError, Event, Header, Receipt, Record, SessionId, SessionState, TimedEvent,
};

const SESSION: SessionId = SessionId(17);

/// A dialogue, and all that it has committed.
pub(crate) struct Talk {
    dialogue: Dialogue,
    pub greeting: String,
    pub events: Vec<Event>,
}

impl Talk {
    pub(crate) fn new() -> Self {
        let state = SessionState::begin(receipt(1)).unwrap();
        let dialogue = Dialogue::new(state, Default::default());
        let greeting =
            render(&dialogue.greeting(SESSION, "bcdfghjk17"), dialogue.style()).to_string();
        Self { dialogue, greeting, events: vec![SessionState::first_event()] }
    }

    pub(crate) fn after(lines: &[&str]) -> Self {
        let mut talk = Self::new();
        talk.say_all(lines);
        talk
    }

    /// The reply to a line, or `None` if it quits.
    pub(crate) fn try_say(&mut self, line: &str) -> Option<String> {
        let decision = match self.dialogue.handle(&Input::Line(line.into())) {
            Action::Say(message) => message.into(),
            Action::Commit(proposal) => (*proposal).into(),
            Action::Request(request) => self.answer(request),
            Action::Quit => return None,
        };
        let reply = self.carry_out(decision);
        Some(render(&reply, self.dialogue.style()).to_string())
    }

    pub(crate) fn say(&mut self, line: &str) -> String {
        self.try_say(line).expect("the line should not quit")
    }

    /// The reply to the last of these lines.
    pub(crate) fn say_all(&mut self, lines: &[&str]) -> String {
        lines.iter().fold(String::new(), |_, line| self.say(line))
    }

    /// Its record, in which the events are a second apart.
    pub(crate) fn record(&self) -> Record<'_> {
        let events = Some(self.events.len());
        let header = Header { session: SESSION, started: Timestamp::UNIX_EPOCH, events };
        let timed = |(second, event): (i64, &Event)| {
            Ok(TimedEvent::new(Timestamp::from_second(second)?, event.clone()))
        };
        Record { header, events: Box::new((0..).zip(&self.events).map(timed)) }
    }

    /// A request that needs a course or a hall is answered with its own name.
    fn answer(&self, request: Request) -> Decision {
        let context = Unlimited(self.events.len() as u64);
        match request {
            Request::Deal(job) => job.run(&context).into(),
            Request::Solver(request) => request.answer(&AlwaysHelp, &context).into(),
            Request::LookBack(request) => {
                let in_hand = HelpSubject::from(self.dialogue.game());
                history::look_back(request, self, &in_hand, &AlwaysHelp, &context).unwrap()
            }
            other => Message::words(format!("{other:?}")).into(),
        }
    }

    fn carry_out(&mut self, decision: Decision) -> Reply {
        match decision {
            Decision::Say(message) => self.dialogue.reply(message),
            Decision::Replay(steps) => {
                let step = self.dialogue.next_replay_step(steps);
                self.dialogue.reply(step)
            }
            Decision::Commit(change) => {
                self.events.extend_from_slice(change.proposal.events());
                self.dialogue.accept(*change.proposal, receipt(self.events.len())).unwrap()
            }
        }
    }
}

impl OwnRecord for Talk {
    fn read(&self, most: usize) -> Result<Option<Record<'_>>, BoxError> {
        Ok((self.events.len() <= most).then(|| self.record()))
    }
}

fn receipt(last_event: usize) -> Receipt {
    let last = Bookmark { session: SESSION, last_event: last_event as i64 };
    Receipt { time: Timestamp::UNIX_EPOCH, last }
}

struct AlwaysHelp;

impl HelpRules for AlwaysHelp {
    fn permit(&self, _: &HelpSubject) -> Result<Vec<Disclosure>, String> {
        Ok(Vec::new())
    }
}

//! The dialogue driven with strings, with a vector for a journal.

mod any_session;
mod choosing;
mod look_back;
mod looking;
mod notation;
mod peg;
mod peg_hints;
mod sudoku;

use jiff::Timestamp;

use super::{Action, Dialogue, Disclosure, HelpRules, HelpSubject, Input, Message, Reply, Request};
use crate::render::render;
use crate::rules::game::Unlimited;
use crate::session::Decision;
use crate::session::services::history::{self, GameEvents, PlayerGames};
use crate::state::{
    Bookmark, BoxError, Event, Header, PlayedGame, Receipt, Record, SessionId, SessionState,
    TimedEvent,
};

const SESSION: SessionId = SessionId(17);
const RECEIPT: Receipt = Receipt { time: Timestamp::UNIX_EPOCH };

/// A dialogue, and all that it has committed.
pub(crate) struct Talk {
    pub dialogue: Dialogue,
    pub greeting: String,
    pub events: Vec<Event>,
}

impl Talk {
    pub(crate) fn new() -> Self {
        let state = SessionState::begin(RECEIPT).unwrap();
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
        self.send(&Input::Line(line.into()))
    }

    fn send(&mut self, input: &Input) -> Option<String> {
        let reply = self.reply_to(input)?;
        Some(render(&reply, self.dialogue.style()).to_string())
    }

    /// The typed reply to an input, or `None` if it quits.
    pub(crate) fn reply_to(&mut self, input: &Input) -> Option<Reply> {
        let decision = match self.dialogue.handle(input) {
            Action::Say(message) => message.into(),
            Action::Commit(proposal) => (*proposal).into(),
            Action::Request(request) => self.answer(request),
            Action::Quit => return None,
        };
        Some(self.carry_out(decision))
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
        let header = Header { events, ..Header::new(SESSION, Timestamp::UNIX_EPOCH) };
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
                history::look_back(request, &self.games(), self, &in_hand, &AlwaysHelp, &context)
                    .unwrap()
            }
            other => Message::words(format!("{other:?}")).into(),
        }
    }

    fn games(&self) -> PlayerGames {
        let mut games = Vec::new();
        for (id, timed) in (0..).zip(self.record().events.flatten()) {
            let timed = TimedEvent { bookmark: Some(id), ..timed };
            games.extend(PlayedGame::begun_by(
                &timed,
                Bookmark { session: SESSION, last_event: id },
            ));
            let game = games.last_mut().unwrap();
            game.count(&timed.event);
            game.bookmark.last_event = id;
        }
        PlayerGames(games)
    }

    fn carry_out(&mut self, decision: Decision) -> Reply {
        match decision {
            Decision::Say(message) => self.dialogue.reply(message),
            Decision::Replay(steps) => {
                let step = self.dialogue.next_replay_step(steps);
                self.dialogue.reply(step)
            }
            Decision::Commit(mut change) => {
                self.dialogue.referee(&mut change.proposal, RECEIPT.time);
                self.events.extend_from_slice(change.proposal.events());
                self.dialogue.accept(*change.proposal, RECEIPT).unwrap()
            }
        }
    }
}

impl GameEvents for Talk {
    fn read(&self, game: &PlayedGame, most: usize) -> Result<Vec<TimedEvent>, BoxError> {
        let events = self.record().events.take(game.bookmark.last_event as usize + 1);
        events.skip(game.first_event as usize).take(most).collect()
    }
}

struct AlwaysHelp;

impl HelpRules for AlwaysHelp {
    fn permit(&self, _: &HelpSubject) -> Result<Vec<Disclosure>, String> {
        Ok(Vec::new())
    }
}

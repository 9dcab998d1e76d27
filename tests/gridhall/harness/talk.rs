//! The dialogue driven with strings, with a vector for a journal.

use gridhall::dialogue::{Dialogue, Input, Turn};
use gridhall::event::{Event, SessionId};
use gridhall::game::Alone;

pub(crate) struct Talk {
    dialogue: Dialogue,
    pub(crate) greeting: String,
    pub(crate) events: Vec<Event>,
}

impl Talk {
    pub(crate) fn new() -> Self {
        let first = Dialogue::first_event();
        let (dialogue, greeting) = Dialogue::begin(SessionId(17), &first, [].into()).unwrap();
        Self { dialogue, greeting: greeting.to_string(), events: vec![first] }
    }

    pub(crate) fn after(lines: &[&str]) -> Self {
        let mut talk = Self::new();
        talk.say_all(lines);
        talk
    }

    /// The reply to a line, or `None` if it quits.
    pub(crate) fn try_say(&mut self, line: &str) -> Option<String> {
        let proposal = match self.dialogue.hear(&Input::Line(line.into())) {
            Turn::Reply(reply) => return Some(reply.to_string()),
            Turn::Propose(proposal) => proposal,
            Turn::Work(job) => job.run(&Alone(self.events.len() as u64)),
            Turn::Quit => return None,
        };
        self.events.extend_from_slice(proposal.events());
        Some(self.dialogue.accept(proposal).unwrap().to_string())
    }

    pub(crate) fn say(&mut self, line: &str) -> String {
        self.try_say(line).expect("the line should not quit")
    }

    /// The reply to the last of these lines.
    pub(crate) fn say_all(&mut self, lines: &[&str]) -> String {
        lines.iter().fold(String::new(), |_, line| self.say(line))
    }
}

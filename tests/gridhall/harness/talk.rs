//! The dialogue driven with strings, with a vector for a journal.

use gridhall::dialogue::{Dialogue, Disclosure, Embargo, Input, Memory, Request, Subject, Turn};
use gridhall::event::{Event, Fault, Header, Record, SessionId, Timed};
use gridhall::game::Alone;
use jiff::Timestamp;

pub(crate) struct Talk {
    dialogue: Dialogue,
    pub(crate) greeting: String,
    pub(crate) events: Vec<Event>,
}

impl Talk {
    pub(crate) fn new() -> Self {
        let first = Dialogue::first_event();
        let (dialogue, greeting) =
            Dialogue::begin(SessionId(17), "bcdfghjk17", Default::default()).unwrap();
        Self { dialogue, greeting: greeting.to_string(), events: vec![first] }
    }

    pub(crate) fn after(lines: &[&str]) -> Self {
        let mut talk = Self::new();
        talk.say_all(lines);
        talk
    }

    /// The reply to a line, or `None` if it quits.
    pub(crate) fn try_say(&mut self, line: &str) -> Option<String> {
        let mut turn = self.dialogue.hear(&Input::Line(line.into()));
        loop {
            let job = match turn {
                Turn::Reply(reply) => return Some(reply.to_string()),
                Turn::Propose(proposal) => {
                    self.events.extend_from_slice(proposal.events());
                    return Some(self.dialogue.accept(proposal).unwrap().to_string());
                }
                Turn::Quit => return None,
                Turn::Work(job) => job,
                Turn::Ask(Request::Advice(consultation)) => consultation.job(NoEmbargo),
                Turn::Ask(Request::Recall(recall)) => {
                    let events = Events(self.events.clone());
                    recall.job(|| Ok(events), NoEmbargo)
                }
                Turn::Ask(request) => {
                    return Some(self.dialogue.tell(format!("{request:?}")).to_string());
                }
            };
            turn = self.dialogue.resume(job.run(&Alone(self.events.len() as u64)));
        }
    }

    pub(crate) fn say(&mut self, line: &str) -> String {
        self.try_say(line).expect("the line should not quit")
    }

    /// The reply to the last of these lines.
    pub(crate) fn say_all(&mut self, lines: &[&str]) -> String {
        lines.iter().fold(String::new(), |_, line| self.say(line))
    }
}

struct NoEmbargo;

impl Embargo for NoEmbargo {
    fn permit(&self, _: &Subject) -> Result<Vec<Disclosure>, String> {
        Ok(Vec::new())
    }
}

/// A record whose events are a second apart.
pub(crate) struct Events(pub(crate) Vec<Event>);

impl Memory for Events {
    fn record(&self, most: usize) -> Result<Option<Record<'_>>, Fault> {
        Ok((self.0.len() <= most).then(|| self.whole()))
    }
}

impl Events {
    pub(crate) fn whole(&self) -> Record<'_> {
        let header = Header {
            session: SessionId(17),
            started: Timestamp::UNIX_EPOCH,
            events: Some(self.0.len()),
        };
        let timed = |(second, event): (i64, &Event)| {
            Ok(Timed::new(Timestamp::from_second(second)?, event.clone()))
        };
        Record { header, events: Box::new((0..).zip(&self.0).map(timed)) }
    }
}

//! The conversation with one player, as a deterministic state machine with no I/O or clock.
//!
//! [`Dialogue::hear`] takes one [`Input`] and changes nothing. It gives either a [`Reply`] or a
//! [`Proposal`]: an event that takes effect only when its driver has committed it and handed it
//! to [`Dialogue::accept`].
//!
//! ```
//! use gridhall::dialogue::{Dialogue, Input, Turn};
//! use gridhall::event::SessionId;
//!
//! let (mut dialogue, greeting) = Dialogue::begin(SessionId(17), &Dialogue::first_event()?)?;
//! assert!(greeting.to_string().ends_with("Which peg should be removed to start? "));
//!
//! let Turn::Propose(proposal) = dialogue.hear(&Input::Line("3 1".into())) else { panic!() };
//! // A driver commits `proposal.event()` here.
//! let reply = dialogue.accept(proposal)?;
//! assert!(reply.to_string().contains("3 | X O X X |"));
//! # Ok::<(), gridhall::replay::BadEvent>(())
//! ```

mod commands;
mod help;
mod reply;
mod suggest;

pub use reply::{Prompt, Reply};

use commands::{Action, COMMANDS};

use crate::catalog::GAMES;
use crate::event::{Ending, Event, SessionId};
use crate::game::{Command, Intent, Kind, Objection, Stage, Step, Words};
use crate::replay::{BadEvent, Scene, Table};

/// The longest line that is read, in bytes. A 16x16 Sudoku with its regions takes about half.
pub const MAX_LINE: usize = 1024;

/// Something that a player did.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Input {
    /// Typed a line.
    Line(String),
    /// Typed a line of more than [`MAX_LINE`] bytes.
    TooLong,
    /// Pressed Ctrl-C.
    Interrupt,
    /// Pressed Ctrl-D.
    Quit,
}

/// What the dialogue wants done about an input.
#[derive(Debug)]
pub enum Turn {
    /// Send this. Nothing has changed.
    Reply(Reply),
    /// Commit an event, then call [`Dialogue::accept`] or, if that failed, [`Dialogue::abandon`].
    Propose(Proposal),
    /// The player has quit.
    Quit,
}

/// An event that is waiting to be committed.
#[derive(Debug)]
pub struct Proposal {
    event: Event,
    /// Words for the player that the record does not keep.
    aside: Option<String>,
}

impl Proposal {
    /// The event to commit.
    pub fn event(&self) -> &Event {
        &self.event
    }
}

impl From<Event> for Turn {
    fn from(event: Event) -> Self {
        Self::Propose(Proposal { event, aside: None })
    }
}

/// One player's conversation.
pub struct Dialogue {
    session: SessionId,
    table: Table,
}

impl Dialogue {
    /// The event that every session opens with.
    pub fn first_event() -> Result<Event, BadEvent> {
        Ok(new_game(&GAMES[0], Words::new(""))?)
    }

    /// Begins a session whose first event has been committed, and greets the player.
    pub fn begin(session: SessionId, first_event: &Event) -> Result<(Self, Reply), BadEvent> {
        let (table, mut scene) = Table::open(first_event)?;
        scene.remark = Some(help::greeting(session, table.play()));
        let dialogue = Self { session, table };
        let greeting = dialogue.reply(scene);
        Ok((dialogue, greeting))
    }

    /// Decides what to do about an input.
    pub fn hear(&self, input: &Input) -> Turn {
        match input {
            Input::Line(line) => {
                let line = Words::new(line);
                self.interpret(line).unwrap_or_else(|objection| match objection {
                    Objection::Refused(reason) => {
                        Event::Refused { text: line.to_string(), reason }.into()
                    }
                    Objection::Unclear(explanation) => unclear(explanation),
                })
            }
            Input::TooLong => {
                unclear(format!("That line is too long: the limit is {MAX_LINE} bytes."))
            }
            Input::Interrupt => self.say("\nTo leave, type quit and press Enter."),
            Input::Quit => Turn::Quit,
        }
    }

    /// Gives effect to a proposal whose event has been committed.
    pub fn accept(&mut self, proposal: Proposal) -> Result<Reply, BadEvent> {
        let was_playing = self.table.play().guide().topic.name;
        let mut scene = self.table.apply(&proposal.event)?;
        let guide = self.table.play().guide();
        let instructions = (guide.topic.name != was_playing).then(|| guide.instructions.into());
        scene.remark = scene.remark.or(proposal.aside).or(instructions);
        Ok(self.reply(scene))
    }

    /// Drops a proposal whose event could not be committed. The game stays as it was.
    pub fn abandon(&self, proposal: Proposal) -> Reply {
        self.reply(Scene::saying(match (proposal.event, proposal.aside) {
            // These change nothing, so their answers hold whether or not they were recorded.
            (Event::Refused { reason, .. }, _) | (Event::Unclear, Some(reason)) => reason,
            _ => "That could not be saved, so it was not done and your game is as it was. \
                  Try again, and tell your instructor if this goes on."
                .into(),
        }))
    }

    /// The last words of a session.
    pub fn farewell(&self, ending: Ending) -> Reply {
        let goodbye = format!("Goodbye! This was session {}.", self.session);
        match ending {
            Ending::Quit => Reply::Goodbye(goodbye),
            Ending::Disconnected | Ending::Interrupted => Reply::Goodbye(format!("\n{goodbye}")),
            Ending::Shutdown => {
                Reply::Notice(format!("gridhall is shutting down. Your moves are saved. {goodbye}"))
            }
        }
    }

    fn interpret(&self, line: Words<'_>) -> Result<Turn, Objection> {
        if line.is_empty() {
            return Ok(Turn::Reply(self.reply(Scene::default())));
        }
        if let Some((&action, arguments)) = Command::find(COMMANDS, line)? {
            return self.run(action, arguments);
        }
        if let Some((word, request)) = line.split_word()
            && let Some(kind) = GAMES.iter().find(|kind| kind.guide.topic.is_named(word))
        {
            return Ok(new_game(kind, request)?.into());
        }
        match self.table.play().interpret(line) {
            Ok(Intent::Show(answer)) => Ok(self.say(answer)),
            Ok(Intent::Move { text, stage }) => {
                Ok(Event::Move { text, result: stage.outcome() }.into())
            }
            Err(Objection::Unclear(how)) => {
                Err(Objection::Unclear(suggest::explain(line, how, self.table.play())))
            }
            Err(refusal) => Err(refusal),
        }
    }

    fn run(&self, action: Action, arguments: Words<'_>) -> Result<Turn, Objection> {
        let play = self.table.play();
        Ok(match action {
            Action::Help => self.say(help::answer(arguments, play)?),
            Action::Board => Turn::Reply(self.reply(self.table.scene(None))),
            Action::Undo => {
                let steps = commands::count(arguments)?;
                play.check(Step::Undo(steps))?;
                Event::Undo { steps }.into()
            }
            Action::Redo => {
                let steps = commands::count(arguments)?;
                play.check(Step::Redo(steps))?;
                Event::Redo { steps }.into()
            }
            Action::Restart => Event::Restart.into(),
            Action::Quit => Turn::Quit,
        })
    }

    fn say(&self, remark: impl Into<String>) -> Turn {
        Turn::Reply(self.reply(Scene::saying(remark)))
    }

    fn reply(&self, scene: Scene) -> Reply {
        let play = self.table.play();
        let prompt = match play.stage() {
            Stage::Opening { question } => Prompt::Opening(question),
            Stage::Underway => Prompt::Move,
            Stage::Over(_) => Prompt::Next { game: play.guide().topic.name },
        };
        Reply::Answer { scene, prompt }
    }
}

fn new_game(kind: &Kind, request: Words<'_>) -> Result<Event, Objection> {
    Ok(Event::Game { game: kind.guide.topic.name.into(), setup: (kind.deal)(request)? })
}

fn unclear(explanation: String) -> Turn {
    Turn::Propose(Proposal { event: Event::Unclear, aside: Some(explanation) })
}

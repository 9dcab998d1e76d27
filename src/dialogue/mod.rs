//! The conversation with one player, as a deterministic state machine with no I/O or clock.
//!
//! [`Dialogue::hear`] takes one [`Input`] and leaves the game as it is. It gives a [`Reply`], a
//! slow [`Job`] to run, or a [`Proposal`]: events that take effect only when its driver has
//! committed them and handed them to [`Dialogue::accept`].
//!
//! ```
//! use gridhall::dialogue::{Dialogue, Input, Turn};
//! use gridhall::event::SessionId;
//!
//! let (mut dialogue, greeting) = Dialogue::begin(SessionId(17), &Dialogue::first_event(), [].into())?;
//! assert!(greeting.to_string().ends_with("Which peg should be removed to start? "));
//!
//! let Turn::Propose(proposal) = dialogue.hear(&Input::Line("3 1".into())) else { panic!() };
//! // A driver commits `proposal.events()` here.
//! let reply = dialogue.accept(proposal)?;
//! assert!(reply.to_string().contains("3 | X O X X |"));
//! # Ok::<(), gridhall::replay::BadEvent>(())
//! ```

mod commands;
mod help;
mod paste;
mod proposal;
mod recall;
mod reply;
mod suggest;

use std::sync::Arc;

pub use proposal::Proposal;
pub use recall::{Finding, Memory, Recall};
pub use reply::{Prompt, Reply};

use commands::{Action, COMMANDS};
use paste::Paste;
use recall::{Found, Showing};

use crate::catalog::{FIRST_GAME, GAMES};
use crate::event::{Ending, Event, SessionId};
use crate::game::{
    Ask, Command, Deal, Intent, Job, Kind, Objection, Outcome, Preset, Scene, Stage, Step, Words,
};
use crate::replay::{BadEvent, Table};

/// The longest line that is read, in bytes. A 16x16 Sudoku with a blank after each square takes half.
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
    /// Send this. The game has not changed.
    Reply(Reply),
    /// Commit events, then call [`Dialogue::accept`] or, if that failed, [`Dialogue::abandon`].
    Propose(Proposal),
    /// Run this where it delays no one, and give its result to [`Dialogue::resume`].
    Work(Job<Finding>),
    /// The same, for work that reads the session's own record.
    Recall(Recall),
    /// The player has quit.
    Quit,
}

impl From<Event> for Turn {
    fn from(event: Event) -> Self {
        Self::Propose(event.into())
    }
}

/// One player's conversation.
pub struct Dialogue {
    session: SessionId,
    table: Table,
    presets: Arc<[Preset]>,
    detour: Option<Detour>,
}

/// Something that takes several lines, and that any of the common commands breaks off. Each is
/// boxed, because few sessions are ever in the middle of one.
enum Detour {
    Pasting(Box<Paste>),
    Replaying(Box<Showing>),
}

impl Dialogue {
    /// The event that every session opens with.
    pub fn first_event() -> Event {
        let (game, setup) = FIRST_GAME;
        Event::Game { game: game.into(), setup: setup.into() }
    }

    /// Begins a session whose first event has been committed, and greets the player.
    pub fn begin(
        session: SessionId,
        first_event: &Event,
        presets: Arc<[Preset]>,
    ) -> Result<(Self, Reply), BadEvent> {
        let table = Table::open(first_event)?;
        let scene = table.scene(Some(help::greeting(session, table.play())));
        let dialogue = Self { session, table, presets, detour: None };
        let greeting = dialogue.reply(scene);
        Ok((dialogue, greeting))
    }

    /// Decides what to do about an input.
    pub fn hear(&mut self, input: &Input) -> Turn {
        match (input, self.detour.take()) {
            (Input::Line(line), Some(Detour::Replaying(showing)))
                if !commands::breaks_replay(line) =>
            {
                self.go_on_replaying(Some(showing).filter(|_| line.trim().is_empty()))
            }
            (Input::Line(line), Some(Detour::Pasting(paste)))
                if !commands::is_common(Words::new(line)) =>
            {
                self.go_on_pasting(paste, line)
            }
            (Input::Line(line), _) => {
                let line = Words::new(line);
                let objecting = |objection| Turn::Propose(Proposal::objection(objection, line));
                self.interpret(line).unwrap_or_else(objecting)
            }
            (Input::TooLong, _) => Turn::Propose(Proposal::unclear(format!(
                "That line is too long: the limit is {MAX_LINE} bytes."
            ))),
            (Input::Interrupt, _) => self.say("\nTo leave, type quit and press Enter."),
            (Input::Quit, _) => Turn::Quit,
        }
    }

    /// Decides what to do about the result of slow work.
    pub fn resume(&mut self, Finding(found): Finding) -> Turn {
        match found {
            Found::Proposal(proposal) => Turn::Propose(proposal),
            Found::Words(words) => self.say(words),
            Found::Showing(showing) => self.go_on_replaying(Some(showing)),
        }
    }

    /// Gives effect to a proposal whose events have been committed.
    pub fn accept(&mut self, proposal: Proposal) -> Result<Reply, BadEvent> {
        let is_new_game = matches!(proposal.events[..], [Event::Game { .. }]);
        let told = is_new_game.then(|| self.table.play().instructions());
        let mut scene = Scene { remark: proposal.aside, view: None };
        for event in &proposal.events {
            scene.remark = self.table.apply(event).map(|remark| scene.remark.take().or(remark))?;
            scene.view = event.changes_board().then(|| self.table.view());
        }
        if let Some(told) = told {
            scene.remark = Some(self.table.play().instructions()).filter(|news| *news != told);
        }
        Ok(self.reply(scene))
    }

    /// Drops a proposal whose events could not be committed. The game stays as it was.
    pub fn abandon(&self, proposal: Proposal) -> Reply {
        self.reply(Scene::saying(match (&proposal.events[..], &proposal.aside) {
            // These change nothing, so their answers hold whether or not they were recorded.
            ([Event::Refused { reason, .. }], _) | ([Event::Unclear], Some(reason)) => reason,
            _ => {
                "That could not be saved, so it was not done and your game is as it was. \
                 Try again, and tell your instructor if this goes on."
            }
        }))
    }

    /// What to say when a job gave no result.
    pub fn apologize(&self) -> Reply {
        self.reply(Scene::saying(
            "Sorry, gridhall could not work that out. Your game is as it was.",
        ))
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

    fn interpret(&mut self, line: Words<'_>) -> Result<Turn, Objection> {
        if line.is_empty() {
            return Ok(self.show(Scene::default()));
        }
        if let Some((&action, arguments)) = Command::find(COMMANDS, line)? {
            return self.run(action, arguments);
        }
        if let Some((word, request)) = line.split_word()
            && let Some(kind) = GAMES.iter().find(|kind| kind.guide.topic.is_named(word))
        {
            return Ok(self.deal(kind, request));
        }
        match self.table.play().interpret(line, self.table.palette) {
            Ok(Intent::Show(scene)) => Ok(self.show(scene)),
            Ok(Intent::Move { text, stage }) => {
                Ok(Event::Move { text, result: stage.outcome() }.into())
            }
            Err(Objection::Unclear(how)) => {
                Err(Objection::Unclear(suggest::explain(line, how, self.table.play())))
            }
            Err(refusal) => Err(refusal),
        }
    }

    fn run(&mut self, action: Action, arguments: Words<'_>) -> Result<Turn, Objection> {
        let play = self.table.play();
        Ok(match action {
            Action::Help => self.say(help::answer(arguments, play)?),
            Action::Board => self.show(self.table.scene(None)),
            Action::Boards => self.say(help::boards(&self.presets)),
            Action::Recall(wanted) => Turn::Recall(Recall {
                wanted,
                game: commands::game_number(arguments)?,
                palette: self.table.palette,
            }),
            Action::Hint => self.advise(commands::hint(arguments, play)?),
            Action::Ask(ask) => self.advise(ask),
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
            Action::Color => {
                self.table.palette = commands::palette(arguments, self.table.palette)?;
                self.show(self.table.scene(None))
            }
            Action::Quit => Turn::Quit,
        })
    }

    fn deal(&mut self, kind: &'static Kind, request: Words<'_>) -> Turn {
        let typed = request.as_typed().trim_start();
        let (name, options) = typed.split_once(' ').unwrap_or((typed, ""));
        let is_named =
            |p: &&Preset| p.game == kind.guide.topic.name && p.name.eq_ignore_ascii_case(name);
        let preset = self.presets.iter().find(is_named).map(|p| format!("{} {options}", p.request));
        match (kind.deal)(preset.as_deref().map_or(request, Words::new)) {
            Ok(Deal::Now(setup)) => Turn::Propose(Proposal::new_game(kind, Ok(setup))),
            Ok(Deal::Later(job)) => {
                Turn::Work(job.map(|dealt| Proposal::new_game(kind, dealt).into()))
            }
            Ok(Deal::Paste) => {
                self.detour = Some(Detour::Pasting(Box::new(Paste::new(kind, request.as_typed()))));
                self.say("Paste or type the grid, a row a line. An empty line ends it.")
            }
            Err(objection) => Turn::Propose(Proposal::new_game(kind, Err(objection))),
        }
    }

    fn go_on_pasting(&mut self, mut paste: Box<Paste>, row: &str) -> Turn {
        if row.trim().is_empty() {
            return match paste.text() {
                Ok(request) => self.deal(paste.kind, Words::new(request)),
                Err(explanation) => Turn::Propose(Proposal::unclear(explanation)),
            };
        }
        paste.add(row);
        self.detour = Some(Detour::Pasting(paste));
        self.show(Scene::default())
    }

    fn go_on_replaying(&mut self, showing: Option<Box<Showing>>) -> Turn {
        match showing.and_then(|mut showing| Some((showing.next_scene()?, showing))) {
            Some((scene, showing)) => {
                self.detour = Some(Detour::Replaying(showing));
                self.show(scene)
            }
            None => self.show(
                self.table
                    .scene(Some("The replay is over. This is your game as it stands.".into())),
            ),
        }
    }

    fn advise(&self, ask: Ask) -> Turn {
        let play = self.table.play();
        if play.stage() == Stage::Over(Outcome::Won) {
            return self.say("You have already won this game.");
        }
        Turn::Work(play.advise(ask).map(move |counsel| Proposal::hint(ask, counsel).into()))
    }

    fn say(&self, remark: impl Into<String>) -> Turn {
        self.show(Scene::saying(remark))
    }

    fn show(&self, scene: Scene) -> Turn {
        Turn::Reply(self.reply(scene))
    }

    fn reply(&self, scene: Scene) -> Reply {
        let play = self.table.play();
        let prompt = match (&self.detour, play.stage()) {
            (Some(Detour::Pasting(_)), _) => Prompt::MoreRows,
            (Some(Detour::Replaying(_)), _) => Prompt::PressEnter,
            (None, Stage::Opening { question }) => Prompt::Opening(question),
            (None, Stage::Underway) => Prompt::Move,
            (None, Stage::Over(outcome)) => Prompt::Next { game: play.guide().topic.name, outcome },
        };
        Reply::Answer { scene, prompt }
    }
}

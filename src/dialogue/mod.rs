//! The conversation with one player, as a deterministic state machine with no I/O or clock.
//!
//! [`Dialogue::hear`] takes one [`Input`] and leaves the game as it is. It gives a [`Reply`], a
//! slow [`Job`] to run, a [`Request`] to look something up, or a [`Proposal`]: events that take
//! effect only when its driver has committed them and handed them to [`Dialogue::accept`].
//!
//! ```
//! use gridhall::dialogue::{Dialogue, Input, Turn};
//! use gridhall::event::SessionId;
//!
//! let (mut dialogue, greeting) = Dialogue::begin(SessionId(17), "bcdfghjk17", Default::default())?;
//! assert!(greeting.to_string().ends_with("Which peg should be removed to start? "));
//!
//! let Turn::Propose(proposal) = dialogue.hear(&Input::Line("3 1".into())) else { panic!() };
//! // A driver commits `proposal.events()` here.
//! let reply = dialogue.accept(proposal)?;
//! assert!(reply.to_string().contains("3 | X O X X |"));
//! # Ok::<(), gridhall::replay::BadEvent>(())
//! ```

mod arguments;
mod commands;
mod embargo;
mod help;
mod house;
mod interpret;
mod json;
mod paste;
mod proposal;
mod recall;
mod reply;
mod request;
mod suggest;

use std::sync::Arc;

pub use embargo::{Disclosure, Embargo, Insight, Subject};
pub use house::{House, Logins};
pub use json::{Format, Position};
pub use proposal::Proposal;
pub use recall::{Finding, Memory, Recall};
pub use reply::{Prompt, Reply, Trouble};
pub use request::{Consultation, Request, Secret};

use paste::Paste;
use recall::{Found, Showing};

use crate::catalog::FIRST_GAME;
use crate::event::{Ending, Event, SessionId};
use crate::game::{Job, Scene, Stage, View};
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
    /// Answer this with a job, a proposal, or words for [`Dialogue::tell`].
    Ask(Request),
    /// The player has quit.
    Quit,
}

impl From<Event> for Turn {
    fn from(event: Event) -> Self {
        Self::Propose(event.into())
    }
}

/// How a player whose session is ending can go on with their game.
#[derive(Clone, Copy, Debug)]
pub enum WayBack<'a> {
    /// With this code.
    Resume(&'a str),
    /// By logging in.
    LogIn,
    /// It is not sure that they can, because the journal has been lost.
    Lost,
}

/// One player's conversation.
pub struct Dialogue {
    /// The house rules. Its driver replaces them when they change.
    pub house: Arc<House>,
    table: Table,
    detour: Option<Detour>,
    format: Format,
    /// A login is required and not yet given, so the game in hand is hidden.
    is_at_door: bool,
}

/// Something that takes several lines, and that any of the common commands breaks off. Each is
/// boxed, because few sessions are ever in the middle of one.
enum Detour {
    Pasting(Box<Paste>),
    Replaying(Box<Showing>),
    Watching,
}

impl Dialogue {
    /// The event that every session opens with.
    pub fn first_event() -> Event {
        let (game, setup) = FIRST_GAME;
        Event::Game { game: game.into(), setup: setup.into(), assignment: None, fresh: false }
    }

    /// Begins a session whose first event has been committed, and greets the player.
    pub fn begin(
        session: SessionId,
        resume_code: &str,
        house: Arc<House>,
    ) -> Result<(Self, Reply), BadEvent> {
        let is_at_door = house.logins == Logins::Required;
        let dialogue = Self { is_at_door, ..Self::at_door(house, Format::Text)? };
        let greeting =
            help::greeting(session, resume_code, dialogue.house.logins, dialogue.table.play());
        let greeting = dialogue.tell_with_board(greeting);
        Ok((dialogue, greeting))
    }

    /// Begins a dialogue that takes nothing but a login.
    pub fn at_door(house: Arc<House>, format: Format) -> Result<Self, BadEvent> {
        let table = Table::open(&Self::first_event())?;
        Ok(Self { house, table, detour: None, format, is_at_door: true })
    }

    /// Says `why` there is no room for a guest, and that a student can still log in.
    pub fn ask_for_login(&self, why: &str) -> Reply {
        let how = help::HOW_TO_LOG_IN;
        self.tell(format!(
            "Students can log in here, but there is no room for another guest.\n({why})\n\n{how}"
        ))
    }

    /// Answers a login whose id or code is wrong, without saying which.
    pub fn refuse_login(&self) -> Reply {
        self.decline(
            Trouble::WrongCode,
            "That id and code do not match. Check them against your slip, with any zeros that your \
             id begins with. Your instructor can give you a new code.",
        )
    }

    /// The first words of a session, for a player who has had no greeting.
    pub fn welcome(session: SessionId) -> String {
        help::welcome(session)
    }

    /// The game in hand.
    pub fn table(&self) -> &Table {
        &self.table
    }

    /// How the player wants replies written.
    pub fn format(&self) -> Format {
        self.format
    }

    /// Whether a login is required and not yet given.
    pub fn is_at_door(&self) -> bool {
        self.is_at_door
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
        let before = proposal.next_game().map(|_| self.introduction());
        let Proposal { events, aside: mut remark, trouble, resumed, .. } = proposal;
        if let Some((mut table, _)) = resumed.map(|resumed| *resumed) {
            table.palette = self.table.palette;
            self.table = table;
        }
        let mut shows_board = false;
        for event in &events {
            remark = remark.or(self.table.apply(event)?);
            let is_login = matches!(event, Event::Login { .. });
            self.is_at_door &= !is_login;
            shows_board = is_login || event.changes_board();
        }
        if let (Some(before), [Event::Game { .. }]) = (before, &events[..]) {
            remark = self.introduction().after(&before, remark);
        }
        let view = shows_board.then(|| self.view()).flatten();
        let reply = self.reply(Scene { remark, view }, trouble);
        Ok(match events.iter().any(Event::is_win) && self.is_practice() {
            true => reply.with_verdict("This was practice, so it counts toward no assignment."),
            false => reply,
        })
    }

    /// Drops a proposal whose events could not be committed. The game stays as it was.
    pub fn abandon(&self, proposal: Proposal) -> Reply {
        match proposal.complaint() {
            Some((trouble, reason)) => self.decline(trouble, reason),
            None => self.not_saved(),
        }
    }

    /// Says that a line could not be stored, and so was not carried out.
    pub fn not_saved(&self) -> Reply {
        self.decline(
            Trouble::NotSaved,
            "That could not be saved, so it was not done and your game is as it was. \
             Try again, and tell your instructor if this goes on.",
        )
    }

    /// Answers a request with words.
    pub fn tell(&self, words: impl Into<String>) -> Reply {
        self.reply(Scene::saying(words), None)
    }

    /// Answers a request with words and the game in hand.
    pub fn tell_with_board(&self, words: impl Into<String>) -> Reply {
        self.reply(Scene { remark: Some(words.into()), view: self.view() }, None)
    }

    /// Says why a request was not carried out.
    pub fn decline(&self, trouble: Trouble, words: impl Into<String>) -> Reply {
        self.reply(Scene::saying(words), Some(trouble))
    }

    /// Answers a request to watch someone. The next line ends the watch.
    pub fn begin_watching(&mut self, name: &str) -> Reply {
        self.detour = Some(Detour::Watching);
        self.tell(format!("You are watching {name} until you press Enter. Your own game is kept."))
    }

    /// The last words of a session.
    pub fn farewell(session: SessionId, ending: Ending, way_back: WayBack<'_>) -> Reply {
        let goodbye = format!("Goodbye! This was session {session}.");
        let saved = "Your moves are saved.\nTo go on with your game, come back and";
        let kept = match way_back {
            WayBack::Resume(code) => format!("{saved} type: resume {code}\n"),
            WayBack::LogIn => format!("{saved} log in\n"),
            WayBack::Lost => "Its records are in trouble, so tell your instructor.\n".into(),
        };
        let why = match ending {
            Ending::Quit => return Reply::Goodbye(goodbye),
            Ending::Disconnected => return Reply::Goodbye(format!("\n{goodbye}")),
            Ending::Superseded => "Your game goes on in another connection. ".into(),
            Ending::Kicked => "Your instructor has ended this session. ".into(),
            Ending::Shutdown => format!("gridhall is shutting down. {kept}"),
            Ending::Interrupted => format!("Sorry, gridhall has failed. {kept}"),
            Ending::Idle => format!("You have been idle for too long. {kept}"),
            Ending::Stalled => format!("Your client has stopped reading. {kept}"),
        };
        Reply::Notice(why + &goodbye)
    }

    fn introduction(&self) -> Introduction {
        let unfinished = self.table.assignment().filter(|_| !self.table.tally().is_won());
        Introduction {
            instructions: self.table.play().instructions(),
            unfinished: unfinished.map(String::from),
            is_practice_under_way: self.table.is_practice_under_way(),
        }
    }

    /// Whether the game in hand could be mistaken for an assignment, and is not one.
    fn is_practice(&self) -> bool {
        self.house.logins != Logins::None && self.table.assignment().is_none()
    }

    fn view(&self) -> Option<View> {
        (!self.is_at_door).then(|| self.labelled(self.table.play().view(self.table.palette)))
    }

    fn labelled(&self, mut view: View) -> View {
        view.title.extend(self.is_practice().then_some(" [practice]"));
        self.table.labelled(view)
    }

    fn say(&self, remark: impl Into<String>) -> Turn {
        Turn::Reply(self.tell(remark))
    }

    fn show(&self, scene: Scene) -> Turn {
        Turn::Reply(self.reply(scene, None))
    }

    fn reply(&self, scene: Scene, trouble: Option<Trouble>) -> Reply {
        let play = self.table.play();
        let prompt = match (&self.detour, play.stage()) {
            _ if self.is_at_door => Prompt::Login,
            (Some(Detour::Pasting(_)), _) => Prompt::MoreRows,
            (Some(Detour::Replaying(_) | Detour::Watching), _) => Prompt::PressEnter,
            (None, Stage::Opening { question }) => Prompt::Opening(question),
            (None, Stage::Underway) => Prompt::Move,
            (None, Stage::Over(outcome)) => {
                let game = self.table.assignment().is_none().then_some(play.guide().topic.name);
                Prompt::Next { game, outcome }
            }
        };
        let is_for_program = self.format == Format::Json && !self.is_at_door;
        Reply::Answer {
            scene,
            prompt,
            trouble,
            position: is_for_program.then(|| Position::of(&self.table)),
        }
    }
}

/// What a player needs to know about a game.
struct Introduction {
    instructions: String,
    /// The assignment that it is for, unless that has been won.
    unfinished: Option<String>,
    is_practice_under_way: bool,
}

impl Introduction {
    /// `remark`, and whatever is news to someone who has just left the game `before`.
    fn after(self, before: &Self, remark: Option<String>) -> Option<String> {
        let left = before.unfinished.as_ref().filter(|_| self.unfinished.is_none());
        let left = left.map(|name| {
            format!("This is practice. To go back to your work, type assignment {name}")
        });
        let left = left.or(before
            .is_practice_under_way
            .then(|| "To go back to the game that you left, type resume.".into()));
        let instructions = (self.instructions != before.instructions).then_some(self.instructions);
        [remark, left, instructions].into_iter().flatten().reduce(|text, more| text + "\n" + &more)
    }
}

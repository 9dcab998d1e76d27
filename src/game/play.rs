//! A game in progress, with its history, behind one interface for every game.

use super::history::{Entry, History};
use super::{Command, Game, Guide, Objection, Stage, Topic, Verb, View, Words, counted};

/// A game as the catalog lists it.
#[derive(Debug)]
pub struct Kind {
    /// The game's name and instructions.
    pub guide: &'static Guide,
    /// Turns the words after the game's name into a setup.
    pub deal: fn(Words<'_>) -> Result<String, Objection>,
    /// Begins a game from its setup.
    pub open: fn(&str) -> Result<Box<dyn Play>, Objection>,
}

impl Kind {
    /// The catalog entry for `G`.
    pub const fn of<G: Game>() -> Self {
        Self {
            guide: &G::GUIDE,
            deal: |request| Ok(G::deal(request)?.setup()),
            open: |setup| Ok(Box::new(History::new(G::from_setup(setup)?))),
        }
    }
}

/// A change to a game in progress.
#[derive(Clone, Copy, Debug)]
pub enum Step<'a> {
    /// A move, in its plain spelling.
    Move(&'a str),
    /// Takes back this many steps.
    Undo(usize),
    /// Makes this many undone steps again.
    Redo(usize),
    /// Goes back to the opening position.
    Restart,
}

/// What a line asks of the game in hand.
#[derive(Debug)]
pub enum Intent {
    /// A question, with its answer.
    Show(String),
    /// A legal move, not yet made.
    Move {
        /// Its plain spelling.
        text: String,
        /// The stage that it leads to.
        stage: Stage,
    },
}

/// A game in progress.
pub trait Play: Send {
    /// The game's name and instructions.
    fn guide(&self) -> &'static Guide;

    /// The game's own commands.
    fn topics(&self) -> Vec<&'static Topic>;

    /// Reads a line as one of the game's commands or as a move, and changes nothing.
    fn interpret(&self, line: Words<'_>) -> Result<Intent, Objection>;

    /// Checks that [`Play::take`] would succeed, and changes nothing.
    fn check(&self, step: Step<'_>) -> Result<(), Objection>;

    /// Takes a step, and says what it did where the board alone would not show it.
    fn take(&mut self, step: Step<'_>) -> Result<Option<String>, Objection>;

    /// How far the game has come.
    fn stage(&self) -> Stage;

    /// The position as the player sees it.
    fn view(&self) -> View;
}

impl<G: Game> Play for History<G> {
    fn guide(&self) -> &'static Guide {
        &G::GUIDE
    }

    fn topics(&self) -> Vec<&'static Topic> {
        G::COMMANDS.iter().map(|command| &command.topic).collect()
    }

    fn interpret(&self, line: Words<'_>) -> Result<Intent, Objection> {
        if let Some((Verb::Show(show), arguments)) = Command::find(G::COMMANDS, line)? {
            return show(self.now(), arguments).map(Intent::Show);
        }
        let entry = read_move(self.now(), line)?;
        Ok(Intent::Move { stage: self.after(&entry)?.stage(), text: entry.to_string() })
    }

    fn check(&self, step: Step<'_>) -> Result<(), Objection> {
        match step {
            Step::Move(text) => self.after(&read_move(self.now(), Words::new(text))?).map(drop),
            Step::Undo(count) => self.undoable(count).map(drop),
            Step::Redo(count) => self.redoable(count).map(drop),
            Step::Restart => Ok(()),
        }
    }

    fn take(&mut self, step: Step<'_>) -> Result<Option<String>, Objection> {
        let describe = |verb, entries: &[Entry<G::Move>]| match entries {
            [entry] => format!("{verb} {entry}."),
            _ => format!("{verb} {}.", counted(entries.len(), "move")),
        };
        match step {
            Step::Move(text) => {
                let entry = read_move(self.now(), Words::new(text))?;
                self.push(entry).map(|()| None)
            }
            Step::Undo(count) => {
                let remark = describe("Undid", self.undoable(count)?);
                self.undo(count).map(|()| Some(remark))
            }
            Step::Redo(count) => {
                let remark = describe("Redid", self.redoable(count)?);
                self.redo(count).map(|()| Some(remark))
            }
            Step::Restart => {
                let remark = "Back at the start. Type undo to return to where you were.";
                self.push(Entry::Restart).map(|()| Some(remark.into()))
            }
        }
    }

    fn stage(&self) -> Stage {
        self.now().stage()
    }

    fn view(&self) -> View {
        self.now().view()
    }
}

fn read_move<G: Game>(position: &G, line: Words<'_>) -> Result<Entry<G::Move>, Objection> {
    match Command::find(G::COMMANDS, line)? {
        Some((Verb::Move(read), arguments)) => read(position, arguments),
        Some((Verb::Show(_), _)) | None => position.read_move(line),
    }
    .map(Entry::Move)
}

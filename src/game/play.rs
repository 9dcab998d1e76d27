//! A game in progress, with its history, behind one interface for every game.

use std::fmt::{self, Display};

use super::history::{Entry, History};
use super::{
    Advice, Ask, Command, Course, Coursework, Deal, Diagram, Effort, Game, Guide, Job, Judgement,
    Objection, Palette, Played, Scene, Stage, Topic, Verb, View, Words, counted,
};

/// A game as the catalog lists it.
#[derive(Debug)]
pub struct Kind {
    /// The game's name and help.
    pub guide: &'static Guide,
    /// Turns the words after the game's name into a setup.
    pub deal: fn(Words<'_>) -> Result<Deal<String>, Objection>,
    /// Has a solver check the setup of a player's own puzzle.
    pub check: fn(&str) -> Result<(), Objection>,
    /// Begins a game from its setup.
    pub open: fn(&str) -> Result<Box<dyn Play>, Objection>,
    /// Plays a setup's steps, and gives a verdict on each move among them.
    pub review: Reviewer,
    /// Sets and marks assignments.
    pub course: Course,
}

type Reviewer = fn(&str, &[Step<'_>], &dyn Effort) -> Result<Vec<Judgement>, Objection>;

impl Kind {
    /// The catalog entry for `G`.
    pub const fn of<G: Coursework>() -> Self {
        Self {
            guide: &G::GUIDE,
            deal: |request| {
                Ok(match G::deal(request)? {
                    Deal::Now(opening) => Deal::Now(opening.setup()),
                    Deal::Unchecked(opening) => Deal::Unchecked(opening.setup()),
                    Deal::Later(job) => Deal::Later(job.map(|opening| Ok(opening?.setup()))),
                    Deal::Fresh(job) => Deal::Fresh(job.map(|opening| Ok(opening?.setup()))),
                    Deal::Paste => Deal::Paste,
                })
            },
            check: |setup| G::from_setup(setup)?.check(),
            open: |setup| Ok(Box::new(History::new(G::from_setup(setup)?))),
            review: review::<G>,
            course: Course::of::<G>(),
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

impl Display for Step<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Move(text) => out.write_str(text),
            Self::Undo(1) => out.write_str("undo"),
            Self::Redo(1) => out.write_str("redo"),
            Self::Undo(count) => write!(out, "undo {count}"),
            Self::Redo(count) => write!(out, "redo {count}"),
            Self::Restart => out.write_str("restart"),
        }
    }
}

/// What a line asks of the game in hand.
#[derive(Debug)]
pub enum Intent {
    /// A question, with its answer.
    Show(Scene),
    /// A legal move, not yet made.
    Move {
        /// Its plain spelling.
        text: String,
        /// The stage that it leads to.
        stage: Stage,
    },
}

/// [`Advice`] for any game.
#[derive(Debug)]
pub struct Counsel {
    /// Whole sentences for the player.
    pub text: String,
    /// Good moves from here, in their plain spelling.
    pub plan: Vec<String>,
    /// The stage that the first of them leads to.
    pub next: Option<Stage>,
}

/// A game in progress.
pub trait Play: Send {
    /// The game's name and help.
    fn guide(&self) -> &'static Guide;

    /// The game's own commands.
    fn topics(&self) -> Vec<&'static Topic>;

    /// Reads a line as one of the game's commands or as a move, and changes nothing.
    fn interpret(&self, line: Words<'_>, palette: Palette) -> Result<Intent, Objection>;

    /// Checks that [`Play::take`] would succeed, and changes nothing.
    fn check(&self, step: Step<'_>) -> Result<(), Objection>;

    /// Takes a step, and says what it did where the board alone would not show it.
    fn take(&mut self, step: Step<'_>) -> Result<Option<String>, Objection>;

    /// The work of answering a request for help.
    fn advise(&self, ask: Ask) -> Job<Counsel>;

    /// Notes that help was given, with this plan behind it.
    fn note_hint(&mut self, ask: Ask, plan: &[String]) -> Result<(), Objection>;

    /// Whether this position has had a hint, so that the next should say more.
    fn is_nudged(&self) -> bool;

    /// How far the game has come.
    fn stage(&self) -> Stage;

    /// The position as the player sees it.
    fn view(&self, palette: Palette) -> View;

    /// A few lines on how to play, as it was at the start.
    fn instructions(&self) -> String;

    /// The board in a few words.
    fn name(&self) -> String;

    /// The opening position in full.
    fn setup(&self) -> String;

    /// The board under which a win is ranked.
    fn league(&self, is_fresh: bool) -> Option<String>;

    /// The position as a string a row.
    fn rows(&self) -> Vec<String>;

    /// The position as shapes.
    fn diagram(&self) -> Diagram;
}

impl<G: Game> Play for History<G> {
    fn guide(&self) -> &'static Guide {
        &G::GUIDE
    }

    fn topics(&self) -> Vec<&'static Topic> {
        G::COMMANDS.iter().map(|command| &command.topic).collect()
    }

    fn interpret(&self, line: Words<'_>, palette: Palette) -> Result<Intent, Objection> {
        if let Some((Verb::Show(show), arguments)) = Command::find(G::COMMANDS, line)? {
            return show(self.now(), arguments, palette).map(Intent::Show);
        }
        let entry = Entry::Move(read_move(self.now(), line)?);
        Ok(Intent::Move { stage: self.after(&entry)?.stage(), text: entry.to_string() })
    }

    fn check(&self, step: Step<'_>) -> Result<(), Objection> {
        match step {
            Step::Move(text) => {
                self.now().clone().play(&read_move(self.now(), Words::new(text))?).map(drop)
            }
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
                let entry = Entry::Move(read_move(self.now(), Words::new(text))?);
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

    fn advise(&self, ask: Ask) -> Job<Counsel> {
        let history = self.clone();
        Job::new(move |effort| {
            let Advice { text, plan } = G::advise(&history, ask, effort);
            let next = plan.first().and_then(|first| history.now().clone().play(first).ok());
            let plan = plan.iter().map(ToString::to_string).collect();
            Counsel { text, plan, next: next.map(|position| position.stage()) }
        })
    }

    fn note_hint(&mut self, ask: Ask, plan: &[String]) -> Result<(), Objection> {
        let (mut position, mut moves) = (self.now().clone(), Vec::new());
        for text in plan {
            let action = read_move(&position, Words::new(text))?;
            position = position.play(&action)?;
            moves.push(action);
        }
        self.keep_plan(moves);
        self.nudged |= matches!(ask, Ask::Nudge | Ask::Step);
        Ok(())
    }

    fn is_nudged(&self) -> bool {
        self.nudged
    }

    fn stage(&self) -> Stage {
        self.now().stage()
    }

    fn view(&self, palette: Palette) -> View {
        self.now().view(palette)
    }

    fn instructions(&self) -> String {
        self.oldest().instructions()
    }

    fn name(&self) -> String {
        self.now().name()
    }

    fn setup(&self) -> String {
        self.now().setup()
    }

    fn league(&self, is_fresh: bool) -> Option<String> {
        self.now().league(is_fresh)
    }

    fn rows(&self) -> Vec<String> {
        self.now().rows()
    }

    fn diagram(&self) -> Diagram {
        self.now().diagram()
    }
}

fn review<G: Game>(
    setup: &str,
    steps: &[Step<'_>],
    effort: &dyn Effort,
) -> Result<Vec<Judgement>, Objection> {
    /// How many steps' positions are held at once.
    const STRETCH: usize = 1024;
    let (mut history, mut judgements) = (History::new(G::from_setup(setup)?), Vec::new());
    for stretch in steps.chunks(STRETCH) {
        let mut moves = Vec::new();
        for &step in stretch {
            let before = history.now().clone();
            history.take(step)?;
            if let Step::Move(text) = step {
                let action = read_move(&before, Words::new(text))?;
                moves.push(Played { before, action, after: history.now().clone() });
            }
        }
        judgements.extend(G::review(&moves, effort));
    }
    Ok(judgements)
}

fn read_move<G: Game>(position: &G, line: Words<'_>) -> Result<G::Move, Objection> {
    match Command::find(G::COMMANDS, line)? {
        Some((Verb::Move(read), arguments)) => read(position, arguments),
        Some((Verb::Show(_), _)) | None => position.read_move(line),
    }
}

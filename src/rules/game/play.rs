//! A game in progress, with its history, behind one interface for every game.

use std::any::Any;
use std::fmt::{self, Display};
use std::sync::Arc;

use super::history::{History, Undoable};
use super::{
    Command, Coursework, Game, GameCommand, Guide, Hint, HintKind, JobContext, Judgement, Played,
    Position, Progress, Rejection, Shown, Stage, Topic, Words,
};
use crate::rules::board::{BoardView, Controls, Gesture, GestureMove, Lens};
use crate::text::counted;

/// A change to a game in progress.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Step<'a> {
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
pub(crate) enum Intent {
    /// A question, with its answer.
    Show(Shown),
    /// A move that is not yet made.
    Move(Box<dyn LegalMove>),
}

/// A move that has been read, and played on a copy of the position.
///
/// It waits while the move is committed. [`GameInPlay::make_move`] then takes the copy, so the move
/// is not read or played a second time.
pub(crate) trait LegalMove: Any + Send {
    /// The move's plain spelling.
    fn text(&self) -> String;

    /// The stage that it leads to.
    fn stage(&self) -> Stage;
}

/// The [`LegalMove`] of one game.
struct TriedMove<G: Game> {
    action: G::Move,
    after: G,
}

impl<G: Game> TriedMove<G> {
    /// Reads a line as a move, and plays it. Live play and replay both come through here.
    fn new(position: &G, line: Words<'_>) -> Result<Self, Rejection> {
        let action = match Command::find(G::COMMANDS, line)? {
            Some((GameCommand::Move(read), arguments)) => read(position, arguments),
            Some((GameCommand::Show(_) | GameCommand::Look(_), _)) | None => {
                position.read_move(line)
            }
        }?;
        Ok(Self { after: position.clone().play(&action)?, action })
    }

    fn make(self, history: &mut History<G>) {
        history.push(Undoable::Move(self.action), self.after.into());
    }
}

impl<G: Game> LegalMove for TriedMove<G> {
    fn text(&self) -> String {
        self.action.to_string()
    }

    fn stage(&self) -> Stage {
        self.after.stage()
    }
}

impl<G: Game> History<G> {
    /// Makes a recorded move, and gives it with the positions on either side.
    pub(super) fn play_recorded(&mut self, text: &str) -> Result<Played<G>, Rejection> {
        let TriedMove { action, after } = TriedMove::new(self.now(), Words::new(text))?;
        let before = self.now().clone();
        self.push(Undoable::Move(action.clone()), after.clone().into());
        Ok(Played { before, action, after })
    }
}

/// A game in progress, whichever game it is.
pub(crate) trait GameInPlay: Send + Sync {
    /// The game's name and help.
    fn guide(&self) -> &'static Guide;

    /// The game's own commands.
    fn topics(&self) -> Vec<&'static Topic>;

    /// Reads a line as one of the game's commands or as a move, and changes nothing.
    fn interpret(&self, line: Words<'_>, lens: Lens) -> Result<Intent, Rejection>;

    /// Reads a line as a move, and changes nothing.
    fn try_move(&self, line: Words<'_>) -> Result<Box<dyn LegalMove>, Rejection>;

    /// Makes a move that [`Self::try_move`] has just found to be legal.
    fn make_move(&mut self, legal: Box<dyn LegalMove>) -> Result<(), Rejection>;

    /// Checks that [`Self::take`] would succeed, and changes nothing.
    fn check_step(&self, step: Step<'_>) -> Result<(), Rejection>;

    /// Takes a step, and says what it did where the board alone would not show it.
    fn take(&mut self, step: Step<'_>) -> Result<Option<String>, Rejection>;

    /// Takes steps, and gives a verdict on each move among them. It may be slow.
    fn review(
        &mut self,
        steps: &[Step<'_>],
        context: &dyn JobContext,
    ) -> Result<Vec<Judgement>, Rejection>;

    /// A copy, such as a job takes to another thread.
    fn snapshot(&self) -> Box<dyn GameInPlay>;

    /// The latest position alone.
    fn position(&self) -> Arc<dyn Position>;

    /// See [`Game::hint`]. The plan's moves are in their plain spelling.
    fn hint(&self, kind: HintKind, context: &dyn JobContext) -> Hint<String>;

    /// Notes that a hint was given, with this plan behind it.
    fn note_hint(&mut self, kind: HintKind, plan: &[String]) -> Result<(), Rejection>;

    /// Whether this position has had a hint, so that the next should say more.
    fn is_nudged(&self) -> bool;

    /// See [`Game::stage`].
    fn stage(&self) -> Stage;

    /// See [`Game::view`].
    fn view(&self) -> BoardView;

    /// See [`Game::controls`].
    fn controls(&self) -> Controls;

    /// See [`Game::gesture`].
    fn gesture(&self, gesture: Gesture) -> Option<GestureMove>;

    /// See [`Game::instructions`].
    fn instructions(&self) -> String;

    /// See [`Game::name`].
    fn name(&self) -> String;

    /// See [`Game::setup`].
    fn setup(&self) -> String;

    /// See [`Game::request_for_another`].
    fn request_for_another(&self) -> String;

    /// See [`Game::request_for_same`].
    fn request_for_same(&self) -> String;

    /// See [`Game::legal_moves`]. They are in their plain spelling.
    fn legal_moves(&self) -> Option<Vec<String>>;

    /// See [`Game::ranking`].
    fn ranking(&self, is_fresh: bool) -> Option<String>;

    /// See [`Coursework::gauge`]. The first call may be slow.
    fn progress(&self) -> Progress;
}

impl Clone for Box<dyn GameInPlay> {
    fn clone(&self) -> Self {
        self.snapshot()
    }
}

impl<G: Coursework> GameInPlay for History<G> {
    fn guide(&self) -> &'static Guide {
        &G::GUIDE
    }

    fn topics(&self) -> Vec<&'static Topic> {
        Command::topics(G::COMMANDS)
    }

    fn interpret(&self, line: Words<'_>, lens: Lens) -> Result<Intent, Rejection> {
        match Command::find(G::COMMANDS, line)? {
            Some((GameCommand::Show(show), rest)) => show(self.now(), rest).map(Intent::Show),
            Some((GameCommand::Look(look), rest)) => look(self.now(), rest, lens).map(Intent::Show),
            Some((GameCommand::Move(_), _)) | None => self.try_move(line).map(Intent::Move),
        }
    }

    fn try_move(&self, line: Words<'_>) -> Result<Box<dyn LegalMove>, Rejection> {
        Ok(Box::new(TriedMove::new(self.now(), line)?))
    }

    fn make_move(&mut self, legal: Box<dyn LegalMove>) -> Result<(), Rejection> {
        let tried = (legal as Box<dyn Any>).downcast::<TriedMove<G>>();
        tried.map_err(|_| Rejection::not_allowed("that is a move of another game"))?.make(self);
        Ok(())
    }

    fn check_step(&self, step: Step<'_>) -> Result<(), Rejection> {
        match step {
            Step::Move(text) => TriedMove::new(self.now(), Words::new(text)).map(drop),
            Step::Undo(count) => self.undoable(count).map(drop),
            Step::Redo(count) => self.redoable(count).map(drop),
            Step::Restart => Ok(()),
        }
    }

    fn take(&mut self, step: Step<'_>) -> Result<Option<String>, Rejection> {
        let describe = |verb, steps: &[Undoable<G::Move>]| match steps {
            [step] => format!("{verb} {step}."),
            _ => format!("{verb} {}.", counted(steps.len(), "move")),
        };
        match step {
            Step::Move(text) => {
                TriedMove::new(self.now(), Words::new(text))?.make(self);
                Ok(None)
            }
            Step::Undo(count) => {
                let remark = describe("Undid", self.undoable(count)?);
                self.undo(count)?;
                Ok(Some(remark))
            }
            Step::Redo(count) => {
                let remark = describe("Redid", self.redoable(count)?);
                self.redo(count)?;
                Ok(Some(remark))
            }
            Step::Restart => {
                self.restart()?;
                Ok(Some("Back at the start. Type undo to return to where you were.".into()))
            }
        }
    }

    fn review(
        &mut self,
        steps: &[Step<'_>],
        context: &dyn JobContext,
    ) -> Result<Vec<Judgement>, Rejection> {
        self.take_and_judge(steps, context)
    }

    fn snapshot(&self) -> Box<dyn GameInPlay> {
        Box::new(self.clone())
    }

    fn position(&self) -> Arc<dyn Position> {
        Arc::<G>::clone(&self.now)
    }

    fn hint(&self, kind: HintKind, context: &dyn JobContext) -> Hint<String> {
        let Hint { text, plan, cells, offers, pictures } = G::hint(self, kind, context);
        Hint { text, plan: plan.iter().map(ToString::to_string).collect(), cells, offers, pictures }
    }

    fn note_hint(&mut self, kind: HintKind, plan: &[String]) -> Result<(), Rejection> {
        let mut position = self.now().clone();
        let mut moves = Vec::new();
        for text in plan {
            let TriedMove { action, after } = TriedMove::new(&position, Words::new(text))?;
            moves.push(action);
            position = after;
        }
        self.keep_plan(moves);
        self.nudged |= matches!(kind, HintKind::Nudge | HintKind::Step);
        Ok(())
    }

    fn is_nudged(&self) -> bool {
        self.nudged
    }

    fn stage(&self) -> Stage {
        self.now().stage()
    }

    fn view(&self) -> BoardView {
        self.now().view()
    }

    fn controls(&self) -> Controls {
        self.now().controls()
    }

    fn gesture(&self, gesture: Gesture) -> Option<GestureMove> {
        let action = self.now().gesture(gesture)?;
        Some(GestureMove { line: action.to_string(), obstacles: self.now().obstacles(&action) })
    }

    fn instructions(&self) -> String {
        self.now().instructions()
    }

    fn name(&self) -> String {
        self.now().name()
    }

    fn setup(&self) -> String {
        self.now().setup()
    }

    fn request_for_another(&self) -> String {
        self.now().request_for_another()
    }

    fn request_for_same(&self) -> String {
        self.now().request_for_same()
    }

    fn legal_moves(&self) -> Option<Vec<String>> {
        Some(self.now().legal_moves()?.iter().map(ToString::to_string).collect())
    }

    fn ranking(&self, is_fresh: bool) -> Option<String> {
        self.now().ranking(is_fresh)
    }

    fn progress(&self) -> Progress {
        let gauge = self.gauge.get_or_init(|| Arc::new(self.now().gauge()));
        gauge(self.now())
    }
}

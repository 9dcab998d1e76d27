//! Undo, redo and restart, for any game.
//!
//! A history keeps moves rather than positions, because moves are far smaller. It goes back by
//! playing forward from the nearest checkpoint, so a game needs no code to take a move back.

use std::fmt::{self, Display};
use std::sync::{Arc, OnceLock};

use super::{Game, Progress, Rejection};
use crate::text::counted;

/// How many steps apart the checkpoints are, and so the most that an undo has to play again.
const STRIDE: usize = 64;

/// How many steps can always be undone. Older ones are forgotten, to bound a session's memory.
const DEPTH: usize = 64 * STRIDE;

/// Room for this many steps is taken at the first, since few games have fewer.
const SHORT_GAME: usize = 16;

/// A step that can be undone.
#[derive(Clone)]
pub(super) enum Undoable<M> {
    Move(M),
    Restart,
}

impl<M: Display> Display for Undoable<M> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Move(action) => action.fmt(out),
            Self::Restart => out.write_str("the restart"),
        }
    }
}

/// Good moves that a hint found, and the position that they start from.
#[derive(Clone)]
struct Plan<G: Game> {
    start: G,
    moves: Vec<G::Move>,
}

/// A game's position, and the steps before and after it.
#[derive(Clone)]
pub(crate) struct History<G: Game> {
    /// Staff are shown it after each move, so it is shared and not copied.
    pub(super) now: Arc<G>,
    entries: Vec<Undoable<G::Move>>,
    /// How many of the entries led to `now`. The rest can be redone.
    done: usize,
    /// The position after each [`STRIDE`] entries.
    checkpoints: Vec<G>,
    /// The position before the first entry, once earlier ones have been forgotten. Until then that
    /// is the opening, which the game's setup gives.
    oldest: Option<Box<G>>,
    /// The latest plan that a hint gave.
    plan: Option<Box<Plan<G>>>,
    /// A hint has been given for `now`, so the next should say more.
    pub(super) nudged: bool,
    /// The game's [gauge](super::Coursework::gauge), once its progress has been asked for.
    pub(super) gauge: OnceLock<Gauge<G>>,
}

type Gauge<G> = Arc<dyn Fn(&G) -> Progress + Send + Sync>;

impl<G: Game> History<G> {
    pub(super) fn new(opening: G) -> Self {
        Self {
            now: Arc::new(opening),
            entries: Vec::new(),
            done: 0,
            checkpoints: Vec::new(),
            oldest: None,
            plan: None,
            nudged: false,
            gauge: OnceLock::new(),
        }
    }

    /// The latest position.
    pub(crate) fn now(&self) -> &G {
        &self.now
    }

    /// The positions that one undo, two undos and so on would lead to.
    pub(crate) fn earlier(&self) -> impl Iterator<Item = G> {
        let stretches = self.entries[..self.done].chunks(STRIDE).enumerate();
        stretches.rev().flat_map(|(stretch, entries)| {
            let mut entries = entries[..entries.len() - 1].iter();
            let next = |position: &G| follow(position.clone(), entries.next()?).ok();
            let positions: Vec<_> =
                std::iter::successors(self.start_of(stretch).ok(), next).collect();
            positions.into_iter().rev()
        })
    }

    /// The latest plan that a hint gave, and the position that it starts from.
    pub(crate) fn plan(&self) -> Option<(&G, &[G::Move])> {
        self.plan.as_deref().map(|plan| (&plan.start, &plan.moves[..]))
    }

    /// Keeps a plan that starts from the latest position. An empty one leaves the last in place.
    pub(super) fn keep_plan(&mut self, moves: Vec<G::Move>) {
        if !moves.is_empty() {
            self.plan = Some(Box::new(Plan { start: self.now().clone(), moves }));
        }
    }

    /// Takes a new step to the position `after`, in place of any that could have been redone.
    pub(super) fn push(&mut self, entry: Undoable<G::Move>, after: Arc<G>) {
        self.now = after;
        self.entries.truncate(self.done);
        self.checkpoints.truncate(self.done / STRIDE);
        if self.entries.is_empty() {
            self.entries.reserve(SHORT_GAME);
        }
        self.entries.push(entry);
        self.done += 1;
        self.nudged = false;
        if self.done.is_multiple_of(STRIDE) {
            self.checkpoints.push(self.now().clone());
        }
        if self.done == DEPTH + STRIDE {
            self.entries.drain(..STRIDE);
            self.oldest = Some(Box::new(self.checkpoints.remove(0)));
            self.done = DEPTH;
        }
    }

    /// Goes back to the opening position, as a step that can be undone.
    pub(super) fn restart(&mut self) -> Result<(), Rejection> {
        self.push(Undoable::Restart, opening_of(self.now())?.into());
        Ok(())
    }

    /// The steps that undoing `count` times takes back.
    pub(super) fn undoable(&self, count: usize) -> Result<&[Undoable<G::Move>], Rejection> {
        let done = &self.entries[..self.done];
        enough(done.len(), count, "undo").map(|()| &done[done.len() - count..])
    }

    /// The steps that redoing `count` times makes again.
    pub(super) fn redoable(&self, count: usize) -> Result<&[Undoable<G::Move>], Rejection> {
        let undone = &self.entries[self.done..];
        enough(undone.len(), count, "redo").map(|()| &undone[..count])
    }

    pub(super) fn undo(&mut self, count: usize) -> Result<(), Rejection> {
        self.go_to(self.done - self.undoable(count)?.len())
    }

    pub(super) fn redo(&mut self, count: usize) -> Result<(), Rejection> {
        self.go_to(self.done + self.redoable(count)?.len())
    }

    fn go_to(&mut self, done: usize) -> Result<(), Rejection> {
        let stretch = done / STRIDE;
        self.now = self.entries[stretch * STRIDE..done]
            .iter()
            .try_fold(self.start_of(stretch)?, follow)?
            .into();
        self.done = done;
        self.nudged = false;
        Ok(())
    }

    /// The position before `entries[stretch * STRIDE]`.
    fn start_of(&self, stretch: usize) -> Result<G, Rejection> {
        match (stretch, &self.oldest) {
            (0, None) => opening_of(self.now()),
            (0, Some(oldest)) => Ok(G::clone(oldest)),
            _ => Ok(self.checkpoints[stretch - 1].clone()),
        }
    }
}

fn follow<G: Game>(position: G, entry: &Undoable<G::Move>) -> Result<G, Rejection> {
    match entry {
        Undoable::Move(action) => position.play(action),
        Undoable::Restart => opening_of(&position),
    }
}

fn opening_of<G: Game>(position: &G) -> Result<G, Rejection> {
    G::from_setup(&position.setup())
}

fn enough(available: usize, wanted: usize, verb: &str) -> Result<(), Rejection> {
    let reason = match available {
        _ if wanted <= available => return Ok(()),
        0 => format!("There is nothing to {verb}."),
        _ => format!("You can {verb} only {}.", counted(available, "move")),
    };
    Err(Rejection::Refused(reason))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::board::BoardView;
    use crate::rules::game::*;

    /// A game whose position is the list of its moves, so any slip in order shows.
    #[derive(Clone)]
    struct MoveList(Vec<usize>);

    impl Game for MoveList {
        type Move = usize;
        const GUIDE: Guide = Guide {
            topic: Topic { name: "list", aliases: &[], arguments: "", summary: None, details: "" },
            fresh: "",
            daily: "",
            races: &[],
            boards: &[],
            menu: || unreachable!(),
            moves: &[],
            rules: "",
            lesson: |_| None,
        };

        fn deal(_: Words<'_>) -> Result<Deal<Self>, Rejection> {
            unreachable!()
        }
        fn setup(&self) -> String {
            String::new()
        }
        fn from_setup(_: &str) -> Result<Self, Rejection> {
            Ok(Self(Vec::new()))
        }
        fn read_move(&self, _: Words<'_>) -> Result<usize, Rejection> {
            unreachable!()
        }
        fn play(mut self, action: &usize) -> Result<Self, Rejection> {
            self.0.push(*action);
            Ok(self)
        }
        fn stage(&self) -> Stage {
            unreachable!()
        }
        fn view(&self) -> BoardView {
            unreachable!()
        }
        fn instructions(&self) -> String {
            unreachable!()
        }
        fn name(&self) -> String {
            unreachable!()
        }
    }

    fn make(history: &mut History<MoveList>, action: usize) {
        history.push(Undoable::Move(action), history.now().clone().play(&action).unwrap().into());
    }

    fn played(moves: usize) -> History<MoveList> {
        let mut history = History::new(MoveList(Vec::new()));
        for action in 0..moves {
            make(&mut history, action);
        }
        history
    }

    fn shows(history: &History<MoveList>, moves: impl IntoIterator<Item = usize>) -> bool {
        history.now().0.iter().copied().eq(moves)
    }

    #[test]
    fn undo_and_redo_reach_every_position_across_checkpoints() {
        let moves = 2 * STRIDE + 3;
        let mut history = played(moves);
        for count in 1..=moves {
            history.undo(count).unwrap();
            assert!(shows(&history, 0..moves - count));
            history.redo(count).unwrap();
            assert!(shows(&history, 0..moves));
        }
    }

    #[test]
    fn a_new_move_replaces_the_undone_ones_and_their_checkpoints() {
        let mut history = played(STRIDE + 1);
        history.undo(2).unwrap();
        for action in [900, 901] {
            make(&mut history, action);
        }
        assert!(history.redo(1).is_err());
        history.undo(1).unwrap();
        assert!(shows(&history, (0..STRIDE - 1).chain([900])));
    }

    #[test]
    fn the_earlier_positions_are_those_that_undo_reaches() {
        for moves in [0, 1, STRIDE, 2 * STRIDE + 3] {
            let mut history = played(moves + 2);
            history.undo(2).unwrap();
            assert!(history.earlier().map(|list| list.0.len()).eq((0..moves).rev()));
        }
    }

    #[test]
    fn a_restart_can_be_undone() {
        let mut history = played(3);
        history.restart().unwrap();
        assert!(shows(&history, []));
        history.undo(1).unwrap();
        assert!(shows(&history, 0..3));
    }

    #[test]
    fn an_endless_game_forgets_only_its_oldest_steps() {
        let moves = DEPTH + 2 * STRIDE + 5;
        let mut history = played(moves);
        assert!(history.undo(DEPTH + STRIDE).is_err());
        history.undo(DEPTH).unwrap();
        assert!(shows(&history, 0..moves - DEPTH));
        history.undo(5).unwrap();
        assert!(shows(&history, 0..2 * STRIDE));
    }
}

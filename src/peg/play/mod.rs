//! Peg solitaire as a [`Game`], which is how the dialogue plays it.

mod advice;
mod coursework;
mod diagram;
mod guide;
mod notation;
mod request;
mod review;
mod standing;
mod view;

use std::sync::Arc;

use itertools::Itertools;

pub use notation::Move;

use super::Pegboard;
use crate::game::{
    Advice, Ask, Command, Deal, Diagram, Effort, Game, Guide, History, Judgement, Objection,
    Outcome, Palette, Played, Stage, Verb, View, Words,
};
use request::Setup;

/// A [`Pegboard`] with what a player is told about it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Solitaire {
    board: Pegboard,
    setup: Arc<Setup>,
    last_move: Option<Move>,
    /// Kept, because each reply asks for it several times.
    stage: Stage,
}

impl Solitaire {
    /// The board.
    pub fn board(&self) -> &Pegboard {
        &self.board
    }

    /// Whether any jump has been made. Emptying one hole of two is no win.
    fn has_jumped(&self) -> bool {
        self.board.pegs() + 1 < self.board.shape().holes().len()
    }

    fn with_stage(self) -> Self {
        let problem = self.board.problem();
        let mut can_jump = false;
        problem.shape.each_jump(problem.pegs, |_| can_jump = true);
        let stage = if self.board.is_full() {
            Stage::Opening { question: "Which peg should be removed to start? " }
        } else if can_jump {
            Stage::Underway
        } else if problem.is_won_by(problem.pegs) && self.has_jumped() {
            Stage::Over(Outcome::Won)
        } else {
            Stage::Over(Outcome::Stuck)
        };
        Self { stage, ..self }
    }
}

impl From<Setup> for Solitaire {
    fn from(setup: Setup) -> Self {
        let (board, setup) = (setup.board(), Arc::new(setup));
        Self { board, setup, last_move: None, stage: Stage::Underway }.with_stage()
    }
}

impl Game for Solitaire {
    type Move = Move;

    const GUIDE: Guide = guide::GUIDE;

    const COMMANDS: &'static [Command<Verb<Self>>] = guide::COMMANDS;

    fn deal(request: Words<'_>) -> Result<Deal<Self>, Objection> {
        request::deal(request.as_typed())
    }

    fn setup(&self) -> String {
        self.setup.to_string()
    }

    fn from_setup(setup: &str) -> Result<Self, Objection> {
        setup.parse::<Setup>().map(Self::from)
    }

    fn read_move(&self, line: Words<'_>) -> Result<Move, Objection> {
        notation::read_move(&self.board, line)
    }

    fn play(mut self, action: &Move) -> Result<Self, Objection> {
        if let [hole] = action.path[..] {
            let (row, col) = hole.coordinates();
            self.board.remove_first_peg(row, col)?;
        }
        for &[from, to] in action.path.array_windows() {
            self.board.move_peg(from, to)?;
        }
        Ok(Self { last_move: Some(action.clone()), ..self }.with_stage())
    }

    fn stage(&self) -> Stage {
        self.stage
    }

    fn view(&self, palette: Palette) -> View {
        view::view(self, palette)
    }

    fn instructions(&self) -> String {
        guide::instructions(&self.board)
    }

    fn name(&self) -> String {
        self.setup.label()
    }

    fn league(&self, is_fresh: bool) -> Option<String> {
        self.setup.league(is_fresh)
    }

    fn rows(&self) -> Vec<String> {
        let grid = self.board.grid();
        (0..grid.rows()).map(|row| grid[row].iter().join("")).collect()
    }

    fn diagram(&self) -> Diagram {
        diagram::diagram(self)
    }

    fn review(moves: &[Played<Self>], effort: &dyn Effort) -> Vec<Judgement> {
        review::review(moves, effort)
    }

    fn advise(history: &History<Self>, ask: Ask, effort: &dyn Effort) -> Advice<Move> {
        advice::advise(history, ask, effort)
    }
}

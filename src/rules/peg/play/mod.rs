//! Peg solitaire as a [`Game`], which is how the dialogue plays it.

mod controls;
mod coursework;
mod guide;
mod hint;
mod menu;
mod notation;
mod outlook;
mod request;
mod review;
mod series;
mod view;

use std::sync::Arc;

use notation::{Move, TypedMove};

use super::Pegboard;
use crate::rules::board::{BoardView, Controls, Gesture};
use crate::rules::game::{
    Command, Deal, Game, GameCommand, Guide, Hint, HintKind, History, JobContext, Judgement,
    Outcome, Played, Rejection, Stage, Words,
};
use request::Setup;

/// A [`Pegboard`] with what a player is told about it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Solitaire {
    board: Pegboard,
    setup: Arc<Setup>,
    last_move: Option<Move>,
    /// Kept, because each reply asks for the stage several times.
    can_jump: bool,
}

impl Solitaire {
    fn new(board: Pegboard, setup: Arc<Setup>, last_move: Option<Move>) -> Self {
        let mut can_jump = false;
        board.shape().each_jump(board.peg_holes(), |_| can_jump = true);
        Self { board, setup, last_move, can_jump }
    }

    /// Whether any jump has been made. Emptying one hole of two is no win.
    fn has_jumped(&self) -> bool {
        self.board.pegs() + 1 < self.board.shape().holes().len()
    }
}

impl From<Setup> for Solitaire {
    fn from(setup: Setup) -> Self {
        Self::new(setup.board(), Arc::new(setup), None)
    }
}

impl Game for Solitaire {
    type Move = Move;

    const GUIDE: Guide = guide::GUIDE;

    const COMMANDS: &'static [Command<GameCommand<Self>>] = guide::COMMANDS;

    fn deal(request: Words<'_>) -> Result<Deal<Self>, Rejection> {
        request::deal(request.as_typed())
    }

    fn setup(&self) -> String {
        self.setup.to_string()
    }

    fn from_setup(setup: &str) -> Result<Self, Rejection> {
        setup.parse::<Setup>().map(Self::from)
    }

    fn read_move(&self, line: Words<'_>) -> Result<Move, Rejection> {
        let typed = TypedMove::read(&self.board, line)?;
        let Some(translation) = typed.translation() else { return typed.on(&self.board) };
        // A refusal names holes by their numbers, so it says what those were.
        let legal = typed.on(&self.board).and_then(|it| self.clone().play(&it).map(|_| it));
        legal.map_err(|reason| Rejection::Refused(format!("{reason} {translation}")))
    }

    fn play(mut self, action: &Move) -> Result<Self, Rejection> {
        if let Move::FirstPeg(hole) = action {
            let (row, col) = hole.coordinates();
            self.board.remove_first_peg(row, col)?;
        }
        for (made, &[from, to]) in action.path().array_windows().enumerate() {
            self.board.move_peg(from, to).map_err(|reason| match made {
                0 => Rejection::from(reason),
                _ => Rejection::not_allowed(format_args!("{reason}. A line is one peg's jumps")),
            })?;
        }
        Ok(Self::new(self.board, self.setup, Some(action.clone())))
    }

    fn stage(&self) -> Stage {
        if self.board.is_full() {
            Stage::Opening { question: "Which peg should be removed to start? " }
        } else if self.can_jump {
            Stage::Underway
        } else if self.board.problem().is_won_by(self.board.peg_holes()) && self.has_jumped() {
            Stage::Over(Outcome::Won)
        } else {
            Stage::Over(Outcome::Stuck)
        }
    }

    fn view(&self) -> BoardView {
        view::view(self)
    }

    fn controls(&self) -> Controls {
        controls::controls(self)
    }

    fn gesture(&self, gesture: Gesture) -> Option<Move> {
        controls::gesture(self, gesture)
    }

    fn instructions(&self) -> String {
        guide::instructions(self.board.shape(), self.setup.is_full())
    }

    fn name(&self) -> String {
        self.setup.label()
    }

    fn ranking(&self, is_fresh: bool) -> Option<String> {
        self.setup.ranking(is_fresh)
    }

    fn request_for_another(&self) -> String {
        self.setup.code.map_or_else(|| self.setup(), |code| format!("puzzle {}", code.difficulty()))
    }

    fn request_for_same(&self) -> String {
        self.setup.code.map_or_else(|| self.setup(), |code| format!("puzzle {code}"))
    }

    fn legal_moves(&self) -> Option<Vec<Move>> {
        Some(match self.stage() {
            Stage::Opening { .. } => self.board.peg_holes().iter().map(Move::FirstPeg).collect(),
            _ => self.board.legal_jumps().into_iter().map(Move::from).collect(),
        })
    }

    fn review(moves: &[Played<Self>], context: &dyn JobContext) -> Vec<Judgement> {
        review::review(moves, context)
    }

    fn hint(history: &History<Self>, kind: HintKind, context: &dyn JobContext) -> Hint<Move> {
        hint::hint(history, kind, context)
    }
}

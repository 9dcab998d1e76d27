//! Sudoku as a [`Game`], which is how the dialogue plays it.

mod claim;
mod controls;
mod coursework;
mod guide;
mod hint;
mod lessons;
mod looking;
mod menu;
mod mistake;
mod moves;
mod notation;
mod notes;
mod request;
mod review;
mod series;
mod syllabus;
mod view;

use moves::Move;
use notes::Notes;

use super::{Board, Generator, Grade, Place, Solver};
use crate::rules::board::{BoardView, CellId, Controls, Gesture};
use crate::rules::game::{
    Command, Deal, Game, GameCommand, Guide, Hint, HintKind, History, JobContext, Judgement,
    Outcome, Played, Rejection, Stage, Words,
};

/// A [`Board`] with what a player is told about it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Sudoku {
    board: Board,
    /// Known unless the puzzle was loaded while it could not be checked.
    grade: Option<Grade>,
    notes: Notes,
    last_move: Option<Move>,
}

impl Sudoku {
    /// The board.
    pub(crate) fn board(&self) -> &Board {
        &self.board
    }

    /// The move that takes out a square's notes if it has any, and otherwise its digit.
    fn clearing(&self, place: Place) -> Move {
        let notes = self.notes.at(&self.board, place);
        if notes.is_empty() { Move::Erase(place) } else { Move::Unnote(place, notes) }
    }

    /// After a move that turns a possibility off or on, the plain board would not show what
    /// changed.
    fn shows_marks(&self) -> bool {
        matches!(self.last_move, Some(Move::Off(_) | Move::On(_)))
    }
}

impl From<Board> for Sudoku {
    fn from(board: Board) -> Self {
        Self { board, grade: None, notes: Notes::default(), last_move: None }
    }
}

impl Game for Sudoku {
    type Move = Move;

    const GUIDE: Guide = guide::GUIDE;

    const COMMANDS: &'static [Command<GameCommand<Self>>] = guide::COMMANDS;

    fn deal(request: Words<'_>) -> Result<Deal<Self>, Rejection> {
        request::deal(request.as_typed())
    }

    fn setup(&self) -> String {
        request::write_setup(self)
    }

    fn from_setup(setup: &str) -> Result<Self, Rejection> {
        request::read_setup(setup)
    }

    fn read_move(&self, line: Words<'_>) -> Result<Move, Rejection> {
        notation::read_move(self, line)
    }

    fn play(mut self, action: &Move) -> Result<Self, Rejection> {
        if self.board.empty_squares() == 0 {
            return Err(Rejection::Refused("This puzzle is already solved.".into()));
        }
        let board = &mut self.board;
        match action {
            Move::Mark(entry) => board.mark(*entry)?,
            Move::Erase(place) => board.erase(*place)?,
            Move::Off(entries) => entries.iter().try_for_each(|&entry| board.turn_off(entry))?,
            Move::On(entries) => entries.iter().try_for_each(|&entry| board.turn_on(entry))?,
            Move::Note(place, digits) => self.notes.add(board, *place, *digits)?,
            Move::Unnote(place, digits) => self.notes.remove(board, *place, *digits)?,
        }
        Ok(Self { last_move: Some(action.clone()), ..self })
    }

    fn stage(&self) -> Stage {
        // A board never holds a clash, so a full one is solved.
        if self.board.empty_squares() == 0 { Stage::Over(Outcome::Won) } else { Stage::Underway }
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

    fn obstacles(&self, action: &Move) -> Vec<CellId> {
        controls::obstacles(self, action)
    }

    fn solved(&self) -> Option<Self> {
        Board::new(&Solver::PROMPT.solve(&self.board.puzzle()).ok()?).ok().map(Self::from)
    }

    fn instructions(&self) -> String {
        guide::INSTRUCTIONS.into()
    }

    fn name(&self) -> String {
        let layout = self.board.layout();
        self.grade.map_or_else(|| layout.to_string(), |grade| format!("{layout} {grade}"))
    }

    fn request_for_another(&self) -> String {
        let grades = Generator::grades(self.board.layout().variant(), self.board.size());
        let grade = self.grade.filter(|grade| grades.contains(grade)).unwrap_or(Grade::Easy);
        format!("{} {grade}", self.board.layout())
    }

    fn request_for_same(&self) -> String {
        format!("load {} {}", self.board.layout().variant(), self.board.puzzle())
    }

    fn checked(self) -> Result<Self, Rejection> {
        request::checked(self)
    }

    fn review(moves: &[Played<Self>], context: &dyn JobContext) -> Vec<Judgement> {
        review::review(moves, context)
    }

    fn hint(history: &History<Self>, kind: HintKind, _: &dyn JobContext) -> Hint<Move> {
        hint::hint(history, kind)
    }
}

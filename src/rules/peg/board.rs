//! The pegboard and its rules.

use std::fmt::{self, Display, Write};

use itertools::Itertools;

use super::{BadSize, Hole, Holes, IllegalMove, Jump, Problem, Shape};
use crate::rules::grid::Grid;

/// What a place on the grid holds. A peg prints as `X` and an empty hole as `O`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Slot {
    /// A peg.
    Peg,
    /// An empty hole.
    Empty,
    /// No hole at all, as at the corners of a cross.
    Missing,
}

impl Slot {
    pub(super) fn symbol(self) -> char {
        match self {
            Self::Peg => 'X',
            Self::Empty => 'O',
            Self::Missing => ' ',
        }
    }
}

impl Display for Slot {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_char(self.symbol())
    }
}

/// Where the last peg must stand.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Goal {
    /// In any hole.
    #[default]
    Anywhere,
    /// In the hole that the first peg was taken from.
    Start,
    /// In this hole.
    Hole(Hole),
}

/// A board of pegs, with its rules.
///
/// A peg jumps an adjacent peg into the empty hole beyond it, along one of the board's lines, and
/// the jumped peg is removed. Positions are signed and wide, so that whatever a player types can be
/// passed in and is simply off the board.
///
/// It prints as a drawing, which [`str::parse`] reads back.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pegboard {
    grid: Grid<Slot>,
    /// The grid's pegs again, as a set. Every reply asks for them several times.
    pegs: Holes,
    shape: Shape,
    goal: Goal,
    starting_hole: Option<Hole>,
}

impl Pegboard {
    /// A rectangle with a peg in every hole, and diagonal jumps.
    pub fn full(rows: usize, cols: usize) -> Result<Self, BadSize> {
        Shape::rectangle(rows, cols).map(Self::new)
    }

    /// A board with a peg in every hole.
    pub fn new(shape: Shape) -> Self {
        Self::with_pegs(shape, shape.holes())
    }

    /// A board with pegs in those of its holes that are among `pegs`.
    pub fn with_pegs(shape: Shape, pegs: Holes) -> Self {
        let grid = Grid::from_fn(shape.rows(), shape.cols(), |row, col| {
            match Hole::new(row, col).filter(|&hole| shape.holes().contains(hole)) {
                Some(hole) if pegs.contains(hole) => Slot::Peg,
                Some(_) => Slot::Empty,
                None => Slot::Missing,
            }
        });
        let starting_hole = (shape.holes() - pegs).iter().exactly_one().ok();
        Self { grid, pegs: pegs & shape.holes(), shape, goal: Goal::Anywhere, starting_hole }
    }

    /// The same board, with another goal.
    pub fn with_goal(self, goal: Goal) -> Self {
        Self { goal, ..self }
    }

    /// The holes and what they hold.
    pub fn grid(&self) -> &Grid<Slot> {
        &self.grid
    }

    /// Its holes and lines.
    pub fn shape(&self) -> Shape {
        self.shape
    }

    /// Where the last peg must stand.
    pub fn goal(&self) -> Goal {
        self.goal
    }

    /// How many pegs are left.
    pub fn pegs(&self) -> usize {
        self.pegs.len()
    }

    /// The holes that hold pegs.
    pub fn peg_holes(&self) -> Holes {
        self.pegs
    }

    /// Whether the first peg has yet to be removed.
    pub fn is_full(&self) -> bool {
        self.pegs == self.shape.holes()
    }

    /// The hole that the game began with, if it began with just one.
    pub fn starting_hole(&self) -> Option<Hole> {
        self.starting_hole
    }

    /// The position and its goal, for a solver.
    pub fn problem(&self) -> Problem {
        let goal = match (self.goal, self.starting_hole) {
            (Goal::Hole(hole), _) | (Goal::Start, Some(hole)) => hole.into(),
            (Goal::Anywhere, _) | (Goal::Start, None) => self.shape.holes(),
        };
        Problem { shape: self.shape, pegs: self.peg_holes(), goal }
    }

    /// The hole at `row`, `col`, if that is on the board.
    pub fn hole(&self, row: i64, col: i64) -> Result<Hole, IllegalMove> {
        let slot = |hole: Hole| Some((hole, self.grid.get(hole.row(), hole.col())?));
        match Hole::new(row, col).and_then(slot) {
            Some((hole, Slot::Missing)) => Err(IllegalMove::NoHole(hole)),
            Some((hole, _)) => Ok(hole),
            None => Err(IllegalMove::OffBoard {
                row,
                col,
                last_row: self.grid.rows().saturating_sub(1),
                last_col: self.grid.cols().saturating_sub(1),
            }),
        }
    }

    /// Takes one peg off a full board, to make room for the first jump.
    pub fn remove_first_peg(&mut self, row: i64, col: i64) -> Result<(), IllegalMove> {
        let hole = self.hole(row, col)?;
        if !self.is_full() {
            return Err(IllegalMove::AlreadyStarted);
        }
        self.put(hole, Slot::Empty);
        self.starting_hole = Some(hole);
        Ok(())
    }

    /// Whether both ends are on the board and two apart in a line, the start and the middle hold
    /// pegs, and the end is empty.
    ///
    /// ```
    /// # use gridhall::peg::Pegboard;
    /// let mut board = Pegboard::full(4, 4)?;
    /// board.remove_first_peg(3, 1)?;
    ///
    /// assert!(board.is_legal_move(1, 3, 3, 1));
    /// assert!(!board.is_legal_move(2, 2, 3, 1)); // too near
    /// assert!(!board.is_legal_move(3, -1, 3, 1)); // off the board
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn is_legal_move(
        &self,
        start_row: i64,
        start_col: i64,
        end_row: i64,
        end_col: i64,
    ) -> bool {
        self.check_move(start_row, start_col, end_row, end_col).is_ok()
    }

    /// Makes a jump and removes the jumped peg. An illegal move changes nothing.
    ///
    /// ```
    /// # use gridhall::peg::{Pegboard, Slot};
    /// let mut board = Pegboard::full(4, 4)?;
    /// board.remove_first_peg(3, 1)?;
    ///
    /// board.apply_move(1, 3, 3, 1)?;
    /// assert_eq!(board.grid()[2][2], Slot::Empty);
    ///
    /// let refusal = board.apply_move(3, 1, 1, 3).unwrap_err();
    /// assert_eq!(refusal.to_string(), "there is no peg at 2 2 to jump over");
    /// assert_eq!(board.pegs(), 14);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn apply_move(
        &mut self,
        start_row: i64,
        start_col: i64,
        end_row: i64,
        end_col: i64,
    ) -> Result<(), IllegalMove> {
        let jump = self.check_move(start_row, start_col, end_row, end_col)?;
        self.put(jump.start(), Slot::Empty);
        self.put(jump.middle(), Slot::Empty);
        self.put(jump.end(), Slot::Peg);
        Ok(())
    }

    /// [`Pegboard::apply_move`], for a jump that came from a solver or a list.
    pub fn jump(&mut self, jump: Jump) -> Result<(), IllegalMove> {
        self.move_peg(jump.start(), jump.end())
    }

    /// [`Pegboard::apply_move`], between two holes.
    pub(super) fn move_peg(&mut self, start: Hole, end: Hole) -> Result<(), IllegalMove> {
        let ((start_row, start_col), (end_row, end_col)) = (start.coordinates(), end.coordinates());
        self.apply_move(start_row, start_col, end_row, end_col)
    }

    /// Every legal jump, in the reading order of the pegs that make them.
    pub fn legal_jumps(&self) -> Vec<Jump> {
        self.shape.jumps(self.peg_holes())
    }

    /// The rule, with the first of its conditions that fails.
    fn check_move(
        &self,
        start_row: i64,
        start_col: i64,
        end_row: i64,
        end_col: i64,
    ) -> Result<Jump, IllegalMove> {
        let (start, end) = (self.hole(start_row, start_col)?, self.hole(end_row, end_col)?);
        let jump = Jump::new(start, end, self.shape.lattice())?;
        if !self.has_peg(jump.start()) {
            Err(IllegalMove::NoPegToMove(jump.start()))
        } else if !self.has_peg(jump.middle()) {
            Err(IllegalMove::NoPegToJump(jump.middle()))
        } else if self.has_peg(jump.end()) {
            Err(IllegalMove::LandingTaken(jump.end()))
        } else {
            Ok(jump)
        }
    }

    fn has_peg(&self, hole: Hole) -> bool {
        self.pegs.contains(hole)
    }

    fn put(&mut self, hole: Hole, slot: Slot) {
        self.grid[hole.row()][hole.col()] = slot;
        self.pegs = if slot == Slot::Peg { self.pegs | hole } else { self.pegs - hole };
    }
}

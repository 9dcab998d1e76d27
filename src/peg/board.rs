//! The pegboard and its rules.

use std::fmt::{self, Display, Write};

use super::{Hole, IllegalMove, Jump};
use crate::grid::Grid;

/// What a hole holds. A peg prints as `X` and an empty hole as `O`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Slot {
    /// A peg.
    Peg,
    /// Nothing.
    Empty,
}

impl Display for Slot {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_char(match self {
            Self::Peg => 'X',
            Self::Empty => 'O',
        })
    }
}

/// A board was asked for with too few or too many rows or columns.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a board has 1 to {0} rows and 1 to {0} columns", Pegboard::MAX_SIDE)]
pub struct BadSize;

/// A rectangular board of pegs.
///
/// A peg jumps an adjacent peg into the empty hole beyond it, horizontally, vertically or
/// diagonally, and the jumped peg is removed. Positions are signed and wide, so that whatever
/// a player types can be passed in and is simply off the board.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pegboard {
    grid: Grid<Slot>,
    starting_hole: Option<Hole>,
}

impl Pegboard {
    /// The most rows or columns, so that each label is one digit.
    pub const MAX_SIDE: usize = 10;

    /// A board with a peg in every hole.
    pub fn full(rows: usize, cols: usize) -> Result<Self, BadSize> {
        let sides = 1..=Self::MAX_SIDE;
        if !sides.contains(&rows) || !sides.contains(&cols) {
            return Err(BadSize);
        }
        Ok(Self { grid: Grid::new(rows, cols, Slot::Peg), starting_hole: None })
    }

    /// The holes and what they hold.
    pub fn grid(&self) -> &Grid<Slot> {
        &self.grid
    }

    /// How many pegs are left.
    pub fn pegs(&self) -> usize {
        self.grid.iter().filter(|&&slot| slot == Slot::Peg).count()
    }

    /// Where the first peg was removed, once it has been.
    pub fn starting_hole(&self) -> Option<Hole> {
        self.starting_hole
    }

    /// The hole at `row`, `col`, if that is on the board.
    pub fn hole(&self, row: i64, col: i64) -> Result<Hole, IllegalMove> {
        let within = |index, count| u8::try_from(index).ok().filter(|&i| usize::from(i) < count);
        match (within(row, self.grid.rows()), within(col, self.grid.cols())) {
            (Some(row), Some(col)) => Ok(Hole { row, col }),
            _ => Err(IllegalMove::OffBoard {
                row,
                col,
                last_row: self.grid.rows() - 1,
                last_col: self.grid.cols() - 1,
            }),
        }
    }

    /// Takes one peg off a full board, to make room for the first jump.
    pub fn remove_first_peg(&mut self, row: i64, col: i64) -> Result<(), IllegalMove> {
        let hole = self.hole(row, col)?;
        if self.starting_hole.is_some() {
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

    /// Every legal jump, in the reading order of the pegs that make them.
    pub fn legal_jumps(&self) -> impl Iterator<Item = Jump> {
        const LEAPS: [(i64, i64); 8] =
            [(-2, -2), (-2, 0), (-2, 2), (0, -2), (0, 2), (2, -2), (2, 0), (2, 2)];
        self.peg_holes().flat_map(move |peg| {
            let (row, col) = (peg.row.into(), peg.col.into());
            LEAPS.iter().filter_map(move |(down, right)| {
                self.check_move(row, col, row + down, col + right).ok()
            })
        })
    }

    /// The holes that hold pegs, in reading order.
    pub fn peg_holes(&self) -> impl Iterator<Item = Hole> {
        let indices = |count| (0..u8::MAX).take(count);
        indices(self.grid.rows())
            .flat_map(move |row| indices(self.grid.cols()).map(move |col| Hole { row, col }))
            .filter(|&hole| self.has_peg(hole))
    }

    /// The one statement of the rule.
    fn check_move(
        &self,
        start_row: i64,
        start_col: i64,
        end_row: i64,
        end_col: i64,
    ) -> Result<Jump, IllegalMove> {
        let jump = Jump::new(self.hole(start_row, start_col)?, self.hole(end_row, end_col)?)?;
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
        self.grid[hole.row()][hole.col()] == Slot::Peg
    }

    fn put(&mut self, hole: Hole, slot: Slot) {
        self.grid[hole.row()][hole.col()] = slot;
    }
}

impl Display for Pegboard {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.grid.fmt(out)
    }
}

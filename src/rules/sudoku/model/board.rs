//! The board and its rules.

use std::fmt::{self, Display};
use std::sync::Arc;

use super::{Cluster, ClusterId, Refusal, Square, State};
use crate::rules::grid::Grid;
use crate::rules::sudoku::{Clash, Digit, Digits, Entry, Layout, Place, Puzzle, Size};

/// A Sudoku in play. It never holds a clash, and a refused move changes nothing.
///
/// ```
/// use gridhall::sudoku::{Board, Digit, Entry, Place, Puzzle};
///
/// let puzzle: Puzzle = "1... ..2. .3.. ...4".parse()?;
/// let mut board = Board::new(&puzzle)?;
/// let two = Digit::new(2).unwrap();
///
/// board.mark(Entry { place: Place::new(0, 1), digit: two })?;
/// assert_eq!(
///     board.squares()[0][2].to_string(),
///     "Square [1, 3] Value: - Possibilities = 2: --34"
/// );
///
/// let refusal = board.mark(Entry { place: Place::new(0, 3), digit: two }).unwrap_err();
/// assert_eq!(refusal.to_string(), "row 1 already has its 2, at r1c2");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Board {
    squares: Grid<Square>,
    layout: Arc<Layout>,
}

impl Board {
    /// The board at the start of `puzzle`, with its givens fixed and shooped.
    pub fn new(puzzle: &Puzzle) -> Result<Self, Clash> {
        if let Some(clash) = puzzle.clash() {
            return Err(clash);
        }
        let layout = Arc::clone(puzzle.layout());
        let size = puzzle.layout().size();
        let mut squares = Grid::from_fn(size.side(), size.side(), |row, col| {
            let place = Place::new(row, col);
            Square::new(place, State::new(size, puzzle.digit(place)))
        });
        for (id, cluster) in (0..).map(ClusterId).zip(layout.clusters()) {
            for &place in cluster.squares() {
                squares[place].add_cluster(id);
            }
        }
        let mut board = Self { squares, layout };
        for given in puzzle.givens() {
            board.shoop(given);
        }
        Ok(board)
    }

    /// Its squares.
    pub fn squares(&self) -> &Grid<Square> {
        &self.squares
    }

    /// Its variant, size and clusters.
    pub fn layout(&self) -> &Arc<Layout> {
        &self.layout
    }

    /// Its size.
    pub fn size(&self) -> Size {
        self.layout.size()
    }

    /// The puzzle that it began as.
    pub fn puzzle(&self) -> Puzzle {
        let givens = self.states().map(|state| if state.is_fixed() { state.value() } else { None });
        Puzzle::new(Arc::clone(&self.layout), givens)
    }

    /// How many squares have no value. With none, the puzzle is solved.
    pub fn empty_squares(&self) -> usize {
        self.states().filter(|state| state.value().is_none()).count()
    }

    /// Every cluster's [listing](Cluster::listing).
    pub fn cluster_listing(&self) -> impl Display {
        let clusters = self.layout.clusters();
        fmt::from_fn(|out| clusters.iter().try_for_each(|c| c.listing(&self.squares).fmt(out)))
    }

    /// The square at a place, if that is on the board.
    pub fn square(&self, place: Place) -> Result<&Square, Refusal> {
        self.squares.get(place.row(), place.col()).ok_or(Refusal::OffBoard(self.size()))
    }

    /// Puts a digit in a square, over any that the player put there before, and shoops it.
    pub fn mark(&mut self, entry: Entry) -> Result<(), Refusal> {
        if self.changeable(entry.place)?.value() == Some(entry.digit) {
            return Err(Refusal::Filled(entry));
        }
        self.check_digit(entry.digit)?;
        self.check_clusters(entry)?;
        self.replace(entry.place, Some(entry.digit));
        self.shoop(entry);
        Ok(())
    }

    /// Empties a square, and turns its digit back on wherever nothing else keeps it off.
    pub fn erase(&mut self, place: Place) -> Result<(), Refusal> {
        self.changeable(place)?.value().ok_or(Refusal::Empty(place))?;
        self.replace(place, None);
        Ok(())
    }

    /// Turns a possibility off in an empty square, as the player's own deduction.
    pub fn turn_off(&mut self, entry: Entry) -> Result<(), Refusal> {
        if !self.is_possible(entry)? {
            return Err(Refusal::AlreadyOff(entry));
        }
        self.squares[entry.place].state_mut().deduce(entry.digit);
        Ok(())
    }

    /// Takes back a deduction.
    pub fn turn_on(&mut self, entry: Entry) -> Result<(), Refusal> {
        if self.is_possible(entry)? {
            return Err(Refusal::AlreadyOn(entry));
        }
        self.check_clusters(entry)?;
        self.squares[entry.place].state_mut().retract(entry.digit);
        Ok(())
    }

    /// Says why a digit is not possible in a square, if it is not.
    pub(in crate::rules::sudoku) fn check_possible(&self, entry: Entry) -> Result<(), Refusal> {
        if self.is_possible(entry)? {
            return Ok(());
        }
        self.check_clusters(entry)?;
        Err(Refusal::AlreadyOff(entry))
    }

    fn states(&self) -> impl Iterator<Item = &State> {
        self.squares.iter().map(Square::state)
    }

    fn shoop(&mut self, Entry { place, digit }: Entry) {
        for index in 0..self.squares[place].clusters().len() {
            let id = self.squares[place].clusters()[index];
            self.layout.cluster(id).shoop(&mut self.squares, digit);
        }
    }

    /// Sets a value, and takes back the shoop of the one that it replaces.
    fn replace(&mut self, place: Place, value: Option<Digit>) {
        let old = self.squares[place].state().value();
        self.squares[place].state_mut().mark(value);
        let Some(digit) = old else { return };
        for place in self.layout.peers(place).iter().chain([place]) {
            if self.holder(Entry { place, digit }).is_none() {
                self.squares[place].state_mut().restore(digit);
            }
        }
    }

    /// A cluster of the entry's square that has its digit, and where.
    fn holder(&self, Entry { place, digit }: Entry) -> Option<(&Cluster, Place)> {
        let holds = |&other: &Place| self.squares[other].state().value() == Some(digit);
        let mut clusters = self.squares[place].clusters().iter().map(|&id| self.layout.cluster(id));
        clusters.find_map(|cluster| Some((cluster, cluster.squares().iter().copied().find(holds)?)))
    }

    fn check_clusters(&self, entry: Entry) -> Result<(), Refusal> {
        let Some((cluster, place)) = self.holder(entry) else { return Ok(()) };
        Err(Refusal::Clash { cluster: cluster.to_string(), other: Entry { place, ..entry } })
    }

    fn check_digit(&self, digit: Digit) -> Result<(), Refusal> {
        let size = self.size();
        if Digits::all(size).contains(digit) { Ok(()) } else { Err(Refusal::NoSuchDigit(size)) }
    }

    fn changeable(&self, place: Place) -> Result<&State, Refusal> {
        let state = self.square(place)?.state();
        match state.value() {
            Some(digit) if state.is_fixed() => Err(Refusal::Given(Entry { place, digit })),
            _ => Ok(state),
        }
    }

    /// Whether a digit is possible in a square, which must be empty.
    fn is_possible(&self, entry: Entry) -> Result<bool, Refusal> {
        let state = self.changeable(entry.place)?;
        self.check_digit(entry.digit)?;
        match state.value() {
            Some(digit) => Err(Refusal::Filled(Entry { digit, ..entry })),
            None => Ok(state.possibilities().contains(entry.digit)),
        }
    }
}

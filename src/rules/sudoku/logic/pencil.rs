//! The pencil marks of a board, indexed both ways.

use super::Conclusion;
use crate::rules::sudoku::place::{PerPlace, Places};
use crate::rules::sudoku::{Board, Cluster, Digit, Digits, Entry, Layout, Place, Puzzle};

/// What each empty square can still be, and where each digit can still go.
#[derive(Clone)]
pub struct Pencil<'a> {
    pub(super) layout: &'a Layout,
    empty: Places,
    /// Nothing for a filled square.
    possible: PerPlace<Digits>,
    spots: [Places; 16],
}

impl<'a> Pencil<'a> {
    /// The marks at the start of a puzzle.
    pub fn new(puzzle: &'a Puzzle) -> Self {
        let layout = puzzle.layout();
        let mut ruled_out = [Places::NONE; 16];
        for Entry { place, digit } in puzzle.givens() {
            ruled_out[digit.index()] = ruled_out[digit.index()] | layout.peers(place);
        }
        let empty: Places =
            layout.places().iter().copied().filter(|&at| puzzle.digit(at).is_none()).collect();
        Self::with_spots(layout, empty, |digit| empty - ruled_out[digit.index()])
    }

    /// The marks of a board in play, with the player's own deductions.
    pub fn of(board: &'a Board) -> Self {
        let squares = || board.squares().iter().filter(|square| square.state().value().is_none());
        Self::with_spots(
            board.layout(),
            squares().map(|square| square.place()).collect(),
            |digit| {
                let open =
                    squares().filter(|square| square.state().possibilities().contains(digit));
                open.map(|square| square.place()).collect()
            },
        )
    }

    fn with_spots(layout: &'a Layout, empty: Places, spots: impl Fn(Digit) -> Places) -> Self {
        let possible = PerPlace::new(Digits::NONE);
        let mut pencil = Self { layout, empty, possible, spots: [Places::NONE; 16] };
        for digit in pencil.digits() {
            pencil.spots[digit.index()] = spots(digit);
            for place in pencil.spots(digit).iter() {
                pencil.possible[place] = pencil.possible[place] | digit;
            }
        }
        pencil
    }

    /// Whether no square is empty.
    pub fn is_solved(&self) -> bool {
        self.empty.is_empty()
    }

    /// Acts on a conclusion.
    pub fn apply(&mut self, conclusion: &Conclusion) {
        match conclusion {
            Conclusion::Mark(entry) => self.mark(*entry),
            Conclusion::TurnOff(entries) => {
                for &entry in entries {
                    self.turn_off(entry);
                }
            }
        }
    }

    pub(super) fn mark(&mut self, Entry { place, digit }: Entry) {
        self.empty.remove(place);
        for digit in self.possible(place).iter() {
            self.turn_off(Entry { place, digit });
        }
        for place in (self.spots(digit) & self.layout.peers(place)).iter() {
            self.turn_off(Entry { place, digit });
        }
    }

    pub(super) fn turn_off(&mut self, Entry { place, digit }: Entry) {
        self.possible[place] = self.possible[place] - digit;
        self.spots[digit.index()].remove(place);
    }

    /// Every digit of the board.
    pub(super) fn digits(&self) -> impl Iterator<Item = Digit> + Clone + use<> {
        Digits::all(self.layout.size()).iter()
    }

    pub(super) fn empty(&self) -> Places {
        self.empty
    }

    pub(super) fn possible(&self, place: Place) -> Digits {
        self.possible[place]
    }

    /// Where a digit can go.
    pub(super) fn spots(&self, digit: Digit) -> Places {
        self.spots[digit.index()]
    }

    /// Where a digit can go in a cluster.
    pub(super) fn spots_in(&self, digit: Digit, cluster: &Cluster) -> Places {
        self.spots(digit) & cluster.area()
    }

    /// Where a digit can go that shares a cluster with every one of `places`.
    pub(super) fn spots_seeing(&self, digit: Digit, places: Places) -> Places {
        places.iter().fold(self.spots(digit), |spots, place| spots & self.layout.peers(place))
    }

    /// The empty squares with exactly this many possibilities.
    pub(super) fn with_count(&self, count: usize) -> Places {
        self.empty.iter().filter(|&place| self.possible(place).len() == count).collect()
    }

    /// Every possibility.
    pub(super) fn entries(&self) -> impl Iterator<Item = Entry> + Clone {
        self.entries_among(self.empty, Digits::all(self.layout.size()))
    }

    /// The conclusion that none of `places` is any of `digits`, if that is news.
    pub(super) fn ruling_out(
        &self,
        digits: impl Into<Digits>,
        places: Places,
    ) -> Option<Conclusion> {
        let entries: Vec<_> = self.entries_among(places, digits.into()).collect();
        (!entries.is_empty()).then_some(Conclusion::TurnOff(entries))
    }

    fn entries_among(&self, places: Places, digits: Digits) -> impl Iterator<Item = Entry> + Clone {
        places.iter().flat_map(move |place| {
            (self.possible(place) & digits).iter().map(move |digit| Entry { place, digit })
        })
    }
}

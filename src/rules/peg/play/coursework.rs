//! Peg problems as assignments.

use itertools::{Either, Itertools};

use super::Solitaire;
use super::outlook::Outlook;
use super::request::Setup;
use crate::rules::game::{
    Coursework, Deal, Game, JobContext, Measure, Progress, Prospect, PuzzleSpec, Rejection,
    SearchDepth, Words,
};
use crate::rules::peg::symmetry::Symmetry;
use crate::rules::peg::{BadDrawing, Code, Holes, Shape};

impl Solitaire {
    /// The deal that an instructor's description asks for.
    pub(super) fn described(
        PuzzleSpec { request, file }: PuzzleSpec<'_>,
    ) -> Result<Deal<Self>, Rejection> {
        let not_a_board = |cause: BadDrawing| Rejection::Unclear(format!("Not a board: {cause}."));
        let drawn = file.map(|text| Self::preset("custom", &text.parse().map_err(not_a_board)?));
        let board = drawn.transpose()?.map(|preset| preset.request).unwrap_or_default();
        Self::deal(Words::new(&format!("{board} {request}")))
    }
}

impl Coursework for Solitaire {
    fn assign(spec: PuzzleSpec<'_>, context: &dyn JobContext) -> Result<Self, Rejection> {
        let game = Self::described(spec)?.wait(context)?;
        let reason = match game.outlook(SearchDepth::Full, context) {
            Outlook::Winnable(_) => return Ok(game),
            Outlook::Lost => "It cannot be won.",
            Outlook::Unknown => "No win was found, so it may be that it cannot be won.",
        };
        Err(Rejection::Refused(reason.into()))
    }

    /// A dealt puzzle's versions are other deals, and a full board's are its starts.
    fn versions(self, context: &dyn JobContext) -> impl Iterator<Item = Self> {
        let shape = self.board.shape();
        let setup = Setup::clone(&self.setup);
        let positions = match setup.code {
            Some(code) => {
                let codes = (0..).map(move |n| Code::new(code.difficulty(), context.seed() ^ n));
                Either::Left(codes.map(move |code| least_image(shape, code.deal(shape))))
            }
            None if self.board.is_full() => {
                let starts = self.board.openings().into_iter().map(|start| start.problem.pegs);
                Either::Right(starts.collect::<Vec<_>>().into_iter())
            }
            None => Either::Right(vec![self.board.peg_holes()].into_iter()),
        };
        let is_dealt = setup.code.is_some();
        positions.map(move |pegs| Self::from(setup.with_pegs(pegs))).filter(move |version| {
            is_dealt || matches!(version.outlook(SearchDepth::Full, context), Outlook::Winnable(_))
        })
    }

    fn gauge(&self) -> impl Fn(&Self) -> Progress + Send + Sync + use<> {
        |game| {
            let problem = game.board.problem();
            let pegs = problem.pegs.len();
            let is_won = problem.is_won_by(problem.pegs);
            Progress {
                to_go: pegs - usize::from(is_won),
                measure: Measure::Left { count: pegs, noun: "peg" },
            }
        }
    }

    fn prospect(&self, depth: SearchDepth, context: &dyn JobContext) -> Prospect {
        match self.outlook(depth, context) {
            Outlook::Winnable(_) => Prospect::Winnable,
            Outlook::Lost => Prospect::Lost,
            Outlook::Unknown => Prospect::Unknown,
        }
    }

    /// The pegs however they are turned, flipped or shifted. A start is its whole board.
    fn identity(&self) -> String {
        let shape = self.board.shape();
        let pegs = if self.has_jumped() { self.board.peg_holes() } else { shape.holes() };
        let outline = |turn: &Symmetry| {
            let holes = turn.apply(pegs).iter().map(|hole| (hole.row(), hole.col())).collect_vec();
            let top = holes.iter().map(|&(row, _)| row).min().unwrap_or(0);
            let left = holes.iter().map(|&(_, col)| col).min().unwrap_or(0);
            let shifted = holes.iter().map(|&(row, col)| (row - top, col - left)).collect_vec();
            let transposed = shifted.iter().map(|&(row, col)| (col, row)).sorted().collect_vec();
            shifted.min(transposed)
        };
        let least = Symmetry::of(shape).iter().map(outline).min().unwrap_or_default();
        let holes = least.iter().map(|(row, col)| format!("{row}{col}"));
        format!("{} {}", shape.lattice(), holes.format(""))
    }

    /// A position is much the same puzzle on any board with room for it, and a full board can be
    /// played into one. That leaves the full boards that are smaller than the assigned one, and
    /// whose solutions are free to use jumps that it forbids.
    fn could_give_away(&self, assigned: &Self) -> bool {
        let own = self.board.shape();
        let other = assigned.board.shape();
        let is_smaller = own.holes().len() < other.holes().len();
        let has_more_jumps = own.lattice().steps().len() > other.lattice().steps().len();
        self.has_jumped() || !(is_smaller && has_more_jumps)
    }
}

/// The same for every turn and flip of a position.
fn least_image(shape: Shape, pegs: Holes) -> Holes {
    Symmetry::of(shape).iter().map(|turn| turn.apply(pegs)).min().unwrap_or(pegs)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_position_keeps_its_identity_when_it_is_turned_flipped_or_shifted() {
        let identity = |setup| Solitaire::from_setup(setup).unwrap().identity();
        let position = identity("4x4 XXOOOOXOOOOOOOOO");
        assert_eq!(position, identity("4x4 OOOOOOXOOOXOOXOO"));
        assert_ne!(position, identity("4x4 XXOOOXOOOOOOOOOO"));
        assert_eq!(identity("3x4"), identity("4x3 OXXXXXXXXXXX"));
    }
}

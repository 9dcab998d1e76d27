//! Bends the boxes of a solved board into a jigsaw's regions.

use rand::seq::{IndexedRandom, IteratorRandom};

use super::queue::SolverQueue;
use super::{Random, fill};
use crate::rules::sudoku::layout::is_one_piece;
use crate::rules::sudoku::place::Places;
use crate::rules::sudoku::{Layout, Place, Puzzle};

/// How many trades are tried for each square, in each round. Few succeed.
const TRIES: usize = 4;

/// One board's digits allow only so many trades, so the regions are filled afresh this many times.
const ROUNDS: usize = 5;

/// A solved jigsaw, made from a solved classic board, unless too many boxes keep their shape.
pub(super) async fn jigsaw(
    classic: Puzzle,
    random: &mut Random,
    queue: &SolverQueue,
) -> Option<Puzzle> {
    let mut bent = bend(&classic, random)?;
    for _ in 1..ROUNDS {
        bent = bend(&fill::solution(bent.layout(), random, queue).await.unwrap_or(bent), random)?;
    }
    let boxes = boxes_or_regions(classic.layout());
    let unbent =
        boxes_or_regions(bent.layout()).iter().filter(|region| boxes.contains(region)).count();
    (unbent <= boxes.len() / 4).then_some(bent)
}

fn boxes_or_regions(layout: &Layout) -> Vec<Places> {
    let walled = layout.clusters().iter().filter(|cluster| cluster.kind().has_walls());
    walled.map(|cluster| cluster.area()).collect()
}

/// Neighboring regions trade squares that hold the same digit, so the board stays solved and no
/// search is needed to prove that the regions allow a solution.
fn bend(solution: &Puzzle, random: &mut Random) -> Option<Puzzle> {
    let layout = solution.layout();
    let size = solution.layout().size();
    let mut regions = boxes_or_regions(layout);
    let region_of = |regions: &[Places], place| regions.iter().position(|r| r.contains(place));

    for _ in 0..TRIES * size.area() {
        let given = *layout.places().choose(random)?;
        let beside = given.neighbors(size).choose(random)?;
        let (giver, taker) = (region_of(&regions, given)?, region_of(&regions, beside)?);
        let is_twin = |&place: &Place| solution.digit(place) == solution.digit(given);
        let returned = regions[taker].iter().find(is_twin)?;
        let trade = |region: Places, out: Place, back: Place| (region - out.into()) | back.into();
        let traded =
            [trade(regions[giver], given, returned), trade(regions[taker], returned, given)];
        if giver != taker && traded.iter().all(|&region| is_one_piece(region, size)) {
            [regions[giver], regions[taker]] = traded;
        }
    }

    let labels = layout.places().iter().map(|&place| Some(region_of(&regions, place)? as u8));
    let jigsaw = Layout::jigsaw(size, &labels.collect::<Option<Vec<_>>>()?).ok()?;
    let digits = layout.places().iter().map(|&place| solution.digit(place));
    Some(Puzzle::new(jigsaw, digits))
}

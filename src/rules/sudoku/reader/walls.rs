//! Finds a jigsaw's regions from the walls between its squares.

use crate::rules::sudoku::{Place, Size};

/// A label for each square's region. `has_wall` is asked about each square, with the one to its
/// right or below it.
pub(super) fn regions(size: Size, has_wall: impl Fn(Place, Place) -> bool) -> Vec<u8> {
    let index = |place: Place| place.row() * size.side() + place.col();
    let mut labels = vec![None; size.area()];
    for start in size.places() {
        let mut frontier = vec![start];
        while let Some(place) = frontier.pop() {
            if labels[index(place)].is_none() {
                labels[index(place)] = Some(index(start) as u8);
                let is_open = |&next: &Place| !has_wall(place.min(next), place.max(next));
                frontier.extend(place.neighbors(size).filter(is_open));
            }
        }
    }
    labels.into_iter().flatten().collect()
}

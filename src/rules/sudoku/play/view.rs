//! Describes a Sudoku in the board model, from which it is drawn.

use super::{Move, Sudoku};
use crate::rules::board::{BoardView, Cell, CellId, Cells, Geometry, Highlight, Marks, Role};
use crate::rules::sudoku::{Cluster, ClusterType, Digit, Digits, Layout, Place, Size, Square};
use crate::text::counted;

impl From<Place> for CellId {
    fn from(place: Place) -> Self {
        Self::new(place.row(), place.col())
    }
}

pub(super) fn view(game: &Sudoku) -> BoardView {
    let squares = game.board.squares();
    let layout = game.board.layout();
    let changed = game.last_move.as_ref().map_or_default(Move::places);
    let cells = squares.iter().map(|square| {
        let highlight = changed.contains(&square.place()).then_some(Highlight::LastMove);
        let notes = marks(game.notes.at(&game.board, square.place()));
        Cell { highlight, notes, ..cell(square, layout) }
    });

    let grade = game.grade.map_or_default(|grade| format!(", {grade}"));
    let left = game.board.empty_squares();
    let legend = layout.clusters().iter().find_map(|cluster| legend(cluster.kind(), layout.size()));
    let view = BoardView {
        title: format!("Sudoku {layout}{grade}: {} left", counted(left, "square")),
        first_label: 1,
        path: changed.iter().take(1).map(|&place| place.into()).collect(),
        legend: legend.into_iter().map(String::from).collect(),
        verdict: (left == 0).then(|| "You win! The puzzle is solved.".into()),
        ..BoardView::new(Geometry::Squares, Cells::new(squares.rows(), squares.cols(), cells))
    };
    if game.shows_marks() { view.with_only_marks() } else { view }
}

fn cell(square: &Square, layout: &Layout) -> Cell {
    let place = square.place();
    let state = square.state();
    let cell = match state.value() {
        Some(digit) if state.is_fixed() => Cell::new(place.into(), Role::Given, digit.symbol()),
        Some(digit) => Cell::new(place.into(), Role::Entered, digit.symbol()),
        None => Cell {
            marks: marks(state.possibilities()),
            struck: marks(state.deduced()),
            ..Cell::new(place.into(), Role::Blank, '.')
        },
    };
    Cell { region: layout.box_or_region(place) as u8, badge: badge(layout, place), ..cell }
}

fn marks(digits: Digits) -> Marks {
    Marks::at(digits.iter().map(Digit::index))
}

fn badge(layout: &Layout, place: Place) -> Option<char> {
    let sign = |cluster: &Cluster| match (cluster.kind(), cluster.number() % 2) {
        (ClusterType::Diagonal, 1) => Some('\\'),
        (ClusterType::Diagonal, _) => Some('/'),
        (ClusterType::Window, _) | (ClusterType::TallBox, 1) => Some('*'),
        _ => None,
    };
    // The one square with two signs is where the diagonals cross.
    layout.clusters_at(place).filter_map(sign).reduce(|_, _| 'X')
}

fn legend(kind: ClusterType, size: Size) -> Option<&'static str> {
    match kind {
        ClusterType::Diagonal if size.side() % 2 == 1 => {
            Some("Each diagonal, \\ and /, also needs every digit once. They cross at X.")
        }
        ClusterType::Diagonal => Some("Each diagonal, \\ and /, also needs every digit once."),
        ClusterType::Window => Some("Each window, marked *, also needs every digit once."),
        ClusterType::TallBox => {
            Some("Each tall box, marked * and unmarked by turns, also needs every digit once.")
        }
        ClusterType::Row | ClusterType::Column | ClusterType::Box | ClusterType::Region => None,
    }
}

//! Draws a Sudoku, with its values or with all of its possibilities.

use itertools::Itertools;

use super::{Move, Sudoku};
use crate::game::{Palette, Role, SCREEN_WIDTH, View, counted};
use crate::grid::Grid;
use crate::sudoku::{Cluster, ClusterType, Digit, Layout, Place, Size, Square};

impl Sudoku {
    /// The board with `5` for a given, `+5` for the player's digit and `.` for an empty square.
    pub fn values(&self, palette: Palette) -> View {
        self.draw(palette, |square, flag| {
            let state = square.state();
            let own = if state.value().is_some() && !state.is_fixed() { '+' } else { ' ' };
            format!("{own}{}{flag}", state.value().map_or('.', Digit::symbol))
        })
    }

    /// The board with `[5]` for a given, `(5)` for the player's digit, and each empty square's
    /// possibilities, on as few lines as fit the screen.
    pub fn marks(&self, palette: Palette) -> View {
        let wrapped = |palette, width: usize| {
            self.draw(palette, |square, flag| match square.state() {
                state if let Some(digit) = state.value() => {
                    // The largest board has no room for a flag as well.
                    let flag = if self.board.size() == Size::Sixteen { "" } else { flag };
                    let [open, close] = if state.is_fixed() { ['[', ']'] } else { ['(', ')'] };
                    format!("{open}{digit}{close}{flag}")
                }
                state if state.count() == 0 => format!("-{flag}"),
                state => {
                    let lines = state.possibilities().iter().chunks(width);
                    lines.into_iter().map(|mut line| line.join("") + flag).join("\n")
                }
            })
        };
        let fits = |&width: &usize| {
            wrapped(Palette::Plain, width).drawing.lines().all(|line| line.len() <= SCREEN_WIDTH)
        };
        let mut view =
            wrapped(palette, (2..=self.board.size().side().min(9)).rev().find(fits).unwrap_or(2));
        view.drawing +=
            "[3] is a given and (3) is yours. Bare digits are what a square can still be.\n";
        view
    }

    /// `cell` is given each square with the flag that shows its extra clusters.
    fn draw(&self, palette: Palette, cell: impl Fn(&Square, &str) -> String) -> View {
        let (squares, layout) = (self.board.squares(), self.board.layout());
        let legend = layout.clusters().iter().find_map(|cluster| legend(cluster.kind()));
        let unflagged = if legend.is_some() { " " } else { "" };
        let cells = Grid::from_fn(squares.rows(), squares.cols(), |row, col| {
            cell(&squares[row][col], flag(layout, Place::new(row, col)).unwrap_or(unflagged))
        });
        let room = |row, col| layout.room(Place::new(row, col));
        let style = |row: usize, col: usize| palette.style(self.role(&squares[row][col]));
        let drawing = cells
            .drawing()
            .numbered_from(1)
            .overhang(unflagged.len())
            .regions(&room)
            .styles(&style)
            .to_string();

        let grade = self.grade.map_or(String::new(), |grade| format!(", {grade}"));
        let left = self.board.empty_squares();
        View {
            title: format!("Sudoku {layout}{grade}: {} left", counted(left, "square")),
            drawing: drawing + legend.unwrap_or_default(),
            verdict: (left == 0).then(|| "You win! The puzzle is solved.".into()),
        }
    }

    fn role(&self, square: &Square) -> Role {
        let is_latest = match &self.last_move {
            Some(Move::Mark(entry)) => entry.place == square.place(),
            Some(Move::Erase(place)) => *place == square.place(),
            Some(Move::Off(entries) | Move::On(entries)) => {
                entries.iter().any(|entry| entry.place == square.place())
            }
            None => false,
        };
        match square.state() {
            _ if is_latest => Role::Latest,
            state if state.is_fixed() => Role::Fixed,
            state if state.value().is_some() => Role::Piece,
            _ => Role::Faint,
        }
    }
}

/// The sign beside a square for clusters that neither its row, its column nor the walls show.
pub(super) fn flag(layout: &Layout, place: Place) -> Option<&'static str> {
    let sign = |cluster: &Cluster| match (cluster.kind(), cluster.number() % 2) {
        (ClusterType::Diagonal, 1) => Some("\\"),
        (ClusterType::Diagonal, _) => Some("/"),
        (ClusterType::Window, _) | (ClusterType::TallBox, 1) => Some("*"),
        _ => None,
    };
    layout.clusters_at(place).filter_map(sign).reduce(|_, _| "X")
}

fn legend(kind: ClusterType) -> Option<&'static str> {
    match kind {
        ClusterType::Diagonal => Some("Each diagonal, \\ and /, also needs every digit once.\n"),
        ClusterType::Window => Some("Each window, marked *, also needs every digit once.\n"),
        ClusterType::TallBox => {
            Some("Each tall box, marked * and unmarked by turns, also needs every digit once.\n")
        }
        ClusterType::Row | ClusterType::Column | ClusterType::Box | ClusterType::Region => None,
    }
}

//! The pegboards that a door with buttons offers.

use super::request;
use crate::rules::board::Picture;
use crate::rules::game::{Deal, Game, Menu, MenuRow, Offer};
use crate::rules::peg::{Hole, figures};

pub(super) fn menu() -> Menu {
    let board = |name: &str| Offer::new(name.replace('x', "×"), format!("peg {name}"));
    let classic = |name: &str| previewed(name, name);
    let figure = |name: &str| previewed(name, &format!("{}-{name}", figures::BOARD));
    let puzzle = |grade: &str| Offer::new(grade, format!("peg puzzle {grade}"));
    let triangle = |side| Offer::new(format!("side {side}"), format!("peg triangle{side}"));
    let rows = vec![
        MenuRow::new(
            "Puzzles",
            "a fresh position that can be won",
            ["easy", "medium", "hard"].map(puzzle),
        ),
        MenuRow::new(
            "Classic boards",
            "no diagonal jumps",
            ["english", "european", "diamond", "wiegleb"].map(classic),
        ),
        MenuRow::new("Figures", "a few pegs on the English board", figures::names().map(figure)),
        MenuRow::new(
            "Rectangles",
            "with diagonal jumps",
            ["3x4", "4x4", "4x5", "5x5", "6x6", "8x8", "10x10"].map(board),
        ),
        MenuRow::new("Triangles", "jumps along three lines", (4..=Hole::MAX_SIDE).map(triangle)),
    ];
    Menu { title: "Peg solitaire", rows, more: Vec::new() }
}

fn previewed(label: &str, request: &str) -> Offer {
    let preview = match request::deal(request) {
        Ok(Deal::Now(game)) => Some(Picture::from(&game.view())),
        _ => None,
    };
    Offer { preview, ..Offer::new(label, format!("peg {request}")) }
}

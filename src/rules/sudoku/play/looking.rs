//! The commands that change how a player looks at their board, and the clusters that they name.

use super::{Sudoku, notation};
use crate::rules::board::{CellId, Lens, Window};
use crate::rules::game::{Game, Rejection, Shown, Words};
use crate::rules::sudoku::wording::listed;
use crate::rules::sudoku::{Cluster, Place};

/// `marks`, `marks on` or `marks off`
pub(super) fn marks(game: &Sudoku, words: Words<'_>, lens: Lens) -> Result<Shown, Rejection> {
    match &words.plain()[..] {
        "" => {
            let mut board = lens.apply(game.view()).with_only_marks();
            if !lens.keeps_marks {
                board.legend.push("To keep these on every board, type marks on.".into());
            }
            Ok(Shown::Board(board))
        }
        "on" => Ok(Shown::Through(Lens { keeps_marks: true, ..lens })),
        "off" => Ok(Shown::Through(Lens { keeps_marks: false, ..lens })),
        _ => Err(Rejection::Unclear(
            "Type marks, marks on or marks off. For a note of your own: note R C D.".into(),
        )),
    }
}

/// `digit D` or `digit off`
pub(super) fn digit(game: &Sudoku, words: Words<'_>, lens: Lens) -> Result<Shown, Rejection> {
    let sought = match &words.plain()[..] {
        "off" | "none" | "0" => None,
        "" if lens.sought.is_some() => None,
        typed => {
            let digit = notation::read_digit(game.board.size(), typed);
            let how = "Give one of the board's digits, such as digit 4, or type digit off.";
            Some(digit.map_err(|_| Rejection::Unclear(how.into()))?.symbol())
        }
    };
    Ok(Shown::Through(Lens { sought, ..lens }))
}

/// `view rows 1-4`, `view columns 5 8`, `view box 2`, `view top`, `view r5c7` or `view all`
pub(super) fn view(game: &Sudoku, words: Words<'_>, lens: Lens) -> Result<Shown, Rejection> {
    let layout = game.board.layout();
    let side = layout.size().side();
    let band = layout.size().box_shape().0;
    let half = (side / 2).next_multiple_of(band);
    let plain = words.plain();
    let line = |typed: &str| typed.parse().ok().filter(|number| (1..=side).contains(number));
    let rows = |first: usize, last: usize| {
        around([Place::new(first - 1, 0), Place::new(last - 1, side - 1)])
    };
    let columns = |first: usize, last: usize| {
        around([Place::new(0, first - 1), Place::new(side - 1, last - 1)])
    };

    let window = match plain.split(' ').filter(|&word| word != "to").collect::<Vec<_>>()[..] {
        ["" | "all" | "off" | "whole"] => None,
        ["top"] => rows(1, half),
        ["bottom"] => rows(side - half + 1, side),
        ["left"] => columns(1, half),
        ["right"] => columns(side - half + 1, side),
        ["rows" | "row", first, last] if let Some((first, last)) = line(first).zip(line(last)) => {
            rows(first, last)
        }
        ["columns" | "cols" | "column" | "col", first, last]
            if let Some((first, last)) = line(first).zip(line(last)) =>
        {
            columns(first, last)
        }
        _ if let Ok(cluster) = read_cluster(game, words) => {
            around(cluster.squares().iter().copied())
        }
        _ if let Ok(place) = notation::read_place(game, words) => {
            let walled = layout.clusters_at(place).filter(|cluster| cluster.kind().has_walls());
            around(walled.flat_map(Cluster::squares).copied())
        }
        _ => {
            return Err(Rejection::Unclear(format!(
                "Name a part, with rows and columns from 1 to {side}: view box 1, view rows 1-4, \
                 view columns 1-4, view top, or view all."
            )));
        }
    };
    Ok(Shown::Through(Lens { window, ..lens }))
}

/// Reads a cluster's name, whose type may be cut short: `row 3`, `col 3`, `tall box 2`.
pub(super) fn read_cluster<'a>(
    game: &'a Sudoku,
    words: Words<'_>,
) -> Result<&'a Cluster, Rejection> {
    let clusters = game.board.layout().clusters();
    let typed = words.plain();
    let named = typed.rsplit_once(' ').and_then(|(kind, number)| {
        let is_named = |cluster: &&Cluster| {
            cluster.kind().to_string().starts_with(kind) && number.parse() == Ok(cluster.number())
        };
        clusters.iter().find(is_named)
    });
    named.ok_or_else(|| {
        let lasts = clusters.chunk_by(|a, b| a.kind() == b.kind()).filter_map(<[_]>::last);
        let ranges = lasts.map(|last| format!("{} 1 to {}", last.kind(), last.number()));
        Rejection::Unclear(format!("Name a cluster: {}.", listed(ranges, "or")))
    })
}

/// The smallest window that has all of `places`.
pub(super) fn around(places: impl IntoIterator<Item = Place>) -> Option<Window> {
    let cells = places.into_iter().map(CellId::from);
    cells.map(|cell| Window { first: cell, last: cell }).reduce(|one, other| Window {
        first: [one.first.row.min(other.first.row), one.first.col.min(other.first.col)].into(),
        last: [one.last.row.max(other.last.row), one.last.col.max(other.last.col)].into(),
    })
}

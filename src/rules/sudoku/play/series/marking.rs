//! Marks the answers of a series by the rules, and names what is wrong with each.

use itertools::Itertools;

use super::Sudoku;
use crate::rules::board::{HintCells, Role};
use crate::rules::game::{Fault, Game};
use crate::rules::sudoku::{Board, Cluster, Digit, Digits, Entry, Place, Puzzle, Square};
use crate::text::counted;

/// What may stand between symbols, as when a program prints a list.
const PUNCTUATION: &str = ",;|/[]{}()'\"";

/// Marks a line that is meant to be the solution of `board`.
pub(super) fn solution(board: &Board, answer: &str) -> Result<(), Fault> {
    let (layout, area) = (board.layout(), board.size().area());
    let wrong = |kind: &str, detail| fault(kind, detail, board, &[]);
    let symbols = symbols(answer).filter(|symbols| could_be_an_answer(symbols, board));
    let symbols = symbols.ok_or_else(|| wrong(Fault::UNREADABLE, String::new()))?;
    if symbols.len() > area && answer.split_whitespace().count() == area {
        let detail = "This is no check of the rules, so each square takes just one digit.".into();
        return Err(wrong("gave possibilities in place of a solution", detail));
    } else if symbols.len() != area {
        return Err(wrong(
            "gave the wrong number of squares",
            format!("The board has {area} squares, and this answer has {}.", symbols.len()),
        ));
    }
    let on_board =
        |digit: Option<Digit>| digit.filter(|&it| Digits::all(board.size()).contains(it));
    let given = Puzzle::new(layout.clone(), symbols.into_iter().map(on_board));
    let in_answer = |kind: &str, detail, places: &[Place]| {
        Err(showing(&given, fault(kind, detail, board, places)))
    };

    if let Some(Entry { place, digit }) = board.puzzle().givens().find(|&it| !given.has(it)) {
        let detail = format!("The puzzle has {digit} at {place}, and this answer does not.");
        return in_answer("changed a given", detail, &[place]);
    }
    if let Some((cluster, digit, [one, other])) = given.first_repeat() {
        let detail = format!("This answer has {digit} at both {one} and {other}, in {cluster}.");
        let kind = format!("repeated a digit in a {}", cluster.kind());
        return in_answer(&kind, detail, &[one, other]);
    }
    match area - given.givens().count() {
        0 => Ok(()),
        empty => {
            let detail = format!("This answer has no digit in {}.", counted(empty, "square"));
            in_answer("left squares empty", detail, &[])
        }
    }
}

/// Marks a line that is meant to have the possibilities of each square of `board`.
pub(super) fn possibilities(board: &Board, answer: &str) -> Result<(), Fault> {
    let area = board.size().area();
    if !symbols(answer).is_some_and(|symbols| could_be_an_answer(&symbols, board)) {
        return Err(fault(Fault::UNREADABLE, String::new(), board, &[]));
    }
    let digits = |field| symbols(field).into_iter().flatten().flatten().collect::<Digits>();
    let given = answer.split_whitespace().map(digits).collect_vec();
    if given.len() != area {
        let (kind, found) = match solution(board, answer) {
            Ok(()) => (Fault::SOLVED_INSTEAD, "is the solution".into()),
            Err(_) => ("gave the wrong number of squares", format!("has {}", given.len())),
        };
        let detail = format!(
            "An answer has possibilities for each of {area} squares, with a blank between one and \
             the next. This one {found}."
        );
        return Err(fault(kind, detail, board, &[]));
    }
    let squares = board.squares().iter().zip(given);
    let wrong = squares.filter(|&(square, given)| given != right_answer(square)).collect_vec();
    let Some(&first) = wrong.first() else { return Ok(()) };

    let lacks = |&(square, given): &(&Square, Digits)| !(right_answer(square) - given).is_empty();
    let is_filled = |(square, _): &&(&Square, Digits)| square.state().value().is_some();
    let (kind, (square, given), cause) =
        if let Some((cluster, wrong, by)) = unshooped(&wrong, board) {
            (format!("did not shoop a {}", cluster.kind()), wrong, Some((cluster, by)))
        } else if let Some(&wrong) = wrong.iter().find(is_filled) {
            ("did not give a filled square its digit".into(), wrong, None)
        } else if lacks(&first) {
            ("turned off a digit that is still possible".into(), first, None)
        } else {
            ("gave a digit that the board does not have".into(), first, None)
        };
    let [right, given] = [right_answer(square), given].map(|digits| match digits {
        Digits::NONE => "nothing".into(),
        _ => digits.iter().join(""),
    });
    let place = square.place();
    let why = cause.map_or_default(|(cluster, Entry { place, digit })| {
        format!(" In {cluster}, {place} is already {digit}.")
    });
    let detail = format!("You gave {given} for {place}, which should have {right}.{why}");
    let places = [place].into_iter().chain(cause.map(|(_, by)| by.place)).collect_vec();
    Err(fault(kind, detail, board, &places))
}

fn right_answer(square: &Square) -> Digits {
    square.state().value().map_or(square.state().possibilities(), Digits::from)
}

/// The kind of cluster that accounts for most of the digits that were wrongly left on: one such
/// cluster, the square with what was given for it, and the given that should have been shooped.
fn unshooped<'a>(
    wrong: &[(&'a Square, Digits)],
    board: &'a Board,
) -> Option<(&'a Cluster, (&'a Square, Digits), Entry)> {
    let mut causes = Vec::new();
    for &(square, given) in wrong.iter().filter(|(it, _)| it.state().value().is_none()) {
        for cluster in board.layout().clusters_at(square.place()) {
            for &place in cluster.squares() {
                let digit = board.squares()[place].state().value().filter(|&it| given.contains(it));
                causes
                    .extend(digit.map(|digit| (cluster, (square, given), Entry { place, digit })));
            }
        }
    }
    let counts = causes.iter().counts_by(|(cluster, ..)| cluster.kind());
    causes.into_iter().rev().max_by_key(|(cluster, ..)| counts[&cluster.kind()])
}

/// Each digit of a line, or `None` for an empty square, unless it has anything else.
fn symbols(line: &str) -> Option<Vec<Option<Digit>>> {
    let symbols = line.chars().filter(|&it| !it.is_whitespace() && !PUNCTUATION.contains(it));
    let read = |symbol| match symbol {
        '.' | '-' | '_' => Some(None),
        _ => Some(Digit::new(u8::try_from(symbol.to_digit(17)?).ok()?)),
    };
    symbols.map(read).collect()
}

/// A stray number is not, nor a line of dashes, nor one with letters for a board that has none.
fn could_be_an_answer(symbols: &[Option<Digit>], board: &Board) -> bool {
    let highest = symbols.iter().flatten().map(|digit| usize::from(digit.value())).max();
    2 * symbols.len() >= board.size().area()
        && highest.is_some_and(|highest| highest <= board.size().side().max(9))
}

/// A fault on `board`, with some of its squares standing out.
fn fault(kind: impl Into<String>, detail: String, board: &Board, places: &[Place]) -> Fault {
    let clues = places.iter().map(|&place| place.into()).collect();
    let view = Sudoku::from(board.clone()).view();
    let view = view.with_hint(&HintCells { clues, ..HintCells::default() });
    Fault {
        kind: kind.into(),
        variety: None,
        detail,
        board: view.into(),
        size: board.puzzle().givens().count(),
    }
}

/// The same fault, with an `answer` written on its board.
fn showing(answer: &Puzzle, mut fault: Fault) -> Fault {
    for (cell, &place) in fault.board.cells.iter_mut().zip(answer.layout().places()) {
        (cell.role, cell.symbol) = match answer.digit(place).map(Digit::symbol) {
            Some(symbol) if symbol == cell.symbol => (Role::Given, symbol),
            Some(symbol) => (Role::Entered, symbol),
            None => (Role::Blank, '.'),
        };
    }
    fault
}

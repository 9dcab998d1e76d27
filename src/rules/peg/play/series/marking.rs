//! Marks the answers of a series by the rules, and names what is wrong with each.

use itertools::Itertools;

use super::Numbers;
use crate::rules::board::{CellId, HintCells};
use crate::rules::game::Fault;
use crate::rules::peg::{Hole, Holes, IllegalMove, Pegboard, Shape};
use crate::text::counted;

const ILLEGAL: &str = "illegal";

/// The jumps in a line, unless it has anything but whole jumps and their punctuation.
pub(super) fn jumps(line: &str) -> Option<Vec<Numbers>> {
    let line = line.replace("->", " ");
    let words = line.split(|symbol: char| symbol.is_whitespace() || ",;()[]".contains(symbol));
    let numbers = words.filter(|word| !word.is_empty()).map(str::parse);
    match numbers.collect::<Result<Vec<_>, _>>().ok()?.as_chunks() {
        (jumps, []) => Some(jumps.to_vec()),
        _ => None,
    }
}

/// Marks jumps that are meant to win from `opening`.
pub(super) fn solution(opening: &Pegboard, answer: &str) -> Result<(), Fault> {
    let Some(jumps) = jumps(answer).filter(|jumps| !jumps.is_empty()) else {
        return Err(fault(Fault::UNREADABLE, String::new(), opening, None));
    };
    let mut board = opening.clone();
    for (number, jump) in (1..).zip(jumps) {
        board = after(&board, jump).map_err(|reason| {
            let numbers = jump.iter().format(" ");
            let detail = format!("Jump {number}, {numbers}, is illegal by then: {reason}.");
            fault(format!("made a jump {}", flaw(reason)), detail, &board, Some(jump))
        })?;
    }
    let problem = board.problem();
    let (kind, detail) = match problem.pegs.iter().exactly_one() {
        _ if problem.is_won_by(problem.pegs) => return Ok(()),
        Ok(last) => (
            "ended in the wrong hole",
            format!("The last peg is at {last}, and must be at {}.", problem.goal.iter().join("")),
        ),
        Err(_) => (
            "left more than one peg",
            format!("Every jump is legal, but {} are left.", counted(board.pegs(), "peg")),
        ),
    };
    Err(fault(kind, detail, &board, None))
}

/// Marks what is said to come of one `jump` on `board`.
pub(super) fn ruling(board: &Pegboard, jump: Numbers, answer: &str) -> Result<(), Fault> {
    let shape = board.shape();
    let says_illegal = answer.eq_ignore_ascii_case(ILLEGAL);
    // A program that jumps off the board may write a peg where there is no hole.
    let is_like_a_position = answer.len() >= shape.holes().len()
        && answer.chars().all(Shape::is_in_positions)
        && answer.contains(char::is_alphanumeric);
    let given = shape.read_position(answer).ok();
    let right = after(board, jump).map(|board| board.peg_holes());
    let swapped = after(board, [jump[1], jump[0], jump[3], jump[2]]).map(|it| it.peg_holes());
    let kind = match (right, given) {
        (Err(_), _) if says_illegal => return Ok(()),
        (Ok(right), Some(given)) if right == given => return Ok(()),
        _ if !says_illegal && !is_like_a_position => Fault::UNREADABLE.into(),
        (_, Some(given)) if swapped == Ok(given) => "took rows for columns".into(),
        (Err(_), Some(given)) if given == board.peg_holes() => {
            "gave the position unchanged, in place of the word illegal".into()
        }
        (Err(reason), _) => format!("allowed a jump {}", flaw(reason)),
        (Ok(_), _) if says_illegal => format!("refused a legal jump {}", direction(jump)),
        (Ok(right), Some(given)) => slip(board.peg_holes(), right, given, jump).into(),
        (Ok(_), None) => "gave a position of another shape".into(),
    };
    let numbers = jump.iter().format(" ");
    let detail = match right {
        Ok(pegs) => format!("The move {numbers} is legal, and gives {}", shape.write_rows(pegs)),
        Err(reason) => format!("The move {numbers} is {ILLEGAL}: {reason}."),
    };
    Err(fault(kind, detail, board, Some(jump)))
}

fn after(
    board: &Pegboard,
    [from_row, from_col, row, col]: Numbers,
) -> Result<Pegboard, IllegalMove> {
    let mut board = board.clone();
    board.apply_move(from_row, from_col, row, col).map(|()| board)
}

/// In words that can follow "a jump".
fn flaw(reason: IllegalMove) -> &'static str {
    match reason {
        IllegalMove::OffBoard { .. } => "off the board",
        IllegalMove::NoHole(_) => "where the board has no hole",
        IllegalMove::WrongDistance { start, end, .. }
            if start.row().abs_diff(end.row()) == 2 && start.col().abs_diff(end.col()) == 2 =>
        {
            "along a diagonal that this board does not have"
        }
        IllegalMove::WrongDistance { .. } => "of the wrong distance",
        IllegalMove::NoPegToMove(_) | IllegalMove::AlreadyStarted => "with no peg to move",
        IllegalMove::NoPegToJump(_) => "with no peg to jump over",
        IllegalMove::LandingTaken(_) => "into a full hole",
    }
}

fn direction([from_row, from_col, row, col]: Numbers) -> String {
    let way = |from, to, [less, more]: [&'static str; 2]| {
        (from != to).then_some(if to < from { less } else { more })
    };
    let ways = [
        way(from_row, row, ["upwards", "downwards"]),
        way(from_col, col, ["to the left", "to the right"]),
    ];
    ways.into_iter().flatten().join(" and ")
}

/// How a legal jump was made wrongly, if it led from `before` to `given` and not to `right`.
fn slip(before: Holes, right: Holes, given: Holes, [row, col, ..]: Numbers) -> &'static str {
    let start = Hole::new(row, col).map_or_default(Holes::from);
    let is_wrong = |holes: Holes| !((right ^ given) & holes).is_empty();
    if given == before {
        "left the position unchanged"
    } else if is_wrong(before - right - start) {
        "left the jumped peg on the board"
    } else if is_wrong(start) {
        "left the jumping peg where it started"
    } else if is_wrong(right - before) {
        "put no peg where the jump lands"
    } else {
        "changed a hole that the jump does not touch"
    }
}

/// A fault on `board`, with the ends of any `jump` standing out.
fn fault(
    kind: impl Into<String>,
    detail: String,
    board: &Pegboard,
    jump: Option<Numbers>,
) -> Fault {
    let ends = jump.iter().flat_map(|jump| jump.as_chunks().0);
    let targets = ends.filter_map(|&[row, col]| Hole::new(row, col)).map(CellId::from).collect();
    let view = board.shape().view(|hole| board.cell(hole));
    let view = view.with_hint(&HintCells { targets, ..HintCells::default() });
    Fault { kind: kind.into(), detail, board: view.into(), size: board.pegs() }
}

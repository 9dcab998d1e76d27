//! Marks the answers of a series by the rules, and names what is wrong with each.

use itertools::Itertools;

use super::Numbers;
use crate::rules::board::{CellId, HintCells};
use crate::rules::game::{Fault, ILLEGAL};
use crate::rules::peg::{Hole, Holes, IllegalMove, Pegboard, Shape};
use crate::text::counted;

/// A way to misread or miswrite a whole solution, and what undoes it.
type MixUp = (&'static str, fn(&mut Vec<Numbers>));

const MIX_UPS: [MixUp; 4] = [
    ("counted rows and columns from 1", |all| {
        for number in all.as_flattened_mut() {
            *number = number.saturating_sub(1);
        }
    }),
    (SWAPPED, |all| all.iter_mut().for_each(|jump| *jump = transposed(*jump))),
    ("gave the jumps last first", |all| all.reverse()),
    ("gave each landing before its start", |all| all.iter_mut().for_each(|it| it.rotate_left(2))),
];

const SWAPPED: &str = "took rows for columns";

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
    play_out(opening, &jumps).map_err(|literal| {
        let explains = |(_, undo): &MixUp| {
            let mut meant = jumps.clone();
            undo(&mut meant);
            play_out(opening, &meant).is_ok()
        };
        let detail = || "Apart from that, these jumps win.".into();
        MIX_UPS
            .into_iter()
            .find(explains)
            .map_or(literal, |(it, _)| fault(it, detail(), opening, None))
    })
}

fn play_out(opening: &Pegboard, jumps: &[Numbers]) -> Result<(), Fault> {
    let mut board = opening.clone();
    for (number, &jump) in (1..).zip(jumps) {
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
    let says_illegal =
        answer.get(..ILLEGAL.len()).is_some_and(|it| it.eq_ignore_ascii_case(ILLEGAL))
            || answer.ends_with(ILLEGAL);
    // A program that jumps off the board may write a peg where there is no hole.
    let is_like_a_position = answer.len() >= shape.holes().len()
        && answer.chars().all(Shape::is_in_positions)
        && answer.contains(char::is_alphanumeric);
    let given = shape.read_position(answer).ok();
    let right = after(board, jump).map(|board| board.peg_holes());
    let swapped = || after(board, transposed(jump)).map(|it| it.peg_holes());
    let kind = match (right, given) {
        (Err(_), _) if says_illegal => return Ok(()),
        (Ok(right), Some(given)) if right == given => return Ok(()),
        _ if !says_illegal && !is_like_a_position => Fault::UNREADABLE.into(),
        (_, Some(given)) if swapped() == Ok(given) => SWAPPED.into(),
        (Err(_), Some(given)) if given == board.peg_holes() => {
            "gave the position unchanged, in place of the word illegal".into()
        }
        (Err(reason), _) => format!("allowed a jump {}", flaw(reason)),
        (Ok(_), _) if says_illegal => "refused a legal jump".into(),
        (Ok(right), Some(given)) => slip(board.peg_holes(), right, given, jump).into(),
        (Ok(_), None) => "gave a position of another shape".into(),
    };
    let numbers = jump.iter().format(" ");
    let is_refused = says_illegal && right.is_ok();
    let edges = if is_refused { edges(jump, shape) } else { String::new() };
    let detail = match right {
        Ok(pegs) => {
            format!("The move {numbers}{edges} is legal, and gives {}", shape.write_rows(pegs))
        }
        Err(reason) => format!("The move {numbers} is {ILLEGAL}: {reason}."),
    };
    let variety = is_refused.then(|| direction(jump));
    Err(Fault { variety, ..fault(kind, detail, board, Some(jump)) })
}

fn transposed([from_row, from_col, row, col]: Numbers) -> Numbers {
    [from_col, from_row, col, row]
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

fn direction([from_row, from_col, row, col]: Numbers) -> &'static str {
    match ((row - from_row).signum(), (col - from_col).signum()) {
        (-1, 0) => "up",
        (1, 0) => "down",
        (0, -1) => "left",
        (0, _) => "right",
        (-1, -1) => "diagonally up-left",
        (-1, _) => "diagonally up-right",
        (_, -1) => "diagonally down-left",
        _ => "diagonally down-right",
    }
}

/// A clause on the edges that a jump touches, since a test of the bounds is often out by one.
fn edges([from_row, from_col, row, col]: Numbers, shape: Shape) -> String {
    let edge = |ends: [i64; 2], length: usize, line| {
        let last = ends.contains(&(length as i64 - 1)).then_some("last");
        ends.contains(&0).then_some("first").or(last).map(|which| format!("the {which} {line}"))
    };
    let edges =
        [edge([from_row, row], shape.rows(), "row"), edge([from_col, col], shape.cols(), "column")];
    match edges.into_iter().flatten().join(" and ") {
        none if none.is_empty() => none,
        edges => format!(", which touches {edges},"),
    }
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
    let clues = ends.filter_map(|&[row, col]| Hole::new(row, col)).map(CellId::from).collect();
    let view = board.shape().view(|hole| board.cell(hole));
    let view = view.with_hint(&HintCells { clues, ..HintCells::default() });
    Fault { kind: kind.into(), variety: None, detail, board: view.into(), size: board.pegs() }
}

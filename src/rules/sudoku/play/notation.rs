//! Reads moves and squares as players type them.

use itertools::{Itertools, iproduct};

use super::claim::{Claim, Grammar, Grouping, Sign};
use super::{Move, Sudoku};
use crate::rules::game::phrase::value;
use crate::rules::game::{Few, Rejection, Words};
use crate::rules::sudoku::{Digit, Digits, Entry, Place, Refusal, Size};

impl From<Refusal> for Rejection {
    fn from(reason: Refusal) -> Self {
        Self::not_allowed(reason)
    }
}

/// A line with no command: a digit for one square, or possibilities that a sign turns off.
pub(super) fn read_move(game: &Sudoku, line: Words<'_>) -> Result<Move, Rejection> {
    let size = game.board.size();
    let how = "A move is a row, a column and a digit, such as 1 3 4.";
    let grammar = Grammar { size, grouping: Grouping::Triples, how };
    let claims = grammar.read(line)?;
    if claims.iter().all(|claim| claim.sign == Some(Sign::IsNot)) {
        return entries(&grammar, &claims).map(Move::Off);
    }
    match &claims[..] {
        [Claim { squares, digits, .. }]
            if let ([square], [typed]) = (&squares[..], &digits[..]) =>
        {
            let place = place(size, *square)?;
            Ok(Move::Mark(Entry { place, digit: digit_for(size, place, typed)? }))
        }
        _ if claims.iter().all(|claim| !claim.digits.is_empty()) => {
            Err(Rejection::Unclear(format!("Put in one digit at a time. {how}")))
        }
        _ => Err(grammar.unclear()),
    }
}

/// What follows `off`.
pub(super) fn read_off(game: &Sudoku, line: Words<'_>) -> Result<Move, Rejection> {
    let how = "Give a row, a column and a digit: off 1 3 4. For several digits: off r1c3 4 5.";
    let grammar = Grammar { size: game.board.size(), grouping: Grouping::Triples, how };
    entries(&grammar, &grammar.read(line)?).map(Move::Off)
}

/// What follows `on`.
pub(super) fn read_on(game: &Sudoku, line: Words<'_>) -> Result<Move, Rejection> {
    let how = "Give a row, a column and a digit: on 1 3 4. For several digits: on r1c3 4 5.";
    let grammar = Grammar { size: game.board.size(), grouping: Grouping::Triples, how };
    let claims = grammar.read(line)?;
    claims.iter().all(|claim| claim.sign != Some(Sign::IsNot)).ok_or_else(|| grammar.unclear())?;
    entries(&grammar, &claims).map(Move::On)
}

/// What follows `erase`. A square that has only notes loses those.
pub(super) fn read_erase(game: &Sudoku, line: Words<'_>) -> Result<Move, Rejection> {
    Ok(game.clearing(read_place(game, line)?))
}

/// What follows `note`.
pub(super) fn read_note(game: &Sudoku, line: Words<'_>) -> Result<Move, Rejection> {
    let how = "Give a row, a column and the digits to note there, such as note 1 3 4 5.";
    match square_and_digits(game, line, Grouping::SquareAndDigits, how)? {
        (_, Digits::NONE, _) => Err(Rejection::Unclear(how.into())),
        (place, digits, Some(Sign::IsNot)) => Ok(Move::Unnote(place, digits)),
        (place, digits, _) => Ok(Move::Note(place, digits)),
    }
}

/// What follows `unnote`. With no digit, it takes out all.
pub(super) fn read_unnote(game: &Sudoku, line: Words<'_>) -> Result<Move, Rejection> {
    let how = "Give a row, a column and the notes to take out, such as unnote 1 3 4.";
    Ok(match square_and_digits(game, line, Grouping::SquareAndDigits, how)? {
        (place, Digits::NONE, _) => Move::Unnote(place, game.notes.at(&game.board, place)),
        (place, digits, _) => Move::Unnote(place, digits),
    })
}

pub(super) fn read_place(game: &Sudoku, line: Words<'_>) -> Result<Place, Rejection> {
    let how = "Give a row and a column, such as 1 3.";
    match square_and_digits(game, line, Grouping::Square, how)? {
        (place, Digits::NONE, None) => Ok(place),
        _ => Err(Rejection::Unclear(how.into())),
    }
}

/// A digit by itself: `4`, or on the largest board `12` or `C`.
pub(super) fn read_digit(size: Size, typed: &str) -> Result<Digit, Refusal> {
    let number = typed.parse().or_else(|_| u8::from_str_radix(typed, 36)).ok();
    let digit = number.and_then(Digit::new).filter(|&digit| Digits::all(size).contains(digit));
    digit.ok_or(Refusal::NoSuchDigit(size))
}

fn square_and_digits(
    game: &Sudoku,
    line: Words<'_>,
    grouping: Grouping,
    how: &'static str,
) -> Result<(Place, Digits, Option<Sign>), Rejection> {
    let size = game.board.size();
    let grammar = Grammar { size, grouping, how };
    match &grammar.read(line)?[..] {
        [claim] if let [square] = claim.squares[..] => {
            let place = place(size, square)?;
            let typed = claim.digits.iter().flat_map(|digits| listed(size, digits));
            Ok((place, typed.map(|it| read_digit(size, it)).try_collect()?, claim.sign))
        }
        _ => Err(grammar.unclear()),
    }
}

/// Each digit of each claim, in each of its squares. `r12c3` is two squares.
fn entries(grammar: &Grammar, claims: &[Claim<'_>]) -> Result<Vec<Entry>, Rejection> {
    let size = grammar.size;
    let mut entries = Vec::new();
    for claim in claims {
        (!claim.digits.is_empty()).ok_or_else(|| grammar.unclear())?;
        let each =
            |numeral| if claim.is_labeled { listed(size, numeral) } else { [numeral].into() };
        for (&[rows, cols], &digits) in iproduct!(&claim.squares, &claim.digits) {
            for (row, col, typed) in iproduct!(each(rows), each(cols), each(digits)) {
                let place = place(size, [row, col])?;
                entries.push(Entry { place, digit: digit_for(size, place, typed)? });
            }
            // Lists multiply, so one line could otherwise name a million.
            if entries.len() > size.area() * size.side() {
                let words = "That names more possibilities than the board has.";
                return Err(Rejection::Unclear(words.into()));
            }
        }
    }
    Ok(entries)
}

/// The digits of `13`, on a board where that cannot be one number.
fn listed(size: Size, numeral: &str) -> Few<&str> {
    if size == Size::Sixteen || numeral.contains(['0', '-']) || numeral.len() > size.side() {
        [numeral].into()
    } else {
        numeral.split_inclusive(char::is_numeric).collect()
    }
}

fn place(size: Size, [row, col]: [&str; 2]) -> Result<Place, Rejection> {
    if [row, col].iter().any(|typed| typed.starts_with(char::is_alphabetic)) {
        return Err(Rejection::Unclear("Rows and columns have numbers, as in 12 3 C.".into()));
    }
    let [row, col] = [value(row)?, value(col)?];
    let index =
        |number: i64| usize::try_from(number).ok()?.checked_sub(1).filter(|&i| i < size.side());
    match (index(row), index(col)) {
        (Some(row), Some(col)) => Ok(Place::new(row, col)),
        _ if row == 0 || col == 0 => Err(Rejection::not_allowed(format_args!(
            "Sudoku counts from 1, so its rows and columns go from 1 to {}",
            size.side()
        ))),
        _ => Err(Refusal::OffBoard(size).into()),
    }
}

fn digit_for(size: Size, place: Place, typed: &str) -> Result<Digit, Rejection> {
    if typed == "0" {
        return Err(Rejection::not_allowed(format_args!(
            "Sudoku counts from 1, so 0 is no digit. To empty the square, type {}",
            Move::Erase(place)
        )));
    }
    Ok(read_digit(size, typed)?)
}

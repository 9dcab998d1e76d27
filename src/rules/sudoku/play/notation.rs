//! Reads moves, squares and clusters as players type them.

use std::fmt::{self, Display};

use itertools::Itertools;

use super::Sudoku;
use crate::rules::game::{Few, Rejection, Token, Words};
use crate::rules::sudoku::wording::listed;
use crate::rules::sudoku::{Cluster, Conclusion, Digit, Entry, Place, Refusal, Size};

/// Words that people put around the numbers of a move.
const FILLERS: &[&str] = &["move", "put", "set", "mark", "is", "row", "col", "column", "r", "c"];

/// One line's worth of play. It prints as it is typed, such as `1 3 4` or `off 1 3 4`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Move {
    /// Puts a digit in a square.
    Mark(Entry),
    /// Empties a square.
    Erase(Place),
    /// Turns possibilities off.
    Off(Vec<Entry>),
    /// Turns them back on.
    On(Vec<Entry>),
}

impl Move {
    /// The squares that it changes.
    pub(super) fn places(&self) -> Vec<Place> {
        match self {
            Self::Mark(entry) => vec![entry.place],
            Self::Erase(place) => vec![*place],
            Self::Off(entries) | Self::On(entries) => entries.iter().map(|it| it.place).collect(),
        }
    }
}

impl Display for Move {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let square =
            |at: Place| fmt::from_fn(move |out| write!(out, "{} {}", at.row() + 1, at.col() + 1));
        let entry = |entry: &Entry| format!("{} {}", square(entry.place), entry.digit);
        match self {
            Self::Mark(marked) => out.write_str(&entry(marked)),
            Self::Erase(place) => write!(out, "erase {}", square(*place)),
            Self::Off(entries) => write!(out, "off {}", entries.iter().map(entry).format(", ")),
            Self::On(entries) => write!(out, "on {}", entries.iter().map(entry).format(", ")),
        }
    }
}

impl From<Conclusion> for Move {
    fn from(conclusion: Conclusion) -> Self {
        match conclusion {
            Conclusion::Mark(entry) => Self::Mark(entry),
            Conclusion::TurnOff(entries) => Self::Off(entries),
        }
    }
}

impl From<Refusal> for Rejection {
    fn from(reason: Refusal) -> Self {
        Self::not_allowed(reason)
    }
}

pub(super) fn read_mark(game: &Sudoku, words: Words<'_>) -> Result<Move, Rejection> {
    let how = "A move is a row, a column and a digit, such as 1 3 4.";
    match numbers(game, words, 3, how)?[..] {
        [row, col, digit] => Ok(Move::Mark(entry(game, [row, col, digit])?)),
        _ => Err(Rejection::Unclear(how.into())),
    }
}

pub(super) fn read_entries(game: &Sudoku, words: Words<'_>) -> Result<Vec<Entry>, Rejection> {
    let how = "Give a row, a column and a digit, such as 1 3 4.";
    match numbers(game, words, 3, how)?.as_chunks() {
        (triples @ [_, ..], []) => triples.iter().map(|&triple| entry(game, triple)).collect(),
        _ => Err(Rejection::Unclear(how.into())),
    }
}

pub(super) fn read_place(game: &Sudoku, words: Words<'_>) -> Result<Place, Rejection> {
    let how = "Give a row and a column, such as 1 3.";
    match numbers(game, words, 2, how)?[..] {
        [row, col] => place(game, row, col),
        _ => Err(Rejection::Unclear(how.into())),
    }
}

/// Reads a cluster's name, whose type may be cut short: `row 3`, `col 3`, `tall box 2`.
pub(super) fn read_cluster<'a>(
    game: &'a Sudoku,
    words: Words<'_>,
) -> Result<&'a Cluster, Rejection> {
    let clusters = game.board.layout().clusters();
    let typed = words.to_string().to_ascii_lowercase();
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

/// The numbers of a line, of which `needed` make one item.
fn numbers(
    game: &Sudoku,
    words: Words<'_>,
    needed: usize,
    how: &str,
) -> Result<Few<i64>, Rejection> {
    let unclear = || Rejection::Unclear(how.into());
    if game.board.size() != Size::Sixteen {
        return Words::values(&words.numerals(FILLERS).ok_or_else(unclear)?, needed);
    }
    // Digits are never split here. A letter is a digit where one is due, so `r1c3=c` works.
    let mut values = Few::new();
    for token in words.tokens() {
        match token {
            Token::Number(numeral) => values.push(numeral.parse().map_err(|_| unclear())?),
            Token::Word(word) if values.len() % 3 == 2 && word.len() == 1 => {
                values.push(i64::from_str_radix(word, 36).map_err(|_| unclear())?);
            }
            Token::Word(word) if FILLERS.iter().any(|f| f.eq_ignore_ascii_case(word)) => {}
            Token::Word(_) => return Err(unclear()),
        }
    }
    Ok(values)
}

fn place(game: &Sudoku, row: i64, col: i64) -> Result<Place, Rejection> {
    let size = game.board.size();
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

fn entry(game: &Sudoku, [row, col, digit]: [i64; 3]) -> Result<Entry, Rejection> {
    let place = place(game, row, col)?;
    match u8::try_from(digit).ok().and_then(Digit::new) {
        Some(digit) => Ok(Entry { place, digit }),
        None if digit == 0 => Err(Rejection::not_allowed(format_args!(
            "Sudoku counts from 1, so 0 is no digit. To empty the square, type {}",
            Move::Erase(place)
        ))),
        None => Err(Refusal::NoSuchDigit(game.board.size()).into()),
    }
}

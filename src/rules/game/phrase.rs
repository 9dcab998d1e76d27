//! A typed move, as the parts that every game's notation is made of.
//!
//! Nothing in a move is passed over. A game either gives each [`Part`] a meaning, or refuses the
//! line with [`Part::stray`], which names it.

use smallvec::SmallVec;

use super::words::Token;
use super::{Few, Rejection, Words};
use crate::text::character;

const ROW: &[&str] = &["r", "row"];
const COLUMN: &[&str] = &["c", "col", "column"];
const OPEN: &[&str] = &["(", "[", "{"];
const CLOSE: &[&str] = &[")", "]", "}"];

/// The parts of one line.
pub(crate) type Phrase<'a> = SmallVec<Part<'a>, 6>;

/// One part of a typed move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Part<'a> {
    /// A row and a column that are plainly one place: `r1c3`, `c3r1`, `(1,3)` or `[1][3]`.
    Place { row: &'a str, col: &'a str, is_labeled: bool },
    /// A run of digits, with its minus sign if it has one.
    Number(&'a str),
    /// The same, in brackets of its own.
    Bracketed(&'a str),
    /// A run of letters, or a sign such as `=` or `->`.
    Word(&'a str),
}

impl<'a> Part<'a> {
    /// The parts of a line.
    pub(crate) fn all(line: Words<'a>) -> Phrase<'a> {
        let mut tokens: SmallVec<Token<'a>, 12> = line.tokens().collect();
        // `row = 1` is `row 1`.
        tokens.dedup_by(|next, label| {
            next.is_any(&["=", ":"]) && (label.is_any(ROW) || label.is_any(COLUMN))
        });
        let mut parts = Phrase::new();
        let mut rest = &tokens[..];
        while let Some((part, after)) = Self::first(rest) {
            parts.extend(part);
            rest = after;
        }
        parts
    }

    /// Whether it is one of these words or signs, in any letter case.
    pub(crate) fn is_any(self, spellings: &[&str]) -> bool {
        matches!(self, Self::Word(word) if Token::Word(word).is_any(spellings))
    }

    /// The refusal of a line that has no use for this part, with advice on `how` to type a move.
    ///
    /// It repeats one character at most, because a word may be a mistyped secret.
    pub(crate) fn stray(self, how: &str) -> Rejection {
        let name = match self {
            Self::Place { .. } => return Rejection::Unclear(how.into()),
            Self::Number(digits) if digits.starts_with('-') => "the \"-\"".into(),
            Self::Number(_) => return Rejection::Unclear(how.into()),
            Self::Bracketed(_) => "the number in brackets".into(),
            Self::Word(word) => match word.chars().next().unwrap_or_default() {
                first if first.is_ascii_alphabetic() && word.len() > 1 => {
                    format!("the word that begins with \"{first}\"")
                }
                first if first.is_ascii_graphic() => format!("the \"{word}\""),
                other => format!("the character {}", character(other)),
            },
        };
        Rejection::Unclear(format!("I do not understand {name} there. {how}"))
    }

    /// The part that `tokens` begin with, if they begin with one, and the tokens after it.
    fn first<'t>(tokens: &'t [Token<'a>]) -> Option<(Option<Self>, &'t [Token<'a>])> {
        use Token::{Number, Suffix};

        let is_labeled = matches!(tokens.first(), Some(Token::Word(_) | Suffix(_)));
        let place = |row, col| Some(Self::Place { row, col, is_labeled });
        Some(match *tokens {
            [Number(row), r @ Suffix(_), Number(col), c, ref rest @ ..]
                if r.is_any(ROW) && c.is_any(COLUMN) =>
            {
                (place(row, col), rest)
            }
            [Number(col), c @ Suffix(_), Number(row), r, ref rest @ ..]
                if c.is_any(COLUMN) && r.is_any(ROW) =>
            {
                (place(row, col), rest)
            }
            [Number(digits), ref rest @ ..] => (Some(Self::Number(digits)), rest),
            [r, Number(row), c, Number(col), ref rest @ ..]
                if r.is_any(ROW) && c.is_any(COLUMN) =>
            {
                (place(row, col), rest)
            }
            // In `c 4 r2c3` the `c` is something else.
            [c, Number(col), r, Number(row), ref rest @ ..]
                if c.is_any(COLUMN) && r.is_any(ROW) && !is_a_lone_column(rest) =>
            {
                (place(row, col), rest)
            }
            [r, Number(row), Number(col), ref rest @ ..] if r.is_any(ROW) => {
                (place(row, col), rest)
            }
            [open, Number(row), Number(col), close, ref rest @ ..]
                if open.is_any(OPEN) && close.is_any(CLOSE) =>
            {
                (place(row, col), rest)
            }
            [
                Token::Sign("["),
                Number(row),
                Token::Sign("]"),
                Token::Sign("["),
                Number(col),
                Token::Sign("]"),
                ref rest @ ..,
            ] => (place(row, col), rest),
            [open, Number(digits), close, ref rest @ ..]
                if open.is_any(OPEN) && close.is_any(CLOSE) =>
            {
                (Some(Self::Bracketed(digits)), rest)
            }
            // Any other bracket is around more than one thing, and says nothing of them.
            [bracket, ref rest @ ..] if bracket.is_any(OPEN) || bracket.is_any(CLOSE) => {
                (None, rest)
            }
            [other, ref rest @ ..] => (Some(Self::Word(other.text())), rest),
            [] => return None,
        })
    }
}

/// Whether `tokens` begin with a column that has no row after it.
fn is_a_lone_column(tokens: &[Token<'_>]) -> bool {
    match tokens {
        [c, Token::Number(_), rest @ ..] => {
            c.is_any(COLUMN) && !rest.first().is_some_and(|next| next.is_any(ROW))
        }
        _ => false,
    }
}

/// Splits digits that were typed together (`1331`, `13 31`), if there are exactly `needed` of them.
pub(crate) fn split_digits<'a>(numerals: &[&'a str], needed: usize) -> Few<&'a str> {
    let is_together = |numeral: &&str| numeral.len() > 1 && !numeral.starts_with('-');
    if numerals.iter().all(is_together)
        && numerals.iter().map(|it| it.len()).sum::<usize>() == needed
    {
        numerals.iter().flat_map(|numeral| numeral.split_inclusive(char::is_numeric)).collect()
    } else {
        numerals.into()
    }
}

/// The value of a [`Part::Number`].
pub(crate) fn value(numeral: &str) -> Result<i64, Rejection> {
    numeral.parse().map_err(|_| Rejection::Unclear("A number that large is off the board.".into()))
}

#[cfg(test)]
mod tests {
    use std::assert_matches;

    use super::*;

    #[test]
    fn a_place_is_known_by_its_labels_or_its_brackets() {
        for line in [
            "r1c3",
            "C3 R1",
            "row = 1, column = 3",
            "(1, 3)",
            "[1][3]",
            "(r1c3).",
            "row 1 3",
            "1r 3c",
            "3c,1r",
        ] {
            assert_matches!(
                Part::all(Words::new(line))[..],
                [Part::Place { row: "1", col: "3", .. }],
                "{line}"
            );
        }
    }

    #[test]
    fn digits_are_split_only_when_the_count_is_exact() {
        assert_eq!(split_digits(&["13", "31"], 4)[..], ["1", "3", "3", "1"]);
        for numerals in [&["133"][..], &["13311"], &["10", "0", "2"], &["-133"]] {
            assert_eq!(&split_digits(numerals, 4)[..], numerals);
        }
    }

    #[test]
    fn a_huge_number_never_wraps() {
        assert_eq!(value("4294967297"), Ok(4_294_967_297));
        assert!(value("18446744073709551617").is_err());
    }
}

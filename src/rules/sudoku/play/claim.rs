//! The grammar of a typed move: which squares it names, which digits, and what it says of them.

use crate::rules::game::phrase::{Part, split_digits};
use crate::rules::game::{Few, Rejection, Words};
use crate::rules::sudoku::Size;

/// Words that a move may begin with.
const VERBS: &[&str] = &["move", "put", "set", "place", "write", "enter"];
/// Words that say nothing, wherever they are.
const FILLERS: &[&str] = &["is", "and", "digit", "value"];
/// What may come between a digit and a square that follows it.
const PREPOSITIONS: &[&str] = &["in", "into", "at", "@"];
const IS: &[&str] = &["=", ":=", "->", "=>", "+", "to"];
const IS_NOT: &[&str] = &["<>", "!=", "=/=", "\u{2260}", "\u{2212}", "not", "from"];

/// These say that too, where they do not only stand between two things.
const DASHES: &[&str] = &["-", "\u{2013}"];

/// Some squares and digits as they were typed, such as `r2c2<>13` or `1 3 4`.
#[derive(Debug, Default)]
pub(super) struct Claim<'a> {
    /// A row and a column for each.
    pub squares: Few<[&'a str; 2]>,
    pub sign: Option<Sign>,
    pub digits: Few<&'a str>,
    /// Its squares are written with `r` and `c`, so digits that are typed together are a list.
    pub is_labeled: bool,
}

/// What a sign says of a claim's digits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Sign {
    Is,
    IsNot,
}

/// How a command groups numbers that have nothing between them.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Grouping {
    /// A row and a column.
    Square,
    /// A row, a column and a digit, any number of times.
    Triples,
    /// A row, a column and any number of digits.
    SquareAndDigits,
}

/// Reads the lines of one command.
pub(super) struct Grammar {
    pub size: Size,
    pub grouping: Grouping,
    /// What a refusal advises.
    pub how: &'static str,
}

impl Grammar {
    /// The claims of a line, of which there is at least one. Each has a square.
    pub(super) fn read<'a>(&self, line: Words<'a>) -> Result<Vec<Claim<'a>>, Rejection> {
        let mut parts = Part::all(line);
        let verbs = parts.iter().take_while(|part| part.is_any(VERBS)).count();
        parts.drain(..verbs);
        parts.retain(|part| !part.is_any(FILLERS));
        for part in &mut parts {
            if let Part::Word(letter) = *part
                && self.size == Size::Sixteen
                && matches!(letter.as_bytes(), [b'A'..=b'Q' | b'a'..=b'q'])
            {
                *part = Part::Number(letter);
            }
        }
        let has_place = parts.iter().any(|part| matches!(part, Part::Place { .. }));
        let claims = if has_place { self.with_places(&parts) } else { self.bare(&parts) }?;
        let is_whole = |claim: &Claim<'_>| !claim.squares.is_empty();
        (!claims.is_empty() && claims.iter().all(is_whole)).ok_or_else(|| self.unclear())?;
        if verbs > 0 && claims.iter().any(|claim| claim.sign == Some(Sign::IsNot)) {
            let words = "The first word puts a digit in, and the sign rules it out. Leave one out.";
            return Err(Rejection::Unclear(words.into()));
        }
        Ok(claims)
    }

    pub(super) fn unclear(&self) -> Rejection {
        Rejection::Unclear(self.how.into())
    }

    /// A line whose squares are plain to see. Its digits all follow their squares, as in `r1c2=8`,
    /// or all come first, as in `(8)r1c2`.
    fn with_places<'a>(&self, parts: &[Part<'a>]) -> Result<Vec<Claim<'a>>, Rejection> {
        let squares_lead = matches!(parts[0], Part::Place { .. });
        let mut claims = Vec::new();
        let mut claim = Claim::default();
        for &part in parts {
            let is_place = matches!(part, Part::Place { .. });
            let is_complete = !claim.squares.is_empty() && !claim.digits.is_empty();
            if is_complete && is_place == squares_lead {
                claims.push(std::mem::take(&mut claim));
            }
            // A dash after `(1,3)` may be a minus sign, or may only stand between two things.
            let takes_dash = claim.is_labeled || !squares_lead;
            let is_understood = match part {
                Part::Place { row, col, is_labeled } => {
                    claim.squares.push([row, col]);
                    claim.is_labeled = is_labeled;
                    true
                }
                Part::Number(digits) | Part::Bracketed(digits) => {
                    claim.digits.push(digits.trim_prefix('-'));
                    !digits.starts_with('-') || (takes_dash && claim.take_sign(Sign::IsNot))
                }
                _ if part.is_any(PREPOSITIONS) => !squares_lead,
                _ if is_complete && squares_lead || part.is_any(DASHES) && !takes_dash => false,
                _ => sign(part).is_some_and(|sign| claim.take_sign(sign)),
            };
            is_understood.ok_or_else(|| part.stray(self.how))?;
        }
        claims.push(claim);
        Ok(claims)
    }

    /// A line of numbers, with a dash between each two or else one sign before the digits.
    fn bare<'a>(&self, parts: &[Part<'a>]) -> Result<Vec<Claim<'a>>, Rejection> {
        let is_dash = |part: &Part<'_>| part.is_any(DASHES);
        let is_dashed = parts.len() > 2 && parts.iter().skip(1).step_by(2).all(is_dash);
        let mut numerals = Few::new();
        let mut signed = None;
        for (index, &part) in parts.iter().enumerate() {
            match part {
                // `(8) 1 2` may have its digit first.
                Part::Bracketed(_)
                    if index == 0 && matches!(parts.get(1), Some(Part::Number(_))) =>
                {
                    return Err(part.stray(self.how));
                }
                // A row or a column below 0 is only off the board.
                Part::Number(digits) if digits.starts_with('-') && numerals.len() >= 2 => {
                    return Err(part.stray(self.how));
                }
                Part::Number(digits) | Part::Bracketed(digits) => numerals.push(digits),
                _ if is_dashed && is_dash(&part) => {}
                _ if let Some(sign) = sign(part)
                    && signed.is_none()
                    && !is_dash(&part)
                    && self.split(&numerals, 2).len() == 2 =>
                {
                    numerals = self.split(&numerals, 2);
                    signed = Some(sign);
                }
                _ => return Err(part.stray(self.how)),
            }
        }
        let numerals = self.split(&numerals, if self.grouping == Grouping::Square { 2 } else { 3 });
        let is_triples = self.grouping == Grouping::Triples && signed.is_none();
        let claim = |group: &[&'a str]| match *group {
            [row, col, ref digits @ ..] if !is_triples || digits.len() == 1 => {
                let squares = [[row, col]].into();
                Ok(Claim { squares, sign: signed, digits: digits.into(), is_labeled: false })
            }
            _ => Err(self.unclear()),
        };
        numerals.chunks(if is_triples { 3 } else { usize::MAX }).map(claim).collect()
    }

    fn split<'a>(&self, numerals: &[&'a str], needed: usize) -> Few<&'a str> {
        if self.size == Size::Sixteen { numerals.into() } else { split_digits(numerals, needed) }
    }
}

impl Claim<'_> {
    /// Whether it agrees with any sign that came before.
    fn take_sign(&mut self, sign: Sign) -> bool {
        *self.sign.get_or_insert(sign) == sign
    }
}

fn sign(part: Part<'_>) -> Option<Sign> {
    let is_not = part.is_any(IS_NOT) || part.is_any(DASHES);
    part.is_any(IS).then_some(Sign::Is).or(is_not.then_some(Sign::IsNot))
}

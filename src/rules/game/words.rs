//! Splits a typed line into words and numbers, forgiving the punctuation that people add.

use std::fmt::{self, Display};

use smallvec::SmallVec;

use super::Rejection;

/// Punctuation that only separates, as in `(1,3) -> (3,1)` or `r1c3=4`.
const SEPARATORS: &str = ",.;:()[]{}<>=-/!'\"";

/// A list that needs no allocation for the numbers of a usual move.
pub(crate) type Few<T> = SmallVec<T, 4>;

/// What is left of a typed line. It iterates over its [`Token`]s, and prints them one blank apart.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Words<'a> {
    rest: &'a str,
}

/// One piece of a line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Token<'a> {
    /// A run of ASCII letters, or any one other character that is not a separator.
    Word(&'a str),
    /// A run of digits, with its minus sign if it has one.
    Number(&'a str),
}

impl<'a> Words<'a> {
    /// Begins at the start of `line`.
    pub(crate) fn new(line: &'a str) -> Self {
        Self { rest: line }
    }

    /// What is left, with its punctuation.
    pub(crate) fn as_typed(self) -> &'a str {
        self.rest
    }

    /// Whether only blanks and separators are left.
    pub(crate) fn is_empty(self) -> bool {
        self.tokens().next().is_none()
    }

    /// The tokens that are left.
    pub(crate) fn tokens(mut self) -> impl Iterator<Item = Token<'a>> {
        std::iter::from_fn(move || self.take_token())
    }

    /// The next token and what follows it, if that token is a word.
    pub(crate) fn split_word(mut self) -> Option<(&'a str, Self)> {
        match self.take_token()? {
            Token::Word(word) => Some((word, self)),
            Token::Number(_) => None,
        }
    }

    /// The numbers that are left, or `None` if there is any word other than the `fillers`.
    pub(crate) fn numerals(self, fillers: &[&str]) -> Option<Few<&'a str>> {
        let is_filler = |word: &str| fillers.iter().any(|f| f.eq_ignore_ascii_case(word));
        self.tokens()
            .filter_map(|token| match token {
                Token::Number(digits) => Some(Some(digits)),
                Token::Word(word) if is_filler(word) => None,
                Token::Word(_) => Some(None),
            })
            .collect()
    }

    /// The values of `numerals`, for a move that needs `needed` numbers.
    ///
    /// Digits typed together (`1331`, `13 31`) are split when there are exactly `needed` of them.
    pub(crate) fn values(numerals: &[&str], needed: usize) -> Result<Few<i64>, Rejection> {
        let digits = || numerals.iter().flat_map(|numeral| numeral.chars());
        let are_together = digits().count() == needed && numerals.iter().all(|n| n.len() > 1);
        if are_together
            && let Some(split) = digits().map(|c| c.to_digit(10).map(i64::from)).collect()
        {
            return Ok(split);
        }
        let values: Option<_> = numerals.iter().map(|numeral| numeral.parse().ok()).collect();
        values.ok_or_else(|| Rejection::Unclear("A number that large is off the board.".into()))
    }

    fn take_token(&mut self) -> Option<Token<'a>> {
        let is_separator =
            |c: char| c.is_whitespace() || (c.is_ascii_punctuation() && SEPARATORS.contains(c));
        let start = self.rest.find(|c| !is_separator(c))?;
        let (gap, text) = self.rest.split_at(start);
        let run = |same: fn(&u8) -> bool| text.bytes().take_while(same).count();

        let (token, length) = match text.chars().next()? {
            '0'..='9' => {
                let length = run(u8::is_ascii_digit);
                let sign = usize::from(gap.ends_with('-'));
                (Token::Number(&self.rest[start - sign..start + length]), length)
            }
            other => {
                let length = run(u8::is_ascii_alphabetic).max(other.len_utf8());
                (Token::Word(&text[..length]), length)
            }
        };
        self.rest = &text[length..];
        if matches!(token, Token::Number(_)) {
            // In `1,3-3,1` a dash straight after a number joins two holes. It is no minus sign.
            self.rest = self.rest.strip_prefix('-').unwrap_or(self.rest);
        }
        Some(token)
    }
}

impl Display for Words<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, Token::Word(text) | Token::Number(text)) in self.tokens().enumerate() {
            let gap = if index == 0 { "" } else { " " };
            write!(out, "{gap}{text}")?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn values(line: &str, needed: usize) -> Result<Vec<i64>, Rejection> {
        Words::values(&Words::new(line).numerals(&["to"]).unwrap(), needed).map(Few::into_vec)
    }

    #[test]
    fn punctuation_and_fillers_are_forgiven() {
        for line in [
            "1 3 3 1",
            "\t1  3 3 1 ",
            "1,3 3,1",
            "(1,3) -> (3,1)",
            "1,3->3,1",
            "1,3-3,1",
            "1 3 - 3 1",
            "[1, 3] TO [3, 1].",
            "1331",
            "13 31",
        ] {
            assert_eq!(values(line, 4), Ok(vec![1, 3, 3, 1]), "{line}");
        }
    }

    #[test]
    fn a_minus_sign_stays_with_its_number() {
        assert_eq!(values("-1 3", 2), Ok(vec![-1, 3]));
        assert_eq!(values("1,-3", 2), Ok(vec![1, -3]));
        assert_eq!(values("1--3", 2), Ok(vec![1, -3]));
        assert_eq!(values("-1", 2), Ok(vec![-1]));
    }

    #[test]
    fn digits_are_split_only_when_the_count_is_exact() {
        assert_eq!(values("133", 4), Ok(vec![133]));
        assert_eq!(values("13311", 4), Ok(vec![13311]));
        assert_eq!(values("10 0 2", 4), Ok(vec![10, 0, 2]));
    }

    #[test]
    fn a_huge_number_never_wraps() {
        assert_eq!(values("4294967297 1", 2), Ok(vec![4_294_967_297, 1]));
        assert!(values("18446744073709551617 1", 2).is_err());
    }

    #[test]
    fn a_stray_word_or_symbol_is_not_a_number() {
        for line in ["1 3 x 1", "1 3 \u{2212}3 1", "1 3 3 1 #"] {
            assert_eq!(Words::new(line).numerals(&["to"]), None, "{line}");
        }
    }
}

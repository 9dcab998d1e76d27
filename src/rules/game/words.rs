//! Splits a typed line into words, numbers and signs.

use std::fmt::{self, Display};

use itertools::Itertools;
use smallvec::SmallVec;

/// Punctuation that means nothing in a command. In a move, some of it does.
const PUNCTUATION: &str = ".:()[]{}<>=-/!";

/// A list that needs no allocation for the numbers of a usual move.
pub(crate) type Few<T> = SmallVec<T, 4>;

/// What is left of a typed line. It prints as it was typed, with one blank for each run of them.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Words<'a> {
    rest: &'a str,
    /// A number or a closing bracket came just before.
    follows_a_value: bool,
}

/// One piece of a line. Blanks, commas, semicolons and quotes only come between them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Token<'a> {
    /// A run of ASCII letters.
    Word(&'a str),
    /// The same, joined to a number before it and to none after it, as in `1r 3c`.
    Suffix(&'a str),
    /// A run of digits, with its minus sign if it has one.
    Number(&'a str),
    /// Any other character, or a few that go together, such as `->` and `!=`.
    Sign(&'a str),
}

impl<'a> Words<'a> {
    /// Begins at the start of `line`.
    pub(crate) fn new(line: &'a str) -> Self {
        Self { rest: line, follows_a_value: false }
    }

    /// What is left, with its punctuation.
    pub(crate) fn as_typed(self) -> &'a str {
        self.rest
    }

    /// Whether only blanks and punctuation are left.
    pub(crate) fn is_empty(self) -> bool {
        self.unpunctuated().next().is_none()
    }

    /// What is left, in lower case and one blank apart, without its punctuation.
    pub(crate) fn plain(self) -> String {
        self.unpunctuated().map(Token::text).join(" ").to_ascii_lowercase()
    }

    /// The first word or symbol and what follows it, unless a number comes first.
    pub(crate) fn split_word(mut self) -> Option<(&'a str, Self)> {
        // Each table of commands asks this of every move.
        if self.rest.starts_with(|c: char| c.is_ascii_digit()) {
            return None;
        }
        loop {
            match self.take_token()? {
                Token::Number(_) => return None,
                token if token.is_punctuation() => {}
                token => return Some((token.text(), self)),
            }
        }
    }

    /// The numbers that are left, or `None` if there is any word other than the `fillers`.
    pub(crate) fn numerals(self, fillers: &[&str]) -> Option<Few<&'a str>> {
        let numerals = self.unpunctuated().filter(|token| !token.is_any(fillers));
        numerals
            .map(|it| if let Token::Number(digits) = it { Some(digits) } else { None })
            .collect()
    }

    pub(super) fn tokens(mut self) -> impl Iterator<Item = Token<'a>> {
        std::iter::from_fn(move || self.take_token())
    }

    fn unpunctuated(self) -> impl Iterator<Item = Token<'a>> {
        self.tokens().filter(|token| !token.is_punctuation())
    }

    fn take_token(&mut self) -> Option<Token<'a>> {
        const PAIRS: [&str; 6] = ["<>", "!=", "=/=", "->", "=>", ":="];

        let text = self
            .rest
            .trim_start_matches(|c: char| c.is_whitespace() || matches!(c, ',' | ';' | '\'' | '"'));
        let run = |from: usize, same: fn(&u8) -> bool| {
            &text[..from + text.bytes().skip(from).take_while(same).count()]
        };
        // In `1,3-3,1` the dash comes straight after a token, and joins two holes.
        let is_joined = text.len() == self.rest.len() && self.follows_a_value;
        let token = match text.as_bytes() {
            [b'0'..=b'9', ..] => Token::Number(run(0, u8::is_ascii_digit)),
            [b'-', b'0'..=b'9', ..] if !is_joined => Token::Number(run(1, u8::is_ascii_digit)),
            [first, ..] if first.is_ascii_alphabetic() => {
                let word = run(0, u8::is_ascii_alphabetic);
                let is_last = !text[word.len()..].starts_with(|c: char| c.is_ascii_digit());
                if is_joined && is_last { Token::Suffix(word) } else { Token::Word(word) }
            }
            _ => {
                let pair = PAIRS.into_iter().find(|pair| text.starts_with(pair));
                Token::Sign(pair.unwrap_or(&text[..text.chars().next()?.len_utf8()]))
            }
        };
        self.rest = &text[token.text().len()..];
        self.follows_a_value = matches!(token, Token::Number(_) | Token::Sign(")" | "]"));
        // A stop or a slash straight after a value ends a sentence, or stands for a comma. One that
        // stands alone may be an empty square of a pasted row.
        if self.follows_a_value {
            self.rest = self.rest.strip_prefix(['.', '/', ':']).unwrap_or(self.rest);
        }
        Some(token)
    }
}

impl<'a> Token<'a> {
    pub(super) fn text(self) -> &'a str {
        let (Self::Word(text) | Self::Suffix(text) | Self::Number(text) | Self::Sign(text)) = self;
        text
    }

    /// Whether it is one of these, in any letter case.
    pub(super) fn is_any(self, spellings: &[&str]) -> bool {
        spellings.iter().any(|spelling| spelling.eq_ignore_ascii_case(self.text()))
    }

    fn is_punctuation(self) -> bool {
        matches!(self, Self::Sign(sign) if sign.chars().all(|c| PUNCTUATION.contains(c)))
    }
}

impl Display for Words<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.rest.split_whitespace().format(" ").fmt(out)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_minus_sign_stays_with_its_number_unless_it_joins_two() {
        for (line, expected) in [
            ("-1 3", ["-1", "3"]),
            ("1,-3", ["1", "-3"]),
            ("1--3", ["1", "-3"]),
            ("1-3", ["1", "3"]),
            ("(1)-3", ["1", "3"]),
        ] {
            assert_eq!(Words::new(line).numerals(&[]).unwrap()[..], expected, "{line}");
        }
    }

    #[test]
    fn a_command_forgives_punctuation_and_nothing_else() {
        assert_eq!(Words::new(" (Hint: APPLY)! ").plain(), "hint apply");
        for line in ["1 3 x 1", "1 3 \u{2212}3 1", "1 3 3 1 #"] {
            assert_eq!(Words::new(line).numerals(&["to"]), None, "{line}");
        }
    }
}

//! Which part of a line must not be shown as it is typed.

use super::Prompt;
use super::commands::{self, Builtin};
use crate::rules::game::Words;
use crate::text::is_consonant;

/// Where a login code begins in a line that may be only half typed, if it has one.
pub(crate) fn start_of_code(line: &str, prompt: Prompt) -> Option<usize> {
    let first_word = line.split_whitespace().next()?;
    let command = commands::find(Words::new(first_word)).ok().flatten();
    let words_before = match command.filter(|(_, rest)| rest.as_typed().is_empty()) {
        Some((Builtin::Login, _)) => Some(2),
        Some((Builtin::Screen | Builtin::Json, _)) => None,
        _ => (prompt == Prompt::Login).then_some(1),
    };
    let word_starts = line.split_whitespace().filter_map(|word| line.substr_range(word));
    let mut starts = word_starts.map(|range| range.start).enumerate();
    // People leave out `login` or their id, or put the code first.
    let (_, start) =
        starts.find(|&(index, start)| Some(index) == words_before || is_code(&line[start..]))?;
    Some(start)
}

/// Whether `text` begins as a login code is printed.
fn is_code(text: &str) -> bool {
    let is_letter = |letter: &u8| is_consonant(letter.to_ascii_lowercase());
    matches!(text.as_bytes().get(..5), Some([letters @ .., b'-']) if letters.iter().all(is_letter))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_code_is_found_wherever_people_put_it_and_nothing_else_is() {
        for (line, prompt, shown) in [
            ("login 00123 k", Prompt::Move, "login 00123 "),
            ("  SIGNIN  ada  kfmq xbtr", Prompt::Move, "  SIGNIN  ada  "),
            ("login 00123 ", Prompt::Move, "login 00123 "),
            ("00123 kfmq-x", Prompt::Move, "00123 "),
            ("login KFMQ-xbtr-wzhd 00123", Prompt::Move, "login "),
            ("q17 k", Prompt::Login, "q17 "),
            ("login ada k", Prompt::Login, "login ada "),
            ("screen off", Prompt::Login, "screen off"),
            ("peg english-cross", Prompt::Move, "peg english-cross"),
        ] {
            assert_eq!(&line[..start_of_code(line, prompt).unwrap_or(line.len())], shown);
        }
    }
}

//! Which part of a line must not be shown as it is typed.

use super::Prompt;
use super::commands::{self, Builtin};
use crate::rules::catalog;
use crate::rules::game::Words;
use crate::text::is_consonant;

/// How many of a code's letters mark a word as one. No command begins with so many.
const TELLTALE: usize = 4;

/// As in `16` or `d2`.
const LONGEST_COORDINATE: usize = 2;

/// Where a login code begins in a line that may be only half typed, if it has one.
///
/// People leave out `login` or their id, mistype them, or put the code first. So a word that looks
/// like a code is taken for one, wherever it is.
pub(crate) fn start_of_code(line: &str, prompt: Prompt) -> Option<usize> {
    let first_word = line.split_whitespace().next()?;
    let command = commands::find(Words::new(first_word)).ok().flatten();
    let command = command.filter(|(_, rest)| rest.as_typed().is_empty()).map(|(it, _)| it);
    let words_before = match command {
        Some(Builtin::Login) => Some(2),
        Some(Builtin::Screen | Builtin::Json) => None,
        _ => (prompt == Prompt::Login).then_some(1),
    };
    let by_place = words_before.and_then(|count| line.split_whitespace().nth(count));
    // Resume codes, shared puzzles, answers and 16x16 grids have such letters too, but no dashes.
    let needs_dash = matches!(command, Some(Builtin::Resume | Builtin::Play | Builtin::Answer))
        || catalog::named(first_word).is_some()
        || prompt == Prompt::MoreRows;
    let by_look = code_like(line).find(|word| !needs_dash || word.contains('-'));
    let is_another_command = !matches!(command, None | Some(Builtin::Login));
    let begun = begun_code(line).filter(|_| !needs_dash && !is_another_command);
    let words = [by_place, by_look, begun].into_iter().flatten();
    words.filter_map(|word| Some(line.substr_range(word)?.start)).min()
}

/// A line's last word, while it could be the start of a code. Its next letter may show that it is
/// not. What follows a row or a column is a part of a move.
fn begun_code(line: &str) -> Option<&str> {
    let mut words = line.rsplit(|symbol: char| !symbol.is_alphanumeric());
    let last = words.next().filter(|last| !last.is_empty() && last.bytes().all(is_consonant))?;
    let could_be = match words.find(|word| !word.is_empty()) {
        Some(before) => before.len() > LONGEST_COORDINATE,
        None => !commands::begins_a_command(last),
    };
    could_be.then_some(last)
}

/// Whether a line has a code after something else, as a login does that lacks its `login`.
pub(super) fn is_bare_login(line: &str) -> bool {
    code_like(line).any(|word| !line.trim_start().starts_with(word))
}

/// Each run of letters and dashes that begins with a code's letters. The full screen may have taken
/// the first few as keys.
fn code_like(line: &str) -> impl Iterator<Item = &str> {
    let is_in_a_code = |letter: &u8| is_consonant(letter.to_ascii_lowercase());
    let runs = line.split(|symbol: char| !symbol.is_alphabetic() && symbol != '-');
    let runs = runs.map(|run| run.trim_start_matches('-'));
    runs.filter(move |run| {
        let letters = run.bytes().filter(|&byte| byte != b'-');
        letters.take(TELLTALE).filter(is_in_a_code).count() == TELLTALE
    })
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
            ("lgoin 00123 kfmqx", Prompt::Move, "lgoin 00123 "),
            ("sudoku load 1.BCDF..", Prompt::Move, "sudoku load 1.BCDF.."),
            ("log in 00123 kfmq x", Prompt::Move, "log in 00123 "),
            ("resume bcdfghjk17", Prompt::Move, "resume bcdfghjk17"),
            ("login 00123,kfmq", Prompt::Move, "login 00123,"),
            ("00123,Ada Byron,kfmq-x", Prompt::Move, "00123,Ada Byron,"),
            ("lab/#id=1&code=kfmq-x", Prompt::Move, "lab/#id=1&code="),
            ("login kfmqxbtrwzhd 00123", Prompt::Move, "login "),
            ("sb-tq", Prompt::Move, ""),
            ("d2-d4-f4-f2", Prompt::Move, "d2-d4-f4-f2"),
            ("login k", Prompt::Move, "login "),
            ("00123,kf", Prompt::Move, "00123,"),
            ("log-on 00123 k", Prompt::Move, "log-on 00123 "),
            ("zr", Prompt::Move, ""),
            ("login jsmi", Prompt::Move, "login jsmi"),
            ("scr", Prompt::Move, "scr"),
            ("peg tr", Prompt::Move, "peg tr"),
            ("12 3 b", Prompt::Move, "12 3 b"),
            ("r1c", Prompt::Move, "r1c"),
            ("q17 k", Prompt::Login, "q17 "),
            ("login ada k", Prompt::Login, "login ada "),
            ("screen off", Prompt::Login, "screen off"),
            ("peg english-cross", Prompt::Move, "peg english-cross"),
        ] {
            assert_eq!(&line[..start_of_code(line, prompt).unwrap_or(line.len())], shown);
        }
    }
}

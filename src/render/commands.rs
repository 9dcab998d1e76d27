//! A reply's words for a player who has buttons or keys in place of commands.

use itertools::Itertools;

/// Leaves out each sentence that says what to type. A hint's words are recorded whole, so they
/// cannot come in parts.
pub(crate) fn without_commands(text: &str) -> String {
    let is_command = |sentence: &&str| {
        ["Type ", "Or ", "Press Enter", "An empty line", "Goodbye!"]
            .iter()
            .any(|it| sentence.starts_with(it))
            || [", type ", "come back and"].iter().any(|it| sentence.contains(it))
    };
    let kept = |line: &str| {
        let sentences = line.split_inclusive(['.', '?']);
        sentences.filter(|it| !is_command(&it.trim_start())).collect::<String>()
    };
    text.lines().map(kept).filter(|line| !line.trim().is_empty()).join("\n")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_sentences_that_say_what_to_type_are_left_out() {
        for (text, kept) in [
            ("It is lost. Type undo to go back 1 move.\nWhy: a peg.", "It is lost.\nWhy: a peg."),
            ("Still there? Press Enter within 5 minutes.", "Still there?"),
            ("No help. For a new puzzle, type sudoku.", "No help."),
            (
                "Ada B. won assignment type 2, for 2.5 points.",
                "Ada B. won assignment type 2, for 2.5 points.",
            ),
        ] {
            assert_eq!(without_commands(text), kept);
        }
    }
}

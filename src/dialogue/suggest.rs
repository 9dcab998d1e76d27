//! Guesses which command a mistyped word was meant to be.
//!
//! The mistyped word itself is never repeated, because it may be a secret.

use super::commands::topics;
use crate::rules::game::{GameInPlay, Topic, Words};

/// What to tell a player whose line the game did not understand. `how` is the game's own advice.
pub(super) fn explain(line: Words<'_>, how: String, play: &dyn GameInPlay) -> String {
    let Some((word, rest)) = line.split_word() else {
        return how;
    };
    // One letter and a number is how many a move begins: `r1c3`, `d2`.
    let numbers = rest.as_typed().matches(char::is_numeric).count();
    let is_a_move = word.len() == 1 && numbers > 0;
    if is_a_move || topics(play).any(|topic| topic.is_named(word)) {
        return how;
    }
    let fitting = topics(play).filter(|topic| rest.is_empty() || !topic.arguments.is_empty());
    match nearest(word, fitting) {
        Some(topic) if numbers > 1 => {
            format!("{how}\nOr did you mean {}?", topic.name)
        }
        Some(topic) => format!("That is not a command. Did you mean {}?", topic.name),
        None if play.stage().outcome().is_some() => {
            "That is not a command. Type help for the commands.".into()
        }
        None => format!("{how}\nThat is not a command either. Type help for the commands."),
    }
}

/// The topic with a name that `word` begins, or that is a slip or two away from it.
pub(super) fn nearest(
    word: &str,
    topics: impl Iterator<Item = &'static Topic>,
) -> Option<&'static Topic> {
    let word = word.to_ascii_lowercase();
    let slips = |name: &str| {
        if word.len() > 1 && name.starts_with(&word) {
            return Some(1);
        }
        // A short name is a slip or two away from nearly anything.
        let allowed = (name.len() / 3).min(2);
        Some(strsim::osa_distance(&word, name)).filter(|&slips| slips <= allowed)
    };
    topics
        .filter_map(|topic| Some((topic.names().filter_map(slips).min()?, topic)))
        .min_by_key(|&(slips, _)| slips)
        .map(|(_, topic)| topic)
}

//! Guesses which command a mistyped word was meant to be.
//!
//! The mistyped word itself is never repeated, because it may be a secret.

use super::commands::topics;
use crate::rules::catalog::GAMES;
use crate::rules::game::{GameInPlay, GameKind, Topic, Words};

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
    let owner = GAMES.iter().find(|kind| (kind.topics)().iter().any(|it| it.is_named(word)));
    if let Some(game) = owner.map(GameKind::name) {
        return format!("That command is for another game. Type {game} to start it.");
    }
    let boards = GAMES.iter().flat_map(|kind| kind.guide.boards).map(|&(name, _)| name);
    let board = boards.filter(|name| rest.is_empty() && slips(word, name).is_some());
    let fitting = topics(play).filter(|topic| rest.is_empty() || !topic.arguments.is_empty());
    match nearest(word, fitting).map(|topic| topic.name).into_iter().chain(board).next() {
        Some(name) if numbers > 1 => format!("{how}\nOr did you mean {name}?"),
        Some(name) => format!("That is not a command. Did you mean {name}?"),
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
    topics
        .filter_map(|topic| Some((topic.names().filter_map(|it| slips(word, it)).min()?, topic)))
        .min_by_key(|&(slips, _)| slips)
        .map(|(_, topic)| topic)
}

/// How many slips `word` is from `name`, if that is few enough. To stop short is one.
fn slips(word: &str, name: &str) -> Option<usize> {
    let word = word.to_ascii_lowercase();
    if word.len() > 1 && name.starts_with(&word) {
        return Some(1);
    }
    // A short name is a slip or two away from nearly anything.
    let allowed = (name.len() / 3).min(2);
    Some(strsim::osa_distance(&word, name)).filter(|&slips| slips <= allowed)
}

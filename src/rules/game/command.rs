//! A game's guide and its table of commands, from which both the parser and `help` are driven.

use super::{Game, Menu, Rejection, Words};
use crate::rules::board::{BoardView, Lens};

/// What the dialogue tells players about a game.
#[derive(Debug)]
pub(crate) struct Guide {
    /// The command that starts the game.
    pub topic: Topic,
    /// What to type for a puzzle that is dealt as [`Deal::Fresh`](super::Deal::Fresh).
    pub fresh: &'static str,
    /// What follows the game's name to ask for its puzzle of the day. It must be dealt fresh.
    pub daily: &'static str,
    /// What to type for some fresh puzzles that are short enough to race on.
    pub races: &'static [&'static str],
    /// What may follow the game's name, and a summary of each, for `boards`.
    pub boards: &'static [(&'static str, &'static str)],
    /// The same boards, for a door that has buttons.
    pub menu: fn() -> Menu,
    /// The ways to type a move, as a usage and a summary each, for `help`.
    pub moves: &'static [(&'static str, &'static str)],
    /// The rules in full, for `help rules`.
    pub rules: &'static str,
    /// The text of `help` on a topic of the game's own that is no command, such as a technique.
    pub lesson: fn(&str) -> Option<String>,
}

impl Guide {
    /// The game's name in records.
    pub(crate) fn name(&self) -> &'static str {
        self.topic.name
    }

    /// Whether [`Self::boards`] has this name, in any letter case and with any size after it.
    pub(crate) fn lists_board(&self, name: &str) -> bool {
        let family = name.trim_end_matches(char::is_numeric);
        let mut families =
            self.boards.iter().map(|(own, _)| own.trim_end_matches(char::is_numeric));
        families.any(|own| own.eq_ignore_ascii_case(family))
    }
}

/// A command's names and help.
#[derive(Debug)]
pub(crate) struct Topic {
    /// The name that `help` shows.
    pub name: &'static str,
    /// Other words that people type for it.
    pub aliases: &'static [&'static str],
    /// What may follow the name, such as `[TOPIC]`. If empty, nothing may.
    pub arguments: &'static str,
    /// A few words for the list in `help`. A lesser command has none, and is only named there.
    pub summary: Option<&'static str>,
    /// The text of `help NAME`.
    pub details: &'static str,
}

impl Topic {
    /// The name, then the aliases.
    pub(crate) fn names(&self) -> impl Iterator<Item = &'static str> + use<> {
        std::iter::once(self.name).chain(self.aliases.iter().copied())
    }

    /// Whether `word` is one of this command's names, in any letter case.
    pub(crate) fn is_named(&self, word: &str) -> bool {
        self.names().any(|name| name.eq_ignore_ascii_case(word))
    }
}

/// A command and what it does.
#[derive(Debug)]
pub(crate) struct Command<A> {
    /// Its names and help.
    pub topic: Topic,
    /// What it does.
    pub action: A,
}

impl<A> Command<A> {
    /// The help for each command in `table`.
    pub(crate) fn topics(table: &[Self]) -> Vec<&Topic> {
        table.iter().map(|command| &command.topic).collect()
    }

    /// The action of the command in `table` that `line` begins with, and the words after it.
    pub(crate) fn find<'t, 'a>(
        table: &'t [Self],
        line: Words<'a>,
    ) -> Result<Option<(&'t A, Words<'a>)>, Rejection> {
        let Some((word, arguments)) = line.split_word() else { return Ok(None) };
        // `h4` is a hole, and not `help 4`.
        if word.len() == 1 && arguments.as_typed().starts_with(|c: char| c.is_ascii_digit()) {
            return Ok(None);
        }
        match table.iter().find(|command| command.topic.is_named(word)) {
            Some(Self { topic, .. }) if topic.arguments.is_empty() && !arguments.is_empty() => {
                Err(Rejection::Unclear(format!("Type {} by itself.", topic.name)))
            }
            command => Ok(command.map(|command| (&command.action, arguments))),
        }
    }
}

/// What one of a game's own commands does with the words after its name.
pub(crate) enum GameCommand<G: Game> {
    /// Answers a question about the position.
    Show(fn(&G, Words<'_>) -> Result<Shown, Rejection>),
    /// Changes how the player looks at the board.
    Look(fn(&G, Words<'_>, Lens) -> Result<Shown, Rejection>),
    /// Reads a move.
    Move(fn(&G, Words<'_>) -> Result<G::Move, Rejection>),
}

/// The answer to a question about the position.
#[derive(Debug)]
pub(crate) enum Shown {
    /// Whole sentences.
    Words(String),
    /// The board, in another way than usual.
    Board(BoardView),
    /// The board, in the way that it is to be shown from now on.
    Through(Lens),
    /// Moves in their plain spelling, under a line that says what they are.
    Moves { heading: String, moves: Vec<String> },
}

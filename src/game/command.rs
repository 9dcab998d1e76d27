//! Rows of the command tables, from which both the parser and `help` are driven.

use super::{Game, Objection, Palette, Scene, Words};

/// A command's names and help.
#[derive(Debug)]
pub struct Topic {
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
    pub fn names(&self) -> impl Iterator<Item = &'static str> + use<> {
        std::iter::once(self.name).chain(self.aliases.iter().copied())
    }

    /// Whether `word` is one of this command's names, in any letter case.
    pub fn is_named(&self, word: &str) -> bool {
        self.names().any(|name| name.eq_ignore_ascii_case(word))
    }
}

/// A command and what it does.
#[derive(Debug)]
pub struct Command<A> {
    /// Its names and help.
    pub topic: Topic,
    /// What it does.
    pub action: A,
}

impl<A> Command<A> {
    /// The action of the command in `table` that `line` begins with, and the words after it.
    pub fn find<'t, 'a>(
        table: &'t [Self],
        line: Words<'a>,
    ) -> Result<Option<(&'t A, Words<'a>)>, Objection> {
        let Some((word, arguments)) = line.split_word() else { return Ok(None) };
        match table.iter().find(|command| command.topic.is_named(word)) {
            Some(Self { topic, .. }) if topic.arguments.is_empty() && !arguments.is_empty() => {
                Err(Objection::Unclear(format!("Type {} by itself.", topic.name)))
            }
            command => Ok(command.map(|command| (&command.action, arguments))),
        }
    }
}

/// What one of a game's own commands does with the words after its name.
pub enum Verb<G: Game> {
    /// Answers a question about the position.
    Show(fn(&G, Words<'_>, Palette) -> Result<Scene, Objection>),
    /// Reads a move.
    Move(fn(&G, Words<'_>) -> Result<G::Move, Objection>),
}

//! What a player is told on going from one game to another.

use super::Dialogue;
use crate::state::AssignmentName;

/// What a player needs to know about a game.
pub(super) struct Introduction {
    instructions: String,
    /// The assignment that it is for, unless that has been won.
    unfinished: Option<AssignmentName>,
    is_practice_under_way: bool,
}

impl Introduction {
    pub(super) fn of(dialogue: &Dialogue) -> Self {
        let game = dialogue.game();
        Self {
            instructions: dialogue.instructions(),
            unfinished: if game.tally().is_won() { None } else { game.assignment().cloned() },
            is_practice_under_way: game.is_practice_under_way(),
        }
    }

    /// The way back to the game `before`, if it is unfinished, and the instructions if they differ.
    pub(super) fn news_since(self, before: Self) -> impl Iterator<Item = String> {
        let way_back = match before.unfinished {
            Some(name) if self.unfinished.is_none() => {
                Some(format!("This is practice. To go back to your work, type assignment {name}"))
            }
            _ if before.is_practice_under_way => {
                Some("To go back to the game that you left, type resume.".into())
            }
            _ => None,
        };
        let instructions = (self.instructions != before.instructions).then_some(self.instructions);
        way_back.into_iter().chain(instructions)
    }
}

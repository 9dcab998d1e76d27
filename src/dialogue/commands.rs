//! The commands that work in every game.

use crate::catalog::GAMES;
use crate::game::{Command, Objection, Play, Topic, Words};

#[derive(Clone, Copy)]
pub(super) enum Action {
    Board,
    Undo,
    Redo,
    Restart,
    Help,
    Quit,
}

pub(super) const COMMANDS: &[Command<Action>] = &[
    Command {
        topic: Topic {
            name: "board",
            aliases: &["show", "look"],
            arguments: "",
            summary: "show the board again",
            details: "Shows the board as it stands.",
        },
        action: Action::Board,
    },
    Command {
        topic: Topic {
            name: "undo",
            aliases: &["u", "back"],
            arguments: "[N]",
            summary: "take back your last move, or N moves",
            details: "Takes back your last move or restart; undo 3 takes back three. \
                      It also works after a game is over.",
        },
        action: Action::Undo,
    },
    Command {
        topic: Topic {
            name: "redo",
            aliases: &[],
            arguments: "[N]",
            summary: "make an undone move again",
            details: "Makes the move that you last undid; redo 3 makes three. \
                      A new move replaces the ones that you had undone.",
        },
        action: Action::Redo,
    },
    Command {
        topic: Topic {
            name: "restart",
            aliases: &["reset"],
            arguments: "",
            summary: "start this game over",
            details: "Goes back to this game's first board. If you did not mean to, type undo.",
        },
        action: Action::Restart,
    },
    Command {
        topic: Topic {
            name: "help",
            aliases: &["?", "h"],
            arguments: "[TOPIC]",
            summary: "more about a command; help rules has the rules",
            details: "Lists the commands. With a command's name it says more about that \
                      command, and help rules gives the rules of the game in hand.",
        },
        action: Action::Help,
    },
    Command {
        topic: Topic {
            name: "quit",
            aliases: &["q", "exit", "bye"],
            arguments: "",
            summary: "leave",
            details: "Ends your session. Every move that you made is already saved.",
        },
        action: Action::Quit,
    },
];

/// Every command that can be typed during `play`, in the order that `help` lists them.
pub(super) fn topics(play: &dyn Play) -> impl Iterator<Item = &'static Topic> + use<> {
    let games = GAMES.iter().map(|kind| &kind.guide.topic);
    let common = COMMANDS.iter().map(|command| &command.topic);
    play.topics().into_iter().chain(games).chain(common)
}

/// Reads how many steps to undo or redo.
pub(super) fn count(arguments: Words<'_>) -> Result<usize, Objection> {
    match arguments.numerals(&["move", "moves"]).as_deref() {
        Some([]) => Some(1),
        Some([count]) => count.parse().ok().filter(|&count| count > 0),
        _ => None,
    }
    .ok_or_else(|| Objection::Unclear("Give a number of moves, from 1, or nothing for one.".into()))
}

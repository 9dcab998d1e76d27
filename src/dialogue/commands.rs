//! The commands that work in every game.

use super::recall::Wanted;
use crate::catalog::GAMES;
use crate::game::{Ask, Command, Objection, Palette, Play, Topic, Words};

#[derive(Clone, Copy)]
pub(super) enum Action {
    Hint,
    Ask(Ask),
    Board,
    Boards,
    Color,
    Recall(Wanted),
    Undo,
    Redo,
    Restart,
    Help,
    Quit,
}

pub(super) const COMMANDS: &[Command<Action>] = &[
    Command {
        topic: Topic {
            name: "hint",
            aliases: &[],
            arguments: "[apply]",
            summary: Some("a nudge; again for the move; hint apply makes it"),
            details: "Gives a nudge. Asked again, it gives the next move, and hint apply makes \
                      that move. If you have gone wrong, it says how far to undo. Hints are \
                      recorded with your moves.",
        },
        action: Action::Hint,
    },
    Command {
        topic: Topic {
            name: "check",
            aliases: &[],
            arguments: "",
            summary: None,
            details: "Says whether you can still win and, if not, how far to undo. It is \
                      recorded as a hint.",
        },
        action: Action::Ask(Ask::Check),
    },
    Command {
        topic: Topic {
            name: "solve",
            aliases: &["solution"],
            arguments: "",
            summary: None,
            details: "Shows the whole solution, and leaves your game as it is. It is recorded \
                      as a hint.",
        },
        action: Action::Ask(Ask::Solve),
    },
    Command {
        topic: Topic {
            name: "board",
            aliases: &["show", "look"],
            arguments: "",
            summary: Some("show the board again"),
            details: "Shows the board as it stands.",
        },
        action: Action::Board,
    },
    Command {
        topic: Topic {
            name: "boards",
            aliases: &["games"],
            arguments: "",
            summary: None,
            details: "Lists the boards of each game, as you would ask for them.",
        },
        action: Action::Boards,
    },
    Command {
        topic: Topic {
            name: "undo",
            aliases: &["u", "back"],
            arguments: "[N]",
            summary: Some("take back your last move, or N moves"),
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
            summary: None,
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
            summary: Some("start this game over"),
            details: "Goes back to this game's first board. If you did not mean to, type undo.",
        },
        action: Action::Restart,
    },
    Command {
        topic: Topic {
            name: "review",
            aliases: &[],
            arguments: "[N]",
            summary: Some("see where your game went wrong"),
            details: "Finds the moves that lost your latest game, or game N of history, and \
                      what was better. It is recorded as a hint.",
        },
        action: Action::Recall(Wanted::Review),
    },
    Command {
        topic: Topic {
            name: "replay",
            aliases: &[],
            arguments: "[N]",
            summary: None,
            details: "Shows your latest game again, or game N of history, a step for each Enter. \
                      Type stop to leave it. Your game stays as it is.",
        },
        action: Action::Recall(Wanted::Replay),
    },
    Command {
        topic: Topic {
            name: "history",
            aliases: &[],
            arguments: "[N]",
            summary: None,
            details: "Lists the games of this session, and the moves of the latest or of game N.",
        },
        action: Action::Recall(Wanted::History),
    },
    Command {
        topic: Topic {
            name: "color",
            aliases: &["colour", "colors", "colours"],
            arguments: "[on|off]",
            summary: None,
            details: "Draws boards in color, with your last move marked. If you see stray \
                      brackets and letters instead, type color off.",
        },
        action: Action::Color,
    },
    Command {
        topic: Topic {
            name: "help",
            aliases: &["?", "h"],
            arguments: "[TOPIC]",
            summary: Some("more about a command; help rules has the rules"),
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
            summary: Some("leave"),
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

/// Whether a line is one of the commands that work at any time.
pub(super) fn is_common(line: Words<'_>) -> bool {
    matches!(Command::find(COMMANDS, line), Ok(Some(_)))
}

/// Whether a line that is typed during a replay is a command to carry out. Anything else only ends
/// the replay, `q` included: that is how people leave a pager, and it should not cost them their game.
pub(super) fn breaks_replay(line: &str) -> bool {
    is_common(Words::new(line)) && !line.trim().eq_ignore_ascii_case("q")
}

/// Reads which game of `history` is meant, if one is.
pub(super) fn game_number(arguments: Words<'_>) -> Result<Option<usize>, Objection> {
    match arguments.numerals(&["game", "last"]).as_deref() {
        Some([]) => Ok(None),
        Some([number]) => Ok(Some(number.parse().unwrap_or(usize::MAX))),
        _ => Err(Objection::Unclear(
            "Give a game's number from history, or nothing for the latest.".into(),
        )),
    }
}

/// Reads what follows `hint`.
pub(super) fn hint(arguments: Words<'_>, play: &dyn Play) -> Result<Ask, Objection> {
    match &arguments.to_string().to_ascii_lowercase()[..] {
        "" if play.is_nudged() => Ok(Ask::Step),
        "" => Ok(Ask::Nudge),
        "again" | "more" => Ok(Ask::Step),
        "apply" => Ok(Ask::Apply),
        _ => Err(Objection::Unclear("Type hint by itself, or hint apply.".into())),
    }
}

/// Reads what follows `color`. By itself, it changes to the other palette.
pub(super) fn palette(arguments: Words<'_>, current: Palette) -> Result<Palette, Objection> {
    match (&arguments.to_string().to_ascii_lowercase()[..], current) {
        ("on", _) | ("", Palette::Plain) => Ok(Palette::Color),
        ("off", _) | ("", Palette::Color) => Ok(Palette::Plain),
        _ => Err(Objection::Unclear("Type color on or color off.".into())),
    }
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

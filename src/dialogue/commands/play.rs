//! The commands about a player's own games.

use super::Builtin;
use crate::dialogue::LookBackKind;
use crate::rules::game::{Command, Topic};

pub(super) const COMMANDS: &[Command<Builtin>] = &[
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
        action: Builtin::Hint,
    },
    Command {
        topic: Topic {
            name: "check",
            aliases: &[],
            arguments: "",
            summary: None,
            details: "Says whether you can still win and, if not, how far to undo. It is recorded \
                      as a hint.",
        },
        action: Builtin::Check,
    },
    Command {
        topic: Topic {
            name: "solve",
            aliases: &["solution"],
            arguments: "",
            summary: None,
            details: "Shows the whole solution, and leaves your game as it is. It is recorded as \
                      a hint.",
        },
        action: Builtin::Solve,
    },
    Command {
        topic: Topic {
            name: "board",
            aliases: &["show", "look"],
            arguments: "",
            summary: Some("show the board again"),
            details: "Shows the board as it stands.",
        },
        action: Builtin::Board,
    },
    Command {
        topic: Topic {
            name: "undo",
            aliases: &["u", "back"],
            arguments: "[N]",
            summary: Some("take back your last move, or N moves"),
            details: "Takes back your last move or restart; undo 3 takes back three. It also \
                      works after a game is over.",
        },
        action: Builtin::Undo,
    },
    Command {
        topic: Topic {
            name: "redo",
            aliases: &[],
            arguments: "[N]",
            summary: None,
            details: "Makes the move that you last undid; redo 3 makes three. A new move replaces \
                      the ones that you had undone.",
        },
        action: Builtin::Redo,
    },
    Command {
        topic: Topic {
            name: "restart",
            aliases: &["reset"],
            arguments: "",
            summary: Some("start this game over"),
            details: "Goes back to this game's first board. If you did not mean to, type undo.",
        },
        action: Builtin::Restart,
    },
    Command {
        topic: Topic {
            name: "review",
            aliases: &[],
            arguments: "[N]",
            summary: Some("see where your game went wrong"),
            details: "Finds the moves that lost your latest game, or game N of history, and what \
                      was better. It is recorded as a hint.",
        },
        action: Builtin::LookBack(LookBackKind::Review),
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
        action: Builtin::LookBack(LookBackKind::Replay),
    },
    Command {
        topic: Topic {
            name: "history",
            aliases: &[],
            arguments: "[N]",
            summary: None,
            details: "Lists your latest games, and the moves of the last that you played or of \
                      game N.",
        },
        action: Builtin::LookBack(LookBackKind::History),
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
        action: Builtin::Color,
    },
    Command {
        topic: Topic {
            name: "screen",
            aliases: &["fullscreen"],
            arguments: "[off]",
            summary: Some("play on the full screen, with the arrow keys"),
            details: "Keeps the board in place, to be played with the arrow keys or the mouse. It \
                      works in ssh, telnet and gridhall play, but not in nc. screen off goes back \
                      to lines, which suit a screen reader. If the board's lines are garbled, \
                      type screen ascii.",
        },
        action: Builtin::Screen,
    },
    Command {
        topic: Topic {
            name: "json",
            aliases: &[],
            arguments: "[on|off]",
            summary: None,
            details: "For programs: makes each reply one line that holds one JSON object.",
        },
        action: Builtin::Json,
    },
    Command {
        topic: Topic {
            name: "help",
            aliases: &["?", "h"],
            arguments: "[TOPIC]",
            summary: Some("more about a command; help rules has the rules"),
            details: "Lists the commands. With a command's name it says more about that command. \
                      help rules gives the rules of the game in hand, and help techniques lists \
                      the ways to solve a Sudoku.",
        },
        action: Builtin::Help,
    },
    Command {
        topic: Topic {
            name: "rules",
            aliases: &["instructions"],
            arguments: "[GAME]",
            summary: None,
            details: "Gives the rules of the game in hand, or of that game.",
        },
        action: Builtin::Rules,
    },
    Command {
        topic: Topic {
            name: "quit",
            aliases: &["q", "exit", "bye", "logout", "signout"],
            arguments: "",
            summary: Some("leave"),
            details: "Ends your session. Every move that you made is already saved.",
        },
        action: Builtin::Quit,
    },
];

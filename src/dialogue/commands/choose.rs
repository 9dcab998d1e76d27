//! The commands that choose which game is in hand.

use super::Builtin;
use crate::dialogue::Request;
use crate::rules::game::{Command, Topic};

pub(super) const COMMANDS: &[Command<Builtin>] = &[
    Command {
        topic: Topic {
            name: "new",
            aliases: &["another"],
            arguments: "[GAME]",
            summary: Some("start another game like this one"),
            details: "Starts a new game on the same kind of board. With a game or a board after \
                      it, it is the same as play.",
        },
        action: Builtin::New,
    },
    Command {
        topic: Topic {
            name: "daily",
            aliases: &[],
            arguments: "[GAME]",
            summary: Some("play the puzzle of the day"),
            details: "Deals the Sudoku that everyone gets today, or with daily peg, the peg \
                      puzzle. Your time runs from when you first ask, and scores daily ranks the \
                      wins that had no help.",
        },
        action: Builtin::Daily,
    },
    Command {
        topic: Topic {
            name: "play",
            aliases: &[],
            arguments: "GAME|CODE",
            summary: None,
            details: "Starts a game or a board, as in play sudoku hard or play english, or the \
                      puzzle that a friend has given you a code for.",
        },
        action: Builtin::Play,
    },
    Command {
        topic: Topic {
            name: "boards",
            aliases: &["menu", "games"],
            arguments: "",
            summary: None,
            details: "Lists the boards of each game, as you would ask for them.",
        },
        action: Builtin::Boards,
    },
    Command {
        topic: Topic {
            name: "share",
            aliases: &[],
            arguments: "",
            summary: None,
            details: "Gives a short code with which a friend can play this puzzle from its start.",
        },
        action: Builtin::Request(|_| Request::Share),
    },
    Command {
        topic: Topic {
            name: "resume",
            aliases: &["continue"],
            arguments: "[N|CODE]",
            summary: None,
            details: "Goes back to the practice game that you last left unfinished, or to game N \
                      of history. A guest who has come back gives the code from their last \
                      connection, and gets their name and their games again. Students just log in.",
        },
        action: Builtin::Resume,
    },
];

//! The commands about the class and the other players.

use super::Builtin;
use crate::dialogue::{Request, arguments};
use crate::rules::game::{Command, Topic};

pub(super) const COMMANDS: &[Command<Builtin>] = &[
    Command {
        topic: Topic {
            name: "login",
            aliases: &["logon", "signin"],
            arguments: "ID CODE",
            summary: None,
            details: "Logs you in with the id and code that your instructor gave you, so that \
                      your work counts. An unfinished game goes on where you left it.",
        },
        action: Builtin::Login,
    },
    Command {
        topic: Topic {
            name: "assignments",
            aliases: &[],
            arguments: "",
            summary: None,
            details: "Lists your assignments: what is open, when it is due, and your marks.\n\
                      Some give points for the best that you reach in time. In Sudoku that is \
                      your share of right squares, less 2 for each wrong digit on the board and \
                      a quarter for each that you have taken back. In pegs it is a third for two \
                      pegs left, a ninth for three, and so on.",
        },
        action: Builtin::Request(|_| Request::Assignments),
    },
    Command {
        topic: Topic {
            name: "assignment",
            aliases: &[],
            arguments: "NAME",
            summary: None,
            details: "Starts an assignment, or goes back to it as you left it. You can undo and \
                      restart as often as you like, and your first win counts.",
        },
        action: Builtin::Request(|name| name.map_or(Request::Assignments, Request::Assignment)),
    },
    Command {
        topic: Topic {
            name: "hand",
            aliases: &["raise"],
            arguments: "[NOTE|down]",
            summary: None,
            details: "Raises your hand, so that your instructor or an assistant comes to help. \
                      Only they see it, with any note that you add. hand down lowers it.",
        },
        action: Builtin::Request(|note| Request::Hand(arguments::hand(note))),
    },
    Command {
        topic: Topic {
            name: "race",
            aliases: &[],
            arguments: "[off]",
            summary: None,
            details: "Joins the race that your instructor has opened: everyone gets the same new \
                      puzzle at the same moment, with no help. race off leaves before it begins.",
        },
        action: Builtin::Race,
    },
    Command {
        topic: Topic {
            name: "name",
            aliases: &["nick"],
            arguments: "[NAME]",
            summary: None,
            details: "Chooses the name that others see. A student is seen only by classmates, and \
                      keeps their choice: name hide shows no name, and name reset goes back to \
                      the usual one.",
        },
        action: Builtin::Request(Request::Name),
    },
    Command {
        topic: Topic {
            name: "who",
            aliases: &["players"],
            arguments: "[NAME]",
            summary: None,
            details: "Lists who is here and what they are playing, or only those with that name.",
        },
        action: Builtin::Request(Request::Who),
    },
    Command {
        topic: Topic {
            name: "watch",
            aliases: &[],
            arguments: "NAME",
            summary: None,
            details: "Follows another player's game until you press Enter. They are told, and \
                      assignments cannot be watched.",
        },
        action: Builtin::Request(|name| Request::Watch(name.unwrap_or_default())),
    },
    Command {
        topic: Topic {
            name: "private",
            aliases: &[],
            arguments: "[on|off]",
            summary: None,
            details: "Stops other players from watching you. private off lets them again. Your \
                      instructor and their assistants can always see your board.",
        },
        action: Builtin::Private,
    },
    Command {
        topic: Topic {
            name: "scores",
            aliases: &["score", "leaderboard"],
            arguments: "[BOARD]",
            summary: None,
            details: "Ranks the quickest practice wins that had no help, for each board or grade. \
                      scores sudoku shows only Sudoku, and scores daily the puzzle of the day. A \
                      series is ranked by right answers, and then by time.",
        },
        action: Builtin::Request(|board| Request::Scores(board.unwrap_or_default())),
    },
];

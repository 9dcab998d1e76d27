//! The commands about a series.

use super::Builtin;
use crate::dialogue::Request;
use crate::rules::game::{Command, Topic};

pub(super) const COMMANDS: &[Command<Builtin>] = &[
    Command {
        topic: Topic {
            name: "attempt",
            aliases: &[],
            arguments: "NAME",
            summary: None,
            details: "Begins another attempt at a series, with new questions. Any clock starts at \
                      once, and your best attempt counts. One that is under way goes on instead.",
        },
        action: Builtin::Request(|name| name.map_or(Request::Assignments, Request::Attempt)),
    },
    Command {
        topic: Topic {
            name: "practice",
            aliases: &["practise"],
            arguments: "[NAME]",
            summary: None,
            details: "Tries a series for no points, as often as you like and with no login. By \
                      itself it lists them.",
        },
        action: Builtin::Request(Request::Practice),
    },
    Command {
        topic: Topic {
            name: "answer",
            aliases: &[],
            arguments: "TEXT",
            summary: None,
            details: "Answers a question of a series in one line, as a program would. Each \
                      question takes one answer. After answer #3, it is taken only for question 3.",
        },
        action: Builtin::Answer,
    },
    Command {
        topic: Topic {
            name: "skip",
            aliases: &[],
            arguments: "",
            summary: None,
            details: "Gives up one question of a series, and goes on to the next.",
        },
        action: Builtin::Skip,
    },
    Command {
        topic: Topic {
            name: "finish",
            aliases: &[],
            arguments: "",
            summary: None,
            details: "Ends an attempt at a series now. What you have answered counts.",
        },
        action: Builtin::Finish,
    },
];

//! Sudoku's instructions and commands.

use super::{Sudoku, lessons, looking, menu, notation};
use crate::rules::game::{Command, GameCommand, Guide, Shown, Topic};

pub(super) const GUIDE: Guide = Guide {
    topic: Topic {
        name: "sudoku",
        aliases: &[],
        arguments: "[KIND]",
        summary: Some("start a Sudoku; help sudoku has the kinds"),
        details: "\
Starts a new puzzle: by itself, an easy classic 9x9. Add any of these:
  a grade    easy, medium, hard or diabolical
  a variant  classic, diagonal, windoku, jigsaw or sixy
  a size     4, 6, 9 or 16
such as sudoku diagonal hard. To play a puzzle of your own, type
  sudoku load [VARIANT] PUZZLE   with a digit or a dot for each square, or
  sudoku load [VARIANT]          and then paste its grid.
A jigsaw goes on one line: the puzzle, a blank, then each square's region.",
    },
    fresh: "sudoku",
    daily: "medium",
    races: &["sudoku 4", "sudoku 6", "sudoku easy", "sudoku medium"],
    boards: &[
        ("classic", "rows, columns and boxes; add 4, 6 or 16 for other sizes"),
        ("diagonal", "the two long diagonals as well"),
        ("windoku", "four more boxes"),
        ("jigsaw", "irregular regions in place of boxes"),
        ("sixy", "6x6, with both wide and tall boxes"),
        ("easy", "a grade for any of those; also medium, hard, diabolical"),
    ],
    menu: menu::menu,
    moves: &[("R C D", "put digit D in row R, column C")],
    rules: "\
Fill every empty square (.) so that each cluster has every digit exactly once.
The clusters are the rows, the columns, and the boxes that the lines outline.
Rows and columns count from 1, and r1c3 means row 1, column 3.

To put a 4 there, type 1 3 4, 134 or r1c3=4. It shows as +4. The givens have no
+, and cannot change. On a 16x16 board the digits above 9 are A to G.

The variants change the clusters:
  diagonal  adds the two long diagonals, marked \\ and /
  windoku   adds four windows, marked *
  jigsaw    has irregular regions in place of boxes
  sixy      adds six tall boxes of three rows; every other one is marked *

Each puzzle that is dealt has one solution, which you can reach without
guessing. Type help techniques for the ways to reason.",
    lesson: lessons::lesson,
};

pub(super) const INSTRUCTIONS: &str = "\
Fill the board so that each row, column and box has every digit once.
Type a row, a column and a digit: 1 3 4 puts a 4 in row 1, column 3 (r1c3).
Your own digits get a +. Type marks to see what each square can still be.";

pub(super) const COMMANDS: &[Command<GameCommand<Sudoku>>] = &[
    Command {
        topic: Topic {
            name: "erase",
            aliases: &["clear", "delete"],
            arguments: "R C",
            summary: Some("empty a square"),
            details: "Takes your digit out of the square in row R, column C. To change a \
                      digit you need not erase it first. An empty square loses its notes.",
        },
        action: GameCommand::Move(notation::read_erase),
    },
    Command {
        topic: Topic {
            name: "marks",
            aliases: &["possibilities", "candidates", "pencil"],
            arguments: "[on|off]",
            summary: Some("show what each square can still be; on keeps them"),
            details: "Draws the board with every possibility. A given is shown as [5], and \
                your own digit as (5). After marks on, every board is drawn so.",
        },
        action: GameCommand::Look(looking::marks),
    },
    Command {
        topic: Topic {
            name: "note",
            aliases: &["notes", "mark"],
            arguments: "R C D...",
            summary: Some("jot digits in a square; unnote takes them out"),
            details: "Writes small digits in a square, for your own use: note 1 3 4 5 shows as \
                {45}. A note is hidden once a digit rules it out, and undo takes it back like a move.",
        },
        action: GameCommand::Move(notation::read_note),
    },
    Command {
        topic: Topic {
            name: "unnote",
            aliases: &["unmark"],
            arguments: "R C [D...]",
            summary: None,
            details: "Takes those digits out of a square's notes, or with none given, all of them.",
        },
        action: GameCommand::Move(notation::read_unnote),
    },
    Command {
        topic: Topic {
            name: "off",
            aliases: &["eliminate"],
            arguments: "R C D",
            summary: Some("turn a possibility off; on R C D brings it back"),
            details: "Says that the square in row R, column C cannot be D, and hints build on that. \
                Several can go on one line: off 1 3 4, 2 3 4 or off r1c3 4 5. You can also type \
                r1c3<>4, r1c3!=4 or r1c3-4. What you turn off outlasts erasing.",
        },
        action: GameCommand::Move(notation::read_off),
    },
    Command {
        topic: Topic {
            name: "on",
            aliases: &[],
            arguments: "R C D",
            summary: None,
            details: "Brings back a possibility that you turned off.",
        },
        action: GameCommand::Move(notation::read_on),
    },
    Command {
        topic: Topic {
            name: "digit",
            aliases: &["highlight", "where", "find"],
            arguments: "D",
            summary: Some("point out where one digit is, and can go"),
            details: "Puts a > before each square that has the digit D, or still could, until you \
                type digit off.",
        },
        action: GameCommand::Look(looking::digit),
    },
    Command {
        topic: Topic {
            name: "view",
            aliases: &["zoom"],
            arguments: "PART",
            summary: None,
            details: "Draws only a part of the board: view box 6, view rows 1-4, view columns 9-16, \
                view top, bottom, left or right, or view r5c7 for that square's box. The part \
                follows your moves, until you type view all.",
        },
        action: GameCommand::Look(looking::view),
    },
    Command {
        topic: Topic {
            name: "square",
            aliases: &[],
            arguments: "R C",
            summary: None,
            details: "Prints one square's value and possibilities.",
        },
        action: GameCommand::Show(|game, words| {
            let square = game.board.square(notation::read_place(game, words)?)?;
            Ok(Shown::Words(square.to_string()))
        }),
    },
    Command {
        topic: Topic {
            name: "cluster",
            aliases: &[],
            arguments: "TYPE N",
            summary: None,
            details: "Prints the squares of one cluster, such as cluster row 3 or cluster \
                      box 5. Boxes are numbered in reading order.",
        },
        action: GameCommand::Show(|game, words| {
            let cluster = looking::read_cluster(game, words)?;
            Ok(listing(cluster.listing(game.board.squares())))
        }),
    },
    Command {
        topic: Topic {
            name: "clusters",
            aliases: &[],
            arguments: "",
            summary: None,
            details: "Prints the squares of every cluster.",
        },
        action: GameCommand::Show(|game, _| Ok(listing(game.board.cluster_listing()))),
    },
];

/// Lines of text, without the line end after the last.
fn listing(lines: impl ToString) -> Shown {
    let mut text = lines.to_string();
    text.pop();
    Shown::Words(text)
}

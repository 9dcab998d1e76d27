//! Peg solitaire's instructions and commands.

use super::{Solitaire, menu, view};
use crate::rules::game::{Command, GameCommand, Guide, Topic};
use crate::rules::peg::{Lattice, Shape};

pub(super) const GUIDE: Guide = Guide {
    topic: Topic {
        name: "peg",
        aliases: &["pegs", "solitaire"],
        arguments: "[BOARD]",
        summary: Some("start a new pegboard; boards lists them"),
        details: "\
Starts peg solitaire: by itself, on a 4x4 board. Type boards for the others.
After the board you can add:
  orthogonal or diagonal  to forbid or allow diagonal jumps
  start R C               to begin with that hole empty
  finish start            to have to end in the starting hole
  finish R C              to have to end in that hole
such as peg english finish 3 3. Or ask for a position that can be won:
  peg puzzle [easy|medium|hard]
  peg puzzle CODE         the same one that a friend was dealt",
    },
    fresh: "peg puzzle",
    daily: "puzzle medium",
    races: &["peg puzzle easy", "peg puzzle medium", "peg puzzle hard"],
    boards: &[
        ("RxC", "a rectangle up to 10x10, with diagonal jumps"),
        ("english", "the classic cross of 33 holes"),
        ("european", "37 holes"),
        ("diamond", "41 holes"),
        ("wiegleb", "a cross of 45 holes"),
        ("triangle5", "a triangle, of side 4 to 10"),
        ("cross", "a figure of 6 pegs; also plus, fireplace, pyramid, arrow"),
        ("english diamond", "the last of those figures, with 24 pegs"),
        ("puzzle", "a winnable position: easy, medium or hard"),
    ],
    menu: menu::menu,
    moves: &[
        ("R C", "remove the first peg, at row R and column C"),
        ("R C R C", "jump the peg in the first hole to the second"),
    ],
    rules: "\
The board starts with a peg (X) in every hole. Remove any one by typing its row
and its column. Both count from 0, as the labels around the board show.

A peg then jumps over an adjacent peg into the empty hole (O) just beyond it:
across, up, down or diagonally. The jumped peg is removed.

        0 1 2                        0 1 2
    0 | X X O    0 0 0 2 gives   0 | O O X

Some boards have no diagonal jumps, and say so in their title. On a triangle,
pegs jump along the three sides' directions, and each row begins at column 0.

To jump on with the same peg, add the next hole to the line: 0 0 0 2 2 2.
You can also write d2-d4, where a1 is the top left and letters are columns.
You win when one peg is left. A perfect game leaves it in the starting hole,
which not every start allows.",
    lesson: |_| None,
};

pub(super) const COMMANDS: &[Command<GameCommand<Solitaire>>] = &[Command {
    topic: Topic {
        name: "moves",
        aliases: &["jumps"],
        arguments: "",
        summary: Some("list the legal jumps"),
        details: "Lists every jump that you can make now, each as you would type it.",
    },
    action: GameCommand::Show(|game, _| Ok(view::list_jumps(game))),
}];

/// The directions that a peg can jump in.
pub(super) fn ways(shape: Shape) -> &'static str {
    match shape.lattice() {
        Lattice::Orthogonal => "across, up or down",
        Lattice::Diagonal => "across, up, down or diagonally",
        Lattice::Triangular => "across, or along a slanting line",
    }
}

/// The examples are moves that this board really has.
pub(super) fn instructions(shape: Shape, begins_full: bool) -> String {
    let ways = ways(shape);
    let first_jump = |start| shape.jumps(shape.holes() - start).first().copied();
    let moves = match shape.holes().iter().find_map(first_jump) {
        Some(jump) if begins_full => format!(
            "First remove any peg, such as {}.\n\
             Then type each jump as two holes, from and to, such as {jump}.",
            jump.end()
        ),
        _ => "Type a jump as two holes, from and to.".into(),
    };
    format!(
        "Jump a peg (X) over its neighbor into an empty hole (O): {ways}. The jumped peg is \
         removed. Leave just one peg to win.\n\
         Name a hole by its row, then its column. {moves}"
    )
}

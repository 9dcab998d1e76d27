//! The pegboard as a [`Game`]: its instructions, its commands and when it ends.

use super::{Move, Pegboard, notation, view};
use crate::game::{
    Advice, Ask, Command, Deal, Effort, Game, Guide, History, Objection, Outcome, Palette, Scene,
    Stage, Topic, Verb, View, Words,
};

impl Game for Pegboard {
    type Move = Move;

    const GUIDE: Guide = Guide {
        topic: Topic {
            name: "peg",
            aliases: &["pegs"],
            arguments: "[RxC]",
            summary: Some("start a new pegboard, up to 10x10"),
            details: "Starts peg solitaire on a full board of R rows and C columns, such as \
                      peg 5x5. By itself, peg gives a 4x4 board.",
        },
        instructions: "\
Jump a peg (X) over its neighbor into an empty hole (O): across, up, down or
diagonally. The jumped peg is removed. Leave just one peg to win.
Name a hole by its row, then its column. First remove any peg, such as 0 0.
Then type each jump as two holes, from and to, such as 0 2 0 0.",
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

To jump on with the same peg, add the next hole to the line: 0 0 0 2 2 2.
You win when one peg is left. A perfect game leaves it in the starting hole.",
    };

    const COMMANDS: &'static [Command<Verb<Self>>] = &[Command {
        topic: Topic {
            name: "moves",
            aliases: &["jumps"],
            arguments: "",
            summary: Some("list the legal jumps"),
            details: "Lists every jump that you can make now, each as you would type it.",
        },
        action: Verb::Show(|board, _, _| Ok(Scene::saying(view::list_moves(board)))),
    }];

    fn deal(request: Words<'_>) -> Result<Deal<Self>, Objection> {
        notation::read_board(request).map(Deal::Now)
    }

    fn setup(&self) -> String {
        format!("{}x{}", self.grid().rows(), self.grid().cols())
    }

    fn from_setup(setup: &str) -> Result<Self, Objection> {
        notation::read_board(Words::new(setup))
    }

    fn read_move(&self, line: Words<'_>) -> Result<Move, Objection> {
        notation::read_move(self, line)
    }

    fn play(mut self, action: &Move) -> Result<Self, Objection> {
        if let [hole] = action.path[..] {
            self.remove_first_peg(hole.row.into(), hole.col.into())?;
        }
        for [from, to] in action.path.array_windows() {
            self.apply_move(from.row.into(), from.col.into(), to.row.into(), to.col.into())?;
        }
        Ok(self)
    }

    fn stage(&self) -> Stage {
        if self.starting_hole().is_none() {
            Stage::Opening { question: "Which peg should be removed to start? " }
        } else if self.legal_jumps().next().is_some() {
            Stage::Underway
        } else if self.pegs() == 1 && self.has_jumped() {
            Stage::Over(Outcome::Won)
        } else {
            Stage::Over(Outcome::Stuck)
        }
    }

    fn view(&self, palette: Palette) -> View {
        view::view(self, palette)
    }

    fn advise(history: &History<Self>, _: Ask, _: &dyn Effort) -> Advice<Move> {
        Advice::saying(view::list_moves(history.now()))
    }
}

impl Pegboard {
    /// Whether any jump has been made. Emptying one hole of two is no win.
    pub(super) fn has_jumped(&self) -> bool {
        self.pegs() + 1 < self.grid().rows() * self.grid().cols()
    }
}

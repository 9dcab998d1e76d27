//! The position of a question about the rules. It can be looked at but not played, since playing it
//! would give the answer.

use super::{Check, Coursework, Deal, Examinable, Game, Guide, Rejection, Stage, Words};
use crate::rules::board::{BoardView, Marks};
use crate::text::printable;

/// What comes between the board and the question in a setup.
const ASKS: &str = " ? ";

#[derive(Clone)]
pub(super) struct Exhibit<G> {
    position: G,
    /// The setup of the series' board.
    board: String,
    question: String,
}

impl<G: Examinable> Exhibit<G> {
    pub(super) fn new(board: &G, question: &str, position: G) -> Self {
        Self { position, board: board.setup(), question: question.into() }
    }
}

impl<G: Examinable> Game for Exhibit<G> {
    type Move = !;

    const GUIDE: Guide = G::GUIDE;

    fn deal(request: Words<'_>) -> Result<Deal<Self>, Rejection> {
        Self::from_setup(request.as_typed()).map(Deal::Now)
    }

    fn setup(&self) -> String {
        format!("{}{ASKS}{}", self.board, self.question)
    }

    fn from_setup(setup: &str) -> Result<Self, Rejection> {
        let (board, question) = setup.split_once(ASKS).unwrap_or((setup, ""));
        let board = G::from_setup(board)?;
        Ok(Self::new(&board, question, board.pose(Check::Rules, question)?.0))
    }

    fn read_move(&self, _: Words<'_>) -> Result<!, Rejection> {
        Err(Rejection::Unclear(self.instructions()))
    }

    fn play(self, action: &!) -> Result<Self, Rejection> {
        *action
    }

    fn stage(&self) -> Stage {
        Stage::Underway
    }

    fn view(&self) -> BoardView {
        let mut view = self.position.view();
        for cell in view.cells.iter_mut() {
            cell.marks = Marks::default();
        }
        view.legend.insert(0, printable(&self.question));
        BoardView { verdict: None, ..view }
    }

    fn instructions(&self) -> String {
        format!("Type answer, and then {}.", G::answer_form(Check::Rules))
    }

    fn name(&self) -> String {
        "rules check".into()
    }
}

impl<G: Examinable> Coursework for Exhibit<G> {}

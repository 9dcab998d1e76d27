//! What a game says about moves that have been played.

use super::{Coursework, Fault, Game, GameInPlay, History, JobContext, Rejection, Step};
use crate::rules::board::{BoardView, HintCells, Picture, Sketch};

/// A move, and the positions on either side of it.
pub(crate) struct Played<G: Game> {
    /// The position that it was made in.
    pub before: G,
    /// The move.
    pub action: G::Move,
    /// The position that it led to.
    pub after: G,
}

/// The verdict on a move. All but the last are proved.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Judgement {
    /// The game can be won after it, without taking anything back.
    Sound,
    /// That was so before it and is not after.
    Mistake(Box<Lesson>),
    /// It is not so after it, and this move is not known to be the cause.
    Astray,
    /// The solver could not tell.
    Unknown,
}

/// What there is to learn from a mistake.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Lesson {
    /// Whole sentences on what was better.
    pub advice: String,
    /// The kind of mistake, in words that can follow "3 students": `stranded a peg`.
    pub cause: String,
    /// It is the same for one mistake in every version of a puzzle.
    pub fingerprint: u64,
    /// The move that was made, and any better one that `cells` do not give.
    pub sketches: Vec<Sketch>,
    /// The cells that the advice reasons from.
    pub cells: HintCells,
}

impl Judgement {
    /// The verdict in a word or two.
    pub(crate) fn verdict(&self) -> &'static str {
        match self {
            Self::Sound => "ok",
            Self::Mistake(_) => "mistake",
            Self::Astray => "off track",
            Self::Unknown => "not settled",
        }
    }

    /// What there is to learn, if it is a mistake.
    pub(crate) fn lesson(&self) -> Option<&Lesson> {
        if let Self::Mistake(lesson) = self { Some(lesson) } else { None }
    }

    /// The verdict on an answer in a series, which has this fault or none.
    pub(crate) fn of_answer(fault: Option<&Fault>) -> Self {
        let Some(Fault { kind, detail, .. }) = fault else { return Self::Sound };
        Self::Mistake(Box::new(Lesson {
            advice: format!("You {kind}. {detail}").trim_end().into(),
            cause: kind.clone(),
            fingerprint: 0,
            sketches: Vec::new(),
            cells: HintCells::default(),
        }))
    }
}

impl Lesson {
    /// Both moves, drawn on the position `before` the mistake.
    pub(crate) fn picture(&self, before: &BoardView) -> Picture {
        let mut picture = Picture::of_hint(before.clone(), &self.cells);
        picture.sketches.extend_from_slice(&self.sketches);
        picture
    }
}

impl<G: Coursework> History<G> {
    /// Takes these steps, and gives a verdict on each move among them.
    pub(super) fn take_and_judge(
        &mut self,
        steps: &[Step<'_>],
        context: &dyn JobContext,
    ) -> Result<Vec<Judgement>, Rejection> {
        /// How many steps' positions are held at once.
        const STRETCH: usize = 1024;
        let mut judgements = Vec::new();
        for stretch in steps.chunks(STRETCH) {
            let mut moves = Vec::new();
            for &step in stretch {
                match step {
                    Step::Move(text) => moves.push(self.play_recorded(text)?),
                    _ => {
                        self.take(step)?;
                    }
                }
            }
            judgements.extend(G::review(&moves, context));
        }
        Ok(judgements)
    }
}

//! Hints, checks and solutions.

use super::outlook::Outlook;
use super::{Move, Solitaire};
use crate::rules::board::{HintCells, Picture};
use crate::rules::game::{
    Game, Hint, HintKind, History, JobContext, Offer, SearchDepth, undo_advice,
};
use crate::rules::peg::Loss;
use crate::text::in_columns;

pub(super) fn hint(
    history: &History<Solitaire>,
    kind: HintKind,
    context: &dyn JobContext,
) -> Hint<Move> {
    let game = history.now();
    let judge = Judge { history, context };
    let plan = match judge.outlook(game, SearchDepth::Full) {
        Outlook::Winnable(plan) => plan,
        Outlook::Lost if game.board.is_full() => {
            return Hint::saying("This game cannot be won, whichever peg is removed first.");
        }
        Outlook::Lost => {
            let loss = game.board.problem().loss();
            let why = loss.map_or_default(|loss| format!("\nWhy: {loss}"));
            let cells = match loss {
                Some(Loss::Stranded(peg)) => {
                    Some(HintCells { clues: vec![peg.into()], ..HintCells::default() })
                }
                _ => None,
            };
            let (back, offers) = judge.way_back(true);
            let text = format!("This position cannot be won. {back}{why}");
            return Hint { cells, offers, ..Hint::saying(text) };
        }
        Outlook::Unknown => {
            let doubt = "I don't know whether this can be won: it is too large to search fully, \
                         and I found no win.";
            let (back, offers) = judge.way_back(false);
            return Hint { offers, ..Hint::saying(format!("{doubt} {back}").trim_end()) };
        }
    };
    let (verdict, noun) = if game.board.is_full() {
        ("This game can be won.", "a peg to remove")
    } else {
        ("This position can still be won.", "a jump")
    };
    let next = match &plan[0] {
        Move::Jump([from, to]) => format!("the jump from {from} to {to}"),
        _ => format!("removing {}", plan[0]),
    };
    let text = match kind {
        HintKind::Check => verdict.into(),
        HintKind::Nudge => format!("{verdict} Type hint again for {noun}."),
        HintKind::Step => format!("One win begins with {next}. Type {} or hint apply.", plan[0]),
        HintKind::Apply => format!("One win begins with {next}."),
        HintKind::Solve => format!("One way to win:\n{}", in_columns(&plan)),
    };
    let cells = (kind == HintKind::Step).then(|| pointing_at(&plan[0]));
    let offers = match kind {
        HintKind::Nudge => vec![Offer::more()],
        HintKind::Step => vec![Offer::apply()],
        HintKind::Check | HintKind::Apply | HintKind::Solve => Vec::new(),
    };
    let pictures = if kind == HintKind::Solve { steps(game, &plan) } else { Vec::new() };
    Hint { text, plan, cells, offers, pictures }
}

/// The cells of a move, as a hint points at it.
fn pointing_at(action: &Move) -> HintCells {
    let targets = action.path().iter().map(|&hole| hole.into()).collect();
    HintCells { targets, ..HintCells::default() }
}

/// Each move of a plan, on the position before it.
fn steps(start: &Solitaire, plan: &[Move]) -> Vec<Picture> {
    let step = |game: &mut Solitaire, action| {
        let picture = Picture::of_hint(game.view(), &pointing_at(action));
        *game = game.clone().play(action).ok()?;
        Some(picture)
    };
    plan.iter().scan(start.clone(), step).collect()
}

struct Judge<'a> {
    history: &'a History<Solitaire>,
    context: &'a dyn JobContext,
}

impl Judge<'_> {
    fn outlook(&self, game: &Solitaire, search: SearchDepth) -> Outlook {
        self.planned(game).map_or_else(|| game.outlook(search, self.context), Outlook::Winnable)
    }

    /// The rest of the line that an earlier hint found, if the game is somewhere along it.
    fn planned(&self, game: &Solitaire) -> Option<Vec<Move>> {
        let (start, plan) = self.history.plan()?;
        let mut position = start.clone();
        let wanted = game.board.problem();
        for (made, action) in plan.iter().enumerate() {
            if position.board.problem() == wanted {
                return Some(plan[made..].to_vec());
            }
            position = position.play(action).ok()?;
        }
        None
    }

    /// `is_proved` says that the latest position is lost. Earlier ones are harder to settle, so
    /// after the first that is not, the rest get only a glance.
    fn way_back(&self, mut is_proved: bool) -> (String, Vec<Offer>) {
        let was_proved = is_proved;
        for (steps, game) in (1..).zip(self.history.earlier()) {
            match self
                .outlook(&game, if is_proved { SearchDepth::Full } else { SearchDepth::Glance })
            {
                Outlook::Winnable(_) => {
                    let to = if is_proved {
                        "the last position that could"
                    } else {
                        "one that I know can"
                    };
                    return (format!("{}, to {to}.", undo_advice(steps)), vec![Offer::undo(steps)]);
                }
                Outlook::Lost => {}
                Outlook::Unknown => is_proved = false,
            }
            // Before the opening position there can only be a restart of the same game.
            if game.last_move.is_none() {
                break;
            }
        }
        let words = match (was_proved, is_proved) {
            (_, true) => "Nor could any before it in this game.",
            (true, false) => "I don't know how far back the last winnable one is.",
            (false, _) => "",
        };
        (words.into(), Vec::new())
    }
}

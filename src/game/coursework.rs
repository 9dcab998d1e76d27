//! What a game provides so that it can be set as an assignment, and marked.

use super::{Effort, Game, History, Objection, Outcome, Play, Step};

/// How a game is assigned. Each method is called on an opening position, and may be slow.
///
/// A game that leaves all of this out cannot be assigned.
pub trait Coursework: Game {
    /// The puzzle that an instructor describes. It is refused unless it is known to be winnable.
    fn assign(_brief: Brief<'_>, _effort: &dyn Effort) -> Result<Self, Objection> {
        Err(Objection::Refused("This game cannot be assigned.".into()))
    }

    /// Puzzles as hard as this one, which each other's moves do not solve. It may repeat itself.
    fn versions(self, _effort: &dyn Effort) -> impl Iterator<Item = Self> {
        std::iter::once(self)
    }

    /// A measure for the positions of this game.
    fn gauge(&self) -> impl Fn(&Self) -> Progress + use<Self> {
        |game| match game.stage().outcome() {
            Some(Outcome::Won) => Progress { to_go: 0, words: "won".into() },
            _ => Progress { to_go: 1, words: "not won".into() },
        }
    }

    /// What this puzzle shares with any other whose solution is as good as its own. Disguises can
    /// get past this, so it serves only to tell when two puzzles happen to be the same.
    fn identity(&self) -> String {
        self.setup()
    }

    /// Whether this is on the same kind of board as `assigned`, so that a player could make it
    /// into that puzzle. It must not depend on which puzzle on that board is assigned.
    fn could_give_away(&self, _assigned: &Self) -> bool {
        true
    }
}

/// An instructor's description of a puzzle.
#[derive(Clone, Copy, Debug)]
pub struct Brief<'a> {
    /// What a player would type after the game's name.
    pub request: &'a str,
    /// The text of a file that holds the puzzle.
    pub file: Option<&'a str>,
}

/// How near a position is to a win. A solver may have been asked, so this is never told to a player.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Progress {
    /// How many right moves are still needed.
    pub to_go: usize,
    /// The same in the game's own words: `3 pegs left`.
    pub words: String,
}

/// Takes a game's next step, if it is given one, and measures the position.
pub type Gauge = Box<dyn FnMut(Option<Step<'_>>) -> Result<Progress, Objection>>;

type Setups<'a> = Box<dyn Iterator<Item = String> + 'a>;

/// [`Coursework`] for any game, with setups in place of positions.
#[derive(Debug)]
pub struct Course {
    /// See [`Coursework::assign`].
    pub assign: fn(Brief<'_>, &dyn Effort) -> Result<String, Objection>,
    /// See [`Coursework::versions`].
    pub versions: for<'a> fn(&str, &'a dyn Effort) -> Result<Setups<'a>, Objection>,
    /// See [`Coursework::gauge`].
    pub gauge: fn(&str) -> Result<Gauge, Objection>,
    /// See [`Coursework::identity`].
    pub identity: fn(&str) -> Result<String, Objection>,
    /// See [`Coursework::could_give_away`].
    pub could_give_away: fn(&str, &str) -> Result<bool, Objection>,
}

impl Course {
    pub(super) const fn of<G: Coursework>() -> Self {
        Self {
            assign: |brief, effort| Ok(G::assign(brief, effort)?.setup()),
            versions: |setup, effort| {
                Ok(Box::new(G::from_setup(setup)?.versions(effort).map(|version| version.setup())))
            },
            gauge: |setup| {
                let mut history = History::new(G::from_setup(setup)?);
                let measure = history.now().gauge();
                Ok(Box::new(move |step| {
                    step.map(|step| history.take(step)).transpose()?;
                    Ok(measure(history.now()))
                }))
            },
            identity: |setup| Ok(G::from_setup(setup)?.identity()),
            could_give_away: |setup, assigned| {
                Ok(G::from_setup(setup)?.could_give_away(&G::from_setup(assigned)?))
            },
        }
    }
}

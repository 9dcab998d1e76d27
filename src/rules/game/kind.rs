//! A game as the catalog lists it, and the ways that it deals a puzzle.

use super::{
    Command, Coursework, Examinable, Game, GameInPlay, Guide, History, Job, JobContext, PuzzleSpec,
    Rejection, SeriesKind, Topic, Words,
};
use crate::rules::board::BoardView;

/// One game's functions, with [setups](Game::setup) in place of its positions.
#[derive(Debug)]
pub(crate) struct GameKind {
    /// The game's name and help.
    pub guide: &'static Guide,
    /// The help for each of [`Game::COMMANDS`].
    pub topics: fn() -> Vec<&'static Topic>,
    /// See [`Game::deal`].
    pub deal: fn(Words<'_>) -> Result<Deal<String>, Rejection>,
    /// See [`Game::checked`].
    pub checked: fn(&str) -> Result<String, Rejection>,
    /// Begins a game.
    pub open: fn(&str) -> Result<Box<dyn GameInPlay>, Rejection>,
    /// See [`Game::solved`].
    pub solved: fn(&str) -> Option<BoardView>,
    /// See [`Coursework::assign`].
    pub assign: fn(PuzzleSpec<'_>, &dyn JobContext) -> Result<String, Rejection>,
    /// See [`Coursework::versions`].
    pub versions: for<'a> fn(&str, &'a dyn JobContext) -> Result<Setups<'a>, Rejection>,
    /// See [`Coursework::identity`].
    pub identity: fn(&str) -> Result<String, Rejection>,
    /// See [`Coursework::could_give_away`].
    pub could_give_away: fn(&str, &str) -> Result<bool, Rejection>,
    series: Option<SeriesKind>,
}

type Setups<'a> = Box<dyn Iterator<Item = String> + 'a>;

impl GameKind {
    /// The catalog's entry for `G`.
    pub(crate) const fn of<G: Coursework>() -> Self {
        Self {
            guide: &G::GUIDE,
            topics: || Command::topics(G::COMMANDS),
            deal: |request| Ok(G::deal(request)?.into_setup()),
            checked: |setup| Ok(G::from_setup(setup)?.checked()?.setup()),
            open: |setup| Ok(Box::new(History::new(G::from_setup(setup)?))),
            solved: |setup| Some(G::from_setup(setup).ok()?.solved()?.view()),
            assign: |spec, context| Ok(G::assign(spec, context)?.setup()),
            versions: |setup, context| {
                let versions = G::from_setup(setup)?.versions(context);
                Ok(Box::new(versions.map(|version| version.setup())))
            },
            identity: |setup| Ok(G::from_setup(setup)?.identity()),
            could_give_away: |setup, assigned| {
                Ok(G::from_setup(setup)?.could_give_away(&G::from_setup(assigned)?))
            },
            series: None,
        }
    }

    /// The same, for a game that can also be set as a series.
    pub(crate) const fn with_series<G: Examinable>() -> Self {
        Self { series: Some(SeriesKind::of::<G>()), ..Self::of::<G>() }
    }

    /// What it provides for a series.
    pub(crate) fn series(&self) -> Result<&SeriesKind, Rejection> {
        self.series.as_ref().ok_or_else(|| Rejection::Refused("This game has no series.".into()))
    }

    /// The game's name in records.
    pub(crate) fn name(&self) -> &'static str {
        self.guide.name()
    }
}

/// The answer to a request for a new game.
#[derive(Debug)]
pub(crate) enum Deal<T> {
    /// The puzzle is ready.
    Now(T),
    /// The puzzle is the player's own, and may not be a proper one.
    Unchecked(OwnPuzzle<T>),
    /// The player named the puzzle, and making it takes some work.
    Later(Job<Result<T, Rejection>>),
    /// The puzzle is made at random, so no one can have chosen it.
    Fresh(Job<Result<T, Rejection>>),
    /// The player is about to paste it. Ask again, with the pasted lines after the request's own.
    Paste,
}

/// A puzzle that a player has typed or pasted.
#[derive(Debug)]
pub(crate) struct OwnPuzzle<T> {
    pub opening: T,
    /// What the player should know about how it was read.
    pub remark: Option<String>,
}

impl<G: Game> Deal<G> {
    /// Does any work that is needed on this thread.
    pub(crate) fn wait(self, context: &dyn JobContext) -> Result<G, Rejection> {
        match self {
            Self::Now(dealt) => Ok(dealt),
            Self::Unchecked(own) => own.opening.checked(),
            Self::Later(job) | Self::Fresh(job) => job.run(context),
            Self::Paste => Err(Rejection::Unclear("The puzzle is missing.".into())),
        }
    }

    fn into_setup(self) -> Deal<String> {
        match self {
            Self::Now(opening) => Deal::Now(opening.setup()),
            Self::Unchecked(OwnPuzzle { opening, remark }) => {
                Deal::Unchecked(OwnPuzzle { opening: opening.setup(), remark })
            }
            Self::Later(job) => Deal::Later(job.map(|opening| Ok(opening?.setup()))),
            Self::Fresh(job) => Deal::Fresh(job.map(|opening| Ok(opening?.setup()))),
            Self::Paste => Deal::Paste,
        }
    }
}

/// A board of the instructor's own, which players ask for by name.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Preset {
    /// The game's name.
    pub game: &'static str,
    /// What players type after it.
    pub name: String,
    /// A few words for `boards`.
    pub summary: String,
    /// The request that the name stands for.
    pub request: String,
}

//! `history`, `replay` and `review`: a player's look back at their own games.

use std::fmt::{self, Debug};
use std::vec;

use itertools::Itertools;

use super::embargo::withheld;
use super::{Embargo, Proposal, Subject};
use crate::event::{Event, Fault, Record, Timed};
use crate::game::{Effort, Job, Palette, Scene, counted};
use crate::replay::{Error, GameSummary, Playback, Reel, Review, Summary};

/// How many games `history` lists, and how many moves of the latest.
const GAMES_LISTED: usize = 10;
const MOVES_LISTED: usize = 30;

/// The most events that can be looked back at from the dialogue, in a game and in its session.
const MOST_EVENTS: usize = 5_000;
const MOST_IN_SESSION: usize = 100_000;

/// Reads the session's own record from its start. Nothing else is ever within a player's reach.
pub trait Memory {
    /// The record so far, unless it has more than `most` events.
    fn record(&self, most: usize) -> Result<Option<Record<'_>>, Fault>;
}

/// The result of slow work, for [`Dialogue::resume`](super::Dialogue::resume).
pub struct Finding(pub(super) Found);

pub(super) enum Found {
    Proposal(Proposal),
    Words(String),
    Showing(Box<Showing>),
}

impl From<Proposal> for Finding {
    fn from(proposal: Proposal) -> Self {
        Self(Found::Proposal(proposal))
    }
}

/// A request that needs the session's record.
#[derive(Debug)]
pub struct Recall {
    pub(super) wanted: Wanted,
    /// The game's number in `history`. Without one, the latest in which a move was made.
    pub(super) game: Option<usize>,
    pub(super) palette: Palette,
    /// A review is recorded as help with this game, whichever it is about.
    pub(super) in_hand: Box<Subject>,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Wanted {
    History,
    Replay,
    Review,
}

impl Recall {
    /// The work of answering it, from the memory that `open` gives.
    pub fn job<M: Memory>(
        self,
        open: impl FnOnce() -> Result<M, Fault> + Send + 'static,
        embargo: impl Embargo,
    ) -> Job<Finding> {
        Job::new(move |effort| {
            let found = open()
                .map_err(Error::Source)
                .and_then(|memory| self.answer(&memory, &embargo, effort));
            Finding(found.unwrap_or_else(|_| {
                Found::Words("Sorry, your record cannot be read just now.".into())
            }))
        })
    }

    fn answer(
        self,
        memory: &impl Memory,
        embargo: &impl Embargo,
        effort: &dyn Effort,
    ) -> Result<Found, Error> {
        let record = || memory.record(MOST_IN_SESSION).map_err(Error::Source);
        let Some(Record { events, .. }) = record()? else {
            let words = format!(
                "This session is too long to look back at here: over {MOST_IN_SESSION} events."
            );
            return Ok(Found::Words(words));
        };
        let wanted = events.take_while(|_| effort.go_on());
        let games =
            wanted.process_results(|events| Summary::of(events)).map_err(Error::Source)?.games;
        let latest =
            games.iter().rposition(|game| game.tally.moves > 0).map_or(games.len(), |at| at + 1);
        let number = self.game.unwrap_or(latest);
        let Some(game) = games.get(number.wrapping_sub(1)) else {
            return Ok(Found::Words(match games.len() {
                0 => "You have not made a move yet.".into(),
                count => format!(
                    "You have played {}. Type history to list them.",
                    counted(count, "game")
                ),
            }));
        };

        let Record { header, events } = record()?.ok_or(Error::TooLong)?;
        let mut events = events.skip(game.first_event);
        let is_same_game = |timed: &Result<Timed, _>| {
            !matches!(timed, Ok(Timed { event: Event::Game { .. }, .. }))
        };
        let events = events.next().into_iter().chain(events.take_while(is_same_game));
        let events: Vec<_> = events.take(MOST_EVENTS + 1).try_collect().map_err(Error::Source)?;
        Ok(match self.wanted {
            _ if events.len() > MOST_EVENTS => Found::Words(format!(
                "That game is too long to look back at here: over {MOST_EVENTS} events."
            )),
            Wanted::History => Found::Words(history(&games, number, &events)),
            Wanted::Replay => {
                let playback = Playback::new(header.started, self.palette);
                Found::Showing(Box::new(Showing { playback, events: events.into_iter() }))
            }
            Wanted::Review => {
                if let Err(reason) = embargo.permit(&self.in_hand) {
                    return Ok(Found::Proposal(withheld("review", &reason)));
                }
                let mut reel = Reel::new(&header, Palette::Plain);
                reel.extend(events.into_iter().map(Ok))?;
                Found::Proposal(Subject::from(game).consult("review", embargo, || {
                    let review = Review::of(&reel, effort);
                    let findings = review.games.iter().flat_map(|it| it.findings()).join("\n");
                    Event::Review { text: format!("Game {number}: {game}\n{findings}") }.into()
                }))
            }
        })
    }
}

fn history(games: &[GameSummary], number: usize, events: &[Timed]) -> String {
    let listed = (1..).zip(games).take(number).tail(GAMES_LISTED);
    let listed = listed
        .map(|(number, game)| format!("  {number}. {game}, {}", counted(game.tally.moves, "move")));
    let steps = events.iter().filter_map(|timed| timed.event.step()).collect_vec();
    let cut = if steps.len() > MOVES_LISTED { "...; " } else { "" };
    format!(
        "Your games:\n{}\nGame {number}: {cut}{}\nType replay or review, with a game's number if it is not the latest.",
        listed.format("\n"),
        if steps.is_empty() {
            "no moves".into()
        } else {
            steps.iter().tail(MOVES_LISTED).join("; ")
        }
    )
}

/// A replay that is being stepped through.
pub(super) struct Showing {
    playback: Playback,
    events: vec::IntoIter<Timed>,
}

impl Showing {
    /// What the player saw at the next event, under a line that says what they did.
    pub(super) fn next_scene(&mut self) -> Option<Scene> {
        let is_first = self.playback.table().is_none();
        let frame = self.playback.show(&self.events.next()?).ok()?;
        let how = is_first.then(|| "Press Enter for each step, or type stop.".into());
        let heading =
            format!("Replay [{}] {}", crate::replay::offset(frame.elapsed), frame.caption);
        let remark = [heading].into_iter().chain(how).chain(frame.scene.remark).join("\n");
        Some(Scene { remark: Some(remark), view: frame.scene.view })
    }
}

impl Debug for Finding {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str("Finding")
    }
}

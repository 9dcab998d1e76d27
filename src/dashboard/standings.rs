//! A race as the projector shows it. Every racer can see this, so it has no board, and says nothing
//! of whose moves are right.

use itertools::Itertools;
use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use crate::session::hall::Hall;
use crate::session::race::{self, Phase, Race, RaceState, Racer};
use crate::state::StudentId;

/// How many racers are listed, which is more than a projector has room for.
const LISTED: usize = 40;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Standings {
    /// Its game and board.
    pub name: String,
    /// The one that it is for.
    section: Option<String>,
    pub phase: Phase,
    /// When it was opened, and then when it starts.
    since: Timestamp,
    /// How many have joined.
    pub racers: usize,
    pub finished: usize,
    /// How many pegs or blanks the puzzle begins with.
    length: usize,
    /// Those who have finished, and then those who have least left.
    pub leaders: Vec<Leader>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Leader {
    pub number: usize,
    /// As other players see it. An assistant is not given those of other sections.
    pub name: Option<String>,
    #[serde(skip)]
    pub(super) student: Option<StudentId>,
    /// How many pegs or blanks they have left.
    pub left: usize,
    /// How long they took, if they have finished.
    pub time: Option<String>,
}

impl Standings {
    pub(crate) fn of(race: &Race, hall: &Hall) -> Self {
        let is_to_come = matches!(race.phase(), Phase::Open | Phase::Countdown);
        let waiting = is_to_come.then(|| race::waiting(hall).count());
        race.read(|&RaceState { phase, since, ref racers, finished }| {
            let order = |&(number, racer): &(usize, &Racer)| {
                (racer.finish.map_or(usize::MAX, |finish| finish.place), racer.left, number)
            };
            let leaders = (1..).zip(racers).k_smallest_by_key(LISTED, order);
            Self {
                name: race.name.clone(),
                section: race.section.clone(),
                phase,
                since,
                racers: waiting.unwrap_or(racers.len()),
                finished,
                length: race.length,
                leaders: leaders.map(Leader::of).collect(),
            }
        })
    }
}

impl Leader {
    fn of((number, racer): (usize, &Racer)) -> Self {
        Self {
            number,
            name: Some(racer.name.clone()),
            student: racer.student.as_ref().map(|student| student.id.clone()),
            left: racer.left,
            time: racer.finish.map(|finish| race::race_time(finish.time)),
        }
    }
}

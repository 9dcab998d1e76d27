//! Where a class most often went wrong on one assignment.

use std::cmp::Reverse;
use std::hash::Hash;

use itertools::Itertools;
use serde::Serialize;

use crate::course::GradebookEntry;
use crate::course::missteps::{Illustration, MOST_EVENTS, Mistake, kind_of_refusal};
use crate::records::journal::{Error, Reader};
use crate::rules::game::Progress;

/// How many mistakes, causes and refusals are named.
const NAMED: usize = 3;

/// A mistake is a pattern if one in this many of those who made any made it.
const RAREST: usize = 5;

/// How many stages a game is cut into, at most.
const STAGES: usize = 5;

/// Each thing comes with the number of students that it happened to.
#[derive(Serialize)]
pub(super) struct Pitfalls {
    /// How many students made a mistake.
    erring: usize,
    /// The mistakes that several made, in whichever version of the puzzle.
    pub shared: Vec<(usize, Illustration)>,
    /// The kinds of first mistake that several made.
    pub causes: Vec<(usize, String, Illustration)>,
    /// How far students had come at their first mistake, earliest first.
    stages: Vec<(usize, String)>,
    refusals: Vec<(usize, String)>,
}

impl Pitfalls {
    pub(super) fn of(class: &[&GradebookEntry], reader: &Reader) -> Result<Self, Error> {
        let all = class
            .iter()
            .flat_map(|&entry| entry.missteps.mistakes.iter().map(move |it| (entry, it)));
        let firsts =
            class.iter().filter_map(|&entry| Some((entry, entry.missteps.mistakes.first()?)));
        let erring = firsts.clone().count();
        // Among more than a few, two are bound to slip at the same place by chance.
        let fewest = erring.div_ceil(RAREST).max(if erring < RAREST { 2 } else { 3 });
        let draw = |(entry, mistake): (&GradebookEntry, &Mistake)| {
            let Some(game) = entry.game else { return Ok(None) };
            reader.play_game(game, |events| {
                mistake.illustrate(&events.take(MOST_EVENTS).collect_vec())
            })
        };

        let mut shared = Vec::new();
        for (count, example) in commonest(all, fewest, |(_, it)| it.fingerprint) {
            shared.extend(draw(example)?.map(|drawn| (count, drawn)));
        }
        let mut causes = Vec::new();
        for (count, example) in commonest(firsts.clone(), fewest, |(_, it)| &it.cause) {
            causes.extend(draw(example)?.map(|drawn| (count, example.1.cause.clone(), drawn)));
        }
        let refusals = class.iter().flat_map(|entry| &entry.missteps.refusals);
        let refusals = commonest(refusals, 1, |reason| kind_of_refusal(reason));
        Ok(Self {
            erring,
            shared,
            causes,
            stages: stages(firsts.map(|(_, mistake)| mistake.stage).collect()),
            refusals: refusals.map(|(count, reason)| (count, reason.clone())).collect(),
        })
    }
}

/// The first item of each of the largest groups that have at least `fewest`, with how many it has.
fn commonest<T: Copy, K: Hash + Eq>(
    items: impl Iterator<Item = T>,
    fewest: usize,
    key: impl Fn(T) -> K,
) -> impl Iterator<Item = (usize, T)> {
    let groups = items.enumerate().into_group_map_by(|&(_, item)| key(item)).into_values();
    let groups = groups.filter(|group| group.len() >= fewest);
    let largest = groups.sorted_by_key(|group| (Reverse(group.len()), group[0].0)).take(NAMED);
    largest.map(|group| (group.len(), group[0].1))
}

/// Counts positions by stretches of the game that are equally long.
fn stages(mut positions: Vec<Progress>) -> Vec<(usize, String)> {
    positions.sort_by_key(|it| Reverse(it.to_go));
    let Some((first, last)) = positions.first().zip(positions.last()) else { return Vec::new() };
    let length = (first.to_go - last.to_go + 1).div_ceil(STAGES);
    let stage = |it: &Progress| (first.to_go - it.to_go) / length;
    let stages = positions.chunk_by(|one, other| stage(one) == stage(other));
    stages.map(|stage| (stage.len(), stage[0].up_to(stage[stage.len() - 1]))).collect()
}

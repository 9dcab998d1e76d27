//! Judges a timeline's moves on a thread of its own, so that playback begins at once.

use std::collections::BTreeMap;
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;

use crate::records::replay::{Judge, Timeline};
use crate::rules::game::{Judgement, Unlimited};
use crate::state::{Header, TimedEvent};

/// The verdicts so far. Each event is judged once, however long the timeline grows.
pub(super) struct Verdicts {
    by_event: BTreeMap<usize, Judgement>,
    /// How many events have been sent to be judged.
    sent: usize,
    /// Some of those are yet to come back.
    is_waiting: bool,
    events: Sender<Vec<TimedEvent>>,
    judged: Receiver<Vec<(usize, Judgement)>>,
}

impl Verdicts {
    pub(super) fn new(header: Header) -> Self {
        let (events, news) = mpsc::channel::<Vec<TimedEvent>>();
        let (done, judged) = mpsc::channel();
        thread::spawn(move || {
            let (mut timeline, mut judge) = (Timeline::new(&header), Judge::default());
            news.into_iter().try_for_each(|news| {
                let start = timeline.events().len();
                timeline.extend(news.into_iter().map(Ok)).ok()?;
                let games = timeline.games(start);
                let verdicts = games.flat_map(|game| judge.judge(&timeline, &game, &Unlimited(0)));
                done.send(verdicts.collect()).ok()
            })
        });
        Self { by_event: BTreeMap::new(), sent: 0, is_waiting: false, events, judged }
    }

    /// Takes in the verdicts that are ready, and asks for those on any newer events.
    pub(super) fn update(&mut self, timeline: &Timeline) {
        if let Ok(judged) = self.judged.try_recv() {
            self.by_event.extend(judged);
            self.is_waiting = false;
        }
        if !self.is_waiting
            && let news @ [_, ..] = &timeline.events()[self.sent..]
        {
            self.sent += news.len();
            self.is_waiting = self.events.send(news.to_vec()).is_ok();
        }
    }

    /// The verdict on the event at this index.
    pub(super) fn on(&self, event: usize) -> Option<&Judgement> {
        self.by_event.get(&event)
    }

    /// Whether any are still being worked out, with none at hand.
    pub(super) fn are_pending(&self) -> bool {
        self.is_waiting && self.by_event.is_empty()
    }

    /// The index of the first mistake after this event, going round at the end.
    pub(super) fn next_mistake(&self, after: usize) -> Option<usize> {
        let mut in_turn = self.by_event.range(after + 1..).chain(self.by_event.range(..=after));
        in_turn.find(|(_, judgement)| judgement.lesson().is_some()).map(|(&event, _)| event)
    }
}

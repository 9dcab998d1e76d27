//! Plays a session back on this terminal, under the control of keys.

mod controls;
mod screen;

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use crate::records::replay::{Error, Review, Timeline};
use crate::rules::board::Palette;
use crate::rules::game::Unlimited;
use crate::state::{BoxError, Header, Record, TimedEvent};
use crossterm::event::{self, Event};
use jiff::tz::TimeZone;
use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};

pub(super) use controls::{Controls, Pace};
use screen::Screen;

/// The longest wait before looking again for signals, new events and the review.
const TICK: Duration = Duration::from_millis(100);

/// Shows `record`, and whatever `news` adds to it, until a key or a signal says to stop.
pub(super) fn run(
    record: Record<'_>,
    mut controls: Controls,
    mut news: impl FnMut() -> Result<Vec<TimedEvent>, BoxError>,
) -> anyhow::Result<()> {
    let wants_color = std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty());
    let palette = if wants_color { Palette::Color } else { Palette::Plain };
    let mut timeline = Timeline::new(&record.header);
    // What comes before a fault is still shown, and the fault is reported afterwards.
    let mut whole = timeline.extend(record.events);
    if timeline.slides().is_empty() {
        whole?;
        anyhow::bail!("it has no events");
    }

    let stop = Arc::new(AtomicBool::new(false));
    for signal in [SIGHUP, SIGINT, SIGQUIT, SIGTERM] {
        signal_hook::flag::register(signal, Arc::clone(&stop))?;
    }
    let mut screen = Screen::take_over(record.header.title(&TimeZone::system()), palette)?;
    let mut background = BackgroundReview::new(record.header);
    let keys = keys();
    while !stop.load(Ordering::Relaxed) {
        if whole.is_ok() {
            whole = news()
                .map_err(Error::Source)
                .and_then(|news| timeline.extend(news.into_iter().map(Ok)));
        }
        let review = background.review(&timeline);
        let due = controls.advance(&timeline, review, Instant::now());
        screen.draw(&timeline, &controls, review, whole.as_ref().err())?;
        match keys.recv_timeout(due.unwrap_or(TICK).min(TICK)) {
            Ok(Event::Key(key)) if controls.press(key, &timeline).is_break() => break,
            Ok(Event::Resize(..)) => screen.forget(),
            Ok(_) | Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => break,
        }
    }
    Ok(whole?)
}

/// Reads keys on a thread of its own. Once a terminal has been closed, crossterm never returns
/// from a read, and the signal to stop would go unheeded.
fn keys() -> mpsc::Receiver<Event> {
    let (pressed, keys) = mpsc::channel();
    thread::spawn(move || {
        std::iter::from_fn(|| event::read().ok()).try_for_each(|key| pressed.send(key))
    });
    keys
}

/// Reviews on a thread of its own, so that playback begins at once.
struct BackgroundReview {
    header: Header,
    /// The latest review that is finished.
    done: Option<Review>,
    /// How many events the latest review that was begun covers.
    covered: usize,
    coming: Option<mpsc::Receiver<Review>>,
}

impl BackgroundReview {
    fn new(header: Header) -> Self {
        Self { header, done: None, covered: 0, coming: None }
    }

    /// The latest review. If the timeline has grown since, another is begun.
    fn review(&mut self, timeline: &Timeline) -> Option<&Review> {
        if let Some(review) = self.coming.as_ref().and_then(|coming| coming.try_recv().ok()) {
            self.done = Some(review);
            self.coming = None;
        }
        if self.coming.is_none() && self.covered < timeline.events().len() {
            let header = self.header;
            let events = timeline.events().to_vec();
            let (done, coming) = mpsc::channel();
            self.covered = events.len();
            self.coming = Some(coming);
            thread::spawn(move || {
                let timeline = Timeline::of(&header, events).ok()?;
                done.send(Review::of(&timeline, &Unlimited(0))).ok()
            });
        }
        self.done.as_ref()
    }
}

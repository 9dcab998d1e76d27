//! Plays a session back on this terminal, under the control of keys.

mod controls;
mod screen;
mod verdicts;

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use crate::records::replay::{Error, Timeline};
use crate::rules::board::Palette;
use crate::state::{BoxError, Record, TimedEvent};
use crossterm::event::{self, Event};
use jiff::tz::TimeZone;
use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};

pub(super) use controls::{Controls, Pace};
use screen::Screen;
use verdicts::Verdicts;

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
    let mut verdicts = Verdicts::new(record.header);
    let keys = keys();
    while !stop.load(Ordering::Relaxed) {
        if whole.is_ok() {
            whole = news()
                .map_err(Error::Source)
                .and_then(|news| timeline.extend(news.into_iter().map(Ok)));
        }
        verdicts.update(&timeline);
        let due = controls.advance(&timeline, &verdicts, Instant::now());
        screen.draw(&timeline, &controls, &verdicts, whole.as_ref().err())?;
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

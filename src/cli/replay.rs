//! `gridhall replay`

use std::io::{self, IsTerminal, Write};
use std::thread;
use std::time::Duration;

use crate::records::replay::write_transcript;
use crate::state::{BoxError, Record};
use itertools::Itertools;
use jiff::tz::TimeZone;

use super::settings::Settings;
use super::source::{Found, Source};
use super::viewer::{self, Controls, Pace};

/// How often a live session is looked at.
const POLL: Duration = Duration::from_millis(100);

#[derive(clap::Args)]
pub(crate) struct Args {
    #[command(flatten)]
    source: Source,

    /// How many times faster than the player to go
    #[arg(long, value_name = "N", default_value = "1", value_parser = speed)]
    speed: f64,

    /// Begin paused, and step with Enter or the arrow keys
    #[arg(long)]
    step: bool,

    /// Go to the latest move of a live session, and show each new one
    #[arg(long)]
    follow: bool,

    #[command(flatten)]
    settings: Settings,
}

fn speed(text: &str) -> Result<f64, &'static str> {
    let speed = text.trim_end_matches('x').parse().ok();
    speed
        .filter(|speed| (0.01..=1e6).contains(speed))
        .ok_or("give a number from 0.01, such as 0.5 or 4")
}

impl Args {
    pub(super) fn run(self) -> anyhow::Result<()> {
        let pace = match (self.step, self.follow) {
            (true, _) => Pace::Paused,
            (false, true) => Pace::Live,
            (false, false) => Pace::Playing,
        };
        let found = self.source.find(self.settings)?;
        let controls = io::stdout().is_terminal().then(|| Controls::new(pace, self.speed));
        let zone = &TimeZone::system();
        if !self.follow {
            return found.with_record(|record| match controls {
                Some(controls) => viewer::run(record, controls, || Ok(Vec::new())),
                None => super::print(|out| Ok(write_transcript(record, zone, out)?)),
            });
        }

        let Found::Stored(reader, session, _) = found else {
            super::wrong_usage("--follow needs a session in the journal, not a file")
        };
        let (Record { header, events }, mut tail) = reader.follow(session)?;
        if let Some(controls) = controls {
            return viewer::run(Record { header, events }, controls, || Ok(tail.news()?));
        }
        let later = std::iter::from_fn(|| {
            // Whatever has been printed should be seen before the wait.
            if io::stdout().flush().is_err() || !tail.is_open() {
                return None;
            }
            thread::sleep(POLL);
            Some(tail.news().map_err(BoxError::from))
        });
        let events = Box::new(events.chain(later.flatten_ok()));
        Ok(write_transcript(Record { header, events }, zone, &mut io::stdout())?)
    }
}

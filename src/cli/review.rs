//! `gridhall review`

use std::io::Write;

use crate::records::replay::{Review, Timeline};
use crate::rules::game::Unlimited;
use jiff::tz::TimeZone;

use super::batch::progress_bar;
use super::settings::Settings;
use super::source::Source;

#[derive(clap::Args)]
pub(crate) struct Args {
    #[command(flatten)]
    source: Source,

    #[command(flatten)]
    settings: Settings,
}

impl Args {
    pub(super) fn run(self, out: &mut impl Write) -> anyhow::Result<()> {
        self.source.find(self.settings)?.with_record(|record| {
            let mut timeline = Timeline::new(&record.header);
            // What comes before a fault is still reviewed.
            let whole = timeline.extend(record.events);
            let spinner = progress_bar(None);
            let review = Review::of(&timeline, &Unlimited(0));
            drop(spinner);
            write!(out, "{}\n{review}", record.header.title(&TimeZone::system()))?;
            Ok(whole?)
        })
    }
}

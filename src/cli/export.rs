//! `gridhall export`

use std::io::Write;

use crate::records::replay::{write_cast, write_jsonl, write_page};
use jiff::tz::TimeZone;

use super::settings::Settings;
use super::source::Source;
use crate::rules::game::Unlimited;

#[derive(clap::Args)]
pub(crate) struct Args {
    #[command(flatten)]
    source: Source,

    /// The form to write
    #[arg(long, default_value = "jsonl", ignore_case = true)]
    format: Format,

    #[command(flatten)]
    settings: Settings,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    /// JSON Lines, which replay, review and verify read back
    Jsonl,
    /// An asciicast, for asciinema play
    Cast,
    /// One page with the board, the moves and the review
    Html,
}

impl Args {
    pub(super) fn run(self, out: &mut impl Write) -> anyhow::Result<()> {
        let found = self.source.find(self.settings)?;
        let player = match self.format {
            Format::Html => found.player()?,
            Format::Jsonl | Format::Cast => None,
        };
        found.with_record(|record| {
            Ok(match self.format {
                Format::Jsonl => write_jsonl(record, out),
                Format::Cast => write_cast(record, out),
                Format::Html => write_page(record, player, &TimeZone::system(), &Unlimited(0), out),
            }?)
        })
    }
}

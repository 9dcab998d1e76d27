//! `gridhall sessions`

use std::fmt::Display;
use std::io::{self, Write};

use gridhall::game::Outcome;
use gridhall::replay::{Summary, clock, local_time, write_line};
use jiff::tz::TimeZone;
use serde::Serialize;

use super::settings::Settings;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// Print a JSON object a line
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    settings: Settings,
}

#[derive(Serialize)]
struct Listing {
    #[serde(flatten)]
    summary: Summary,
    peer: String,
}

impl Args {
    pub(super) fn run(self, out: &mut impl Write) -> anyhow::Result<()> {
        let reader = self.settings.reader()?;
        let zone = TimeZone::system();
        if !self.json {
            let titles =
                [&"ID", &"STARTED", &"LENGTH", &"GAMES", &"WON", &"MOVES", &"STATE", &"FROM"];
            write_row(titles.map(|title| title as _), out)?;
        }
        reader.each_session(|stored| {
            let listing = Listing { summary: Summary::from(&stored.record), peer: stored.peer };
            let written =
                if self.json { write_line(&listing, out) } else { listing.write(&zone, out) };
            Ok(written?)
        })
    }
}

impl Listing {
    fn write(&self, zone: &TimeZone, out: &mut impl Write) -> io::Result<()> {
        let Summary { id, started, last_active, ending, games } = &self.summary;
        let won = games.iter().filter(|game| game.result == Some(Outcome::Won)).count();
        let moves: usize = games.iter().map(|game| game.moves).sum();
        let length = clock(last_active.duration_since(*started));
        let state = ending.map_or("open".into(), |ending| ending.to_string());
        let started = local_time(*started, zone);
        write_row([id, &started, &length, &games.len(), &won, &moves, &state, &self.peer], out)
    }
}

/// Widths are fixed, so that a long listing is printed as it is read.
fn write_row(cells: [&dyn Display; 8], out: &mut impl Write) -> io::Result<()> {
    let [id, started, length, games, won, moves, state, from] = cells;
    writeln!(
        out,
        "{id:>5}  {started:19} {length:>7} {games:>5} {won:>3} {moves:>5}  {state:12} {from}"
    )
}

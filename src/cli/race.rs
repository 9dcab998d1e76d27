//! `gridhall race`

use std::io::Write;

use super::office::ask;
use super::settings::Settings;
use crate::dashboard::Standings;
use crate::server::operations::{EndRace, OpenRace, ShowRace, StartRace};
use crate::session::race::Phase;
use crate::text::counted;
use crate::text::tables::{Aligned, Rows, row};

#[derive(clap::Subcommand)]
pub(crate) enum Command {
    /// Deal a fresh puzzle in secret, and invite everyone to join
    Open {
        /// What a player would type for it, such as sudoku 6 or peg puzzle medium
        #[arg(default_value = "peg puzzle easy")]
        puzzle: Vec<String>,

        /// Only for the students in this section
        #[arg(long, value_name = "NAME")]
        section: Option<String>,

        #[command(flatten)]
        settings: Settings,
    },
    /// Count down, and give the puzzle to all who have joined
    Start(Settings),
    /// Show the standings
    Show(Settings),
    /// End the race, or call it off
    End(Settings),
}

impl Command {
    pub(super) fn run(self, out: &mut impl Write) -> anyhow::Result<()> {
        match self {
            Self::Open { puzzle, section, settings } => {
                let race =
                    ask(&settings.folder()?, &OpenRace { puzzle: puzzle.join(" "), section })?;
                writeln!(out, "A race is open: {}. Players type race to join.", race.name)?;
                Ok(writeln!(out, "When they have, run: gridhall race start")?)
            }
            Self::Start(settings) => {
                let racers = ask(&settings.folder()?, &StartRace)?;
                Ok(writeln!(out, "The race has begun, with {}.", counted(racers, "racer"))?)
            }
            Self::Show(settings) => write(&ask(&settings.folder()?, &ShowRace)?, out),
            Self::End(settings) => write(&ask(&settings.folder()?, &EndRace)?, out),
        }
    }
}

fn write(race: &Standings, out: &mut impl Write) -> anyhow::Result<()> {
    let Standings { name, racers, finished, leaders, .. } = race;
    match race.phase {
        Phase::Open | Phase::Countdown => writeln!(out, "{name}: {racers} joined, not yet begun."),
        Phase::Running => writeln!(out, "{name}: under way, {finished} of {racers} finished."),
        Phase::Over => writeln!(out, "{name}: over, {finished} of {racers} finished."),
    }?;
    let rows = leaders.iter().map(|racer| {
        let result = racer.time.clone().unwrap_or_else(|| format!("{} left", racer.left));
        vec![racer.number.to_string(), racer.name.clone().unwrap_or_default(), result]
    });
    let header = (!leaders.is_empty()).then(|| row(["RACER", "NAME", "RESULT"]));
    Ok(Aligned::new(out).write(header.into_iter().chain(rows))?)
}

//! `gridhall who`

use std::collections::HashSet;
use std::io::Write;

use gridhall::class::Standing;
use gridhall::game::counted;
use gridhall::journal::{Listing, Reader, Student};
use gridhall::replay::{clock, printable};
use gridhall::server::{Order, Presence};
use itertools::Itertools;

use super::settings::Settings;
use super::tables::{Aligned, Rows, row};

/// A player who has not won is marked as stuck after this long without a line, or this many
/// refusals among their latest lines, or at a dead end.
const IDLE_SECONDS: u64 = 5 * 60;
const REFUSALS: u32 = 3;

#[derive(clap::Args)]
pub(crate) struct Args {
    #[command(flatten)]
    settings: Settings,
}

impl Args {
    pub(super) fn run(self, out: &mut impl Write) -> anyhow::Result<()> {
        let folder = self.settings.folder()?;
        let (present, reader): (Vec<Presence>, _) =
            (Order::Who.send(&folder)?, Reader::open(&folder)?);
        let mut rows = vec![row("SESSION NAME ID GAME PROGRESS IDLE REFUSED STUCK".split(' '))];
        for (player, session) in
            present.iter().zip(reader.find_all(present.iter().map(|it| it.session))?)
        {
            rows.push(cells(player, &session, &reader)?);
        }
        match present.len() {
            0 => writeln!(out, "No one is connected.")?,
            _ => Aligned::new(&mut *out).write(rows)?,
        }

        let here: HashSet<_> =
            present.iter().filter_map(|player| player.student.as_ref()).collect();
        let students = reader.students()?;
        let absent =
            students.iter().filter(|student| student.is_enrolled() && !here.contains(&student.id));
        let (never, gone): (Vec<&Student>, _) =
            absent.partition(|student| student.session.is_none());
        for (students, heading) in [(gone, "not connected now"), (never, "never connected")] {
            if !students.is_empty() {
                let lines = students
                    .iter()
                    .map(|student| printable(&format!("  {}  {}", student.id, student.name)));
                writeln!(
                    out,
                    "\n{} {heading}:\n{}",
                    counted(students.len(), "student"),
                    lines.format("\n")
                )?;
            }
        }
        Ok(())
    }
}

fn cells(player: &Presence, session: &Listing, reader: &Reader) -> anyhow::Result<Vec<String>> {
    let game = session.game().filter(|_| !player.game.is_empty());
    let standing = game.map(|game| Standing::of(reader, game, None)).transpose()?.flatten();
    let refusals = standing.as_ref().map_or(0, Standing::recent_refusals);
    let (progress, stuck) = match &standing {
        None if game.is_some() => ("damaged", ""),
        None => ("logging in", ""),
        Some(standing) if standing.is_won() => ("won", ""),
        Some(standing) => (
            &*standing.latest.words,
            match () {
                () if standing.is_at_dead_end => "dead end",
                () if refusals >= REFUSALS => "refusals",
                () if player.idle.as_secs() >= IDLE_SECONDS => "idle",
                () => "",
            },
        ),
    };
    Ok(row([
        &*player.session.to_string(),
        &player.name,
        player.student.as_deref().unwrap_or("-"),
        &player.game,
        progress,
        &clock(player.idle.try_into()?),
        &format!("{refusals} of last {}", Standing::RECENT),
        stuck,
    ]))
}

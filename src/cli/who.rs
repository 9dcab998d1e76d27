//! `gridhall who`

use std::collections::HashSet;
use std::io::{self, Write};

use super::settings::Settings;
use super::tables::{Aligned, Rows, row};
use crate::course::{Roster, Standing, Stuck, Student, in_section};
use crate::records::journal::{Reader, StoredSession};
use crate::server::ask;
use crate::server::operations::{SessionInfo, Who};
use crate::session::hall::Activity;
use crate::text::{clock, counted, printable};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// Only the students in this section
    #[arg(long)]
    section: Option<String>,

    #[command(flatten)]
    settings: Settings,
}

impl Args {
    pub(super) fn run(self, out: &mut impl Write) -> anyhow::Result<()> {
        let folder = self.settings.folder()?;
        let mut present = ask(&folder, &Who)?;
        let reader = Reader::open(&folder)?;
        let roster = Roster::read(&reader)?;
        let students = in_section(roster.students(), self.section.as_deref())?;
        if self.section.is_some() {
            let members: HashSet<_> = students.iter().map(|student| &student.id).collect();
            present.retain(|player| player.student.as_ref().is_some_and(|id| members.contains(id)));
        }
        let sessions = reader.find_all(present.iter().map(|player| player.session))?;
        let mut rows = vec![row("SESSION NAME ID GAME PROGRESS IDLE REFUSED STUCK".split(' '))];
        for (player, session) in present.iter().zip(&sessions) {
            rows.push(cells(player, session, &reader)?);
        }
        if present.is_empty() {
            writeln!(out, "No one is connected.")?;
        } else {
            Aligned::new(&mut *out).write(rows)?;
        }

        let here: HashSet<_> = present.iter().filter_map(|it| it.student.as_ref()).collect();
        let absent = students.into_iter().filter(|student| !here.contains(&student.id));
        let (never, gone): (Vec<_>, Vec<_>) = absent.partition(|student| student.session.is_none());
        write_students(&gone, "not connected now", out)?;
        Ok(write_students(&never, "never connected", out)?)
    }
}

fn cells(
    player: &SessionInfo,
    session: &StoredSession,
    reader: &Reader,
) -> anyhow::Result<Vec<String>> {
    let game = if player.activity == Activity::LoggingIn { None } else { session.game() };
    let standing = match game {
        Some(game) => Standing::read(reader, game)?,
        None => None,
    };
    let progress = match &standing {
        Some(standing) if standing.is_won() => "won".into(),
        Some(standing) => standing.latest.progress.to_string(),
        None if game.is_some() => "damaged".into(),
        None => "logging in".into(),
    };
    let refusals = standing.as_ref().map_or(0, Standing::recent_refusals);
    let stuck = standing.and_then(|standing| Stuck::of(&standing, player.idle));
    Ok(vec![
        player.session.to_string(),
        player.name.clone(),
        player.student.as_ref().map_or("-".into(), ToString::to_string),
        player.activity.to_string(),
        progress,
        clock(player.idle.try_into()?),
        format!("{refusals} of last {}", Standing::RECENT),
        stuck.map(|reason| reason.to_string()).unwrap_or_default(),
    ])
}

fn write_students(students: &[&Student], heading: &str, out: &mut impl Write) -> io::Result<()> {
    if !students.is_empty() {
        writeln!(out, "\n{} {heading}:", counted(students.len(), "student"))?;
    }
    for student in students {
        writeln!(out, "{}", printable(&format!("  {}  {}", student.id, student.name)))?;
    }
    Ok(())
}

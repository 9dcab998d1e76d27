//! `gridhall who`

use std::collections::HashSet;
use std::io::{self, Write};

use itertools::Itertools;
use jiff::Timestamp;

use super::office::ask;
use super::settings::Settings;
use crate::course::{Roster, Student, in_section};
use crate::records::journal::Reader;
use crate::server::operations::{SessionInfo, Who};
use crate::state::Tries;
use crate::text::tables::{Aligned, Rows, row};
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
        let header = row("SESSION NAME ID GAME PROGRESS IDLE REFUSED STUCK".split(' '));
        if present.is_empty() {
            writeln!(out, "No one is connected.")?;
        } else {
            Aligned::new(&mut *out).write([header].into_iter().chain(present.iter().map(cells)))?;
        }
        write_hands(&present, out)?;

        let here: HashSet<_> = present.iter().filter_map(|it| it.student.as_ref()).collect();
        let absent = students.into_iter().filter(|student| !here.contains(&student.id));
        let (never, gone): (Vec<_>, Vec<_>) = absent.partition(|student| student.session.is_none());
        write_students(&gone, "not connected now", out)?;
        Ok(write_students(&never, "never connected", out)?)
    }
}

fn cells(player: &SessionInfo) -> Vec<String> {
    vec![
        player.session.to_string(),
        player.name.clone(),
        player.student.as_ref().map_or("-".into(), ToString::to_string),
        player.activity.to_string(),
        player.progress.clone(),
        clock(player.idle.try_into().unwrap_or_default()),
        format!("{} of last {}", player.refusals, Tries::RECENT),
        player.hand.iter().map(|_| "hand up").chain(player.stuck.as_deref()).join(", "),
    ]
}

/// Whoever has waited longest comes first.
fn write_hands(present: &[SessionInfo], out: &mut impl Write) -> io::Result<()> {
    let hands = present.iter().filter_map(|player| Some((player, player.hand.as_ref()?)));
    let hands = hands.sorted_by_key(|(_, hand)| hand.raised).collect_vec();
    if !hands.is_empty() {
        writeln!(out, "\n{} up:", counted(hands.len(), "hand"))?;
    }
    for (SessionInfo { session, name, .. }, hand) in hands {
        let waited = clock(Timestamp::now().duration_since(hand.raised));
        let note = hand.note.as_ref().map_or_default(|note| format!(": {note}"));
        writeln!(out, "{}", printable(&format!("  {session}  {name}, for {waited}{note}")))?;
    }
    Ok(())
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

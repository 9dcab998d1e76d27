//! `gridhall verify`

use std::io::Write;

use crate::records::journal;
use crate::records::replay::verify;
use crate::state::Record;
use crate::text::counted;
use anyhow::ensure;
use itertools::Itertools;

use super::batch::progress_bar;
use super::settings::Settings;
use super::source::Source;

#[derive(clap::Args)]
#[command(mut_arg("source", |source| source.required(false)))]
pub(crate) struct Args {
    #[command(flatten)]
    source: Option<Source>,

    #[command(flatten)]
    settings: Settings,
}

impl Args {
    pub(super) fn run(self, out: &mut impl Write) -> anyhow::Result<()> {
        let (sessions, events) = match self.source {
            Some(source) => {
                (1, source.find(self.settings)?.with_record(|record| Ok(verify(record)?))?)
            }
            None => every_session(self.settings, out)?,
        };
        let sessions = counted(sessions, "session");
        let events = counted(events, "event");
        Ok(writeln!(out, "Verified {sessions}, with {events}.")?)
    }
}

/// Names the first bad event of each session that has one, and counts the sessions and events.
///
/// A game that spans sessions is run through the rules once, with the last session that had it.
fn every_session(settings: Settings, out: &mut impl Write) -> anyhow::Result<(usize, usize)> {
    let reader = settings.reader()?;
    let progress = progress_bar(None);
    let mut sessions = 0;
    let mut events = 0;
    let mut wrong = 0;
    let resumptions = reader.resumptions()?;
    for batch in &reader.sessions().chunks(4096) {
        let batch: Vec<_> = batch.try_collect()?;
        let verdicts = reader.in_parallel(&batch, |reader, session| {
            let check = |record: Result<Record<'_>, journal::Error>| anyhow::Ok(verify(record?)?);
            // A fault is named by its place in the whole record, as gridhall verify ID names it.
            let verdict = check(reader.unresumed_record(session, &resumptions));
            anyhow::Ok(verdict.or_else(|_| check(reader.record(session))))
        })?;
        for (session, verdict) in batch.iter().zip(verdicts) {
            match verdict {
                Ok(count) => events += count,
                Err(fault) => {
                    progress.suspend(|| writeln!(out, "session {}: {fault}", session.id))?;
                    wrong += 1;
                }
            }
        }
        sessions += batch.len();
    }
    ensure!(wrong == 0, "{wrong} of {} did not verify", counted(sessions, "session"));
    Ok((sessions, events))
}

//! Stores the summary of each session that has ended, so that `gridhall sessions` is quick.

use std::time::Duration;

use itertools::Itertools;
use tokio::task::spawn_blocking;
use tokio::time::sleep;
use tracing::debug;

use crate::records::journal::{Journal, Reader};
use crate::session::Services;
use crate::state::{BoxError, SessionId};

/// How long sessions that end are left to gather.
const REST: Duration = Duration::from_secs(1);

/// How many sessions are summed up for one commit.
const AT_ONCE: usize = 64;

/// Runs for ever. It begins with any that an earlier server has left.
pub(super) async fn run(services: &Services) {
    let mut first = SessionId(0);
    loop {
        sleep(REST).await;
        match store_missing(&services.journal, first).await {
            Ok(next) => first = next,
            Err(failure) => debug!(%failure, "cannot sum up sessions"),
        }
        services.session_ended.notified().await;
    }
}

/// Deals with the sessions from `first` on, and gives the one to begin with next time.
async fn store_missing(journal: &Journal, first: SessionId) -> Result<SessionId, BoxError> {
    let folder = journal.folder().clone();
    let (mut reader, sessions) = spawn_blocking(move || {
        let reader = Reader::reopen(&folder)?;
        reader.without_summaries(first).map(|sessions| (reader, sessions))
    })
    .await??;
    let next = sessions.iter().find_or_last(|it| !it.has_ended()).map_or(first, |it| it.id);

    let mut ended = sessions.into_iter().filter(|it| it.has_ended()).collect_vec();
    while !ended.is_empty() {
        let some = ended.split_off(ended.len().saturating_sub(AT_ONCE));
        let summaries;
        (reader, summaries) = spawn_blocking(move || {
            let mut known = reader.summaries();
            // The newest come first, so that a game which spans several is read only once.
            let summaries = some.iter().rev().filter_map(|it| known.new_summary(it)).collect();
            (reader, summaries)
        })
        .await?;
        journal.store_summaries(summaries).await;
    }
    Ok(next)
}

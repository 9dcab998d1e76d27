//! The canned server, with each line first stored as gridhall stores a move: one row in SQLite, in a
//! synced group commit on another thread. It has no rules, drawing, budgets or log, so it shows the
//! most that a server with gridhall's journal could do.

use std::iter;
use std::sync::mpsc;
use std::thread;

use anyhow::Result;
use rusqlite::Connection;
use tokio::sync::mpsc::{UnboundedSender, unbounded_channel};
use tokio::sync::oneshot;

/// The argument with which the benchmark runs itself as this server.
pub(crate) const FLAG: &str = "--stripped-server";

const SETUP: &str = "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL;
    CREATE TABLE events (id INTEGER PRIMARY KEY, session INTEGER NOT NULL, previous INTEGER,
                         time INTEGER NOT NULL, event TEXT NOT NULL) STRICT";

const INSERT: &str = r#"INSERT INTO events (session, previous, time, event)
    VALUES (1000, 100000, 1800000000000, '{"kind":"move","text":"1 1 3 1"}')"#;

type Waiting = oneshot::Sender<()>;

#[derive(Clone)]
pub(crate) struct Journal(mpsc::Sender<Waiting>);

impl Journal {
    pub(crate) fn open() -> Result<Self> {
        let connection = Connection::open("stripped.sqlite")?;
        connection.execute_batch(SETUP)?;
        let (queue, waiting) = mpsc::channel();
        let (done, mut groups) = unbounded_channel();
        thread::spawn(move || commit_in_groups(connection, &waiting, &done));
        tokio::spawn(async move {
            while let Some(group) = groups.recv().await {
                for waiting in group {
                    let _ = waiting.send(());
                }
            }
        });
        Ok(Self(queue))
    }

    /// Waits until one more row is on disk.
    pub(crate) async fn store(&self) -> Result<()> {
        let (sender, stored) = oneshot::channel();
        self.0.send(sender)?;
        Ok(stored.await?)
    }
}

fn commit_in_groups(
    mut connection: Connection,
    queue: &mpsc::Receiver<Waiting>,
    done: &UnboundedSender<Vec<Waiting>>,
) -> Result<()> {
    for first in queue {
        let group: Vec<_> = iter::once(first).chain(queue.try_iter()).collect();
        let transaction = connection.transaction()?;
        let mut insert = transaction.prepare_cached(INSERT)?;
        group.iter().try_for_each(|_| insert.execute([]).map(drop))?;
        drop(insert);
        transaction.commit()?;
        done.send(group)?;
    }
    Ok(())
}

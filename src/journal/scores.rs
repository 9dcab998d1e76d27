//! The quickest wins on each board. Only those that rank are kept, so the table never grows with
//! the journal.

use itertools::Itertools;
use jiff::SignedDuration;
use rusqlite::{Connection, params};

use super::{Error, Reader};

/// How many players rank on one board.
const RANKED: usize = 10;

/// An unassisted win.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Score {
    /// The game and its board or grade.
    pub board: String,
    /// Who won, as only the journal knows them. Each player ranks once on a board.
    pub player: String,
    /// Who won, as others see it.
    pub name: String,
    /// From the deal to the win.
    pub length: SignedDuration,
    /// The moves made, including any that were undone.
    pub moves: u32,
}

impl Score {
    pub(super) fn store(&self, transaction: &Connection, session: i64) -> rusqlite::Result<()> {
        let length = i64::try_from(self.length.as_millis()).unwrap_or(i64::MAX);
        let sql = "SELECT count(*) < ?4 AND NOT ifnull(max(player = ?2), 0)
                   FROM scores WHERE board = ?1 AND length <= ?3";
        let values = params![self.board, self.player, length, RANKED as i64];
        if transaction.prepare_cached(sql)?.query_one(values, |row| row.get(0))? {
            (transaction.prepare_cached("REPLACE INTO scores VALUES (?1, ?2, ?3, ?4, ?5, ?6)")?)
                .execute(params![
                    self.board,
                    self.player,
                    self.name,
                    length,
                    self.moves,
                    session
                ])?;
            let sql = "DELETE FROM scores WHERE board = ?1 AND player IN
                       (SELECT player FROM scores WHERE board = ?1 ORDER BY length LIMIT -1 OFFSET ?2)";
            transaction.prepare_cached(sql)?.execute(params![self.board, RANKED as i64])?;
        }
        Ok(())
    }
}

impl Reader {
    /// Every win that ranks, by board and then best first.
    pub fn scores(&self) -> Result<Vec<Score>, Error> {
        let sql =
            "SELECT board, player, name, length, moves FROM scores ORDER BY board, length, moves";
        let mut statement = self.connection.prepare(sql)?;
        let scores = statement.query_map([], |row| {
            let (board, player, name, length, moves) = row.try_into()?;
            Ok(Score { board, player, name, length: SignedDuration::from_millis(length), moves })
        });
        Ok(scores?.try_collect()?)
    }
}

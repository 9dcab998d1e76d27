//! The quickest wins on each board, and the best attempts at each series. Only the wins that rank
//! are kept, so their table never grows with the journal.

use itertools::Itertools;
use jiff::{SignedDuration, Timestamp};
use rusqlite::{Connection, params};

use super::{Error, Reader, disclosures};
use crate::rules::catalog;
use crate::state::{AssignmentName, Feat, SessionId, StudentId};

/// How many players rank on one board.
const RANKED: usize = 10;

/// What stands before a guest's name. An id has no blank, so a guest is never taken for a student.
const GUEST: &str = "guest ";

/// An unassisted win, or attempt at a series.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Score {
    /// The game and its board or grade.
    pub board: String,
    /// Who won. Each player ranks once on a board.
    pub winner: Winner,
    /// From the deal to the win, or to the last right answer.
    pub length: SignedDuration,
    pub feat: Feat,
}

/// Who has won.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Winner {
    /// The guest who had this name.
    Guest(String),
    /// The student with this id.
    Student(StudentId),
}

/// The win of a game that had no help itself. It ranks unless its puzzle had help in another game.
#[derive(Clone, Debug)]
pub(crate) struct Win {
    /// The game and its board or grade.
    pub board: String,
    pub winner: Winner,
    /// From the deal to the win.
    pub length: SignedDuration,
    /// The moves made, including any that were undone.
    pub moves: u32,
    /// The game's name in the catalog.
    pub game: &'static str,
    /// Its opening position.
    pub setup: String,
    /// It was dealt to this player alone, so help with it in any session since was help for them.
    pub is_fresh: bool,
}

impl Win {
    pub(super) fn store(
        &self,
        transaction: &Connection,
        session: SessionId,
        time: i64,
    ) -> rusqlite::Result<()> {
        let Self { board, winner, length, moves, .. } = self;
        let length = i64::try_from(length.as_millis()).unwrap_or(i64::MAX);
        let (player, name) = match winner {
            Winner::Guest(name) => (format!("{GUEST}{}", name.to_lowercase()), name.as_str()),
            Winner::Student(id) => (id.to_string(), ""),
        };
        let run = |sql| transaction.prepare_cached(sql);

        let is_beaten = "SELECT count(*) >= ?4 OR ifnull(max(player = ?2), 0)
                         FROM scores WHERE board = ?1 AND length <= ?3";
        let values = params![board, player, length, RANKED as i64];
        if run(is_beaten)?.query_one(values, |row| row.get(0))?
            || self.had_help(transaction, session, time.saturating_sub(length))?
        {
            return Ok(());
        }
        run("REPLACE INTO scores VALUES (?1, ?2, ?3, ?4, ?5, ?6)")?
            .execute(params![board, player, name, length, moves, session])?;
        let trim = "DELETE FROM scores WHERE board = ?1 AND player IN
                    (SELECT player FROM scores WHERE board = ?1 ORDER BY length LIMIT -1 OFFSET ?2)";
        run(trim)?.execute(params![board, RANKED as i64]).map(drop)
    }

    /// Few wins are quick enough to get this far, so the puzzle's identity is worked out only here.
    fn had_help(
        &self,
        transaction: &Connection,
        session: SessionId,
        dealt: i64,
    ) -> rusqlite::Result<bool> {
        let puzzle = catalog::identity(self.game, &self.setup);
        let sql = "SELECT 1 FROM helped WHERE puzzle = ?1 AND session = ?2
                   UNION ALL SELECT 1 FROM helped WHERE ?4 AND puzzle = ?1 AND time >= ?3";
        transaction.prepare_cached(sql)?.exists(params![puzzle, session, dealt, self.is_fresh])
    }
}

impl Reader {
    /// Every win that ranks, by board and then best first.
    pub(crate) fn scores(&self) -> Result<Vec<Score>, Error> {
        let sql =
            "SELECT board, player, name, length, moves FROM scores ORDER BY board, length, moves";
        let mut statement = self.connection.prepare(sql)?;
        let scores = statement.query_map([], |row| {
            let (board, player, name, length, moves): (_, String, _, _, _) = row.try_into()?;
            let winner = if player.starts_with(GUEST) {
                Winner::Guest(name)
            } else {
                Winner::Student(StudentId::new(&player))
            };
            let length = SignedDuration::from_millis(length);
            Ok(Score { board, winner, length, feat: Feat::Win { moves } })
        });
        Ok(scores?.try_collect()?)
    }

    /// The students who rank at a series since it `opens`, each by their best attempt at `count`
    /// questions: the most right first, and then the quickest. They are filed under `board`.
    pub(crate) fn series_scores(
        &self,
        series: &AssignmentName,
        opens: Option<Timestamp>,
        count: usize,
        board: &str,
    ) -> Result<Vec<Score>, Error> {
        let mut statement = self.connection.prepare_cached(
            "SELECT student, solved, out_of, length FROM series_scores JOIN students ON id = student
             WHERE assignment = ?1 AND time >= ?2 AND out_of = ?3 AND code_hash NOT NULL
             ORDER BY solved DESC, length, time",
        )?;
        let scores = statement.query_map(
            params![series, disclosures::millis(opens), count as i64],
            |row| {
                let (student, right, out_of, length) = row.try_into()?;
                Ok(Score {
                    board: board.into(),
                    winner: Winner::Student(student),
                    length: SignedDuration::from_millis(length),
                    feat: Feat::Answers { right, out_of },
                })
            },
        )?;
        Ok(scores
            .process_results(|all| all.unique_by(|it| it.winner.clone()).take(RANKED).collect())?)
    }
}

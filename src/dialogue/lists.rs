//! What `who`, `scores`, `history`, `assignments` and `moves` list, as data.
//!
//! A list holds only what its player may be told, so no rendering of it can leak anything.

use std::sync::Arc;

use jiff::{SignedDuration, ZonedDateTime};
use serde::{Deserialize, Serialize};

use crate::state::{AssignmentName, Feat, GameSummary, Points, QuestionSet};

/// The data in an answer.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum List {
    Players(PlayerList),
    Scores(ScoreList),
    Games(GameList),
    Assignments(AssignmentList),
    /// Legal moves, in their plain spelling.
    Moves(Vec<String>),
    /// An attempt's questions after so many, for a program. A person is shown one at a time.
    Questions(Arc<QuestionSet>, usize),
}

/// The answer to `who`.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct PlayerList {
    /// As many as fit a screen, by name.
    pub players: Vec<PlayerRow>,
    /// How many there are in all.
    pub total: usize,
    /// Only those with a certain name were asked for.
    pub is_search: bool,
    pub audience: Audience,
}

/// Whom a list of players is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Audience {
    /// A student, who can see everyone.
    Student,
    /// A guest, who is told only how many students there are.
    Guest { hidden_students: usize },
}

/// One player, as another sees them.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct PlayerRow {
    pub name: String,
    /// What they are playing, in a few words.
    pub game: String,
    /// They do not want to be watched.
    pub is_private: bool,
    /// They are the one who asked.
    pub is_you: bool,
}

/// The answer to `scores`.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct ScoreList {
    /// As many as fit a screen. Each board's come together, the quickest first.
    pub wins: Vec<ScoreRow>,
    /// Wins on more than one board were asked for, so each may have been cut short.
    pub has_several_boards: bool,
    /// Only the boards with certain words in their names were asked for.
    pub is_search: bool,
}

/// One win that ranks, or one attempt at a series.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct ScoreRow {
    /// The game and its board or grade.
    pub board: String,
    /// From 1, on that board.
    pub rank: usize,
    /// Who won.
    pub name: String,
    /// From the deal to the win, or to an attempt's last right answer.
    pub length: SignedDuration,
    pub feat: Feat,
}

/// The answer to `history`.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct GameList {
    /// A few games up to the one that was asked about, or else the latest few, each after its
    /// number. There are none if there is no such game.
    pub games: Vec<(usize, GameSummary)>,
    /// The number of the game that was asked about, or else of the last that was played.
    pub number: usize,
    /// Its latest steps, as they are typed.
    pub steps: Vec<String>,
    /// That game has earlier steps too.
    pub has_earlier_steps: bool,
}

/// The answer to `assignments`, and a part of the answer to `login`.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct AssignmentList {
    pub assignments: Vec<AssignmentRow>,
    /// It has only those that a win would earn points for now.
    pub is_to_do: bool,
}

/// One assignment, as it stands for one student.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct AssignmentRow {
    pub name: AssignmentName,
    /// The most that it can earn.
    pub out_of: Points,
    /// What the student has earned, unless their game is damaged, they are excused, or it would give
    /// an answer away.
    pub points: Option<Points>,
    /// Why, where the status alone does not say.
    pub why: Option<String>,
    /// The instructor has set the grade, and `why` is in their words.
    pub is_set_by_hand: bool,
    pub status: WorkStatus,
    pub window: Window,
    pub series: Option<SeriesRow>,
}

/// What is added for an assignment that is a series.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct SeriesRow {
    /// What it asks, and how many attempts are left, in a few words.
    pub about: String,
    /// There is none if the assignment sets no number.
    pub attempts_left: Option<usize>,
    pub under_way: bool,
}

impl AssignmentRow {
    /// Whether nothing is left for the student to do.
    pub(crate) fn is_done(&self) -> bool {
        use WorkStatus::{Excused, Won, WonAfterHelp, WonLate};
        let is_used_up = |it: &SeriesRow| it.attempts_left == Some(0) && !it.under_way;
        matches!(self.status, Won | WonLate | WonAfterHelp | Excused)
            || self.series.as_ref().is_some_and(is_used_up)
    }
}

/// How far a student has come. How near a game is to a win is a solver's knowledge, and is left
/// out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum WorkStatus {
    NotStarted,
    Unfinished { moves: usize },
    Won,
    WonLate,
    WonAfterHelp,
    Damaged,
    Excused,
}

/// Whether a win would count now. Its times are in the assignment's own zone.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Window {
    /// It cannot be begun yet.
    Opens(ZonedDateTime),
    /// A win counts, until any due time.
    Open { due: Option<ZonedDateTime> },
    /// A win would be late, and earn this much.
    Late { due: ZonedDateTime, worth: Points },
    /// A win would be too late to earn anything.
    WasDue(ZonedDateTime),
    /// Help with it has returned, so a win would earn nothing.
    HelpReturned,
}

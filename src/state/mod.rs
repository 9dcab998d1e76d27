//! What is recorded, and the state that it adds up to.
//!
//! A [`GameState`] changes only by applying an [`Event`]. Live play, replay and grading all go
//! through it, so none of them can differ from what was played. A [`SessionState`] has the game in
//! hand, and applies whole commits to it.

mod attempt;
mod event;
mod game;
mod ids;
mod played;
mod points;
mod record;
mod session;
mod share_code;
mod signs;
mod summary;
mod tally;

pub(crate) use attempt::{Attempt, Failure, QuestionSet, Scorecard};
pub(crate) use event::{Ending, Event};
pub(crate) use game::{BadEvent, GameOutline, GameState};
pub(crate) use ids::{AssignmentName, Bookmark, EventId, SessionId, StudentId};
pub(crate) use played::PlayedGame;
pub(crate) use points::{BadPoints, Points};
pub(crate) use record::{BoxError, Header, Record, TimedEvent};
pub(crate) use session::{Prepared, Receipt, SessionState};
pub(crate) use share_code::ShareCode;
pub(crate) use signs::{Signs, Tries};
pub(crate) use summary::{GameSummary, Summary};
pub(crate) use tally::{Feat, Tally};

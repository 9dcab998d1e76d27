//! What is recorded, and the state that it adds up to.
//!
//! A [`GameState`] changes only by applying an [`Event`]. Live play, replay and grading all go
//! through it, so none of them can differ from what was played. A [`SessionState`] adds the one
//! thing that a live session remembers between its games.

mod event;
mod game;
mod ids;
mod record;
mod session;
mod summary;
mod tally;

pub(crate) use event::{Ending, Event};
pub(crate) use game::{BadEvent, GameOutline, GameState};
pub(crate) use ids::{AssignmentName, Bookmark, EventId, SessionId, StudentId};
pub(crate) use record::{BoxError, Header, Record, TimedEvent};
pub(crate) use session::{Prepared, Receipt, SessionState};
pub(crate) use summary::{GameSummary, Summary};
pub(crate) use tally::Tally;

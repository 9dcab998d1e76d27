//! Turns events into boards, transcripts, summaries and exports.
//!
//! A [`Table`] is the state that a session's events add up to. Live play keeps one too, and
//! changes it only by applying committed events, so a replay cannot differ from what was played.

mod jsonl;
mod summary;
mod table;
mod transcript;

pub use jsonl::{write_jsonl, write_line};
pub use summary::{GameSummary, Summary, clock};
pub use table::{BadEvent, Table};
pub use transcript::{ReplayError, local_time, write_transcript};

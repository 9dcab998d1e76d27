//! Turns events into boards, transcripts, reviews and exports.
//!
//! A [`Table`] is the state that a session's events add up to. Live play keeps one too, and
//! changes it only by applying committed events, so a replay cannot differ from what was played.
//! A [`Playback`] runs a whole record through a table, and everything else here is built on that.

mod cast;
mod jsonl;
mod page;
mod playback;
mod reel;
mod review;
mod summary;
mod table;
mod tally;
mod time;
mod transcript;

pub use cast::write_cast;
pub use jsonl::{BadLine, read_jsonl, write_jsonl, write_line};
pub use page::{COLORS, write_page};
pub use playback::{Error, Frame, Playback, caption, printable, verify};
pub use reel::{MOST_EVENTS, Reel, Still};
pub use review::{GameReview, Review, ReviewedMove};
pub use summary::{GameSummary, Summary};
pub use table::{BadEvent, Table};
pub use tally::Tally;
pub use time::{clock, local_time, offset};
pub use transcript::write_transcript;

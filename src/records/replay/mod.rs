//! Turns a record into boards, transcripts, reviews and exports.
//!
//! A [`Playback`] applies a record's events to the same [`GameState`](crate::state::GameState) that
//! live play uses. Everything else here is built on that.

mod bundle;
mod cast;
mod jsonl;
mod judge;
mod page;
mod playback;
mod review;
mod slideshow;
#[cfg(test)]
mod tests;
mod timeline;
mod transcript;

pub(crate) use bundle::{bundled_script, bundled_style};
pub(crate) use cast::write_cast;
pub(crate) use jsonl::{read_jsonl, write_jsonl, write_line};
pub(crate) use judge::Judge;
pub(crate) use page::write_page;
pub(crate) use playback::{Error, Frame, Playback, verify};
pub(crate) use review::Review;
pub(crate) use slideshow::Slideshow;
pub(crate) use timeline::Timeline;
pub(crate) use transcript::write_transcript;

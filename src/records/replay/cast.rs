//! The asciicast v2 export, which `asciinema play` shows.

use std::io::Write;

use jiff::SignedDuration;
use serde_json::json;

use super::timeline::LONGEST_PAUSE;
use super::{Error, Playback, write_line};
use crate::rules::board::Palette;
use crate::state::Record;

/// Writes `record` as a terminal that scrolls through its transcript at the player's own pace.
pub(crate) fn write_cast(record: Record<'_>, out: &mut impl Write) -> Result<(), Error> {
    let header = json!({
        "version": 2,
        "width": 80,
        "height": 28,
        "timestamp": record.header.started.as_second(),
        "idle_time_limit": LONGEST_PAUSE.as_secs_f64(),
        "title": format!("gridhall session {}", record.header.session),
    });
    write_line(&header, out)?;
    let mut playback = Playback::new(record.header.started);
    let mut played = SignedDuration::ZERO;
    let mut last = SignedDuration::ZERO;
    for timed in record.events {
        let frame = playback.show(&timed.map_err(Error::Source)?)?;
        // The format needs times in order, and a resumed game goes back to its own beginning.
        played += (frame.elapsed - last).max(SignedDuration::ZERO);
        last = frame.elapsed;
        let seconds = played.as_secs_f64();
        write_line(
            &(seconds, "o", format!("\n{}", frame.text(Palette::Color)).replace('\n', "\r\n")),
            out,
        )?;
    }
    Ok(())
}

//! The asciicast v2 export, which `asciinema play` shows.

use std::io::Write;

use serde_json::json;

use super::reel::LONGEST_PAUSE;
use super::{Error, Playback, write_line};
use crate::event::Record;
use crate::game::Palette;

/// Writes `record` as a terminal that scrolls through its transcript at the player's own pace.
pub fn write_cast(record: Record<'_>, out: &mut impl Write) -> Result<(), Error> {
    let header = json!({
        "version": 2,
        "width": 80,
        "height": 28,
        "timestamp": record.header.started.as_second(),
        "idle_time_limit": LONGEST_PAUSE.as_secs_f64(),
        "title": format!("gridhall session {}", record.header.session),
    });
    write_line(&header, out)?;
    let (mut playback, mut seconds) = (Playback::new(record.header.started, Palette::Color), 0.0);
    for timed in record.events {
        let frame = playback.show(&timed.map_err(Error::Source)?)?;
        // The format needs times in order, even if the clock was set back.
        seconds = frame.elapsed.as_secs_f64().max(seconds);
        write_line(&(seconds, "o", format!("\n{frame}").replace('\n', "\r\n")), out)?;
    }
    Ok(())
}

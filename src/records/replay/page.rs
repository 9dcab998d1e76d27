//! The HTML export: one page that needs no network. It draws a [`Slideshow`] with the play page's own
//! script.

use std::io::Write;

use jiff::tz::TimeZone;
use minijinja::Environment;
use minijinja::value::Serde;
use serde_json::json;

use super::{Error, Review, Slideshow, Timeline, bundled_script, bundled_style};
use crate::rules::game::JobContext;
use crate::state::{Event, Record};
use crate::text::{local_time, printable};

/// Writes `record` as a page, with its review, and with its start in the time zone `zone`. Without
/// a name for its `player`, it gives the id of any student who logged in.
pub(crate) fn write_page(
    record: Record<'_>,
    player: Option<String>,
    zone: &TimeZone,
    context: &dyn JobContext,
    out: &mut impl Write,
) -> Result<(), Error> {
    let mut timeline = Timeline::new(&record.header);
    timeline.extend(record.events)?;
    let review = Review::of(&timeline, context);
    let student = timeline.events().iter().rev().find_map(|timed| match &timed.event {
        Event::Login { student } => Some(format!("Student {student}")),
        _ => None,
    });
    let session = record.header.session;
    let values = json!({
        "session": session,
        "player": printable(&player.or(student).unwrap_or_else(|| format!("guest{session}"))),
        "started": local_time(record.header.started, zone).to_string(),
        "timeline": Slideshow::of(&timeline, &review),
        "style": bundled_style(include_str!("../../pages/replay/replay.css")),
        "script": bundled_script(include_str!("../../pages/replay/replay.js")),
    });
    // The name's ending turns on escaping.
    let template = include_str!("../../pages/replay/replay.html");
    let page = Environment::new().render_named_str("replay.html", template, Serde(values))?;
    Ok(writeln!(out, "{page}")?)
}

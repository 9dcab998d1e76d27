//! The HTML export: one page that needs no network and knows no rules.
//!
//! Each event is a list of [`Figure`]s, which the games work out here. The page's script only draws
//! them.

use std::io::Write;

use foldhash::HashMap;
use jiff::tz::TimeZone;
use minijinja::Environment;
use minijinja::value::Serde;
use serde::Serialize;
use serde_json::json;

use super::{Error, Reel, Review, local_time, offset};
use crate::event::{Event, Record};
use crate::game::{Alone, Figure, Palette, Point};

/// The colors of every page, for light and dark screens, as CSS variables.
pub const COLORS: &str = include_str!("colors.css");

/// One event, as the script needs it.
#[derive(Serialize)]
struct Slide<'a> {
    /// An index among the boards.
    board: usize,
    path: Vec<Point>,
    title: &'a str,
    words: String,
    pause_ms: u128,
    time: String,
    caption: &'a str,
    /// The event's number in its game, if it is a move.
    number: Option<usize>,
    verdict: Option<&'static str>,
    /// What was better, if it is a mistake.
    advice: Option<&'a str>,
}

/// Writes `record` as a page, with its review, and with its start in the time zone `zone`.
pub fn write_page(record: Record<'_>, zone: &TimeZone, out: &mut impl Write) -> Result<(), Error> {
    // A figure that many boards share is written once.
    let (mut figures, mut numbers) = (Vec::<Figure>::new(), HashMap::default());
    let mut number = |figure| {
        *numbers.entry(figure).or_insert_with(|| {
            figures.push(figure);
            figures.len() - 1
        })
    };
    let mut reel = Reel::new(&record.header, Palette::Plain);
    let (mut boards, mut shown) = (Vec::<Vec<usize>>::new(), Vec::new());
    for timed in record.events {
        let timed = timed.map_err(Error::Source)?;
        let (changes_board, is_move) =
            (timed.event.changes_board(), matches!(timed.event, Event::Move { .. }));
        reel.push(timed)?;
        let diagram =
            reel.playback().table().filter(|_| changes_board).map(|table| table.play().diagram());
        boards.extend(
            diagram.iter().map(|new| new.figures.iter().copied().map(&mut number).collect()),
        );
        shown.push((boards.len() - 1, diagram.filter(|_| is_move).unwrap_or_default().path));
    }

    let review = Review::of(&reel, &Alone(0));
    let mut moves = review.moves().peekable();
    let slide = |(index, (still, (board, path))): (usize, (_, _))| {
        let still: &super::Still = still;
        let made = moves.next_if(|made| made.event == index);
        let words = still.frame.scene.remark.iter().chain(&still.view.verdict);
        Slide {
            board,
            path,
            title: &still.view.title,
            words: itertools::join(words, "\n"),
            pause_ms: still.pause.as_millis(),
            time: offset(still.frame.elapsed),
            caption: &still.frame.caption,
            number: made.map(|made| made.number),
            verdict: made.map(|made| made.verdict()),
            advice: made.and_then(|made| made.advice()),
        }
    };
    let slides: Vec<_> = reel.stills().iter().zip(shown).enumerate().map(slide).collect();
    let reviews = review.games.iter().map(|game| {
        (
            game.first_event.to_string(),
            json!({"heading": game.summary.to_string(), "findings": game.findings()}),
        )
    });

    let context = json!({
        "session": record.header.session,
        "started": local_time(record.header.started, zone).to_string(),
        "reviews": reviews.collect::<serde_json::Map<_, _>>(),
        "reel": {"figures": figures, "boards": boards, "slides": slides},
        "style": ([COLORS, include_str!("page.css")].concat()),
        "script": include_str!("page.js"),
    });
    // The name's ending turns on escaping.
    let page = Environment::new().render_named_str(
        "page.html",
        include_str!("page.html"),
        Serde(context),
    )?;
    Ok(writeln!(out, "{page}")?)
}

//! The HTML export: one page that needs no network and knows no rules.
//!
//! Each board goes into it as a list of [`Figure`]s, and the page's script only draws those.

mod figures;

use std::io::Write;

use foldhash::HashMap;
use itertools::Itertools;
use jiff::tz::TimeZone;
use minijinja::Environment;
use minijinja::value::Serde;
use serde::Serialize;
use serde_json::json;

use super::{Error, Review, Timeline};
use crate::rules::board::BoardView;
use crate::rules::game::Unlimited;
use crate::state::{Event, Record};
use crate::text::{local_time, offset};
use figures::{Figure, Point};

/// The colors of every page, for light and dark screens, as CSS variables.
pub(crate) const COLORS: &str = include_str!("colors.css");

/// All that the script needs.
#[derive(Default, Serialize)]
struct PageData<'a> {
    /// Each shape once, however many boards have it.
    figures: Vec<Figure>,
    #[serde(skip)]
    figure_indexes: HashMap<Figure, usize>,
    /// Each board, as indexes among the figures.
    boards: Vec<Vec<usize>>,
    slides: Vec<PageSlide<'a>>,
}

/// One event, as the script needs it.
#[derive(Serialize)]
struct PageSlide<'a> {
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
pub(crate) fn write_page(
    record: Record<'_>,
    zone: &TimeZone,
    out: &mut impl Write,
) -> Result<(), Error> {
    let mut timeline = Timeline::new(&record.header);
    timeline.extend(record.events)?;
    let review = Review::of(&timeline, &Unlimited(0));
    let reviews = review.games.iter().map(|game| {
        let review = json!({"heading": game.summary.to_string(), "findings": game.findings()});
        (game.first_event.to_string(), review)
    });
    let context = json!({
        "session": record.header.session,
        "started": local_time(record.header.started, zone).to_string(),
        "reviews": reviews.collect::<serde_json::Map<_, _>>(),
        "timeline": PageData::of(&timeline, &review),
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

impl<'a> PageData<'a> {
    fn of(timeline: &'a Timeline, review: &'a Review) -> Self {
        let mut data = Self::default();
        let reviewed: HashMap<_, _> = review.moves().map(|made| (made.event, made)).collect();
        for (index, (timed, slide)) in timeline.events().iter().zip(timeline.slides()).enumerate() {
            let board = &*slide.board;
            if timed.event.changes_board() || timed.event.hint_cells().is_some() {
                data.add_board(board);
            }
            let path =
                if matches!(timed.event, Event::Move { .. }) { &board.path[..] } else { &[] };
            let made = reviewed.get(&index);
            data.slides.push(PageSlide {
                board: data.boards.len() - 1,
                path: path.iter().map(|&id| figures::center(board, id)).collect(),
                title: &board.title,
                words: slide.frame.remark.iter().chain(&board.verdict).join("\n"),
                pause_ms: slide.pause.as_millis(),
                time: offset(slide.frame.elapsed),
                caption: &slide.frame.caption,
                number: made.map(|made| made.number),
                verdict: made.map(|made| made.verdict()),
                advice: made.and_then(|made| made.advice()),
            });
        }
        data
    }

    fn add_board(&mut self, board: &BoardView) {
        let indexes = figures::figures(board).into_iter().map(|figure| {
            *self.figure_indexes.entry(figure).or_insert_with(|| {
                self.figures.push(figure);
                self.figures.len() - 1
            })
        });
        self.boards.push(indexes.collect());
    }
}

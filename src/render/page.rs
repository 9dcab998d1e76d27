//! What the play page is sent beside each JSON object. `pages/play/connection.js` has the same types.

use itertools::Itertools;
use serde::Serialize;

use super::json::Object;
use super::{lists, without_commands};
use crate::dialogue::{Alert, Answer, Extra, Handling, List, Part, Reply};
use crate::rules::board::{GestureMove, Picture};
use crate::rules::game::{Menu, Offer};

#[derive(Serialize)]
pub(super) struct Extended<'a> {
    #[serde(flatten)]
    object: Object<'a>,
    #[serde(flatten)]
    more: More<'a>,
}

#[derive(Default, Serialize)]
struct More<'a> {
    /// The text, without its lists and without what it says to type.
    words: String,
    alert: Option<Alert>,
    game: Option<&'a Handling>,

    gesture: Option<&'a GestureMove>,
    offers: Vec<&'a Offer>,
    pictures: Vec<Picture>,
    /// For each assignment that is listed, its times as the other doors give them.
    times: Vec<String>,
    menus: &'a [Menu],
    #[serde(skip_serializing_if = "Option::is_none")]
    login_refusal: Option<&'a str>,
}

pub(super) fn extend<'a>(object: Object<'a>, reply: &'a Reply) -> Extended<'a> {
    let more = match reply {
        Reply::Answer(answer) => of_answer(answer),
        Reply::Alert(alert, text) => {
            More { words: without_commands(text), alert: Some(*alert), ..More::default() }
        }
        Reply::Watched { caption, game } => More {
            words: [caption].into_iter().chain(&game.board.verdict).join("\n"),
            pictures: vec![Picture::from(&game.board)],
            ..More::default()
        },
        Reply::RaceBegun { words, .. } => {
            More { words: words.clone(), alert: Some(Alert::RaceBegun), ..More::default() }
        }
        // An announcement is the instructor's own text.
        Reply::Notice(text) => More { words: text.clone(), ..More::default() },
        Reply::Goodbye(text) => More { words: without_commands(text), ..More::default() },
        Reply::Identity(_) => More::default(),
    };
    Extended { object, more }
}

fn of_answer(answer: &Answer) -> More<'_> {
    let game = answer.game.as_ref().and_then(|game| game.handling.as_deref());
    let mut more = More { game, ..More::default() };
    let mut paragraphs = Vec::new();
    for part in &answer.parts {
        match part {
            Part::Words(words) => paragraphs.push(words.clone()),
            Part::List(List::Players(list)) => paragraphs.extend(lists::unlisted_players(list)),
            Part::List(List::Assignments(list)) => {
                more.times = list.assignments.iter().map(|row| lists::when(&row.window)).collect();
            }
            Part::Extra(extra) => match extra.as_ref() {
                Extra::Offer(offer) => more.offers.push(offer),
                Extra::Picture(picture) => more.pictures.push(picture.clone()),
                Extra::Menus(menus) => more.menus = menus,
                Extra::Gesture(meant) => more.gesture = Some(meant),
                Extra::LoginRefusal(words) => more.login_refusal = Some(words),
            },
            Part::Line(_) | Part::List(_) | Part::Instructions(_) => {}
        }
    }
    let text = paragraphs.iter().chain(&answer.footnotes).join("\n");
    // A picture stands in for any board that is drawn in the words.
    let is_kept = |line: &&str| more.pictures.is_empty() || line.contains(char::is_lowercase);
    more.words = without_commands(&text.lines().filter(is_kept).join("\n"));
    more
}

//! A reply for programs. `docs/json.md` describes it field by field.

use itertools::Itertools;
use serde::Serialize;
use serde_json::{Value, json};

use super::Reply;
use crate::game::{Outcome, Stage};
use crate::replay::Table;

/// How replies are written.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Format {
    /// For people.
    #[default]
    Text,
    /// For programs: one object on one line.
    Json,
}

/// A game as it stands, for programs.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Position {
    game: &'static str,
    name: String,
    assignment: Option<String>,
    setup: String,
    rows: Vec<String>,
    #[serde(skip)]
    stage: Stage,
}

impl Position {
    /// The game on a table.
    pub fn of(table: &Table) -> Box<Self> {
        let play = table.play();
        Box::new(Self {
            game: play.guide().topic.name,
            name: play.name(),
            assignment: table.assignment().map(String::from),
            setup: play.setup(),
            rows: play.rows(),
            stage: play.stage(),
        })
    }

    fn status(&self) -> &'static str {
        match self.stage {
            Stage::Opening { .. } => "opening",
            Stage::Underway => "playing",
            Stage::Over(Outcome::Won) => "won",
            Stage::Over(Outcome::Stuck) => "stuck",
        }
    }
}

impl Reply {
    /// The reply as one object.
    pub fn json(&self) -> Value {
        match self {
            Self::Answer { scene, prompt, trouble, position } => {
                let view = scene.view.as_ref();
                let verdict = view.and_then(|view| view.verdict.as_ref());
                json!({
                    "type": "reply",
                    "text": scene.remark.iter().chain(verdict).join("\n"),
                    "board": position,
                    "drawing": view.map(|view| &view.drawing),
                    "status": position.as_ref().map_or("login", |position| position.status()),
                    "prompt": prompt.question(),
                    "error": trouble,
                })
            }
            Self::Notice(text) => json!({"type": "notice", "text": text}),
            Self::Watched { caption, position, .. } => {
                json!({"type": "notice", "text": caption, "board": position, "status": position.status()})
            }
            Self::Goodbye(text) => json!({"type": "goodbye", "text": text.trim()}),
        }
    }
}

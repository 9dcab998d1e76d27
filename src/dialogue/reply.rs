//! Everything that is said to a player, as types. The `render` module turns them into text or JSON.

use super::{ErrorCode, Part};
use crate::rules::board::{BoardView, Palette};
use crate::rules::game::{Outcome, Stage};
use crate::state::{AssignmentName, GameState};

/// Something said to a player.
#[derive(Clone, Debug, PartialEq)]
#[expect(clippy::large_enum_variant, reason = "nearly every reply is the large one")]
pub(crate) enum Reply {
    /// The greeting, or the answer to a line.
    Answer(Answer),
    /// Something that the player did not ask for.
    Notice(String),
    /// The game of someone whom the player is watching, under a line that says who did what.
    Watched { caption: String, game: Box<GameView> },
    /// The last words of a session.
    Goodbye(String),
}

/// The greeting, or the answer to a line. Its fields are in the order that text has them.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Answer {
    /// The words and lists that come before the board, or in place of it.
    pub parts: Vec<Part>,
    /// The board, if it changed or was asked for.
    pub board: Option<BoardView>,
    /// Words that come after the board.
    pub footnotes: Vec<String>,
    /// What is asked next.
    pub prompt: Prompt,
    /// Why the line was not carried out, if it was not.
    pub error: Option<ErrorCode>,
    /// The game in hand. It is left out for [`Format::Text`], and before a required login.
    pub game: Option<Box<GameView>>,
}

/// A game as it stands, with all that a program needs to play it.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct GameView {
    /// Which game it is: `peg`.
    pub game: &'static str,
    /// Which board it is on: `english`.
    pub name: String,
    pub assignment: Option<AssignmentName>,
    /// Its opening position, as a record has it.
    pub setup: String,
    pub stage: Stage,
    pub board: BoardView,
    /// Every legal move in its plain spelling, in a game that lists them.
    pub moves: Option<Vec<String>>,
}

/// What a player is asked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Prompt {
    /// An id and a code.
    Login,
    /// The game's own first question.
    Opening(&'static str),
    /// A move.
    Move,
    /// The next row of a pasted puzzle.
    MoreRows,
    /// Whether to go on with a replay, or to stop watching.
    PressEnter,
    /// What to do now that a practice game is over. Typing `game` starts another.
    AfterPractice { game: &'static str, outcome: Outcome },
    /// What to do now that an assignment's game is over.
    AfterAssignment(Outcome),
}

/// How a player wants replies rendered.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Style {
    pub format: Format,
    pub palette: Palette,
}

/// The forms that a reply can be rendered in.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Format {
    /// For people.
    #[default]
    Text,
    /// For programs: one object on one line.
    Json,
}

impl Reply {
    /// Adds words after an answer's board.
    pub(crate) fn add_footnote(&mut self, words: String) {
        if let Self::Answer(answer) = self {
            answer.footnotes.push(words);
        }
    }
}

impl GameView {
    /// Describes a game.
    pub(crate) fn of(state: &GameState) -> Box<Self> {
        let play = state.play();
        Box::new(Self {
            game: state.game_name(),
            name: play.name(),
            assignment: state.assignment().cloned(),
            setup: play.setup(),
            stage: play.stage(),
            board: play.view(),
            moves: play.legal_moves(),
        })
    }
}

impl Style {
    /// What `json on` or `json off` sets. Either turns color off.
    pub(super) fn with_json(is_on: bool) -> Self {
        Self { format: if is_on { Format::Json } else { Format::Text }, palette: Palette::Plain }
    }
}

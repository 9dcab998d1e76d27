//! Everything that is said to a player, as types. The `render` module turns them into text or JSON.

use jiff::Timestamp;
use jiff::civil::Date;
use serde::Serialize;

use super::{AttemptView, ErrorCode, Logins, Part};
use crate::rules::board::{BoardView, Controls, Palette, Picture};
use crate::rules::game::{Outcome, Stage, Step};
use crate::state::{AssignmentName, Ending, GameState};

/// Something said to a player.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Reply {
    /// The greeting, or the answer to a line.
    Answer(Answer),
    /// The start of a race. No line has asked for it, so it is shown as a notice.
    RaceBegun { words: String, answer: Box<Answer> },
    /// Something that the player did not ask for.
    Notice(String),
    /// A notice that a page acts on.
    Alert(Alert, String),
    /// The game of someone whom the player is watching, under a line that says who did what.
    Watched { caption: String, game: Box<GameView> },
    /// The last words of a session.
    Goodbye(String),
    /// Who the player is. Only a page or a full screen is told.
    Identity(Identity),
}

/// What a notice is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Alert {
    /// The player will soon have been idle for too long.
    StillThere,
    /// Someone has begun to watch them.
    Watcher,
    /// They can no longer watch.
    WatchOver,
    /// Staff have lowered their hand.
    HandLowered,
    /// They can join a race.
    RaceOpen,
    /// The race that they have joined is about to begin.
    RaceSoon,
    /// It has begun, and its puzzle is their game in hand.
    RaceBegun,
    /// It is over, or has been called off.
    RaceOver,
    /// Their session is over, and not by their choice.
    #[serde(untagged)]
    Ended(Ending),
}

/// A player's part in the race that is open or running.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum RacePart {
    /// There is no such race, or it is not for them.
    None,
    Invited,
    /// They have joined, and it has yet to begin.
    Waiting,
    Racing,
}

/// Who a player is, and how their page gets back to their game if it is cut off.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub(crate) struct Identity {
    pub name: String,
    pub is_student: bool,
    pub is_private: bool,
    pub has_hand_up: bool,
    pub race: RacePart,
    pub logins: Logins,
    /// The line to send on a new connection. It is a secret.
    pub way_back: String,
    /// The time by the server's clock, which a phone's may not agree with.
    pub now: Timestamp,
}

/// The greeting, or the answer to a line. Its fields are in the order that text has them.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Answer {
    /// The words and lists that come before the board, or in place of it.
    pub parts: Vec<Part>,
    /// The board, if it changed or was asked for. A full screen is always given the one in hand,
    /// unless it is showing another.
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
    /// It is there if the game is an attempt at a series. The rest is then about its question.
    pub attempt: Option<Box<AttemptView>>,
    /// It is there for a player's own game, if the format [has controls](Format::has_controls).
    pub handling: Option<Box<Handling>>,
}

/// What a page or a full screen needs to draw a game, and to let it be played.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub(crate) struct Handling {
    /// The board that a page shows with this reply. In a replay it is that of another game.
    pub picture: Option<Picture>,
    pub controls: Controls,
    can_undo: bool,
    can_redo: bool,
    /// The day whose puzzle it is.
    daily: Option<Date>,
    /// Its player's number, if it is for a race.
    racer: Option<u32>,
    /// When it began, which its time runs from.
    dealt: Timestamp,
    /// What to say if it is over.
    verdict: Option<String>,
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
    /// What to do now that an attempt at a series is over.
    AfterAttempt,
}

/// How a player wants replies rendered.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Style {
    pub format: Format,
    pub palette: Palette,
    /// A full screen is to keep to ASCII, whatever its terminal claims.
    pub is_ascii: bool,
}

/// The forms that a reply can be rendered in.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Format {
    /// For people.
    #[default]
    Text,
    /// For programs: one object on one line.
    Json,
    /// For the play page: the same, with more in it.
    Page,
    /// For people: a board that stays in place, and is played with keys.
    Screen,
}

impl Format {
    /// Whether it is played with a cursor and menus, and not only by typing.
    pub(crate) fn has_controls(self) -> bool {
        matches!(self, Self::Page | Self::Screen)
    }
}

impl Reply {
    /// Whether the connection is closed after it.
    pub(crate) fn is_last(&self) -> bool {
        matches!(self, Self::Goodbye(_) | Self::Alert(Alert::Ended(_), _))
    }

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
            stage: state.stage(),
            board: play.view(),
            moves: play.legal_moves(),
            attempt: state.attempt().map(AttemptView::of),
            handling: None,
        })
    }
}

impl Handling {
    pub(super) fn of(state: &GameState, picture: Option<Picture>) -> Box<Self> {
        let play = state.play();
        let is_playable = state.scorecard().is_none_or(|card| card.outcome().is_none());
        Box::new(Self {
            picture,
            controls: if is_playable { play.controls() } else { Controls::default() },
            can_undo: is_playable && play.check_step(Step::Undo(1)).is_ok(),
            can_redo: is_playable && play.check_step(Step::Redo(1)).is_ok(),
            daily: state.daily(),
            racer: state.racer(),
            dealt: state.dealt(),
            verdict: state.stage().outcome().and_then(|_| state.view().verdict),
        })
    }
}

impl Style {
    /// What `json on` or `json off` sets. Either turns color off.
    pub(super) fn with_json(is_on: bool) -> Self {
        Self { format: if is_on { Format::Json } else { Format::Text }, ..Self::default() }
    }
}

//! The things that can happen in a session.
//!
//! An [`Event`] has one JSON form, used in the journal and in exports alike. `docs/records.md`
//! describes it field by field.

use std::fmt::{self, Display};
use std::sync::Arc;

use jiff::civil::Date;
use serde::{Deserialize, Serialize};

use super::{AssignmentName, EventId, QuestionSet, SessionId, StudentId};
use crate::rules::board::HintCells;
use crate::rules::game::{HintKind, Outcome, Step};

/// Something that happened in a session.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub(crate) enum Event {
    /// A game began.
    Game {
        /// Its name in the catalog.
        game: String,
        /// Its opening position in full, or the board that an attempt's questions are on.
        setup: String,
        /// The assignment that it is for. Without one it is practice.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        assignment: Option<AssignmentName>,
        /// The server dealt it at random, so the player cannot have chosen it.
        #[serde(default, skip_serializing_if = "std::ops::Not::not")]
        fresh: bool,
        /// The day whose puzzle it is.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        daily: Option<Date>,
        /// Its player's number in the race that it is for.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        racer: Option<u32>,
        /// Its questions, if it is an attempt at a series.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        attempt: Option<Arc<QuestionSet>>,
    },
    /// An earlier game was taken up again. In a [`Record`](super::Record), that game's events so
    /// far come just before.
    Resume {
        /// The session that had it last.
        from: SessionId,
        /// Its last event there.
        after: EventId,
    },
    /// A student logged in.
    Login {
        /// Their id on the roster.
        student: StudentId,
    },
    /// A move was made.
    Move {
        /// Its plain spelling.
        text: String,
        /// How the game ended, if this move ended it.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        result: Option<Outcome>,
    },
    /// Steps were taken back.
    Undo {
        /// How many.
        steps: usize,
    },
    /// Undone steps were made again.
    Redo {
        /// How many.
        steps: usize,
    },
    /// The game went back to its opening position.
    Restart,
    /// The question in hand was answered, and any next one was put.
    Answer {
        /// The answer. Without one it is the board, which has been won or is being skipped.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        text: Option<String>,
        /// How it was marked at the time.
        right: bool,
        /// How the attempt ended, if this was its last question.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        result: Option<Outcome>,
    },
    /// An attempt was ended with questions left, by its player or because its time was up.
    Finish,
    /// Help was given.
    Hint {
        /// How much was asked for.
        ask: HintKind,
        /// What the player was told.
        text: String,
        /// The good moves that the solver had found, whether or not the player was told them.
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        plan: Vec<String>,
        /// The cells that the words are about.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        cells: Option<Box<HintCells>>,
    },
    /// The player was shown a review of one of their games, which is help too.
    Review {
        /// What they were told.
        text: String,
    },
    /// A line was understood, and the rules refused it.
    Refused {
        /// The line, all of which was understood.
        text: String,
        /// What the player was told.
        reason: String,
    },
    /// A line was not understood. Its text is left out, because it may be a mistyped secret.
    Unclear,
    /// The session ended.
    End {
        /// How it ended.
        ending: Ending,
    },
}

impl Event {
    /// A practice game that was not dealt at random.
    pub(crate) fn practice(game: &str, setup: impl Into<String>) -> Self {
        Self::Game {
            game: game.into(),
            setup: setup.into(),
            assignment: None,
            fresh: false,
            daily: None,
            racer: None,
            attempt: None,
        }
    }

    /// What it does to the game in hand, if anything.
    pub(crate) fn step(&self) -> Option<Step<'_>> {
        match self {
            Self::Move { text, .. } => Some(Step::Move(text)),
            Self::Undo { steps } => Some(Step::Undo(*steps)),
            Self::Redo { steps } => Some(Step::Redo(*steps)),
            Self::Restart => Some(Step::Restart),
            _ => None,
        }
    }

    /// Whether the player is shown the board after it.
    pub(crate) fn changes_board(&self) -> bool {
        matches!(self, Self::Game { .. } | Self::Resume { .. } | Self::Answer { result: None, .. })
            || self.step().is_some()
    }

    /// Whether it takes the game in hand further, or back.
    pub(crate) fn is_play(&self) -> bool {
        matches!(self, Self::Answer { .. } | Self::Finish) || self.step().is_some()
    }

    /// How the game ended, if this ended it.
    pub(crate) fn result(&self) -> Option<Outcome> {
        match *self {
            Self::Move { result, .. } | Self::Answer { result, .. } => result,
            Self::Finish => Some(Outcome::Stuck),
            _ => None,
        }
    }

    /// Whether it is the last of an attempt's play.
    pub(crate) fn ends_attempt(&self) -> bool {
        matches!(self, Self::Answer { result: Some(_), .. } | Self::Finish)
    }

    /// The cells that it points out, if it is a hint that has any.
    pub(crate) fn hint_cells(&self) -> Option<&HintCells> {
        if let Self::Hint { cells, .. } = self { cells.as_deref() } else { None }
    }

    /// What the player did, in a line.
    pub(crate) fn caption(&self) -> String {
        match self {
            Self::Game { attempt: Some(set), .. } => format!("new attempt: {}", set.series),
            Self::Game { game, racer: Some(_), .. } => format!("a race: {game}"),
            Self::Game { game, .. } => format!("new game: {game}"),
            Self::Resume { from, .. } => format!("resumed from session {from}"),
            Self::Login { .. } => "logged in".into(),
            Self::Move { text, .. } => text.clone(),
            Self::Undo { .. } => "undo".into(),
            Self::Redo { .. } => "redo".into(),
            Self::Restart => "restart".into(),
            Self::Answer { text: Some(text), .. } => format!("answer {text}"),
            Self::Answer { right: true, .. } => "solved".into(),
            Self::Answer { .. } => "skip".into(),
            Self::Finish => "finish".into(),
            Self::Hint { ask, .. } => ask.command().into(),
            Self::Review { .. } => "review".into(),
            Self::Refused { text, .. } => format!("{text} (refused)"),
            Self::Unclear => "(a line that was not understood)".into(),
            Self::End { ending } => ending.caption().into(),
        }
    }

    /// The bytes of its own text, apart from what every event has.
    pub(crate) fn text_length(&self) -> usize {
        match self {
            Self::Game { setup, attempt: Some(set), .. } => {
                setup.len() + set.questions.iter().map(|it| it.len() + 3).sum::<usize>()
            }
            Self::Game { setup: text, .. }
            | Self::Move { text, .. }
            | Self::Answer { text: Some(text), .. }
            | Self::Review { text } => text.len(),
            Self::Login { student } => student.as_str().len(),
            Self::Refused { text, reason } => text.len() + reason.len(),
            Self::Hint { text, plan, cells, .. } => {
                let cells =
                    cells.as_ref().map_or(0, |cells| cells.clues.len() + cells.targets.len());
                text.len()
                    + plan.iter().map(|step| step.len() + 3).sum::<usize>()
                    + cells * "[1,1],".len()
            }
            _ => 0,
        }
    }

    /// Whether it is a winning move.
    pub(crate) fn is_win(&self) -> bool {
        matches!(self, Self::Move { result: Some(Outcome::Won), .. })
    }

    /// Whether it tells the player something that a solver found.
    pub(crate) fn is_help(&self) -> bool {
        matches!(self, Self::Hint { .. } | Self::Review { .. })
    }
}

/// How a session ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Ending {
    /// The player typed `quit`.
    Quit,
    /// The connection closed or broke.
    Disconnected,
    /// The player closed, left or reloaded the play page.
    Left,
    /// The server, or `play`, was asked to stop.
    Shutdown,
    /// The recording process died.
    Interrupted,
    /// Another connection took over its game.
    Superseded,
    /// The instructor ended it, or took away its login.
    Kicked,
    /// The player sent nothing for too long.
    Idle,
    /// The client read nothing for too long.
    Stalled,
}

impl Ending {
    fn caption(self) -> &'static str {
        match self {
            Self::Quit => "The player quit.",
            Self::Disconnected => "The player disconnected.",
            Self::Left => "The player closed or reloaded the page.",
            Self::Shutdown => "The session ended when gridhall was shut down.",
            Self::Interrupted => "The session was interrupted: gridhall stopped unexpectedly.",
            Self::Superseded => "The player went on in another session.",
            Self::Kicked => "The instructor ended the session.",
            Self::Idle => "The player was idle for too long.",
            Self::Stalled => "The client stopped reading.",
        }
    }
}

impl Display for Ending {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(out)
    }
}

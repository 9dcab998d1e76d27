//! What is to be said to a player, before the dialogue adds its prompt.

use serde::{Deserialize, Serialize};

use super::List;
use crate::rules::board::{BoardView, GestureMove, HintCells, Picture};
use crate::rules::game::{Menu, Offer};

/// The content of an answer. [`Dialogue::reply`](super::Dialogue::reply) makes it a reply.
#[derive(Debug, Default, PartialEq)]
pub(crate) struct Message {
    pub(super) parts: Vec<Part>,
    pub(super) board: ShownBoard,
    pub(super) error: Option<ErrorCode>,
}

/// A piece of a message. Each begins on a new line.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Part {
    /// Whole sentences.
    Words(String),
    /// A line to copy and type, which must not be wrapped.
    Line(String),
    /// Data, which each kind of rendering lays out in its own way.
    List(List),
    /// Sentences on what to type, which a page has no use for.
    Instructions(String),
    /// What only a page or a full screen shows.
    Extra(Box<Extra>),
}

/// Something that text has already said in words, as a page or a full screen needs it.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Extra {
    /// A line that the player may want next.
    Offer(Offer),
    /// A board other than the one in hand.
    Picture(Picture),
    /// What can be played.
    Menus(Vec<Menu>),
    /// The move that the player's gesture stood for.
    Gesture(GestureMove),
    /// Why no code may be sent on this connection.
    LoginRefusal(String),
}

/// Which board a message shows.
#[derive(Debug, Default, PartialEq)]
pub(super) enum ShownBoard {
    #[default]
    None,
    InHand,
    /// The same, as a hint points at it.
    Hinted(Box<HintCells>),
    Other(Box<BoardView>),
}

/// Why a line was not carried out. These are the error codes of `docs/json.md`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum ErrorCode {
    /// The rules say no.
    Refused,
    /// The line was not understood.
    Unclear,
    /// The line is past the limit on length.
    TooLong,
    /// Help with this puzzle is withheld for an assignment.
    Withheld,
    /// The command needs a login.
    LoginRequired,
    /// The login or resume code is wrong.
    WrongCode,
    /// The assignment, player or name is not to be had.
    Unavailable,
    /// The line could not be stored.
    NotSaved,
    /// The server failed to work out the answer.
    Failed,
}

impl Part {
    pub(crate) fn extra(&self) -> Option<&Extra> {
        match self {
            Self::Extra(extra) => Some(extra),
            _ => None,
        }
    }
}

impl Message {
    /// Whole sentences, and nothing else.
    pub(crate) fn words(words: impl Into<String>) -> Self {
        Self::default().and_words(words)
    }

    /// A list, and nothing else.
    pub(crate) fn list(list: List) -> Self {
        Self::default().and_list(list)
    }

    /// Says why a line was not carried out.
    pub(crate) fn error(code: ErrorCode, words: impl Into<String>) -> Self {
        Self { error: Some(code), ..Self::words(words) }
    }

    /// Says that what a line asked for is not to be had.
    pub(crate) fn unavailable(words: impl Into<String>) -> Self {
        Self::error(ErrorCode::Unavailable, words)
    }

    /// The same, followed by more words.
    pub(crate) fn and_words(mut self, words: impl Into<String>) -> Self {
        self.parts.push(Part::Words(words.into()));
        self
    }

    /// The same, followed by a line to copy.
    pub(crate) fn and_line(mut self, line: impl Into<String>) -> Self {
        self.parts.push(Part::Line(line.into()));
        self
    }

    /// The same, followed by sentences on what to type.
    pub(crate) fn and_instructions(mut self, words: impl Into<String>) -> Self {
        self.parts.push(Part::Instructions(words.into()));
        self
    }

    /// The same, with more for a page or a full screen to show.
    pub(crate) fn and_extras(mut self, extras: impl IntoIterator<Item = Extra>) -> Self {
        self.parts.extend(extras.into_iter().map(|extra| Part::Extra(Box::new(extra))));
        self
    }

    /// The same, followed by a list.
    pub(crate) fn and_list(mut self, list: List) -> Self {
        self.parts.push(Part::List(list));
        self
    }

    /// The same, with the board of the game in hand.
    pub(crate) fn with_game_board(self) -> Self {
        Self { board: ShownBoard::InHand, ..self }
    }

    /// The same, with a hint's cells on the board of the game in hand.
    pub(super) fn with_hint(self, cells: HintCells) -> Self {
        Self { board: ShownBoard::Hinted(Box::new(cells)), ..self }
    }

    /// The same, with this board.
    pub(crate) fn with_board(self, board: BoardView) -> Self {
        Self { board: ShownBoard::Other(Box::new(board)), ..self }
    }
}

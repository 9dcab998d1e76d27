//! A reply as one JSON object. `docs/json.md` describes these types field by field.

use itertools::Itertools;
use jiff::{Timestamp, ZonedDateTime};
use serde::Serialize;

use super::{lists, question};
use crate::dialogue::{
    Answer, AssignmentRow, AttemptView, ErrorCode, GameView, Identity, List, Part, PlayerRow,
    Reply, ScoreRow, SeriesRow, Window, WorkStatus,
};
use crate::rules::board::{BoardView, CellId, Highlight, Palette};
use crate::rules::game::{Outcome, Stage};
use crate::state::{AssignmentName, Feat, GameSummary, Points};

#[derive(Serialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub(super) enum Object<'a> {
    Reply {
        text: String,
        status: &'static str,
        prompt: &'static str,
        error: Option<ErrorCode>,
        drawing: Option<String>,
        board: Option<BoardObject<'a>>,
        data: Option<Vec<DataObject<'a>>>,
    },
    Notice {
        text: &'a str,
    },
    #[serde(rename = "notice")]
    WithBoard {
        text: &'a str,
        status: &'static str,
        board: BoardObject<'a>,
    },
    Goodbye {
        text: &'a str,
    },
    Identity(&'a Identity),
}

#[derive(Serialize)]
pub(super) struct BoardObject<'a> {
    game: &'static str,
    name: &'a str,
    assignment: Option<&'a AssignmentName>,
    setup: &'a str,
    rows: Vec<String>,
    moves: Option<&'a [String]>,
    hint: Option<HintObject>,
    attempt: Option<&'a AttemptView>,
}

#[derive(Serialize)]
struct HintObject {
    clues: Vec<CellId>,
    targets: Vec<CellId>,
}

/// One item of `data`. Every kind has a `name`.
#[derive(Serialize)]
#[serde(untagged)]
pub(super) enum DataObject<'a> {
    Player {
        name: &'a str,
        game: &'a str,
        private: bool,
        you: bool,
    },
    Score {
        name: &'a str,
        board: &'a str,
        rank: usize,
        seconds: f64,
        moves: Option<u32>,
        right: Option<u32>,
        out_of: Option<u32>,
    },
    Game {
        name: String,
        number: usize,
        assignment: Option<&'a AssignmentName>,
        status: &'static str,
        moves: usize,
        hints: usize,
    },
    Assignment {
        name: &'a AssignmentName,
        status: &'static str,
        points: Option<Points>,
        out_of: Points,
        why: Option<&'a str>,
        set_by_hand: bool,
        moves: Option<usize>,
        window: &'static str,
        opens: Option<Timestamp>,
        due: Option<Timestamp>,
        series: Option<&'a SeriesRow>,
    },
    Question {
        name: &'a str,
        number: usize,
    },
}

pub(super) fn object(reply: &Reply, palette: Palette) -> Object<'_> {
    match reply {
        Reply::Answer(answer) => answer_object(answer, palette),
        Reply::Notice(text) | Reply::Alert(_, text) => Object::Notice { text },
        Reply::Watched { caption, game } => {
            Object::WithBoard { text: caption, status: status(game.stage), board: board(game) }
        }
        Reply::RaceBegun { words: text, answer } => match &answer.game {
            Some(game) => {
                Object::WithBoard { text, status: status(game.stage), board: board(game) }
            }
            None => Object::Notice { text },
        },
        Reply::Goodbye(text) => Object::Goodbye { text: text.trim() },
        Reply::Identity(identity) => Object::Identity(identity),
    }
}

fn answer_object(answer: &Answer, palette: Palette) -> Object<'_> {
    let verdict = answer.board.as_ref().and_then(|board| board.verdict.as_ref());
    let after_board = verdict.into_iter().chain(&answer.footnotes).map(Into::into);
    let list = answer.parts.iter().find_map(|part| match part {
        Part::List(list) => Some(list),
        _ => None,
    });
    Object::Reply {
        text: answer.parts.iter().filter_map(lists::paragraph).chain(after_board).join("\n"),
        status: answer.game.as_ref().map_or("login", |game| status(game.stage)),
        prompt: question(answer.prompt),
        error: answer.error,
        drawing: answer.board.as_ref().map(|board| board.drawing(palette).to_string()),
        board: answer.game.as_deref().map(board),
        data: list.and_then(data),
    }
}

fn status(stage: Stage) -> &'static str {
    match stage {
        Stage::Opening { .. } => "opening",
        Stage::Underway => "playing",
        Stage::Over(Outcome::Won) => "won",
        Stage::Over(Outcome::Stuck) => "stuck",
    }
}

fn board(game: &GameView) -> BoardObject<'_> {
    BoardObject {
        game: game.game,
        name: &game.name,
        assignment: game.assignment.as_ref(),
        setup: &game.setup,
        rows: game.board.cells.symbols(),
        moves: game.moves.as_deref(),
        hint: hint(&game.board),
        attempt: game.attempt.as_deref(),
    }
}

fn hint(board: &BoardView) -> Option<HintObject> {
    let with = |highlight| {
        board
            .cells
            .iter()
            .filter(|cell| cell.highlight == Some(highlight))
            .map(|cell| cell.id)
            .collect()
    };
    let hint =
        HintObject { clues: with(Highlight::HintClue), targets: with(Highlight::HintTarget) };
    (!hint.clues.is_empty() || !hint.targets.is_empty()).then_some(hint)
}

fn data(list: &List) -> Option<Vec<DataObject<'_>>> {
    Some(match list {
        List::Players(list) => list.players.iter().map(player).collect(),
        List::Scores(list) => list.wins.iter().map(score).collect(),
        List::Games(list) => list.games.iter().map(|(number, it)| game(*number, it)).collect(),
        List::Assignments(list) => list.assignments.iter().map(assignment).collect(),
        List::Questions(set, answered) => {
            let left = (1..).zip(&set.questions).skip(*answered);
            left.map(|(number, name)| DataObject::Question { name, number }).collect()
        }
        // Every reply has them already, as `board.moves`.
        List::Moves(_) => return None,
    })
}

fn player(row: &PlayerRow) -> DataObject<'_> {
    DataObject::Player {
        name: &row.name,
        game: &row.game,
        private: row.is_private,
        you: row.is_you,
    }
}

fn score(row: &ScoreRow) -> DataObject<'_> {
    let (moves, right, out_of) = match row.feat {
        Feat::Win { moves } => (Some(moves), None, None),
        Feat::Answers { right, out_of } => (None, Some(right), Some(out_of)),
    };
    DataObject::Score {
        name: &row.name,
        board: &row.board,
        rank: row.rank,
        seconds: row.length.as_millis() as f64 / 1e3,
        moves,
        right,
        out_of,
    }
}

fn game(number: usize, game: &GameSummary) -> DataObject<'_> {
    DataObject::Game {
        name: game.name(),
        number,
        assignment: game.assignment.as_ref(),
        status: game.tally.result.map_or("unfinished", |outcome| status(Stage::Over(outcome))),
        moves: game.tally.moves,
        hints: game.tally.hints,
    }
}

fn assignment(row: &AssignmentRow) -> DataObject<'_> {
    let (status, moves) = match row.status {
        WorkStatus::NotStarted => ("not_started", None),
        WorkStatus::Unfinished { moves } => ("unfinished", Some(moves)),
        WorkStatus::Won => ("won", None),
        WorkStatus::WonLate => ("late", None),
        WorkStatus::WonAfterHelp => ("after_help", None),
        WorkStatus::Damaged => ("damaged", None),
        WorkStatus::Excused => ("excused", None),
    };
    let (window, opens, due) = match &row.window {
        Window::Opens(time) => ("not_open", Some(time), None),
        Window::Open { due } => ("open", None, due.as_ref()),
        Window::Late { due, .. } => ("late", None, Some(due)),
        Window::WasDue(due) => ("past_due", None, Some(due)),
        Window::HelpReturned => ("help_returned", None, None),
    };
    DataObject::Assignment {
        name: &row.name,
        status,
        points: row.points,
        out_of: row.out_of,
        why: row.why.as_deref(),
        set_by_hand: row.is_set_by_hand,
        moves,
        window,
        opens: opens.map(ZonedDateTime::timestamp),
        due: due.map(ZonedDateTime::timestamp),
        series: row.series.as_ref(),
    }
}

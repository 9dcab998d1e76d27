//! `scores`, and which wins rank in it.

use std::cmp::Reverse;

use itertools::Itertools;
use jiff::Timestamp;
use jiff::civil::Date;

use super::Services;
use crate::course::{Course, Student};
use crate::dialogue::{Policy, ScoreList, ScoreRow};
use crate::records::journal::{Error, IndexUpdate, Reader, Score, Win, Winner};
use crate::session::hall::Seat;
use crate::state::{AssignmentName, Event, GameState};

/// How many lines the boards' names and their wins may take, so that they fit a screen.
const LINES: usize = 20;

/// What comes between a game and a day, in the name of that day's board.
const DAILY: &str = " daily ";

/// The win that `events` make at `now`, if it is the game's first and the game has had no help.
pub(crate) fn win(
    events: &[Event],
    game: &GameState,
    seat: &Seat,
    policy: &Policy,
    now: Timestamp,
) -> Option<Win> {
    let tally = game.tally();
    let is_first_win = events.iter().any(Event::is_win) && !tally.is_won();
    if !is_first_win || tally.hints > 0 || events.iter().any(Event::is_help) {
        return None;
    }
    let winner = match seat.student() {
        Some(student) => Winner::Student(student.id.clone()),
        None => Winner::Guest(seat.name()),
    };
    Some(Win {
        board: board_name(game, policy)?,
        winner,
        length: now.duration_since(game.dealt()).abs(),
        moves: u32::try_from(tally.moves + 1).unwrap_or(u32::MAX),
        game: game.game_name(),
        setup: game.play().setup(),
        // Everyone has the daily puzzle, so one player's help with it must not cost the others.
        is_fresh: game.is_fresh() && game.daily().is_none(),
    })
}

/// What to note if `events` give a right answer at `now`, in a student's attempt that is in time and
/// has had no help.
pub(crate) fn right_answer(
    events: &[Event],
    game: &GameState,
    student: &Student,
    services: &Services,
    now: Timestamp,
) -> Option<IndexUpdate> {
    let (card, series) = game.scorecard().zip(game.assignment())?;
    let is_right = matches!(events.last(), Some(Event::Answer { right: true, .. }));
    let has_had_help = game.tally().hints > 0 || events.iter().any(Event::is_help);
    let times = services.course().assignment(series)?.assignment.times_for(student)?;
    (is_right && !has_had_help && !times.is_past_due(now)).then(|| IndexUpdate::RightAnswer {
        student: student.id.clone(),
        series: series.clone(),
        began: game.dealt(),
        right: card.right as u32 + 1,
        out_of: card.count() as u32,
    })
}

fn series_board(name: &AssignmentName) -> String {
    format!("series {name}")
}

/// The name under which a game would rank. An assignment that is no series has none: how a student
/// did on one is between them and the instructor. Nor has a race, whose puzzle a latecomer may have
/// seen already.
pub(crate) fn board_name(game: &GameState, policy: &Policy) -> Option<String> {
    if let Some(card) = game.scorecard() {
        return Some(series_board(&card.set.series));
    } else if game.assignment().is_some() || game.racer().is_some() {
        return None;
    } else if let Some(day) = game.daily() {
        return Some(format!("{}{DAILY}{day}", game.game_name()));
    }
    let own_board = || {
        let setup = game.play().setup();
        let mut presets = policy.presets.iter().filter(|preset| preset.game == game.game_name());
        Some(presets.find(|preset| preset.request == setup)?.name.clone())
    };
    let board = game.play().ranking(game.is_fresh()).or_else(own_board)?;
    Some(format!("{} {board}", game.game_name()))
}

/// A player's request for the scores.
pub(crate) struct Query {
    /// Words that each board's name must have.
    pub wanted: String,
    /// The board that the player is on, which comes first.
    pub in_hand: Option<String>,
    /// A guest is not told students' names.
    pub is_guest: bool,
    pub today: Date,
}

impl Query {
    /// As many of the wins that are wanted as fit a screen.
    pub(crate) fn list(&self, course: &Course, reader: &Reader) -> Result<ScoreList, Error> {
        let mut scores = reader.scores()?;
        for assignment in course.assignments.iter().map(|dealt| &dealt.assignment) {
            let board = series_board(&assignment.name);
            if let Some(series) = assignment.series.filter(|_| self.wants(&board)) {
                scores.extend(reader.series_scores(
                    &assignment.name,
                    assignment.first_opening(),
                    series.count,
                    &board,
                )?);
            }
        }
        self.select(scores, |winner| self.name(winner, reader))
    }

    fn select(
        &self,
        mut scores: Vec<Score>,
        name: impl Fn(&Winner) -> Result<String, Error>,
    ) -> Result<ScoreList, Error> {
        scores.retain(|score| self.wants(&score.board));
        let mut boards = scores.chunk_by(|a, b| a.board == b.board).collect_vec();
        let is_in_hand = |wins: &[Score]| Some(&wins[0].board) == self.in_hand.as_ref();
        boards.sort_by_key(|wins| (!is_in_hand(wins), Reverse(wins.len())));

        // Each board has a line for its name, and at least one for a win.
        let lines_each = (LINES / boards.len().max(1)).max(2);
        let mut wins = Vec::new();
        for board in boards.iter().take(LINES / lines_each) {
            for (rank, Score { board, winner, length, feat }) in (1..lines_each).zip(*board) {
                let name = name(winner)?;
                wins.push(ScoreRow {
                    board: board.clone(),
                    rank,
                    name,
                    length: *length,
                    feat: *feat,
                });
            }
        }
        Ok(ScoreList {
            wins,
            has_several_boards: boards.len() > 1,
            is_search: !self.wanted.is_empty(),
        })
    }

    fn wants(&self, board: &str) -> bool {
        let has = |word: &str| board.split(' ').any(|own| own.eq_ignore_ascii_case(word));
        // An earlier day's puzzle is listed only if that day is asked for.
        let is_current = |(_, day)| day == self.today.to_string() || self.wanted.contains(day);
        self.wanted.split_whitespace().all(has) && board.split_once(DAILY).is_none_or(is_current)
    }

    fn name(&self, winner: &Winner, reader: &Reader) -> Result<String, Error> {
        let name = match winner {
            Winner::Guest(name) => Some(name.clone()),
            Winner::Student(_) if self.is_guest => None,
            Winner::Student(id) => Student::read(reader, id)?.and_then(|it| it.short_name()),
        };
        Ok(name.unwrap_or_else(|| "a student".into()))
    }
}

#[cfg(test)]
mod tests {
    use jiff::SignedDuration;

    use super::*;
    use crate::rules::game::{HintKind, Outcome};
    use crate::session::hall::Hall;
    use crate::session::tests::pegboard;
    use crate::state::SessionId;
    use crate::testing::minute;

    #[test]
    fn only_a_practice_win_without_help_is_timed_from_its_deal() {
        let hall = Hall::default();
        let seat = hall.enter(SessionId(7));
        let won = Event::Move { text: "0 0 0 2".into(), result: Some(Outcome::Won) };
        let hint = Event::Hint {
            ask: HintKind::Apply,
            text: String::new(),
            plan: Vec::new(),
            cells: None,
        };
        let score = |assignment: Option<&str>, events: &[Event]| {
            let game = pegboard("1x4", assignment, 10);
            win(events, &game, &seat, &Policy::default(), minute(13))
                .map(|win| (win.board, win.winner, win.length.as_mins(), win.moves))
        };
        let expected = ("peg 1x4".into(), Winner::Guest("guest7".into()), 3, 1);
        assert_eq!(score(None, std::slice::from_ref(&won)), Some(expected));
        assert_eq!(score(Some("row"), std::slice::from_ref(&won)), None);
        assert_eq!(score(None, &[hint, won]), None);
        assert_eq!(score(None, &[Event::Restart]), None);
    }

    #[test]
    fn the_board_in_hand_comes_first_and_many_boards_share_the_screen() {
        let score = |(board, _)| Score {
            board: format!("peg {board}"),
            winner: Winner::Guest(String::new()),
            length: SignedDuration::ZERO,
            feat: crate::state::Feat::Win { moves: 3 },
        };
        let scores = (0..12).cartesian_product(0..10).map(score).collect_vec();
        let listed = |wanted: &str| {
            let query = Query {
                wanted: wanted.into(),
                in_hand: Some("peg 11".into()),
                is_guest: true,
                today: Date::ZERO,
            };
            query.select(scores.clone(), |_| Ok(String::new())).unwrap().wins
        };
        let all = listed("");
        assert_eq!((all.len(), all[0].board.as_str()), (10, "peg 11"));
        assert!(listed("PEG 3").iter().map(|win| win.rank).eq(1..=10));
        assert_eq!(listed("sudoku"), []);
    }
}

//! `scores`, and which wins rank in it.

use std::fmt::Write;

use itertools::Itertools;
use jiff::Timestamp;

use super::{Cut, Session, Stream};
use crate::dialogue::{Proposal, Reply};
use crate::event::Event;
use crate::journal::Score;
use crate::replay::clock;

/// How many lines the boards and their wins may take, so that they fit a screen.
const LINES: usize = 20;

impl<T: Stream> Session<'_, T> {
    /// The score of a proposal that wins, if that is the game's first win and had no help.
    pub(super) fn score(&self, proposal: &Proposal, now: Timestamp) -> Option<Score> {
        let tally = self.dialogue.table().tally();
        if tally.is_won() || tally.hints > 0 || proposal.events().iter().any(Event::is_help) {
            return None;
        }
        let (name, id) =
            self.seat.read(|card| (card.name(), card.student().map(|student| student.id.clone())));
        Some(Score {
            board: self.league()?,
            // An id has no blank, so a guest can never be taken for a student.
            player: id.unwrap_or_else(|| format!("guest {}", name.to_lowercase())),
            name,
            length: now.duration_since(self.dealt).abs(),
            moves: u32::try_from(tally.moves + 1).unwrap_or(u32::MAX),
        })
    }

    pub(super) async fn list_scores(&mut self, wanted: String) -> Result<Reply, Cut> {
        let in_hand = self.league();
        let table = self
            .look_up(move |reader, _| Ok(table(reader.scores()?, &wanted, in_hand.as_deref())))
            .await?;
        Ok(self.dialogue.tell(table))
    }

    /// Assignments are not ranked: how a student did on one is between them and the instructor.
    fn league(&self) -> Option<String> {
        let play = Some(self.dialogue.table()).filter(|table| table.assignment().is_none())?.play();
        let game = play.guide().topic.name;
        let own_board = || {
            let mut presets = self.dialogue.house.presets.iter();
            Some(
                presets
                    .find(|preset| preset.game == game && preset.request == play.setup())?
                    .name
                    .clone(),
            )
        };
        Some(format!("{game} {}", play.league().or_else(own_board)?))
    }
}

fn table(mut scores: Vec<Score>, wanted: &str, in_hand: Option<&str>) -> String {
    let has = |score: &Score, word: &str| {
        score.board.split(' ').any(|own| own.eq_ignore_ascii_case(word))
    };
    scores.retain(|score| wanted.split_whitespace().all(|word| has(score, word)));
    let mut boards = scores.chunk_by(|a, b| a.board == b.board).collect_vec();
    boards.sort_by_key(|wins| (Some(&*wins[0].board) != in_hand, std::cmp::Reverse(wins.len())));
    let Some(lines_each) = LINES.checked_div(boards.len()).map(|lines| lines.max(2)) else {
        return "No win ranks yet. A practice win ranks if it had no help. Assignments, and \
                puzzles that you type in yourself, do not."
            .into();
    };
    let mut text = String::from("The quickest wins without help:");
    for wins in boards.iter().take(LINES / lines_each) {
        let wins = &wins[..wins.len().min(lines_each - 1)];
        let width = wins.iter().map(|win| win.name.chars().count()).max().unwrap_or(0);
        let _ = write!(text, "\n{}", wins[0].board);
        for (rank, Score { name, length, moves, .. }) in (1..).zip(wins) {
            let _ =
                write!(text, "\n  {rank:2}. {name:width$}  {:>7}  {moves} moves", clock(*length));
        }
    }
    if boards.len() > 1 {
        text += "\nType scores and a board for more of it.";
    }
    text
}

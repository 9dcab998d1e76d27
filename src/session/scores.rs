//! `scores`, and which wins rank in it.

use std::fmt::Write;

use itertools::{Itertools, izip};
use jiff::Timestamp;

use super::{Cut, Session, Stream};
use crate::dialogue::{Proposal, Reply};
use crate::event::Event;
use crate::hall::Card;
use crate::journal::{self, Score, Win, Winner};
use crate::replay::clock;

/// How many lines the boards and their wins may take, so that they fit a screen.
const LINES: usize = 20;

impl<T: Stream> Session<'_, T> {
    /// The win that a proposal makes, if that is the game's first and the game had no help.
    pub(super) fn win(&self, proposal: &Proposal, now: Timestamp) -> Option<Win> {
        let tally = self.dialogue.table().tally();
        if tally.is_won() || tally.hints > 0 || proposal.events().iter().any(Event::is_help) {
            return None;
        }
        let winner = match self.student() {
            Some(student) => Winner::Student(student.id.clone()),
            None => Winner::Guest(self.seat.read(Card::name)),
        };
        let score = Score {
            board: self.league()?,
            winner,
            length: now.duration_since(self.dealt).abs(),
            moves: u32::try_from(tally.moves + 1).unwrap_or(u32::MAX),
        };
        let (table, play) = (self.dialogue.table(), self.dialogue.table().play());
        Some(Win {
            score,
            game: play.guide().topic.name,
            setup: play.setup(),
            is_fresh: table.is_fresh(),
        })
    }

    pub(super) async fn list_scores(&mut self, wanted: String) -> Result<Reply, Cut> {
        let (in_hand, is_classmate) = (self.league(), self.student().is_some());
        let table = self.look_up(move |reader, _| {
            let name = |winner: &Winner| {
                let name = match winner {
                    Winner::Guest(name) => Some(name.clone()),
                    Winner::Student(_) if !is_classmate => None,
                    Winner::Student(id) => reader.student(id)?.and_then(|it| it.short_name()),
                };
                Ok(name.unwrap_or_else(|| "a student".into()))
            };
            Ok(table(reader.scores()?, &wanted, in_hand.as_deref(), name)?)
        });
        let table = table.await?;
        Ok(self.dialogue.tell(table))
    }

    /// Assignments are not ranked: how a student did on one is between them and the instructor.
    fn league(&self) -> Option<String> {
        let table = Some(self.dialogue.table()).filter(|table| table.assignment().is_none())?;
        let (play, game) = (table.play(), table.play().guide().topic.name);
        let own_board = || {
            let mut presets = self.dialogue.house.presets.iter();
            Some(
                presets
                    .find(|preset| preset.game == game && preset.request == play.setup())?
                    .name
                    .clone(),
            )
        };
        Some(format!("{game} {}", play.league(table.is_fresh()).or_else(own_board)?))
    }
}

fn table(
    mut scores: Vec<Score>,
    wanted: &str,
    in_hand: Option<&str>,
    name: impl Fn(&Winner) -> Result<String, journal::Error>,
) -> Result<String, journal::Error> {
    let has = |score: &Score, word: &str| {
        score.board.split(' ').any(|own| own.eq_ignore_ascii_case(word))
    };
    scores.retain(|score| wanted.split_whitespace().all(|word| has(score, word)));
    let mut boards = scores.chunk_by(|a, b| a.board == b.board).collect_vec();
    boards.sort_by_key(|wins| (Some(&*wins[0].board) != in_hand, std::cmp::Reverse(wins.len())));
    let Some(lines_each) = LINES.checked_div(boards.len()).map(|lines| lines.max(2)) else {
        return Ok("No win ranks yet. A practice win ranks if it had no help. Assignments, and \
                   puzzles that you type in or ask for by their code, do not."
            .into());
    };
    let mut text = String::from("The quickest wins without help:");
    for wins in boards.iter().take(LINES / lines_each) {
        let wins = &wins[..wins.len().min(lines_each - 1)];
        let names: Vec<_> = wins.iter().map(|win| name(&win.winner)).try_collect()?;
        let width = names.iter().map(|name| name.chars().count()).max().unwrap_or(0);
        let _ = write!(text, "\n{}", wins[0].board);
        for (rank, name, Score { length, moves, .. }) in izip!(1.., names, wins) {
            let _ =
                write!(text, "\n  {rank:2}. {name:width$}  {:>7}  {moves} moves", clock(*length));
        }
    }
    if boards.len() > 1 {
        text += "\nType scores and a board for more of it.";
    }
    Ok(text)
}

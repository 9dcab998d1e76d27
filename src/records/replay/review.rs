//! The solvers' verdict on each move of a session, and what stands out in each game.

use std::cmp::Reverse;
use std::collections::HashSet;
use std::fmt::{self, Display};

use itertools::Itertools;
use jiff::SignedDuration;

use super::{Judge, Timeline};
use crate::rules::board::Picture;
use crate::rules::game::{JobContext, Judgement};
use crate::state::{GameSummary, Summary, TimedEvent};
use crate::text::{clock, counted, offset, wrapped};

/// A pause is worth a mention from this length.
const LONG_PAUSE: SignedDuration = SignedDuration::from_secs(10);

/// How many pauses, and how many mistakes, a game's findings name.
const NAMED: usize = 3;

/// A session's games, reviewed. It prints in full, a line a move.
#[derive(Clone, Debug, Default)]
pub(crate) struct Review {
    /// The games in which a move was made or help was asked for, oldest first.
    pub games: Vec<GameReview>,
}

/// One game, reviewed.
#[derive(Clone, Debug)]
pub(crate) struct GameReview {
    /// What it was, and how it ended.
    pub summary: GameSummary,
    /// The index of the event that began it.
    pub first_event: usize,
    /// Its moves, including any that were undone, or else an attempt's answers.
    pub moves: Vec<ReviewedMove>,
    /// What was typed to get each piece of help.
    help: Vec<String>,
}

/// One move, reviewed.
#[derive(Clone, Debug)]
pub(crate) struct ReviewedMove {
    /// Its index among the events that were reviewed.
    pub event: usize,
    /// Its number in its game, from 1.
    pub number: usize,
    /// Its plain spelling.
    pub text: String,
    /// When it was made, since the session began.
    pub elapsed: SignedDuration,
    /// How long the board had stood unchanged before it.
    pub pause: SignedDuration,
    /// The solver's verdict.
    pub judgement: Judgement,
    /// A hint had been given since the board last changed.
    pub is_helped: bool,
}

impl Review {
    /// Reviews the events of a timeline.
    pub(crate) fn of(timeline: &Timeline, context: &dyn JobContext) -> Self {
        // The exports of version 0.1 repeat a game's events each time that it is resumed.
        let mut repeated = HashSet::new();
        let mut games = (timeline.games(0).rev())
            .filter(|indices| {
                let first = &timeline.events()[indices[0]];
                let game = GameSummary::begun_by(first).map(|game| (first.time, game.setup));
                let is_repeated = repeated.contains(&game);
                if first.session.is_some() {
                    repeated.insert(game);
                }
                !is_repeated
            })
            .filter_map(|indices| GameReview::of(timeline, &indices, context))
            .collect_vec();
        games.reverse();
        Self { games }
    }

    /// Every move of every game.
    pub(crate) fn moves(&self) -> impl Iterator<Item = &ReviewedMove> {
        self.games.iter().flat_map(|game| &game.moves)
    }
}

impl GameReview {
    fn of(timeline: &Timeline, indices: &[usize], context: &dyn JobContext) -> Option<Self> {
        let events = indices.iter().map(|&index| &timeline.events()[index]).collect_vec();
        let summary = Summary::of(events.iter().copied()).games.pop()?;
        let mut verdicts =
            Judge::default().judge(timeline, indices, context).into_iter().peekable();

        let mut moves = Vec::new();
        let mut help = Vec::new();
        let mut changed = events[0].time;
        let mut is_helped = false;
        for (&event, TimedEvent { time, event: happened, .. }) in indices.iter().zip(events) {
            let slide = &timeline.slides()[event];
            let text = slide.frame.caption.clone();
            let elapsed = slide.frame.elapsed;
            if let Some((_, judgement)) = verdicts.next_if(|&(index, _)| index == event) {
                let number = moves.len() + 1;
                let pause = time.duration_since(changed);
                moves.push(ReviewedMove {
                    event,
                    number,
                    text,
                    elapsed,
                    pause,
                    judgement,
                    is_helped,
                });
            } else if happened.is_help() {
                help.push(text);
                is_helped = true;
            }
            if happened.changes_board() {
                changed = *time;
                is_helped = false;
            }
        }
        Some(Self { summary, first_event: indices[0], moves, help })
    }

    /// What stands out, a paragraph each: the mistakes, the longest pauses and the help taken.
    pub(crate) fn findings(&self) -> Vec<String> {
        let mistakes = self.moves.iter().filter_map(|made| {
            let (number, advice) = (made.number, made.advice()?);
            Some(match self.summary.questions {
                Some(_) => format!("Question {number} went wrong. {advice}"),
                None => format!("Move {number} ({}) was a mistake. {advice}", made.text),
            })
        });
        let mut findings = mistakes.clone().take(NAMED).collect_vec();
        match mistakes.count() {
            0 => findings.push(self.without_mistakes().into()),
            count if count > NAMED => findings.push(format!("There were {count} mistakes in all.")),
            _ => {}
        }
        let pauses = self.moves.iter().filter(|made| made.pause >= LONG_PAUSE);
        let pauses = pauses.k_smallest_by_key(NAMED, |made| Reverse(made.pause));
        let pauses = pauses
            .map(|made| format!("{} before move {}", clock(made.pause), made.number))
            .join(", ");
        if !pauses.is_empty() {
            findings.push(format!("Longest pauses: {pauses}."));
        }
        let help = self.help.iter().sorted().dedup_with_count().map(|(count, what)| match count {
            1 => what.clone(),
            _ => format!("{what} {count} times"),
        });
        findings.push(match help.format(", ").to_string() {
            none if none.is_empty() => "No help was taken.".into(),
            help => format!("Help taken: {help}."),
        });
        findings
    }

    /// A picture of each mistake that the findings name.
    pub(crate) fn pictures(&self, timeline: &Timeline) -> impl Iterator<Item = Picture> {
        let titled = |made: &ReviewedMove| {
            let mut picture = made.picture(timeline)?;
            picture.title = format!(
                "Before move {}: the cross marks the mistake, and any tick a better move",
                made.number
            );
            Some(picture)
        };
        self.moves.iter().filter_map(titled).take(NAMED)
    }

    fn without_mistakes(&self) -> &'static str {
        let any = |judgement| self.moves.iter().any(|made| made.judgement == judgement);
        if self.summary.questions.is_some() {
            "No answer that was given was wrong."
        } else if self.moves.is_empty() {
            "No move was made."
        } else if any(Judgement::Astray) {
            "The game could not be won as it stood, and no one move is proved to be the cause."
        } else if any(Judgement::Unknown) {
            "No move is proved to be a mistake, but some positions were too large to settle."
        } else {
            "No move was a mistake."
        }
    }
}

impl ReviewedMove {
    /// What was better, if it is a mistake.
    pub(crate) fn advice(&self) -> Option<&str> {
        Some(&self.judgement.lesson()?.advice)
    }

    /// If it is a mistake, both it and a better move, on the position before it.
    pub(crate) fn picture(&self, timeline: &Timeline) -> Option<Picture> {
        let before = timeline.slides().get(self.event.checked_sub(1)?)?;
        Some(self.judgement.lesson()?.picture(&before.board))
    }

    /// The verdict in a word or two.
    pub(crate) fn verdict(&self) -> &'static str {
        self.judgement.verdict()
    }
}

impl Display for Review {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.games.is_empty() {
            return writeln!(out, "\nNo move was made.");
        }
        if self.moves().any(|made| made.elapsed.as_secs() < 0) {
            writeln!(out, "A time with a minus sign is from before this session began.")?;
        }
        for (number, game) in (1..).zip(&self.games) {
            writeln!(
                out,
                "\nGame {number}: {}, {}\n",
                game.summary,
                counted(game.moves.len(), "move")
            )?;
            for made in &game.moves {
                let time = offset(made.elapsed);
                let verdict = made.verdict();
                let helped = if made.is_helped { "  (after help)" } else { "" };
                writeln!(out, "{:>5} {time:>7}  {verdict:11}  {}{helped}", made.number, made.text)?;
            }
            write!(out, "\n{}", wrapped(&game.findings().join("\n")))?;
        }
        Ok(())
    }
}

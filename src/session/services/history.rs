//! `history`, `replay` and `review`: a player's look back at their own games.

use itertools::Itertools;

use crate::dialogue::{
    GameList, HelpRules, HelpSubject, List, LookBack, LookBackKind, Message, Proposal, ReplaySteps,
};
use crate::records::journal::{Journal, Reader, StoredSession};
use crate::records::replay::{Playback, Review, Timeline};
use crate::rules::game::JobContext;
use crate::session::Decision;
use crate::state::{BoxError, Event, GameSummary, Header, Record, SessionId, Summary, TimedEvent};
use crate::text::{counted, offset};

/// How many games `history` lists, and how many steps of the last.
const GAMES_LISTED: usize = 10;
const STEPS_LISTED: usize = 30;

/// The most events that a player can look back at, in a game and in its session.
const MOST_IN_GAME: usize = 5_000;
const MOST_IN_SESSION: usize = 100_000;

/// The session's own record. Nothing else is ever within a player's reach.
pub(crate) trait OwnRecord {
    /// Reads it from its start, unless it has more than `most` events.
    fn read(&self, most: usize) -> Result<Option<Record<'_>>, BoxError>;
}

/// A session's record in the journal, as far as it had come when this was opened.
pub(crate) struct JournalRecord {
    reader: Reader,
    session: StoredSession,
}

impl JournalRecord {
    pub(crate) fn open(journal: &Journal, session: SessionId) -> Result<Self, BoxError> {
        let reader = journal.reader()?;
        Ok(Self { session: reader.find(session)?, reader })
    }
}

impl OwnRecord for JournalRecord {
    fn read(&self, most: usize) -> Result<Option<Record<'_>>, BoxError> {
        Ok(self.reader.short_record(&self.session, most)?)
    }
}

/// Answers a look back, for a player who has the game `in_hand`.
pub(crate) fn look_back(
    request: LookBack,
    record: &impl OwnRecord,
    in_hand: &HelpSubject,
    rules: &dyn HelpRules,
    context: &dyn JobContext,
) -> Result<Decision, BoxError> {
    let Some(Record { events, .. }) = record.read(MOST_IN_SESSION)? else {
        return Ok(too_long("This session", MOST_IN_SESSION));
    };
    let events = events.take_while(|_| context.should_continue());
    let games = events.process_results(|events| Summary::of(events))?.games;
    let latest =
        games.iter().rposition(|game| game.tally.moves > 0).map_or(games.len(), |at| at + 1);
    let number = request.game.unwrap_or(latest);
    let Some(game) = games.get(number.wrapping_sub(1)) else {
        return Ok(no_such_game(games.len(), request.kind).into());
    };

    let Record { header, events } = record.read(MOST_IN_SESSION)?.ok_or("the record has grown")?;
    let events = one_game(events.skip(game.first_event))?;
    if events.len() > MOST_IN_GAME {
        return Ok(too_long("That game", MOST_IN_GAME));
    }
    Ok(match request.kind {
        LookBackKind::History => Message::list(List::Games(history(games, number, &events))).into(),
        LookBackKind::Replay => Decision::Replay(replay(&header, events)),
        // A review is recorded as help with the game in hand, whichever game it is about.
        LookBackKind::Review => match rules.permit(in_hand) {
            Ok(_) => review(game, number, &header, events, rules, context)?.into(),
            Err(reason) => Proposal::withheld("review", reason).into(),
        },
    })
}

/// What a player is told if [`look_back`] fails.
pub(crate) fn unreadable() -> Message {
    Message::words("Sorry, your record cannot be read just now.")
}

fn too_long(what: &str, most: usize) -> Decision {
    Message::words(format!("{what} is too long to look back at here: over {most} events.")).into()
}

fn no_such_game(count: usize, kind: LookBackKind) -> Message {
    let words = match count {
        0 => "You have not made a move yet.".into(),
        _ => format!("You have played {}. Type history to list them.", counted(count, "game")),
    };
    match kind {
        LookBackKind::History => Message::words(words).and_list(List::Games(GameList::default())),
        LookBackKind::Replay | LookBackKind::Review => Message::words(words),
    }
}

/// The events up to the start of the next game, but only one more than a player may look back at.
fn one_game(
    mut events: impl Iterator<Item = Result<TimedEvent, BoxError>>,
) -> Result<Vec<TimedEvent>, BoxError> {
    let first = events.next();
    let later =
        events.take_while(|it| !matches!(it, Ok(TimedEvent { event: Event::Game { .. }, .. })));
    first.into_iter().chain(later).take(MOST_IN_GAME + 1).collect()
}

fn history(games: Vec<GameSummary>, number: usize, events: &[TimedEvent]) -> GameList {
    let steps = events.iter().filter_map(|timed| timed.event.step()).collect_vec();
    GameList {
        games: (1..=number).zip(games).tail(GAMES_LISTED).collect(),
        steps: steps.iter().tail(STEPS_LISTED).map(ToString::to_string).collect(),
        has_earlier_steps: steps.len() > STEPS_LISTED,
    }
}

/// What the player saw at each event, under a line that says what they did.
fn replay(header: &Header, events: Vec<TimedEvent>) -> ReplaySteps {
    let mut playback = Playback::new(header.started);
    Box::new(events.into_iter().enumerate().map_while(move |(index, timed)| {
        let frame = playback.show(&timed).ok()?;
        let mut step =
            Message::words(format!("Replay [{}] {}", offset(frame.elapsed), frame.caption));
        if index == 0 {
            step = step.and_words("Press Enter for each step, or type stop.");
        }
        if let Some(remark) = frame.remark {
            step = step.and_words(remark);
        }
        if let Some(board) = frame.board {
            step = step.with_board(board);
        }
        Some(step)
    }))
}

fn review(
    game: &GameSummary,
    number: usize,
    header: &Header,
    events: Vec<TimedEvent>,
    rules: &dyn HelpRules,
    context: &dyn JobContext,
) -> Result<Proposal, BoxError> {
    let timeline = Timeline::of(header, events)?;
    Ok(HelpSubject::from(game).consult("review", rules, || {
        let review = Review::of(&timeline, context);
        let findings = review.games.iter().flat_map(|it| it.findings()).join("\n");
        Event::Review { text: format!("Game {number}: {game}\n{findings}") }.into()
    }))
}

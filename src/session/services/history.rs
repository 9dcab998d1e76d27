//! `history`, `replay` and `review`: a player's look back at their own games.

use itertools::Itertools;

use crate::dialogue::{
    Extra, GameList, HelpRules, HelpSubject, List, LookBack, LookBackKind, Message, Proposal,
    ReplaySteps,
};
use crate::records::journal::Reader;
use crate::records::replay::{Playback, Review, Timeline};
use crate::rules::game::JobContext;
use crate::session::Decision;
use crate::state::{BoxError, Event, GameSummary, Header, PlayedGame, SessionId, TimedEvent};
use crate::text::{counted, offset};

/// How many games `history` lists, and how many steps of one.
const GAMES_LISTED: usize = 10;
const STEPS_LISTED: usize = 30;

/// The most events that a player can look back at, in a game and in their session.
const MOST_IN_GAME: usize = 5_000;
const MOST_IN_SESSION: usize = 100_000;

/// A player's own games, oldest first. Nothing else is ever within their reach.
pub(crate) struct PlayerGames(pub Vec<PlayedGame>);

/// Where a game's events are kept.
pub(crate) trait GameEvents {
    /// The first `most` of them.
    fn read(&self, game: &PlayedGame, most: usize) -> Result<Vec<TimedEvent>, BoxError>;
}

impl GameEvents for Reader {
    fn read(&self, game: &PlayedGame, most: usize) -> Result<Vec<TimedEvent>, BoxError> {
        let events = self.play_game(game.bookmark, |events| Some(events.take(most).collect()))?;
        Ok(events.ok_or("the game is damaged")?)
    }
}

impl PlayerGames {
    /// The games of the player in `session`, or else what to tell them.
    pub(crate) fn read(
        session: SessionId,
        reader: &Reader,
    ) -> Result<Result<Self, Message>, BoxError> {
        let games = reader.games_of_player(session, MOST_IN_SESSION)?;
        Ok(games.map(Self).ok_or_else(|| too_long("This session", MOST_IN_SESSION)))
    }

    /// Those that `history` has: any in which a move was made or help was asked for.
    pub(super) fn listed(&self) -> impl Iterator<Item = &PlayedGame> {
        self.0.iter().filter(|game| !game.summary.tally.is_untouched())
    }

    /// The one of those with this number, from 1.
    pub(super) fn numbered(&self, number: usize) -> Option<&PlayedGame> {
        self.listed().nth(number.checked_sub(1)?)
    }

    pub(super) fn in_hand(&self) -> Option<&PlayedGame> {
        self.0.iter().max_by_key(|game| game.bookmark.last_event)
    }

    pub(super) fn is_in_hand(&self, game: &PlayedGame) -> bool {
        self.in_hand().is_some_and(|own| own.first_event == game.first_event)
    }

    /// The number of the game that was last played, preferring one with a move in it.
    fn latest_number(&self) -> usize {
        let recency = |(_, game): &(usize, &PlayedGame)| {
            (game.summary.tally.moves > 0, game.bookmark.last_event)
        };
        (1..).zip(self.listed()).max_by_key(recency).map_or(0, |(number, _)| number)
    }
}

/// Answers a look back, for a player who has the game `in_hand`.
pub(crate) fn look_back(
    request: LookBack,
    games: &PlayerGames,
    source: &impl GameEvents,
    in_hand: &HelpSubject,
    rules: &dyn HelpRules,
    context: &dyn JobContext,
) -> Result<Decision, BoxError> {
    let number = request.game.unwrap_or_else(|| games.latest_number());
    let Some(game) = games.numbered(number) else {
        return Ok(no_such_game(games.listed().count(), request.kind).into());
    };
    let events = source.read(game, MOST_IN_GAME + 1)?;
    if events.len() > MOST_IN_GAME {
        return Ok(too_long("That game", MOST_IN_GAME).into());
    }
    let started = events.first().ok_or("the game has no event")?.time;
    let header = Header::new(game.bookmark.session, started);
    Ok(match request.kind {
        LookBackKind::History => {
            let listed = games.listed().take(request.game.unwrap_or(usize::MAX));
            Message::list(List::Games(history(listed, number, &events))).into()
        }
        LookBackKind::Replay => Decision::Replay(replay(&header, events)),
        // A review is recorded as help with the game in hand, whichever game it is about.
        LookBackKind::Review => match rules.permit(in_hand) {
            Ok(_) => review(&game.summary, number, &header, events, rules, context)?.into(),
            Err(reason) => Proposal::withheld("review", reason).into(),
        },
    })
}

fn too_long(what: &str, most: usize) -> Message {
    Message::words(format!("{what} is too long to look back at here: over {most} events."))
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

fn history<'a>(
    games: impl Iterator<Item = &'a PlayedGame>,
    number: usize,
    events: &[TimedEvent],
) -> GameList {
    let step = |timed: &TimedEvent| match timed.event {
        Event::Answer { right, .. } => Some(if right { "right" } else { "wrong" }.into()),
        ref other => other.step().map(|step| step.to_string()),
    };
    let steps: Vec<String> = events.iter().filter_map(step).collect();
    GameList {
        games: (1..)
            .zip(games)
            .tail(GAMES_LISTED)
            .map(|(nth, it)| (nth, it.summary.clone()))
            .collect(),
        number,
        steps: steps.iter().tail(STEPS_LISTED).cloned().collect(),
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
            step = step.and_instructions("Press Enter for each step, or type stop.");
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
        let pictures = review.games.iter().flat_map(|it| it.pictures(&timeline));
        Proposal::from(Event::Review { text: format!("Game {number}: {game}\n{findings}") })
            .saying(Message::default().and_extras(pictures.map(Extra::Picture)))
    }))
}

//! `gridhall sessions`

use std::collections::HashSet;
use std::fmt::Display;
use std::io::{self, IsTerminal, Write};
use std::net::{IpAddr, SocketAddr};

use crate::config::Period;
use crate::course::{Student, called};
use crate::records::journal::{self, Reader, StoredSession, Summaries};
use crate::records::replay::write_line;
use crate::rules::game::Outcome;
use crate::state::{AssignmentName, Ending, GameSummary, SessionId, StudentId, Summary};
use crate::text::{clock, counted, local_time, printable, wrapping};
use anyhow::ensure;
use foldhash::HashMap;
use itertools::Itertools;
use jiff::Timestamp;
use jiff::tz::TimeZone;
use serde::Serialize;

use super::remark;
use super::settings::Settings;

/// How many sessions a terminal is shown unless it asks, so that the newest stay on the screen.
const SCREENFUL: usize = 20;

/// How many of a session's games its row names.
const GAMES_NAMED: usize = 2;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// Only this player: a student's id, any words of a name, a guest's address, or local for
    /// gridhall play
    #[arg(long)]
    player: Option<String>,

    /// Only sessions with a game for this assignment
    #[arg(long, value_name = "NAME")]
    assignment: Option<String>,

    /// Only sessions with a game whose name has these words, such as sudoku or "peg english"
    #[arg(long)]
    game: Option<String>,

    /// Only sessions with a game that went this way
    #[arg(long, ignore_case = true)]
    result: Option<Went>,

    /// Only sessions that started on this day, such as 2027-01-31 or today
    #[arg(long, value_name = "DATE", conflicts_with_all = ["since", "until"])]
    date: Option<Period>,

    /// Only sessions that started on or after this
    #[arg(long, value_name = "DATE")]
    since: Option<Period>,

    /// Only sessions that started on or before this
    #[arg(long, value_name = "DATE")]
    until: Option<Period>,

    /// The most to list; 0 for all [default: 20 on a terminal, otherwise all]
    #[arg(long, value_name = "N")]
    limit: Option<usize>,

    /// Print a JSON object a line
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    settings: Settings,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Went {
    Won,
    #[value(alias = "lost")]
    Stuck,
    Unfinished,
}

#[derive(Serialize)]
struct Row {
    id: SessionId,
    player: String,
    started: Timestamp,
    last_active: Timestamp,
    #[serde(flatten)]
    summary: Summary,
}

impl Args {
    pub(super) fn run(self, out: &mut impl Write) -> anyhow::Result<()> {
        let reader = self.settings.clone().reader()?;
        let players =
            self.player.as_deref().map(|who| Players::called(who, &reader)).transpose()?;
        let zone = TimeZone::system();
        let width = io::stdout()
            .is_terminal()
            .then(|| crossterm::terminal::size().ok())
            .flatten()
            .map(|(columns, _)| columns.into());
        let screenful = (!self.json && io::stdout().is_terminal()).then_some(SCREENFUL);
        let limit = self.limit.or(screenful).filter(|&limit| limit > 0).unwrap_or(usize::MAX);
        let mut summaries = reader.summaries();
        let mut name = self.game.as_deref().map(WantedName::new);
        let mut damaged = 0;
        let mut read = |session: StoredSession| match Row::read(&reader, &mut summaries, &session) {
            Err(failure) if failure.is_damage() => {
                remark(format!(
                    "Session {0} is damaged; gridhall verify {0} says how.",
                    session.id
                ));
                damaged += 1;
                None
            }
            row => Some(row),
        };
        let mut rows = (reader.sessions().filter_ok(|session| self.wants_start(session.started)))
            .filter_ok(|session| players.as_ref().is_none_or(|players| players.had(session)))
            .filter_map(|session| session.map_or_else(|failure| Some(Err(failure)), &mut read))
            .filter_ok(|row| self.wants_games(&row.summary.games, name.as_mut()));

        if !self.json {
            write_cells([&"ID", &"PLAYER", &"STARTED", &"LENGTH", &"MOVES", &"GAMES"], width, out)?;
        }
        for row in rows.by_ref().take(limit) {
            if self.json {
                write_line(&row?, out)?;
            } else {
                row?.write(&zone, width, out)?;
            }
        }
        if self.limit.is_none() && rows.next().is_some() {
            writeln!(out, "There are more; --limit 0 lists them all.")?;
        }
        drop(rows);
        ensure!(damaged == 0, "{} could not be listed", counted(damaged, "session"));
        Ok(())
    }

    fn wants_start(&self, started: Timestamp) -> bool {
        self.date.or(self.since).is_none_or(|period| started >= period.start)
            && self.date.or(self.until).is_none_or(|period| started < period.end)
    }

    fn wants_games(&self, games: &[GameSummary], mut name: Option<&mut WantedName<'_>>) -> bool {
        let went = |game: &GameSummary| match game.tally.result {
            Some(Outcome::Won) => Went::Won,
            Some(Outcome::Stuck) => Went::Stuck,
            None => Went::Unfinished,
        };
        let is_for = |game: &GameSummary, wanted: &str| {
            game.assignment.as_ref().is_some_and(|own| own.matches(&AssignmentName::new(wanted)))
        };
        let is_wanted = |game: &GameSummary| {
            self.result.is_none_or(|wanted| went(game) == wanted)
                && self.assignment.as_ref().is_none_or(|wanted| is_for(game, wanted))
                && name.as_mut().is_none_or(|name| name.fits(game))
        };
        let wants_all = self.game.is_none() && self.result.is_none() && self.assignment.is_none();
        wants_all || games.iter().any(is_wanted)
    }
}

/// The words of `--game`.
struct WantedName<'a> {
    words: &'a str,
    /// Whether they fit each setup so far, and its game. Finding a name takes opening the game, and a
    /// class plays the same few again and again.
    known: HashMap<String, (String, bool)>,
}

impl<'a> WantedName<'a> {
    fn new(words: &'a str) -> Self {
        Self { words, known: HashMap::default() }
    }

    fn fits(&mut self, game: &GameSummary) -> bool {
        if let Some((_, fits)) = self.known.get(&game.setup).filter(|(it, _)| *it == game.game) {
            return *fits;
        }
        let name = game.name();
        let has = |word: &str| name.split(' ').any(|part| part.eq_ignore_ascii_case(word));
        let fits = self.words.split_whitespace().all(has);
        self.known.insert(game.setup.clone(), (game.game.clone(), fits));
        fits
    }
}

/// Those whom `--player` names.
struct Players<'a> {
    typed: &'a str,
    students: HashSet<StudentId>,
    /// The sessions of guests who chose that name.
    guests: HashSet<SessionId>,
}

impl<'a> Players<'a> {
    fn called(typed: &'a str, reader: &Reader) -> Result<Self, journal::Error> {
        let everyone = Student::read_all(reader)?;
        let students = called(&everyone, typed);
        let guests = reader.sessions_of_guests_named(typed)?;
        let is_a_place = typed.eq_ignore_ascii_case("local") || typed.parse::<IpAddr>().is_ok();
        match students[..] {
            [] if guests.is_empty() && !is_a_place => {
                remark(format!("No player has the id or name {typed:?}."));
            }
            [] => {}
            [student] if student.id.matches(typed) => {}
            _ => remark(format!(
                "That fits: {}.",
                students.iter().map(|it| it.name_and_id()).format("; ")
            )),
        }
        Ok(Self { typed, students: students.iter().map(|it| it.id.clone()).collect(), guests })
    }

    fn had(&self, session: &StoredSession) -> bool {
        match &session.student {
            Some(id) => self.students.contains(id),
            None => {
                self.guests.contains(&session.id)
                    || player(session).eq_ignore_ascii_case(self.typed)
            }
        }
    }
}

/// A student is known by their id, and a guest by where they connected from, without the port.
fn player(session: &StoredSession) -> String {
    if let Some(id) = &session.student {
        return printable(id.as_str());
    }
    session
        .peer
        .parse()
        .map_or_else(|_| printable(&session.peer), |peer: SocketAddr| peer.ip().to_string())
}

impl Row {
    fn read(
        reader: &Reader,
        summaries: &mut Summaries<'_>,
        session: &StoredSession,
    ) -> Result<Self, journal::Error> {
        Ok(Self {
            id: session.id,
            player: player(session),
            started: session.started,
            last_active: reader.last_active(session)?,
            summary: summaries.of(session)?,
        })
    }

    fn write(&self, zone: &TimeZone, width: Option<usize>, out: &mut impl Write) -> io::Result<()> {
        let Self { id, player, started, last_active, summary: Summary { ending, games } } = self;
        let moves: usize = games.iter().map(|game| game.tally.moves).sum();
        let more = games.len().checked_sub(GAMES_NAMED).filter(|&more| more > 0);
        let state = match ending {
            None => Some("[live]"),
            Some(Ending::Interrupted) => Some("[interrupted]"),
            Some(_) => games.is_empty().then_some("-"),
        };
        let games = games.iter().take(GAMES_NAMED).map(ToString::to_string);
        let games = games.chain(more.map(|more| format!("and {more} more"))).join(", ");
        let games = [state.unwrap_or_default(), &games].join(" ");
        let length = clock(last_active.duration_since(*started));
        let started = local_time(*started, zone);
        write_cells([id, player, &started, &length, &moves, &games.trim()], width, out)
    }
}

/// Widths are fixed, so that a long listing is printed as it is read. On a terminal of some
/// `width`, the games go on under their own heading.
fn write_cells(
    cells: [&dyn Display; 6],
    width: Option<usize>,
    out: &mut impl Write,
) -> io::Result<()> {
    const NARROWEST_GAMES: usize = 20;

    let [id, player, started, length, moves, games] = cells;
    let start = format!("{id:>5}  {player:15} {started:16.16} {length:>7} {moves:>5}  ");
    let Some(width) = width else { return writeln!(out, "{start}{games}") };
    let margin = start.chars().count();
    let hanging = " ".repeat(margin);
    let options = wrapping(width.saturating_sub(1).max(margin + NARROWEST_GAMES), &hanging)
        .initial_indent(&start);
    writeln!(out, "{}", textwrap::fill(&games.to_string(), options))
}

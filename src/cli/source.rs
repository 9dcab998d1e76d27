//! The record that a command is about: a session, a student's game, or an exported file.

use std::path::{Path, PathBuf};

use anyhow::{Context, bail};
use indicatif::ProgressBar;
use itertools::Itertools;

use super::input::InputFile;
use super::remark;
use super::settings::Settings;
use crate::course::{
    Assignment, Depth, GradebookEntry, NotFound, Student, StudentWork, one_called,
};
use crate::records::journal::{self, Reader, StoredSession};
use crate::records::replay::read_jsonl;
use crate::state::{AssignmentName, Bookmark, Record, SessionId, StudentId};
use crate::text::printable;

#[derive(clap::Args)]
pub(super) struct Source {
    /// A session's number, last for the newest, an exported file (- for stdin), or a student's id
    /// or name
    #[arg(index = 1, value_name = "ID|FILE|STUDENT")]
    source: PathBuf,

    /// After a student, the assignment whose game is meant [default: their latest session]
    #[arg(index = 2)]
    assignment: Option<String>,
}

/// What a [`Source`] has turned out to be.
pub(super) enum Found {
    File(PathBuf),
    /// A session, or just one game that it had.
    Stored(Box<Reader>, StoredSession, Option<Bookmark>),
}

impl Source {
    pub(super) fn find(self, settings: Settings) -> anyhow::Result<Found> {
        let text = &*self.source.to_string_lossy();
        if let Some(assignment) = &self.assignment {
            let reader = settings.clone().reader()?;
            let students = Student::read_all(&reader)?;
            let game = game_of(one_called(&students, text)?, assignment, &settings, &reader)?;
            let session = reader.find(game.session)?;
            return Ok(Found::Stored(reader.into(), session, Some(game)));
        }
        let is_session = text.parse::<SessionId>().is_ok() || text.eq_ignore_ascii_case("last");
        if !is_session && (text == "-" || self.source.exists()) {
            return Ok(Found::File(self.source));
        }
        // A file that is missing is named as one, even where there is no journal.
        let is_like_a_file = text.contains('/') || Path::new(text).extension().is_some();
        let found = settings.reader().and_then(|reader| {
            let session = session_called(text, &reader)?;
            Ok(Found::Stored(reader.into(), session, None))
        });
        match found {
            Err(failure) if is_like_a_file && names_nothing(&failure) => {
                Ok(Found::File(self.source))
            }
            found => found,
        }
    }
}

impl Found {
    /// Lends the record to `work`, and says in any error which record that was.
    pub(super) fn with_record<T>(
        &self,
        work: impl FnOnce(Record<'_>) -> anyhow::Result<T>,
    ) -> anyhow::Result<T> {
        match self {
            Self::File(path) => {
                let input = InputFile::open(Some(path))?;
                let name = input.name.clone();
                let record = read_jsonl(input.text(&ProgressBar::hidden()));
                let record = record.map_err(|cause| anyhow::anyhow!(printable(&cause.to_string())));
                record.and_then(work).context(name)
            }
            Self::Stored(reader, session, game) => {
                let record =
                    game.map_or_else(|| reader.record(session), |it| reader.game_record(it))?;
                work(record).with_context(|| format!("session {}", session.id))
            }
        }
    }

    /// The name of its player, if the journal has one.
    pub(super) fn player(&self) -> anyhow::Result<Option<String>> {
        let Self::Stored(reader, session, _) = self else { return Ok(None) };
        Ok(match &session.student {
            Some(id) => Student::read(reader, id)?.map(|student| student.full_name().into()),
            None => reader.guest_name(session.id)?.map(|name| format!("{name} (guest)")),
        })
    }
}

fn names_nothing(failure: &anyhow::Error) -> bool {
    matches!(failure.downcast_ref(), Some(NotFound::Student(_)))
        || matches!(failure.downcast_ref(), Some(journal::Error::Missing(_)))
}

/// A number is a session's only as the greeting writes it. With zeros before it, it is an id.
fn session_called(text: &str, reader: &Reader) -> anyhow::Result<StoredSession> {
    if text.eq_ignore_ascii_case("last") {
        return Ok(reader.sessions().next().context("the journal has no sessions")??);
    }
    let Some(number) = text.parse().ok().filter(|id: &SessionId| id.to_string() == text) else {
        return latest_session(one_called(&Student::read_all(reader)?, text)?, reader);
    };
    match (reader.find(number), Student::read_any(reader, &StudentId::new(text))?) {
        (Err(journal::Error::NoSuchSession(_)), Some(student)) => latest_session(&student, reader),
        (Ok(session), Some(student)) if session.student.as_ref() != Some(&student.id) => {
            let who = student.name_and_id();
            remark(format!(
                "This is session {number}. For a game of {who}, add its assignment's name."
            ));
            Ok(session)
        }
        (session, _) => Ok(session?),
    }
}

fn latest_session(student: &Student, reader: &Reader) -> anyhow::Result<StoredSession> {
    let who = student.name_and_id();
    let session = reader.sessions_of(&student.id)?.pop();
    let session = session.with_context(|| format!("{who} has no session"))?;
    remark(format!("This is session {}, the latest of {who}.", session.id));
    let games = reader.assignment_games(&student.id, None)?;
    if !games.is_empty() {
        let mut names = games.iter().map(|game| game.assignment.as_str()).unique();
        remark(format!(
            "For one game, add its assignment's name: {}",
            printable(&names.join(", "))
        ));
    }
    Ok(session)
}

/// The game that the report counts, or else the latest that is filed under the assignment's name.
fn game_of(
    student: &Student,
    name: &str,
    settings: &Settings,
    reader: &Reader,
) -> anyhow::Result<Bookmark> {
    let assignments = settings.assignments()?;
    let assignment = Assignment::called(&assignments, name);
    let work = StudentWork::read(reader, student)?;
    let game = match assignment {
        Ok(assignment) => match work.entry(assignment, Depth::Grades)? {
            Some(entry @ GradebookEntry { game: Some(game), .. }) => {
                remark(printable(&about_grade(&entry, assignment)));
                Some(game)
            }
            _ => work.latest_game(&assignment.name),
        },
        Err(_) => work.latest_game(&AssignmentName::new(name)),
    };
    match game {
        Some(game) => Ok(game),
        None => bail!("{} has not begun {:?}", student.name_and_id(), assignment?.name.as_str()),
    }
}

/// What a dispute turns on: `In the report: late; 9 of 10 points; due ...; won ...`
fn about_grade(entry: &GradebookEntry, assignment: &Assignment) -> String {
    const TO_THE_SECOND: &str = "%Y-%m-%d %H:%M:%S %Z";
    let GradebookEntry { credit, times, standing, .. } = entry;
    let points = credit.points.map(|points| format!("{points} of {} points", assignment.points));
    let due = times.deadline.map(|deadline| assignment.due_time(deadline));
    let won = standing.as_ref().and_then(|it| it.won_at()).map(|time| assignment.local(time));
    let facts = [
        Some(credit.status.to_string()),
        points,
        credit.why_and_by_whom(assignment),
        due.map(|time| format!("due {}", time.strftime(TO_THE_SECOND))),
        won.map(|time| format!("won {}", time.strftime(TO_THE_SECOND))),
    ];
    format!("In the report: {}.", facts.into_iter().flatten().format("; "))
}

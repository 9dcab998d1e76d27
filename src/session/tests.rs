//! Whole sessions through a door that has no bytes, and a course for the services' own tests.

use std::collections::VecDeque;
use std::io;
use std::sync::Arc;

use tempfile::TempDir;
use tokio::time::Instant;

use super::budget::Limits;
use super::change::Change;
use super::{Connection, Decision, Error, HeldReplies, NoScreen, Received, Services, run};
use crate::config::{Config, Limit};
use crate::course::{Agenda, Assignment, Course, CourseSettings, Enrolment, OpenMode, Student};
use crate::dialogue::{Answer, Format, Input, List, LoginPrompt, Part, Prompt, Reply, Style};
use crate::records::journal::{DataFolder, IndexUpdate, Journal, Reader, TableWriter};
use crate::render::render;
use crate::rules::game::Outcome::Won;
use crate::state::{AssignmentName, Ending, Event, GameState, SessionState, StudentId};
use crate::testing::{PERFECT_GAME, assert_has, minute, resume_code};

/// A journal with one student, Ada, and the services on it.
pub(crate) struct Lab {
    pub services: Services,
    course: Arc<Course>,
    ada: Student,
    /// What she types to log in.
    login: String,
    reader: Reader,
    _folder: TempDir,
}

impl Lab {
    pub(crate) fn new(assignments: impl IntoIterator<Item = Assignment>) -> Self {
        let temporary = TempDir::new().unwrap();
        let folder = DataFolder::new(temporary.path()).unwrap();
        let id = StudentId::new("ada");
        let enrolment = Enrolment::issuing(vec![Student::new(id.clone(), "Ada Byron".into())]);
        Student::store_all(&mut TableWriter::open(&folder).unwrap(), enrolment.students()).unwrap();

        let settings =
            CourseSettings { assignments: Vec::from_iter(assignments), ..Default::default() };
        let (journal, _) = Journal::open(&folder).unwrap();
        let reader = journal.reader().unwrap();
        let services =
            Services::open(journal, settings, OpenMode::NewSettings, Limits::default()).unwrap();
        Self {
            course: services.course(),
            services,
            ada: Student::read(&reader, &id).unwrap().unwrap(),
            login: format!("login ada {}", enrolment.issued[0].1),
            reader,
            _folder: temporary,
        }
    }

    /// Ada's view of the course at a [`minute`].
    pub(super) fn agenda(&self, now: i64) -> Agenda<'_> {
        Agenda { course: &self.course, student: &self.ada, reader: &self.reader, now: minute(now) }
    }

    /// Plays a session of these lines, and gives its replies.
    async fn play(&self, lines: &[&str]) -> (Vec<Reply>, Result<(), Error>) {
        let lines = lines.iter().map(|&line| line.into()).collect();
        let mut script = Script { lines, replies: Vec::new() };
        let result = run(&mut script, Box::default(), &self.services).await;
        (script.replies, result)
    }
}

/// The change that a decision must be.
pub(super) fn committed(decision: Decision) -> Change {
    let Decision::Commit(change) = decision else { panic!("nothing is committed") };
    change
}

/// The words of a decision that must change nothing, on one line.
pub(super) fn text_of(decision: Decision) -> String {
    let Decision::Say(message) = decision else { panic!("something is changed") };
    render(&LoginPrompt::reply(message), Style::default()).to_string().replace('\n', " ")
}

/// A door for programs only. It takes its inputs from a list, and keeps the replies as they are.
struct Script {
    lines: VecDeque<String>,
    replies: Vec<Reply>,
}

impl Connection for Script {
    async fn receive(&mut self) -> Option<Received> {
        let line = self.lines.pop_front()?;
        assert_ne!(line, "panic", "on purpose");
        Some(Received::Input(Input::Line(line)))
    }

    fn send(&mut self, reply: &Reply) {
        self.replies.push(reply.clone());
    }

    fn has_input_waiting(&mut self) -> bool {
        false
    }

    fn hold(&self, _: &Reply, _: &mut HeldReplies) {
        unreachable!("no input is ever waiting");
    }

    fn release(&mut self, _: HeldReplies) {
        unreachable!("no input is ever waiting");
    }

    fn style(&self) -> Style {
        Style { format: Format::Json, ..Style::default() }
    }

    async fn set_style(&mut self, _: Style) -> Result<(), NoScreen> {
        Ok(())
    }

    async fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }

    async fn broken(&mut self) {
        std::future::pending::<()>().await;
    }

    async fn close(&mut self) {}
}

fn answers(replies: &[Reply]) -> Vec<&Answer> {
    let answers = replies.iter().filter_map(|reply| match reply {
        Reply::Answer(answer) => Some(answer),
        _ => None,
    });
    answers.collect()
}

/// A peg game that began at the minute `dealt`.
pub(super) fn pegboard(setup: &str, assignment: Option<&str>, dealt: i64) -> GameState {
    let deal = Event::Game {
        game: "peg".into(),
        setup: setup.into(),
        assignment: assignment.map(AssignmentName::new),
        fresh: false,
        daily: None,
        racer: None,
        attempt: None,
    };
    GameState::begin(&deal, minute(dealt)).unwrap()
}

#[tokio::test]
async fn a_door_with_no_bytes_logs_in_wins_and_gets_its_grade_as_data() {
    let lab = Lab::new([Assignment::sample("row")]);
    let (replies, result) =
        lab.play(&[&lab.login, "row", "0 1", "0 3 0 1", "0 0 0 2", "assignments"]).await;
    result.unwrap();
    let [.., win, list] = answers(&replies)[..] else { panic!("{replies:?}") };
    assert_eq!(win.board.as_ref().unwrap().cells.symbols(), ["OOXO"]);
    assert_eq!(win.prompt, Prompt::AfterAssignment(Won));
    let [Part::List(List::Assignments(list))] = &list.parts[..] else { panic!("{list:?}") };
    assert_eq!(list.assignments[0].points, "10".parse().ok());
}

#[tokio::test]
async fn a_door_that_speaks_only_json_has_the_game_in_every_answer() {
    let (replies, _) = Lab::new([]).play(&["3 1", "json off", "help"]).await;
    let moves = |answer: &Answer| Some(answer.game.as_ref()?.moves.as_ref()?.len());
    let moves: Vec<_> = answers(&replies).into_iter().map(moves).collect();
    assert_eq!(moves, [Some(16), Some(3), Some(3), Some(3)]);
}

#[tokio::test]
async fn a_panic_ends_its_own_session_with_the_game_kept_and_no_other() {
    let lab = Lab::new([]);
    let ((told, doomed), (replies, other)) =
        tokio::join!(lab.play(&["3 1", "panic"]), lab.play(&PERFECT_GAME));
    assert!(matches!((doomed, other), (Err(Error::Panic), Ok(()))));
    assert!(lab.services.hall.seats().is_empty());
    assert!(matches!(
        answers(&replies).pop().unwrap().prompt,
        Prompt::AfterPractice { outcome: Won, .. }
    ));
    let ending = |session| lab.reader.summaries().of(&session).unwrap().ending.unwrap();
    let endings: Vec<_> = lab.reader.sessions().flatten().map(ending).collect();
    assert_eq!(endings, [Ending::Disconnected, Ending::Interrupted]);

    let Some(Reply::Alert(_, last_words)) = told.last() else { panic!("{told:?}") };
    assert_has(last_words, "Sorry, gridhall has failed");
    let (replies, _) = lab.play(&[&format!("resume {}", resume_code(last_words))]).await;
    assert_has(&answers(&replies)[1].board.as_ref().unwrap().title, "15 pegs left");
}

#[tokio::test(start_paused = true)]
async fn a_flood_is_slowed_after_its_burst_and_told_once_and_no_line_is_dropped() {
    let lab = Lab::new([]);
    lab.services
        .set_limits(Limits::of(&Config { max_lines_per_second: Limit(10), ..Config::default() }));
    let start = Instant::now();
    let (replies, _) = lab.play(&["board"; 150]).await;
    // Fifty lines pass at once, and the other hundred at ten a second.
    assert_eq!((start.elapsed().as_secs(), answers(&replies).len()), (10, 1 + 150));
    let is_told =
        |reply: &&Reply| matches!(reply, Reply::Notice(text) if text.contains("too fast"));
    assert_eq!(replies.iter().filter(is_told).count(), 1);
}

#[tokio::test]
async fn a_handover_is_refused_once_a_student_has_logged_in_or_another_has_taken_over() {
    let lab = Lab::new([]);
    let first = SessionState::first_event();
    let begin = async || {
        lab.services.journal.begin("test".into(), minute(0), first.clone()).await.unwrap().0
    };
    let [mut student, guest, mut taker] = [begin().await, begin().await, begin().await];
    let code_hash = lab.ada.code_hash.as_ref().map(|hash| hash.as_str().into());
    let login = IndexUpdate::Login { student: lab.ada.id.clone(), code_hash, after: None };
    student.append(minute(0), [Event::Unclear].into(), vec![login.clone()]).await.unwrap();
    let [from_student, from_guest] = [student, guest].map(|it| IndexUpdate::Handover(it.session()));
    for (update, is_taken) in
        [(from_student, false), (login, false), (from_guest.clone(), true), (from_guest, false)]
    {
        assert_eq!(
            taker.append(minute(0), [Event::Unclear].into(), vec![update]).await.is_ok(),
            is_taken
        );
    }
}

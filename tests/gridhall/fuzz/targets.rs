//! What is fuzzed. `tests/fuzz` builds these for libFuzzer, and the ordinary tests run them on its
//! seeds and findings. Each panics if something that must hold for any input does not.

use gridhall::class::{Choice, Enrolment, Roster};
use gridhall::config::Config;
use gridhall::dialogue::{Dialogue, Input, MAX_LINE, Request, Turn};
use gridhall::event::{Event, Header, Record, SessionId, Timed};
use gridhall::game::{Deal, Palette, Words};
use gridhall::peg::{Pegboard, Shape};
use gridhall::replay::{Reel, Summary, read_jsonl, verify};
use gridhall::sudoku::{Board, Puzzle, Reader};
use gridhall::telnet::{Codec, Frame};
use jiff::Timestamp;
use tokio_util::bytes::BytesMut;
use tokio_util::codec::Decoder;

/// The target of this name.
pub(crate) fn target(name: &str) -> fn(&[u8]) {
    match name {
        "codec" => codec,
        "dialogue" => dialogue,
        "sudoku" => sudoku,
        "pegs" => pegs,
        "export" => export,
        "roster" => roster,
        "settings" => settings,
        _ => panic!("there is no target called {name}"),
    }
}

#[track_caller]
fn assert_harmless(text: &str) {
    assert!(!text.contains(|c: char| c.is_control() && c != '\n'), "{text:?}");
}

/// The frames do not depend on how the bytes are split, and no line has a C0 control character.
fn codec(bytes: &[u8]) {
    let frames = |size: usize| {
        let (mut codec, mut frames) = (Codec::default(), Vec::new());
        for mut chunk in bytes.chunks(size).map(BytesMut::from) {
            frames.extend(std::iter::from_fn(|| codec.decode(&mut chunk).unwrap()));
        }
        frames.extend(std::iter::from_fn(|| codec.decode_eof(&mut BytesMut::new()).unwrap()));
        frames
    };
    let whole = frames(usize::MAX);
    assert_eq!(whole, frames(1));
    for frame in whole {
        if let Frame::Input(Input::Line(line)) = frame {
            assert!(
                line.chars().count() <= MAX_LINE && !line.contains(|c: char| c.is_ascii_control())
            );
        }
    }
}

/// Every reply is harmless, and whatever is proposed is accepted and verifies. No job is run.
fn dialogue(bytes: &[u8]) {
    let (mut dialogue, _) = Dialogue::begin(SessionId(1), "b1", Default::default()).unwrap();
    let mut events = vec![Dialogue::first_event()];
    for line in String::from_utf8_lossy(bytes).lines().filter(|line| line.len() <= MAX_LINE) {
        let reply = match dialogue.hear(&Input::Line(line.into())) {
            Turn::Reply(reply) => reply,
            Turn::Propose(proposal) => {
                events.extend_from_slice(proposal.events());
                dialogue.accept(proposal).unwrap()
            }
            // A puzzle that is taken as typed, with no search, lets the fuzzer into Sudoku's moves.
            Turn::Ask(Request::Name(setup)) if let Ok(game) = open_sudoku(&setup) => {
                events.push(game.clone());
                dialogue.accept(game.into()).unwrap()
            }
            Turn::Work(_) | Turn::Ask(_) | Turn::Quit => continue,
        };
        let text = reply.to_string();
        assert_harmless(&if dialogue.table().palette == Palette::Plain {
            text
        } else {
            text.replace("\x1b[", "")
        });
        assert!(!reply.json().to_string().contains('\n'));
    }
    let header = Header { session: SessionId(1), started: Timestamp::UNIX_EPOCH, events: None };
    let events = events.into_iter().map(|event| Ok(Timed::new(header.started, event)));
    verify(Record { header, events: Box::new(events) }).unwrap();
}

fn open_sudoku(setup: &str) -> Result<Event, gridhall::game::Objection> {
    let setup = (gridhall::catalog::find("sudoku").unwrap().open)(setup)?.setup();
    Ok(Event::Game { game: "sudoku".into(), setup, assignment: None, fresh: false })
}

/// A puzzle that is read prints as text that reads back.
fn sudoku(bytes: &[u8]) {
    for reading in Reader::new(bytes, None).flatten() {
        match reading.puzzle {
            Ok(puzzle) => {
                let again = Puzzle::read(&puzzle.to_string(), Some(puzzle.layout().variant()));
                assert_eq!(again.puzzle.as_ref(), Ok(&puzzle));
                assert_eq!(Board::new(&puzzle).is_ok(), puzzle.clash().is_none());
            }
            Err(cause) => assert_harmless(&cause.to_string()),
        }
    }
}

/// So does a drawn board, a position, and a request for a game.
fn pegs(bytes: &[u8]) {
    let text = String::from_utf8_lossy(bytes);
    match text.parse::<Pegboard>() {
        Ok(board) => {
            assert_eq!(board.to_string().parse::<Pegboard>().unwrap().problem(), board.problem())
        }
        Err(cause) => assert_harmless(&cause.to_string()),
    }
    let shape = Shape::named("4x4").unwrap();
    if let Ok(pegs) = shape.read_position(&text) {
        assert_eq!(shape.read_position(&shape.write_position(pegs)), Ok(pegs));
    }
    let kind = gridhall::catalog::find("peg").unwrap();
    if let Ok(Deal::Now(setup)) = (kind.deal)(Words::new(&text)) {
        let play = (kind.open)(&setup).unwrap();
        assert_eq!(play.setup(), setup);
        assert!((kind.course.could_give_away)(&setup, &setup).unwrap());
        play.diagram();
    }
}

/// However an export has been edited, what is shown of it is harmless.
fn export(bytes: &[u8]) {
    let Ok(Record { header, events }) = read_jsonl(bytes) else { return };
    let mut reel = Reel::new(&header, Palette::Plain);
    if let Err(fault) = reel.extend(events) {
        assert_harmless(&fault.to_string());
    }
    assert_harmless(&header.title(&jiff::tz::TimeZone::UTC));
    reel.stills()
        .iter()
        .for_each(|still| assert_harmless(&format!("{}{}", still.frame, still.view)));
    Summary::of(reel.events()).games.iter().for_each(|game| assert_harmless(&game.to_string()));
}

/// Each student can log in, and importing the file again adds no one.
fn roster(bytes: &[u8]) {
    let text = String::from_utf8_lossy(bytes);
    let mut known = match Roster::read(&text, &Choice::default(), &[]) {
        Ok(roster) => roster.students,
        Err(cause) => return assert_harmless(&cause.to_string()),
    };
    let (mut dialogue, _) = Dialogue::begin(SessionId(1), "b1", Default::default()).unwrap();
    for student in &mut known {
        assert_harmless(&format!("{}{}", student.id, student.name));
        let turn = dialogue.hear(&Input::Line(format!("login {} code", student.id)));
        assert!(
            matches!(turn, Turn::Ask(Request::Login { id, .. }) if id.0 == student.id),
            "{student:?}"
        );
        student.code_hash = Some(String::new());
    }
    let again = Roster::read(&text, &Choice::default(), &known).unwrap();
    assert!(Enrolment::of(again.students, &known).issued.is_empty());
}

/// Whatever is accepted can be put in force and shown. No file that it names is read.
fn settings(bytes: &[u8]) {
    let text = String::from_utf8_lossy(bytes);
    let Ok(config) = toml::from_str::<Config>(&text) else { return };
    gridhall::budget::Limits::of(&config);
    if toml::to_string(&config).is_ok_and(|plain| !plain.contains("file")) {
        for terms in config.read_assignments().unwrap_or_default() {
            let times = [terms.opens, terms.deadline, terms.help_from].into_iter().flatten();
            let shown: String = times.map(|time| terms.shown(time)).collect();
            assert_harmless(&format!("{}{}{shown}", terms.name, terms.worth()));
        }
    }
}

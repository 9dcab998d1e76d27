//! What is fuzzed. `.ci/fuzz` builds these for libFuzzer, and the ordinary tests run them on its
//! seeds and findings. Each panics if something that must hold for any input does not.

use jiff::Timestamp;
use tokio_util::bytes::BytesMut;
use tokio_util::codec::Decoder;

use crate::config::Config;
use crate::course::{ColumnChoice, Enrolment, LoginCode, RosterFile};
use crate::dialogue::{Action, Dialogue, Format, Input, MAX_LINE, Reply, Request, Style};
use crate::doors::decoder::{Decoded, StreamDecoder};
use crate::doors::telnet::Telnet;
use crate::doors::terminal::{Terminal, TerminalInfo};
use crate::records::replay::{Timeline, read_jsonl, verify};
use crate::render::render;
use crate::rules::board::Palette;
use crate::rules::catalog;
use crate::rules::game::{Deal, Rejection, Words};
use crate::rules::peg::{Pegboard, Shape};
use crate::rules::sudoku::{Board, Puzzle, Reader};
use crate::screen::Size;
use crate::session::budget::Limits;
use crate::state::{Event, Header, Receipt, Record, SessionId, SessionState, Summary, TimedEvent};
use crate::text::day_and_time;

const RECEIPT: Receipt = Receipt { time: Timestamp::UNIX_EPOCH };

/// The target of this name.
pub fn target(name: &str) -> fn(&[u8]) {
    match name {
        "codec" => codec,
        "dialogue" => dialogue,
        "screen" => screen,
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

/// What is decoded does not depend on how the bytes are split, and no line has a C0 control
/// character but a tab.
fn codec(bytes: &[u8]) {
    let frames = |size: usize| {
        let mut codec = StreamDecoder::new(Telnet::default());
        let mut frames = Vec::new();
        for mut chunk in bytes.chunks(size).map(BytesMut::from) {
            frames.extend(std::iter::from_fn(|| codec.decode(&mut chunk).unwrap()));
        }
        frames.extend(std::iter::from_fn(|| codec.decode_eof(&mut BytesMut::new()).unwrap()));
        frames
    };
    let whole = frames(usize::MAX);
    assert_eq!(whole, frames(1));
    for frame in whole {
        if let Decoded::Input(Input::Line(line)) = frame {
            assert!(
                line.chars().count() <= MAX_LINE
                    && !line.contains(|c: char| c.is_ascii_control() && c != '\t')
            );
        }
    }
}

/// Every reply is harmless, and whatever is proposed is accepted and verifies. No job is run.
fn dialogue(bytes: &[u8]) {
    let mut dialogue = new_dialogue();
    dialogue.set_style(Style { format: Format::Page, ..Style::default() });
    let mut events = vec![SessionState::first_event()];
    for line in String::from_utf8_lossy(bytes).lines().filter(|line| line.len() <= MAX_LINE) {
        let input = serde_json::from_str(line).map_or(Input::Line(line.into()), Input::Gesture);
        let Some(reply) = answer(&mut dialogue, &input, &mut events) else { continue };
        let rendered = |format, palette| {
            render(&reply, Style { format, palette, is_ascii: false }).to_string()
        };
        assert_harmless(&rendered(Format::Text, Palette::Plain));
        assert_harmless(&rendered(Format::Text, Palette::Color).replace("\x1b[", ""));
        for format in [Format::Json, Format::Page] {
            assert_eq!(rendered(format, Palette::Plain).lines().count(), 1);
        }
    }
    let header = Header::new(SessionId(1), Timestamp::UNIX_EPOCH);
    let events = events.into_iter().map(|event| Ok(TimedEvent::new(header.started, event)));
    verify(Record { header, events: Box::new(events) }).unwrap();
}

/// Whatever a terminal sends, at whatever size, it gets back only text and the screen's own
/// sequences. The first two bytes are the size.
fn screen(bytes: &[u8]) {
    let [width, height, typed @ ..] = bytes else { return };
    let size = Size::claimed((*width).into(), (*height).into());
    let style = Style { format: Format::Screen, palette: Palette::Color, is_ascii: false };
    let mut dialogue = new_dialogue();
    dialogue.set_style(style);
    let mut terminal = Terminal::new();
    terminal.open_screen(TerminalInfo { size, palette: style.palette, has_unicode: true });
    terminal.set_style(style);
    terminal.show(&dialogue.greeting(SessionId(1), "code"), style).unwrap();
    for keys in typed.chunks(4) {
        for &byte in keys {
            terminal.push(byte);
            while let Some(input) = terminal.next_input() {
                if let Some(reply) = answer(&mut dialogue, &input, &mut Vec::new()) {
                    terminal.show(&reply, style).unwrap();
                }
                dialogue.set_style(style);
            }
        }
        let mut sent = String::new();
        terminal.draw(&mut sent).unwrap();
        for piece in sent.split("\x1b[").skip(1) {
            let text = piece.trim_start_matches(|c: char| c.is_ascii_digit() || "?;".contains(c));
            assert!(text.starts_with(['H', 'J', 'h', 'l', 'm']), "{piece:?}");
        }
        assert!(!sent.replace("\x1b[", "").contains(char::is_control), "{sent:?}");
    }
}

/// The reply to an input, unless that needs a job. Whatever it commits is added to `events`.
fn answer(dialogue: &mut Dialogue, input: &Input, events: &mut Vec<Event>) -> Option<Reply> {
    let proposal = match dialogue.handle(input) {
        Action::Say(message) => return Some(dialogue.reply(message)),
        Action::Commit(proposal) => *proposal,
        // A puzzle that is taken as typed, with no search, lets the fuzzer into Sudoku's moves.
        Action::Request(Request::Name(Some(setup))) => open_sudoku(&setup).ok()?.into(),
        Action::Request(_) | Action::Quit => return None,
    };
    events.extend_from_slice(proposal.events());
    Some(dialogue.accept(proposal, RECEIPT).unwrap())
}

fn new_dialogue() -> Dialogue {
    Dialogue::new(SessionState::begin(RECEIPT).unwrap(), Default::default())
}

fn open_sudoku(setup: &str) -> Result<Event, Rejection> {
    let setup = (catalog::find("sudoku").unwrap().open)(setup)?.setup();
    Ok(Event::practice("sudoku", setup))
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
            assert_eq!(board.to_string().parse::<Pegboard>().unwrap().problem(), board.problem());
        }
        Err(cause) => assert_harmless(&cause.to_string()),
    }
    let shape = Shape::named("4x4").unwrap();
    if let Ok(pegs) = shape.read_position(&text) {
        assert_eq!(shape.read_position(&shape.write_position(pegs)), Ok(pegs));
    }
    let kind = catalog::find("peg").unwrap();
    if let Ok(Deal::Now(setup)) = (kind.deal)(Words::new(&text)) {
        let play = (kind.open)(&setup).unwrap();
        assert_eq!(play.setup(), setup);
        assert!((kind.could_give_away)(&setup, &setup).unwrap());
        assert_harmless(&play.view().text(Palette::Plain).to_string());
    }
}

/// However an export has been edited, what is shown of it is harmless.
fn export(bytes: &[u8]) {
    let Ok(Record { header, events }) = read_jsonl(bytes) else { return };
    let mut timeline = Timeline::new(&header);
    if let Err(fault) = timeline.extend(events) {
        assert_harmless(&fault.to_string());
    }
    assert_harmless(&header.title(&jiff::tz::TimeZone::UTC));
    for slide in timeline.slides() {
        assert_harmless(&slide.frame.text(Palette::Plain).to_string());
        assert_harmless(&slide.board.text(Palette::Plain).to_string());
    }
    for game in Summary::of(timeline.events()).games {
        assert_harmless(&game.to_string());
    }
}

/// Each student can log in, and importing the file again adds no one.
fn roster(bytes: &[u8]) {
    let text = String::from_utf8_lossy(bytes);
    let mut known = match RosterFile::read(&text, &ColumnChoice::default(), &[]) {
        Ok(roster) => roster.students,
        Err(cause) => return assert_harmless(&cause.to_string()),
    };
    let mut dialogue = new_dialogue();
    let hash = LoginCode::random().hash();
    for student in &mut known {
        assert_harmless(&format!("{}{}", student.id, student.name));
        let action = dialogue.handle(&Input::Line(format!("login {} code", student.id)));
        assert!(
            matches!(action, Action::Request(Request::Login(typed)) if typed.id.0 == student.id.as_str()),
            "{student:?}"
        );
        student.code_hash = Some(hash.clone());
    }
    let again = RosterFile::read(&text, &ColumnChoice::default(), &known).unwrap();
    assert!(Enrolment::of(again.students, true, &known).issued.is_empty());
}

/// Whatever is accepted can be put in force and shown. No file that it names is read.
fn settings(bytes: &[u8]) {
    let text = String::from_utf8_lossy(bytes);
    let Ok(config) = toml::from_str::<Config>(&text) else { return };
    Limits::of(&config);
    if toml::to_string(&config).is_ok_and(|plain| !plain.contains("file"))
        && config.boards.is_empty()
    {
        for assignment in config.course_settings().unwrap_or_default().assignments {
            let times = [assignment.times.opens, assignment.times.deadline, assignment.help_from]
                .into_iter()
                .flatten();
            let shown: String =
                times.map(|time| day_and_time(&assignment.local(time)).to_string()).collect();
            assert_harmless(&format!("{}{}{shown}", assignment.name, assignment.points));
        }
    }
}

#[cfg(test)]
mod tests {
    use std::fs;

    /// Each seed or finding is a file in its target's folder.
    #[test]
    fn every_kept_input_passes_its_target() {
        let mut inputs = 0;
        for folder in fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/fuzz"))
            .unwrap()
            .flatten()
        {
            let target = super::target(folder.file_name().to_str().unwrap());
            for input in fs::read_dir(folder.path()).unwrap().flatten() {
                println!("{}", input.path().display());
                target(&fs::read(input.path()).unwrap());
                inputs += 1;
            }
        }
        assert!(inputs >= 7);
    }
}

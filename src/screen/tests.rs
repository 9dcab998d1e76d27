//! The screen beside a real dialogue, as a terminal emulator shows it.

use itertools::Itertools;
use proptest::prelude::*;

use super::Direction::{Down, Left, Right, Up};
use super::Key::{Arrow, Enter};
use super::*;
use crate::dialogue::tests::Talk;
use crate::dialogue::{Alert, Format, Input, Reply, Style};
use crate::state::{Event, SessionId};
use crate::testing::{PERFECT_GAME, PUZZLE, assert_has, assert_lacks, kinds, seeded};

/// A player at a terminal.
struct Seat {
    talk: Talk,
    screen: Screen,
    terminal: vt100::Parser,
    /// What the terminal was last sent.
    sent: String,
}

impl Seat {
    fn new() -> Self {
        let mut talk = Talk::new();
        talk.dialogue.set_style(Style { format: Format::Screen, ..Style::default() });
        let mut screen = Screen::new(Size::default());
        screen.set_look(Palette::Color, true);
        screen.show(&talk.dialogue.greeting(SessionId(17), "bcdfghjk17"));
        let mut seat =
            Self { talk, screen, terminal: vt100::Parser::default(), sent: String::new() };
        seat.terminal.process(ENTER.as_bytes());
        seat.draw();
        seat
    }

    fn after(line: &str) -> Self {
        let mut seat = Self::new();
        seat.type_keys(&format!(":{line}\n"));
        seat
    }

    fn draw(&mut self) {
        self.sent.clear();
        self.screen.draw(&mut self.sent).unwrap();
        self.terminal.process(self.sent.as_bytes());
    }

    fn press(&mut self, keys: &[Key]) -> String {
        for &key in keys {
            if let Some(reply) = self.screen.press(key).and_then(|it| self.talk.reply_to(&it)) {
                self.screen.show(&reply);
            }
            self.draw();
        }
        self.text()
    }

    fn type_keys(&mut self, text: &str) -> String {
        self.press(&keys(text))
    }

    fn resize(&mut self, width: u16, height: u16) {
        let [rows, cols] = [height, width].map(|count| count.try_into().unwrap());
        self.terminal = vt100::Parser::new(rows, cols, 0);
        self.terminal.process(ENTER.as_bytes());
        self.screen.resize(Size::claimed(width.into(), height.into()));
        self.draw();
    }

    fn text(&self) -> String {
        self.terminal.screen().rows(0, u16::MAX).map(|row| row.trim_end().to_owned()).join("\n")
    }

    fn table(&self) -> &Table {
        self.screen.table.as_ref().unwrap()
    }

    /// The middle of a cell, if it is in sight.
    fn spot_of(&self, id: CellId) -> Option<Spot> {
        let area = self.screen.plan()?.area_of(id)?;
        Some(Spot { x: area.x + area.width / 2, y: area.y + (area.height - 1) / 2 })
    }

    fn drag(&mut self, from: Spot, to: Spot) -> String {
        self.press(&[Key::Press(Button::Left, from), Key::Release(to)])
    }

    fn click_on(&mut self, words: &str) -> String {
        let text = self.text();
        let (y, line) = text.lines().find_position(|line| line.contains(words)).unwrap();
        let spot = Spot { x: line[..line.find(words).unwrap()].chars().count(), y };
        self.drag(spot, spot)
    }

    fn go_to(&mut self, id: CellId) {
        while self.table().cursor != id {
            let CellId { row, col } = self.table().cursor;
            let up_or_down = if row < id.row { Down } else { Up };
            let across = if col < id.col { Right } else { Left };
            self.press(&[Arrow(if row == id.row { across } else { up_or_down })]);
        }
    }

    fn moves(&self) -> Vec<&str> {
        let moves = self.talk.events.iter().filter_map(|event| match event {
            Event::Move { text, .. } => Some(text.as_str()),
            _ => None,
        });
        moves.collect()
    }
}

fn keys(text: &str) -> Vec<Key> {
    text.chars().map(|it| if it == '\n' { Enter } else { Key::Char(it) }).collect()
}

fn holes(line: &str) -> Vec<CellId> {
    let numbers = line.split(' ').map(|number| number.parse().unwrap());
    numbers.tuples().map(|(row, col)| CellId { row, col }).collect()
}

#[test]
fn a_game_is_won_by_the_keys_that_the_board_shows_and_by_the_mouse() {
    let [mut by_keys, mut by_mouse] = [Seat::new(), Seat::new()];
    for line in PERFECT_GAME {
        let holes = holes(line);
        by_keys.go_to(holes[0]);
        by_keys.press(&[Enter]);
        if let Some(Spot { x, y }) = holes.get(1).and_then(|&to| by_keys.spot_of(to)) {
            let sign = by_keys.terminal.screen().cell(y as u16, x as u16).unwrap().contents();
            let arrow = [("↑", Up), ("↓", Down), ("←", Left), ("→", Right)]
                .into_iter()
                .find(|it| it.0 == sign);
            by_keys.press(&[arrow.map_or(keys(sign)[0], |(_, way)| Arrow(way))]);
        }
        let spots = holes.iter().map(|&hole| by_mouse.spot_of(hole).unwrap()).collect_vec();
        by_mouse.drag(spots[0], spots[spots.len() - 1]);
    }
    for seat in [by_keys, by_mouse] {
        assert_eq!(seat.moves(), PERFECT_GAME);
        assert_eq!(seat.talk.events.len(), 1 + PERFECT_GAME.len(), "nothing else is recorded");
        assert_has(&seat.text(), "You win");
    }
}

#[test]
fn digits_notes_and_undo_become_the_moves_that_could_be_typed() {
    let mut seat = Seat::after(&format!("sudoku load {PUZZLE}"));
    seat.type_keys("1l\n369\nl-2\n5 ");
    assert_eq!(
        seat.moves(),
        ["1 1 1", "note 1 2 3", "note 1 2 6", "note 1 2 9", "off 1 3 2", "1 3 5", "erase 1 3"]
    );
    assert_has(&seat.type_keys("7"), "Not allowed");
    assert_has(&seat.press(&[Key::Control('z')]), "[ 5 ]");
}

#[test]
fn the_screens_as_a_player_sees_them() {
    let mut seat = Seat::new();
    let mut screens = vec![seat.text()];
    seat.type_keys("peg triangle5\n\njj\n");
    screens.push(seat.text());
    screens.push(seat.press(&[Key::Escape, Key::Tab, Enter]));
    seat.screen.set_look(Palette::Plain, false);
    screens.push(seat.type_keys(&format!("sudoku load {PUZZLE}\n1l\n36\n!!")));
    assert!(seat.sent.is_ascii() && !seat.sent.contains(";3"), "{}", seat.sent);
    insta::assert_snapshot!(screens.join("\n\n"));
}

#[test]
fn every_cell_of_every_board_can_be_reached_and_read_at_80_by_24() {
    let sudokus = kinds().map(|(variant, size)| format!("sudoku {variant} {}", size.side()));
    let pegs = ["10x10", "1x4", "wiegleb", "diamond", "triangle10"].map(|it| format!("peg {it}"));
    for (request, marks) in sudokus.chain(pegs).cartesian_product(["", "#"]) {
        let mut seat = Seat::after(&request);
        seat.type_keys(marks);
        let cells = seat.table().board.cells.iter().copied().collect_vec();
        if marks.is_empty() {
            assert!(cells.iter().all(|cell| seat.spot_of(cell.id).is_some()), "{request}");
        }
        for cell in cells {
            let corner = seat.table().corner;
            seat.go_to(cell.id);
            let Spot { x, y } = seat.spot_of(cell.id).unwrap();
            assert!(seat.terminal.screen().cell(y as u16, x as u16).unwrap().inverse());
            if !marks.is_empty() && !cell.marks.is_empty() {
                assert_has(&seat.text(), &format!("can be {}", cell.marks.symbols().format("")));
            }
            let has_stayed = corner == seat.table().corner && cell.id.col > 0;
            assert!(
                !has_stayed || cell.id.row == 0 || seat.sent.len() < 200,
                "{request}: {:?}",
                seat.sent
            );
        }
    }
}

#[test]
fn commands_that_begin_with_a_cursor_key_can_be_typed_straight_off() {
    for (typed, line) in [
        ("help", "help"),
        ("hint", "hint"),
        ("json", "json"),
        ("hhundo", "undo"),
        ("lerase 1 1", "erase 1 1"),
        ("hinstructions", "instructions"),
        ("login00123 x", "login00123 x"),
        ("3 1", "3 1"),
    ] {
        let mut screen = Seat::new().screen;
        let inputs = keys(&format!("{typed}\n")).into_iter().filter_map(|key| screen.press(key));
        assert_eq!(inputs.collect_vec(), [Input::Line(line.into())], "{typed}");
    }
}

#[test]
fn a_code_is_neither_shown_nor_kept_and_other_lines_come_back_to_be_edited() {
    let mut seat = Seat::after("peg 3x5");
    assert_has(&seat.type_keys("login 00123 kfmq-xbtr"), ": login 00123 *********");
    seat.type_keys("\n:");
    assert_has(&seat.press(&[Arrow(Up), Arrow(Left), Key::Backspace]), ": peg 35");
    assert_has(
        &seat.press(&[Key::Backspace, Key::Char('4'), Key::Char('x'), Enter]),
        "Pegboard 4x5",
    );
}

#[test]
fn a_hint_offers_a_key_in_place_of_a_line_and_outlasts_the_marks() {
    let mut seat = Seat::after(&format!("sudoku load {PUZZLE}"));
    let hinted = seat.type_keys("!!");
    assert_lacks(&hinted, "Type");
    assert_has(&seat.type_keys("#"), "= Make that move");
    assert_eq!(seat.type_keys("#"), hinted);
    seat.type_keys("=");
    assert_eq!(seat.moves().len(), 1);
}

#[test]
fn a_replay_keeps_its_own_board_through_a_step_that_has_none() {
    let mut seat = Seat::after("0 0");
    seat.type_keys("0 0 0 0\nsudoku 4\nreplay 1\n");
    let step = seat.press(&[Enter, Enter]);
    assert!(step.contains("refused") && step.contains("Pegboard"), "{step}");
    assert_has(&seat.press(&[Key::Escape]), "Sudoku");
}

#[test]
fn a_paste_shows_its_rows_until_it_is_ended_or_cancelled() {
    let mut seat = Seat::after("sudoku load");
    assert_has(&seat.type_keys("1 2 . .\n. . 1 2\n"), "ends it.\n1 2 . .\n. . 1 2");
    assert_has(&seat.press(&[Key::Escape]), "Choose a peg to remove");
}

#[test]
fn a_code_is_hidden_in_a_paste_and_after_the_board_has_taken_its_first_letter() {
    assert_lacks(&Seat::after("sudoku load").type_keys("login 1 kfmq-xbtr\n"), "fmq");
    assert_lacks(&Seat::new().type_keys("kfmq-xbtr"), "fmq");
}

#[test]
fn the_enter_that_answers_an_idle_warning_makes_no_move() {
    let mut seat = Seat::new();
    seat.screen.show(&Reply::Alert(Alert::StillThere, "Still there?".into()));
    assert_lacks(&seat.press(&[Enter]), "Still there?");
    assert_has(&seat.press(&[Enter]), "15 pegs");
}

#[test]
fn a_long_hint_is_paged_beside_its_board_and_never_gives_way_to_a_notice() {
    let hard = "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..";
    let mut seat = Seat::after(&format!("sudoku load {hard}"));
    seat.screen.show(&Reply::Notice("Listen. ".repeat(60)));
    let first = seat.type_keys("!!");
    let second = seat.press(&[Key::PageDown]);
    assert!(first != second && !first.contains("Listen"), "{first}");
    for page in [first, second] {
        assert!(page.contains("┌──1") && page.contains(" = Make that"), "{page}");
    }
    assert_has(&seat.type_keys("="), "┌──1");
}

#[test]
fn a_word_that_lost_its_first_letter_to_the_board_is_explained() {
    assert_has(&Seat::new().type_keys("logn\n"), "so press : before");
    assert_lacks(&Seat::new().type_keys(":logn\n"), "so press : before");
}

#[test]
fn pasted_digits_are_a_line_and_never_moves() {
    let mut seat = Seat::after(&format!("sudoku load {PUZZLE}"));
    seat.press(&"1 2 3\n1 3 5\n".chars().map(Key::Pasted).collect_vec());
    assert_eq!(seat.moves(), ["1 2 3", "1 3 5"]);
}

#[test]
fn the_menu_reaches_a_board_by_mouse_and_a_long_text_is_read_on_a_sheet() {
    let mut seat = Seat::new();
    for words in ["Tab menu", "Choose a board", "Classic boards", "european"] {
        seat.click_on(words);
    }
    assert_has(&seat.text(), "Pegboard european");
    seat.resize(60, 12);
    assert_lacks(&seat.type_keys("help\n"), "Also:");
    assert_has(&seat.press(&[Key::End]), "Also:");
    assert_has(&seat.press(&[Key::Escape]), "Pegboard european");
}

#[test]
fn other_peoples_text_stays_text() {
    let mut seat = Seat::new();
    seat.screen.show(&Reply::Notice("a\x1b]0;b\x07\u{9b}2J\u{202e}c 李e\u{301}".into()));
    seat.draw();
    assert_has(&seat.text(), "* a?]0;b??2Jc 李é");
    seat.screen.set_look(Palette::Plain, false);
    seat.draw();
    assert_has(&seat.text(), "2Jc ?e");
}

#[test]
fn on_lines_only_the_stars_of_a_code_are_echoed() {
    let (mut echo, mut sent) = (Echo::new(), String::new());
    let typed = [keys("login ad kfmq"), vec![Arrow(Left); 5], keys("a\n")].concat();
    let inputs = typed.into_iter().filter_map(|key| {
        echo.draw(&mut sent).unwrap();
        echo.press(key, &mut sent)
    });
    assert_eq!(inputs.collect_vec(), [Input::Line("login ada kfmq".into())]);
    let mut terminal = vt100::Parser::default();
    terminal.process(sent.as_bytes());
    assert_eq!(terminal.screen().contents().trim_end(), "login ada ****");
    assert_lacks(&sent, "k");
}

fn any_keys() -> impl Strategy<Value = Vec<Key>> {
    let spot = || (0..90usize, 0..30usize).prop_map(|(x, y)| Spot { x, y });
    let named = [
        Enter,
        Key::Tab,
        Key::Escape,
        Key::End,
        Key::PageDown,
        Arrow(Up),
        Arrow(Down),
        Arrow(Right),
    ];
    let some = prop_oneof![
        4 => prop::sample::select(named.to_vec()).prop_map(|key| vec![key]),
        2 => "[hjkl1-4?#!=:李-]".prop_map(|text| keys(&text)),
        1 => (spot(), spot()).prop_map(|(from, to)| vec![Key::Press(Button::Left, from), Key::Release(to)]),
        1 => "(sudoku 4|sudoku jigsaw 6|peg triangle4|help|replay|history)\n".prop_map(|it| keys(&it)),
    ];
    prop::collection::vec(some, 0..40).prop_map(|keys| keys.concat())
}

proptest! {
    #![proptest_config(seeded(64))]

    #[test]
    fn at_any_size_the_changes_add_up_to_a_whole_drawing(
        keys in any_keys(),
        width in 2..100u16,
        height in 1..40u16,
    ) {
        let mut seat = Seat::new();
        seat.resize(width, height);
        seat.press(&keys);
        let tiles = |seat: &Seat| {
            let places = (0..height).cartesian_product(0..width);
            let cells = places.filter_map(|(y, x)| seat.terminal.screen().cell(y, x));
            cells.map(|it| (it.contents().trim().to_owned(), it.bgcolor(), it.inverse())).collect_vec()
        };
        let changed = tiles(&seat);
        seat.resize(width, height);
        prop_assert_eq!(changed, tiles(&seat));
    }
}

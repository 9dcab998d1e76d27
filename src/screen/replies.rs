//! Takes each reply to the board, the panel or a sheet.

use itertools::Itertools;

use super::ink::Ink;
use super::input::Sent;
use super::sheet::{Choice, Row, Sheet};
use super::table::Table;
use super::words::{Paragraph, wrap};
use super::{Screen, menus};
use crate::dialogue::{
    Alert, Answer, ErrorCode, Extra, Identity, List, Part, Prompt, RacePart, Reply,
};
use crate::render::{choices, lists, without_commands};
use crate::rules::board::{BoardView, Controls};
use crate::rules::game::{Offer, Outcome};

/// The most notices on show. An alert gives way first, and then the oldest.
const MOST_NOTICES: usize = 3;

/// How many answers a notice outlasts, so that a player who is busy has time to see it.
const NOTICE_LIFE: u8 = 12;

const LOST_LETTERS: &str = "Some letters play the board, so press : before you type a line.";

/// Words that the player did not ask for.
pub(super) struct Notice {
    pub words: Paragraph,
    alert: Option<Alert>,
    /// How many answers it has outlasted.
    age: u8,
}

impl Notice {
    /// Whether it asks if the player is there.
    pub(super) fn is_answered_by_a_key(&self) -> bool {
        self.alert == Some(Alert::StillThere)
    }

    /// An alert is soon out of date.
    fn is_current(&self) -> bool {
        self.age <= if self.alert.is_some() { 1 } else { NOTICE_LIFE }
    }

    /// Whether it is still true of a player who now has this identity.
    fn suits(&self, identity: &Identity) -> bool {
        match self.alert {
            Some(Alert::HandLowered) => !identity.has_hand_up,
            Some(Alert::RaceOpen) => identity.race == RacePart::Invited,
            Some(Alert::RaceSoon) => identity.race == RacePart::Waiting,
            Some(Alert::RaceOver) => identity.race == RacePart::None,
            _ => true,
        }
    }

    /// Whether it came after the latest answer.
    pub(super) fn is_new(&self) -> bool {
        self.age == 0
    }
}

impl Screen {
    /// Takes in a reply, to be shown at the next [`Self::draw`].
    pub(crate) fn show(&mut self, reply: &Reply) {
        self.is_stale = true;
        match reply {
            Reply::Answer(answer) => self.show_answer(answer),
            Reply::RaceBegun { words, answer } => {
                self.show_answer(answer);
                self.words = Paragraph::all_of(words, Ink::Strong);
            }
            Reply::Watched { caption, game } => {
                self.show_board(&game.board, None, &game.setup);
                self.is_watching = true;
                self.words = vec![Paragraph::new(caption, Ink::Plain)];
                self.words.extend(verdict(&game.board));
            }
            Reply::Alert(Alert::WatchOver, words) => {
                self.words = Paragraph::all_of(words, Ink::Strong);
            }
            Reply::Alert(Alert::RaceOpen, words) => {
                self.offer = Some(Offer::new("Join the race", "race"));
                self.add_notice(words, Some(Alert::RaceOpen));
            }
            Reply::Alert(alert, words) => self.add_notice(words, Some(*alert)),
            Reply::Notice(words) | Reply::Goodbye(words) => self.add_notice(words, None),
            Reply::Identity(identity) => {
                self.notices.retain(|notice| notice.suits(identity));
                self.offer
                    .take_if(|offer| offer.line == "race" && identity.race != RacePart::Invited);
                self.identity = Some(identity.clone());
            }
        }
    }

    fn add_notice(&mut self, words: &str, alert: Option<Alert>) {
        if self.notices.len() == MOST_NOTICES {
            let alert = self.notices.iter().position(|notice| notice.alert.is_some());
            self.notices.remove(alert.unwrap_or(0));
        }
        let words = Paragraph::new(format!("* {}", words.replace('\n', " ")), Ink::Notice);
        self.notices.push(Notice { words, alert, age: 0 });
        self.page = 0;
    }

    fn show_answer(&mut self, answer: &Answer) {
        let sent = self.waiting.take();
        (self.prompt, self.is_watching) = (answer.prompt, false);
        self.sheets.clear();
        self.notices.retain_mut(|notice| {
            notice.age += 1;
            notice.is_current()
        });
        match (sent, &mut self.table, &answer.board) {
            // A hint and its squares stay, since marks are what a player needs to follow one.
            (Some(Sent::Marks), Some(table), Some(board)) if table.has_hint() => {
                table.board.shows_marks = !table.board.shows_marks && board.shows_marks;
            }
            (Some(Sent::Row(row)), ..) if answer.prompt == Prompt::MoreRows => self.show_row(&row),
            (sent, ..) => {
                let has_moved = self.is_moved_by(answer);
                self.show_game(answer);
                self.show_words(answer, has_moved);
                if matches!(sent, Some(Sent::StraightOff))
                    && answer.error == Some(ErrorCode::Unclear)
                {
                    self.words.push(Paragraph::new(LOST_LETTERS, Ink::Strong));
                }
            }
        }
    }

    /// Whether an answer has the game that is on the table, in another position.
    fn is_moved_by(&self, answer: &Answer) -> bool {
        let (Some(table), Some(game)) = (&self.table, &answer.game) else { return false };
        let [before, now] = [&table.board, &game.board]
            .map(|board| board.cells.iter().map(|cell| (cell.symbol, cell.marks)));
        table.controls.is_some() && game.setup == self.setup && before.ne(now)
    }

    /// The rows of a paste take the board's place.
    fn show_game(&mut self, answer: &Answer) {
        let handling = answer.game.as_ref().and_then(|game| game.handling.as_ref());
        let controls = handling.filter(|_| answer.prompt != Prompt::PressEnter);
        let controls = controls.map(|it| it.controls.clone());
        let attempt = answer.game.as_ref().and_then(|game| game.attempt.as_ref());
        self.has_question = attempt.is_some_and(|attempt| attempt.question.is_some());
        let needs_a_line = self.needs_a_line();
        match (&answer.board, &answer.game, &mut self.table) {
            _ if needs_a_line => self.table = None,
            (Some(board), Some(game), _) => self.show_board(board, controls, &game.setup),
            (.., Some(table)) => table.controls = controls,
            _ => {}
        }
    }

    /// Puts an answer's words in the panel, or on a sheet if they need one. Words about a move or
    /// a hint stay beside the board, however long they are.
    fn show_words(&mut self, answer: &Answer, has_moved: bool) {
        self.page = 0;
        let extras = || answer.parts.iter().filter_map(Part::extra);
        let offer = extras().find_map(|extra| match extra {
            Extra::Offer(offer) => Some(offer.clone()),
            _ => None,
        });
        let has_hint = self.table.as_ref().is_some_and(Table::has_hint);
        // A hint says to type a move, whose digits would be keys here. Its offer stands for that.
        let is_hint = has_hint || offer.as_ref().is_some_and(|it| it.line.starts_with("hint"));
        self.words = words_of(answer, is_hint);
        self.offer = offer.or_else(|| what_next(answer));

        let mut needs_the_board = has_moved || has_hint || self.needs_a_line();
        for extra in extras() {
            match (extra, &mut self.table) {
                (Extra::Gesture(meant), Some(table)) => {
                    needs_the_board = true;
                    table.obstacles = answer.error.map_or_default(|_| meant.obstacles.clone());
                }
                (Extra::Menus(menus), _) => {
                    self.sheets.push(menus::boards(menus));
                    self.words.clear();
                }
                _ => {}
            }
        }
        if let Some(sheet) = list_sheet(answer) {
            self.sheets.push(sheet);
        } else if !needs_the_board && !self.words_fit() {
            self.sheets.push(Sheet::new("gridhall", std::mem::take(&mut self.words)));
        }
        if let (Some(table), false) = (&self.table, is_hint) {
            let legend = table.board.legend.iter().map(|line| Paragraph::new(line, Ink::Faint));
            self.words.extend(legend);
        }
    }

    /// The latest rows of a paste stand under its instructions.
    fn show_row(&mut self, row: &str) {
        let area = self.panel_area();
        if self.words.len() + 1 >= area.height.max(3) {
            self.words.remove(1);
        }
        self.words
            .push(Paragraph::new(row.chars().take(area.width).collect::<String>(), Ink::Accent));
    }

    /// A game with another `setup` gets a fresh table.
    fn show_board(&mut self, board: &BoardView, controls: Option<Controls>, setup: &str) {
        if self.setup != setup {
            self.setup = setup.into();
            self.table = None;
        }
        self.table.get_or_insert_with(|| Table::new(board.clone())).show(board.clone(), controls);
    }

    fn words_fit(&self) -> bool {
        let area = self.panel_area();
        wrap(&self.words, area.width).len() <= area.height
            && !self.words.iter().any(|words| words.is_spoiled_at(area.width))
    }
}

/// An answer's words, apart from any list that has a sheet of its own.
fn words_of(answer: &Answer, is_hint: bool) -> Vec<Paragraph> {
    let paragraphs = |text: &str, ink| {
        Paragraph::all_of(&if is_hint { without_commands(text) } else { text.into() }, ink)
    };
    let ink = if answer.error.is_some() { Ink::Error } else { Ink::Plain };
    let texts =
        answer.parts.iter().filter(|part| !can_choose_from(part)).filter_map(lists::paragraph);
    let mut words = texts.flat_map(|text| paragraphs(&text, ink)).collect_vec();
    words.extend(answer.board.as_ref().and_then(verdict));
    for text in answer.footnotes.iter().chain(&choices(answer.prompt)) {
        words.extend(paragraphs(text, Ink::Plain));
    }
    words
}

/// What to offer once a game is over.
fn what_next(answer: &Answer) -> Option<Offer> {
    let attempt = answer.game.as_ref().and_then(|game| game.attempt.as_ref());
    match answer.prompt {
        Prompt::AfterAttempt if let Some(practice) = attempt.filter(|it| it.number.is_none()) => {
            Some(Offer::new("Practice again", format!("practice {}", practice.series)))
        }
        Prompt::AfterPractice { .. } => Some(Offer::new("Another game", "new")),
        Prompt::AfterAssignment(Outcome::Won) | Prompt::AfterAttempt => {
            Some(Offer::new("Your assignments", "assignments"))
        }
        _ => None,
    }
}

fn verdict(board: &BoardView) -> Option<Paragraph> {
    board.verdict.as_ref().map(|verdict| Paragraph::new(verdict, Ink::Strong))
}

fn can_choose_from(part: &Part) -> bool {
    matches!(part, Part::List(list) if lists::lines(list).iter().any(|it| it.command.is_some()))
}

/// An answer as a menu, if it lists anything that can be chosen.
fn list_sheet(answer: &Answer) -> Option<Sheet> {
    let text =
        |text: &str| Paragraph::all_of(text, Ink::Plain).into_iter().map(Row::from).collect();
    let rows = |part: &Part| -> Vec<Row> {
        let Part::List(list) = part else {
            return lists::paragraph(part).map_or_default(|words| text(&words));
        };
        let row = |line: lists::ListLine| match line.command {
            Some(command) => vec![Row::choice(line.text, Choice::Send(command))],
            None => text(&line.text),
        };
        lists::lines(list).into_iter().flat_map(row).collect()
    };
    let end = answer.parts.iter().position(can_choose_from)?;
    let title = match &answer.parts[end] {
        Part::List(List::Players(_)) => "Who is here",
        Part::List(List::Games(_)) => "Your games",
        _ => "Assignments",
    };
    // What follows the list is about the board, and is read beside that.
    Some(Sheet::new(title, answer.parts[..=end].iter().flat_map(rows)))
}

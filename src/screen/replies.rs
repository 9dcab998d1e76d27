//! Takes each reply to the board, the panel or a sheet.

use itertools::Itertools;

use super::ink::Ink;
use super::sheet::{Choice, Row, Sheet};
use super::table::Table;
use super::words::{Paragraph, wrap};
use super::{Screen, menus};
use crate::dialogue::{Alert, Answer, Extra, Part, Prompt, Reply};
use crate::render::{choices, lists};
use crate::rules::board::{BoardView, Controls};

/// The most notices on show. An older one gives way.
const MOST_NOTICES: usize = 3;

/// How many answers a notice outlasts, so that a player who is busy has time to see it.
const NOTICE_LIFE: u8 = 12;

/// Words that the player did not ask for.
pub(super) struct Notice {
    pub words: Paragraph,
    /// It asks whether they are there.
    pub is_answered_by_a_key: bool,
    answers_left: u8,
}

impl Screen {
    /// Takes in a reply, to be shown at the next [`Self::draw`].
    pub(crate) fn show(&mut self, reply: &Reply) {
        self.is_stale = true;
        match reply {
            Reply::Answer(answer) => self.show_answer(answer),
            Reply::Watched { caption, game } => {
                self.show_board(&game.board, None, &game.setup);
                self.words = vec![Paragraph::new(caption, Ink::Plain)];
                self.words.extend(verdict(&game.board));
            }
            Reply::Alert(Alert::WatchOver, words) => {
                self.words = Paragraph::all_of(words, Ink::Strong)
            }
            Reply::Alert(alert, words) => self.add_notice(words, *alert == Alert::StillThere),
            Reply::Notice(words) | Reply::Goodbye(words) => self.add_notice(words, false),
            Reply::Identity(identity) => self.identity = Some(identity.clone()),
        }
    }

    fn add_notice(&mut self, words: &str, is_answered_by_a_key: bool) {
        if self.notices.len() == MOST_NOTICES {
            self.notices.remove(0);
        }
        let words = Paragraph::new(format!("* {}", words.replace('\n', " ")), Ink::Notice);
        self.notices.push(Notice { words, is_answered_by_a_key, answers_left: NOTICE_LIFE });
    }

    fn show_answer(&mut self, answer: &Answer) {
        self.is_waiting = false;
        self.prompt = answer.prompt;
        self.sheets.clear();
        self.notices.retain_mut(|notice| {
            notice.answers_left -= 1;
            notice.answers_left > 0
        });
        if let (Some(board), Some(game)) = (&answer.board, &answer.game) {
            let handling = game.handling.as_ref().filter(|_| answer.prompt != Prompt::PressEnter);
            self.show_board(board, handling.map(|it| it.controls.clone()), &game.setup);
        }

        self.offer = None;
        self.words = words_of(answer);
        let mut is_move = false;
        for extra in answer.parts.iter().filter_map(Part::extra) {
            match (extra, &mut self.table) {
                (Extra::Offer(offer), _) if self.offer.is_none() => {
                    self.offer = Some(offer.clone())
                }
                (Extra::Gesture(meant), Some(table)) => {
                    is_move = true;
                    table.obstacles = answer.error.map_or_default(|_| meant.obstacles.clone());
                }
                (Extra::Menus(menus), _) => {
                    self.sheets.push(menus::boards(menus));
                    self.words.clear();
                }
                _ => {}
            }
        }
        let needs_the_board = is_move || self.table.as_ref().is_some_and(Table::has_hint);
        if let Some(sheet) = list_sheet(answer) {
            self.sheets.push(sheet);
        } else if !needs_the_board && !self.needs_a_line() && !self.words_fit() {
            self.sheets.push(Sheet::new("gridhall", std::mem::take(&mut self.words)));
        }
        if let Some(board) = &answer.board {
            self.words.extend(board.legend.iter().map(|line| Paragraph::new(line, Ink::Faint)));
        }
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
fn words_of(answer: &Answer) -> Vec<Paragraph> {
    let ink = if answer.error.is_some() { Ink::Error } else { Ink::Plain };
    let texts =
        answer.parts.iter().filter(|part| !can_choose_from(part)).filter_map(lists::paragraph);
    let mut words = texts.flat_map(|text| Paragraph::all_of(&text, ink)).collect_vec();
    words.extend(answer.board.as_ref().and_then(verdict));
    for text in answer.footnotes.iter().chain(&choices(answer.prompt)) {
        words.extend(Paragraph::all_of(text, Ink::Plain));
    }
    words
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
    (answer.parts.iter().any(can_choose_from))
        .then(|| Sheet::new("gridhall", answer.parts.iter().flat_map(rows)))
}

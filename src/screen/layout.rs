//! Lays out the whole screen: a title, the board with its panel or else a sheet, and a last line.

use unicode_width::UnicodeWidthStr;

use super::area::{Area, Spot};
use super::canvas::Canvas;
use super::ink::Ink;
use super::plan::Plan;
use super::table::Table;
use super::{Screen, Target, board};
use crate::dialogue::Prompt;
use crate::render::question;
use crate::rules::board::Pen;

/// The least room that the words are given beside a board, and under one.
const PANEL_WIDTH: usize = 22;
const PANEL_HEIGHT: usize = 4;

/// Longer lines are hard to read.
const WIDEST_PANEL: usize = 80;

/// On a narrower screen the words go under a board that does not fit beside them.
const NARROW: usize = 72;

/// What the last line says, at its right, while a line is typed.
const WAY_OUT: &str = "  Esc cancels";

impl Screen {
    /// Draws everything, and notes what a click would hit.
    pub(super) fn compose(&mut self) -> Canvas {
        let mut canvas = Canvas::new(self.size, self.has_unicode);
        let (title, body, last_line) = self.bands();
        self.targets.clear();
        self.draw_title(title, &mut canvas);
        if let Some(sheet) = self.sheets.last_mut() {
            let rows = sheet.draw(body, &mut canvas).into_iter();
            self.targets.extend(rows.map(|(area, row)| (area, Target::Row(row))));
        } else {
            let plan = self.table.as_mut().map(|table| scrolled(table, body));
            let board = self.table.as_ref().zip(plan.as_ref());
            if let Some((table, plan)) = board {
                board::draw(table, plan, self.palette, &mut canvas);
            }
            let keys = self.draw_panel(panel_area(board, body), &mut canvas);
            self.targets.extend(keys);
        }
        self.draw_last_line(last_line, &mut canvas);
        canvas
    }

    /// The board's place, if it is on show.
    pub(super) fn plan(&self) -> Option<Plan> {
        let table = self.table.as_ref().filter(|_| self.sheets.is_empty())?;
        Some(Plan::fitted(table, board_room(table, self.bands().1)))
    }

    /// Where the words go.
    pub(super) fn panel_area(&self) -> Area {
        let (_, body, _) = self.bands();
        let plan = self.table.as_ref().map(|table| Plan::fitted(table, board_room(table, body)));
        panel_area(self.table.as_ref().zip(plan.as_ref()), body)
    }

    fn bands(&self) -> (Area, Area, Area) {
        let (above, last_line) = self.size.area().split_bottom(1);
        let (title, body) = above.split_top(1);
        (title, body, last_line)
    }

    /// A title ends with what its game counts for, so one that is too long loses its start.
    fn draw_title(&self, area: Area, canvas: &mut Canvas) {
        let board = self.table.as_ref().map(|table| &table.board.title[..]);
        let title = self.sheets.last().map(|sheet| &sheet.title[..]).or(board);
        canvas.fill(area, Ink::Inverse);
        let area = area.indented(1);
        let rest = canvas.write(area, end_of(title.unwrap_or("gridhall"), area), Ink::Inverse);
        let name = match &self.identity {
            _ if self.is_watching => "(watching)",
            Some(identity) if self.prompt != Prompt::Login => &identity.name,
            _ => "",
        };
        if let Some(indent) = rest.width.checked_sub(name.width() + 3) {
            canvas.write(rest.indented(indent + 2), name, Ink::Inverse);
        }
    }

    fn draw_last_line(&self, area: Area, canvas: &mut Canvas) {
        if self.waiting.is_some() {
            canvas.write(area, "One moment...", Ink::Faint);
        } else if self.is_typing() {
            self.draw_typing(area, canvas);
        } else if let Some(notice) = self.notices.last().filter(|_| !self.sheets.is_empty()) {
            canvas.write(area, &notice.words.text, notice.words.ink);
        } else {
            let has_pen = self.table.as_ref().is_some_and(|table| table.pen != Pen::Fill);
            let is_unusual = has_pen && self.sheets.is_empty();
            canvas.write(area, self.task(), if is_unusual { Ink::Notice } else { Ink::Strong });
        }
    }

    fn task(&self) -> &'static str {
        match (self.sheets.last().map(|sheet| sheet.selected()), self.prompt) {
            (Some(Some(_)), _) => "Up and Down move, Enter chooses, and Esc goes back.",
            (Some(None), _) if self.table.as_ref().is_some_and(|it| !it.symbols().is_empty()) => {
                "Esc or Enter goes back. On this board, press : before you type a move."
            }
            (Some(None), _) => "Esc or Enter goes back.",
            _ if self.is_watching => "You are watching. Enter goes back to your own game.",
            (None, Prompt::PressEnter) => "Enter goes on, and Esc goes back to your own game.",
            _ => (self.table.as_ref().and_then(Table::task))
                .unwrap_or("Press Tab for the menu, or type a line."),
        }
    }

    /// A line that is too long for the screen loses its start.
    fn draw_typing(&self, area: Area, canvas: &mut Canvas) {
        let prompt = if self.needs_a_line() { question(self.prompt) } else { ": " };
        let area = canvas.write(area, prompt, Ink::Strong);
        let [before, after] = self.line.shown(self.prompt);
        let caret = canvas.write(area, end_of(&before, area), Ink::Plain);
        canvas.caret = Some(Spot { x: caret.x, y: caret.y });
        let rest = canvas.write(caret, &after, Ink::Plain);
        let indent = rest.width.checked_sub(WAY_OUT.len() + 1);
        if let Some(indent) = indent.filter(|_| self.prompt != Prompt::Login) {
            canvas.write(rest.indented(indent), WAY_OUT, Ink::Faint);
        }
    }
}

/// As much of the end of `text` as fits `area`, with a column to spare.
fn end_of(text: &str, area: Area) -> &str {
    let ends = text.char_indices().rev().map(|(at, _)| &text[at..]);
    ends.take_while(|end| end.width() < area.width).last().unwrap_or("")
}

/// What any board leaves of `body` for the words.
fn panel_area(board: Option<(&Table, &Plan)>, body: Area) -> Area {
    let panel = match board {
        None => body.split_top(1).1,
        Some((table, plan)) if is_stacked(table, body) => body.split_top(plan.height()).1,
        Some((_, plan)) => {
            let is_tight = body.width < plan.width() + PANEL_WIDTH + 8;
            body.indented(plan.width() + if is_tight { 1 } else { 3 })
        }
    };
    panel.split_left(WIDEST_PANEL).0
}

fn is_stacked(table: &Table, body: Area) -> bool {
    body.width < NARROW && body.width <= Plan::smallest(&table.board).width() + PANEL_WIDTH
}

fn board_room(table: &Table, body: Area) -> Area {
    if is_stacked(table, body) {
        body.split_bottom(PANEL_HEIGHT).0
    } else {
        body.split_left(body.width - PANEL_WIDTH - 1).0
    }
}

/// The board's plan, once the cursor has gone to any news that would be out of sight.
fn scrolled(table: &mut Table, body: Area) -> Plan {
    let room = board_room(table, body);
    let mut plan = Plan::fitted(table, room);
    if let Some(news) = table.news.take().filter(|&news| plan.area_of(news).is_none()) {
        table.cursor = news;
        plan = Plan::fitted(table, room);
    }
    table.corner = plan.first();
    plan
}

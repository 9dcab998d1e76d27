//! A page that takes the board's place until it is closed: a menu, a list or a long text.

use itertools::Itertools;

use super::area::Area;
use super::canvas::Canvas;
use super::ink::Ink;
use super::key::{Direction, Key};
use super::words::Paragraph;

/// How many lines PgUp and PgDn move, which leaves a few in sight on a usual screen.
const PAGE: usize = 18;

/// Rows of text, some of which can be chosen.
#[derive(Clone)]
pub(super) struct Sheet {
    pub title: String,
    rows: Vec<Row>,
    selected: Option<usize>,
    /// The first line that is in sight.
    top: usize,
    /// The selection has moved, and is to be brought into sight.
    follows_selection: bool,
}

#[derive(Clone)]
pub(super) struct Row {
    pub words: Paragraph,
    pub choice: Option<Choice>,
}

/// What choosing a row does.
#[derive(Clone)]
pub(super) enum Choice {
    /// Sends this line.
    Send(String),
    /// Begins a line with this, for the player to finish.
    Begin(&'static str),
    /// Does what this key does on the board.
    Press(Key),
    Open(Box<Sheet>),
}

impl Row {
    pub(super) fn choice(label: impl Into<String>, choice: Choice) -> Self {
        Self { words: Paragraph::new(label, Ink::Plain), choice: Some(choice) }
    }
}

impl From<Paragraph> for Row {
    fn from(words: Paragraph) -> Self {
        Self { words, choice: None }
    }
}

impl Sheet {
    pub(super) fn new(title: impl Into<String>, rows: impl IntoIterator<Item: Into<Row>>) -> Self {
        let rows = rows.into_iter().map(Into::into).collect_vec();
        let selected = rows.iter().position(|row: &Row| row.choice.is_some());
        Self { title: title.into(), rows, selected, top: 0, follows_selection: false }
    }

    /// The row that Enter chooses, if any can be chosen.
    pub(super) fn selected(&self) -> Option<usize> {
        self.selected
    }

    pub(super) fn choice(&self, row: usize) -> Option<&Choice> {
        self.rows.get(row)?.choice.as_ref()
    }

    /// Moves the selection or scrolls, and says whether the key was one that does.
    pub(super) fn press(&mut self, key: Key) -> bool {
        let choices = self.rows.iter().positions(|row| row.choice.is_some()).collect_vec();
        let at = choices.iter().position(|&row| Some(row) == self.selected).unwrap_or(0);
        let step = match (key, key.direction()) {
            (Key::Wheel(Direction::Up), _) | (_, Some(Direction::Up)) => -1,
            (Key::Wheel(Direction::Down), _) | (_, Some(Direction::Down)) => 1,
            (Key::PageUp, _) => -PAGE.cast_signed(),
            (Key::PageDown | Key::Char(' '), _) => PAGE.cast_signed(),
            (Key::Home, _) => i32::MIN as isize,
            (Key::End, _) => i32::MAX as isize,
            _ => return false,
        };
        let next = at.saturating_add_signed(step).min(choices.len().saturating_sub(1));
        self.selected = choices.get(next).copied();
        // Past the first or last choice there may still be text to read.
        self.follows_selection = next != at;
        if next == at {
            self.top = self.top.saturating_add_signed(step);
        }
        true
    }

    /// Draws it, and gives the place of each row that can be chosen. Its last line says if there is
    /// more.
    pub(super) fn draw(&mut self, area: Area, canvas: &mut Canvas) -> Vec<(Area, usize)> {
        let area = area.indented(usize::from(self.selected.is_some()));
        let wrap = |(index, row): (usize, &Row)| {
            let lines = row.words.lines(area.width).into_iter();
            lines.map(|line| (index, line.into_owned())).collect_vec()
        };
        let lines = self.rows.iter().enumerate().flat_map(wrap).collect_vec();
        let (area, footer) = area.split_bottom(usize::from(lines.len() > area.height));
        let chosen = lines.iter().positions(|&(row, _)| Some(row) == self.selected).minmax();
        if let Some((first, last)) = chosen.into_option().filter(|_| self.follows_selection) {
            // The line above may be its heading.
            self.top = self.top.min(first.saturating_sub(1));
            self.top = self.top.max((last + 1).saturating_sub(area.height));
        }
        self.top = self.top.min(lines.len().saturating_sub(area.height));

        let mut choices = Vec::new();
        for (place, (index, line)) in area.lines().zip(&lines[self.top..]) {
            let row = &self.rows[*index];
            if self.selected == Some(*index) {
                let marked = Area { x: place.x - 1, width: place.width + 1, ..place };
                canvas.write(marked, &format!(">{line} "), Ink::Inverse);
            } else {
                canvas.write(place, line, row.words.ink);
            }
            choices.extend(row.choice.as_ref().map(|_| (place, *index)));
        }
        let is_at_end = self.top + area.height >= lines.len();
        canvas.write(footer, if is_at_end { "↑ more" } else { "↓ more" }, Ink::Faint);
        choices
    }
}

//! What stands beside the board: the latest words, the cursor's square, and the keys.

use std::borrow::Cow;

use itertools::{Itertools, chain};

use super::area::Area;
use super::board::symbols;
use super::canvas::Canvas;
use super::ink::Ink;
use super::key::Key;
use super::table::Table;
use super::words::{Paragraph, wrap};
use super::{Screen, Target};
use crate::rules::board::{Marks, Pen};

/// The lines that are kept for the cursor's square, so that nothing shifts as the cursor moves.
const SQUARE_LINES: usize = 3;

/// The width of the keys' names.
const NAME_WIDTH: usize = 7;

/// A key's name, what it does, and what a click on it presses.
type KeyHelp<'a> = (&'a str, &'a str, Option<Key>);

impl Screen {
    /// The words come first, and the keys take what room is left.
    pub(super) fn draw_panel(
        &self,
        area: Area,
        names_the_menu: bool,
        canvas: &mut Canvas,
    ) -> Vec<(Area, Target)> {
        let mut targets = Vec::new();
        let lines = self.panel_lines(area.width);
        let table = self.table.as_ref().filter(|table| !table.symbols().is_empty());
        let (area, square) = area.split_bottom(table.map_or(0, |table| {
            let room = area.height.saturating_sub(lines.len());
            let whole = SQUARE_LINES + pad(table, area).len();
            if room > whole { whole } else { 0 }
        }));
        if let Some(table) = table {
            let (square, below) = square.split_top(SQUARE_LINES);
            draw_square(table, square, canvas);
            for (place, symbol) in pad(table, below).into_iter().flatten() {
                canvas.write(place, &symbol.to_string(), Ink::Accent);
                targets.push((place, Target::Key(Key::Char(symbol))));
            }
        }

        let is_cut = lines.len() > area.height;
        let keys = if is_cut {
            vec![("PgDn", "read it all", Some(Key::PageDown))]
        } else {
            self.keys(names_the_menu)
        };
        let room = if is_cut { 1 } else { area.height.saturating_sub(lines.len() + 2) };
        let (area, _gap) = area.split_bottom(usize::from(!is_cut && room > 0));
        let (area, below) = area.split_bottom(room.min(keys.len()));
        for (place, (line, ink)) in area.lines().zip(lines) {
            canvas.write(place, &line, ink);
        }
        for (place, (name, action, key)) in below.lines().zip(keys) {
            canvas.write(place, name, Ink::Accent);
            canvas.write(place.indented(NAME_WIDTH), action, Ink::Plain);
            targets.extend(key.map(|key| (place, Target::Key(key))));
        }
        targets
    }

    /// All that the panel has to say.
    pub(super) fn paragraphs(&self) -> impl Iterator<Item = &Paragraph> {
        self.notices.iter().map(|notice| &notice.words).chain(&self.words)
    }

    fn panel_lines(&self, width: usize) -> Vec<(Cow<'_, str>, Ink)> {
        wrap(self.paragraphs(), width)
    }

    /// The most needed come first, since there may not be room for all.
    fn keys(&self, names_the_menu: bool) -> Vec<KeyHelp<'_>> {
        let Some(table) = self.table.as_ref().filter(|table| table.controls.is_some()) else {
            return Vec::new();
        };
        let offer = self.offer.as_ref().map(|it| ("=", &it.label[..], Some(Key::Char('='))));
        let notices =
            (!self.notices.is_empty()).then_some(("Esc", "clear notices", Some(Key::Escape)));
        let on_the_board = match (table.symbols(), table.pen) {
            _ if table.task().is_none() => vec![],
            ([], _) => vec![("arrows", "move", None), ("Enter", "choose", Some(Key::Enter))],
            (_, pen) => vec![
                ("arrows", "move", None),
                ("Enter", if pen == Pen::Fill { "notes" } else { "fill in" }, Some(Key::Enter)),
                ("Space", "clear", Some(Key::Char(' '))),
            ],
        };
        let marks = (!table.symbols().is_empty()).then_some(("#", "marks", Some(Key::Char('#'))));
        let always = [
            ("Ctrl-Z", "undo", Some(Key::Control('z'))),
            ("!", "hint", Some(Key::Char('!'))),
            (":", "type a line", Some(Key::Char(':'))),
        ];
        let menu = names_the_menu.then_some(("Tab", "menu", Some(Key::Tab)));
        let quit = [("Ctrl-C", "quit", None)];
        chain!(menu, offer, notices, on_the_board, always, marks, quit).collect()
    }
}

/// Says what the cursor's square holds, since a small square cannot show it all.
fn draw_square(table: &Table, area: Area, canvas: &mut Canvas) {
    let Some(cell) = table.cell(table.cursor) else { return };
    let [row, col] = [cell.id.row, cell.id.col].map(|it| table.board.first_label + usize::from(it));
    let listed =
        |name, marks: Marks| (!marks.is_empty()).then(|| format!("{name} {}", symbols(marks)));
    let possible = if table.board.shows_marks {
        listed("can be", cell.marks)
    } else {
        listed("is not", cell.struck)
    };
    let lines = chain!([format!("Row {row}, column {col}")], listed("notes", cell.notes), possible);
    for (place, line) in area.lines().zip(lines) {
        canvas.write(place, &line, Ink::Plain);
    }
}

/// The symbols as keys for the mouse, in lines from the top of `area`.
fn pad(table: &Table, area: Area) -> Vec<Vec<(Area, char)>> {
    const KEY_WIDTH: usize = 2;
    let lines = table.symbols().chunks((area.width / KEY_WIDTH).max(1));
    let line = |(line, symbols): (Area, &[char])| {
        let place = |index| line.indented(index * KEY_WIDTH).split_left(KEY_WIDTH).0;
        symbols.iter().enumerate().map(|(index, &symbol)| (place(index), symbol)).collect_vec()
    };
    area.lines().zip(lines).map(line).collect()
}

//! What stands beside the board: the latest words, the cursor's square, and the keys.

use itertools::{Itertools, chain};

use super::area::Area;
use super::canvas::Canvas;
use super::ink::Ink;
use super::key::Key;
use super::table::Table;
use super::words::{Paragraph, wrap};
use super::{Screen, Target};
use crate::rules::board::{Marks, Pen};
use crate::rules::game::Offer;

/// The lines that are kept for the cursor's square, so that nothing shifts as the cursor moves.
const SQUARE_LINES: usize = 3;

/// The width of the keys' names.
const NAME_WIDTH: usize = 7;

/// The keys on the last line, which is always there.
const WAYS_ON: &[(&str, &str, Key)] = &[("Tab", "menu", Key::Tab), ("?", "keys", Key::Char('?'))];
const MORE: &[(&str, &str, Key)] = &[("PgDn", "more", Key::PageDown), ("Tab", "menu", Key::Tab)];

/// A key's name, what it does, and what a click on it presses.
type KeyHelp<'a> = (&'a str, &'a str, Option<Key>);

impl Screen {
    /// The words come first, and the rest takes what room is left, from the bottom up.
    pub(super) fn draw_panel(&self, area: Area, canvas: &mut Canvas) -> Vec<(Area, Target)> {
        let lines = wrap(self.paragraphs(), area.width);
        let (area, last_line) = area.split_bottom(usize::from(self.table.is_some()));
        let room = area.height.saturating_sub(usize::from(self.offer.is_some())).max(1);
        let pages = lines.len().div_ceil(room).max(1);
        let page = self.page.rem_euclid(pages.cast_signed()).cast_unsigned();
        let is_cut = pages > 1;
        let (words, spare) = area.split_top(room.min(lines.len()));
        for (place, (line, ink)) in words.lines().zip(lines.into_iter().skip(page * room)) {
            canvas.write(place, &line, ink);
        }

        let mut keys = Vec::new();
        let mut rest = last_line;
        for &(name, action, key) in if is_cut { MORE } else { WAYS_ON } {
            let start = rest;
            rest = canvas.write(rest, name, Ink::Accent).indented(1);
            rest = canvas.write(rest, action, Ink::Plain).indented(2);
            keys.push((start.split_left(rest.x - start.x).0, key));
        }
        let (offer, spare) = spare.split_top(usize::from(self.offer.is_some()));
        if let Some(Offer { label, .. }) = &self.offer {
            let rest = canvas.write(offer, "= ", Ink::Accent);
            canvas.write(rest, label, Ink::Strong);
            keys.push((offer, Key::Char('=')));
        }
        let (_gap, mut spare) = spare.split_top(1);
        if let Some(table) = self.table.as_ref().filter(|table| !table.symbols().is_empty()) {
            let height = SQUARE_LINES + pad(table, spare).len() + 1;
            if spare.height >= height {
                let (above, square) = spare.split_bottom(height);
                let (square, below) = square.split_top(SQUARE_LINES);
                draw_square(table, square, canvas);
                for (place, symbol) in pad(table, below).into_iter().flatten() {
                    canvas.write(place, &symbol.to_string(), Ink::Accent);
                    keys.push((place, Key::Char(symbol)));
                }
                spare = above.split_bottom(1).0;
            }
        }
        let listed = self.keys();
        for (place, (name, action, key)) in spare.split_bottom(listed.len()).1.lines().zip(listed) {
            canvas.write(place, name, Ink::Accent);
            canvas.write(place.indented(NAME_WIDTH), action, Ink::Plain);
            keys.extend(key.map(|key| (place, key)));
        }
        keys.into_iter().map(|(place, key)| (place, Target::Key(key))).collect()
    }

    /// All that the panel has to say, with the newest first.
    fn paragraphs(&self) -> impl Iterator<Item = &Paragraph> {
        let notices = |is_new| self.notices.iter().rev().filter(move |it| it.is_new() == is_new);
        let [new, old] = [true, false].map(|is_new| notices(is_new).map(|notice| &notice.words));
        chain!(new, &self.words, old)
    }

    /// The most needed come first, since there may not be room for all.
    fn keys(&self) -> Vec<KeyHelp<'_>> {
        let Some(table) = self.table.as_ref().filter(|table| table.controls.is_some()) else {
            return Vec::new();
        };
        let notices =
            (!self.notices.is_empty()).then_some(("Esc", "clear notices", Some(Key::Escape)));
        let on_the_board = match (table.symbols(), table.pen) {
            _ if table.task().is_none() => vec![],
            ([], _) => vec![("arrows", "move", None), ("Enter", "choose", Some(Key::Enter))],
            (_, pen) => vec![
                ("arrows", "move", None),
                ("Enter", if pen == Pen::Fill { "notes" } else { "fill in" }, Some(Key::Enter)),
                ("Space", "clear", Some(Key::Char(' '))),
                ("#", "marks", Some(Key::Char('#'))),
            ],
        };
        let always = [
            ("Ctrl-Z", "undo", Some(Key::Control('z'))),
            ("!", "hint", Some(Key::Char('!'))),
            (":", "type a line", Some(Key::Char(':'))),
            ("Ctrl-C", "quit", None),
        ];
        chain!(notices, on_the_board, always).collect()
    }
}

/// Says what the cursor's square holds, since a small square cannot show it all.
fn draw_square(table: &Table, area: Area, canvas: &mut Canvas) {
    let Some(cell) = table.cell(table.cursor) else { return };
    let [row, col] = [cell.id.row, cell.id.col].map(|it| table.board.first_label + usize::from(it));
    let listed = |name, marks: Marks| {
        (!marks.is_empty()).then(|| format!("{name} {}", marks.symbols().format("")))
    };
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

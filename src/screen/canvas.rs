//! A terminal's characters, and the bytes that change one picture into another.
//!
//! All text reaches a terminal through [`Canvas::write`], which lets no control character in.

use std::fmt::{self, Write};

use unicode_normalization::UnicodeNormalization;
use unicode_width::UnicodeWidthChar;

use super::area::{Area, Size, Spot};
use super::ink::Ink;
use crate::rules::board::Palette;
use crate::text::draws_a_box;

/// It stands in the right half of a character that is two columns wide.
const COVERED: char = '\0';

/// Over a longer gap, moving the terminal's cursor takes fewer bytes than writing the gap again.
const LONGEST_REWRITE: usize = 5;

/// One picture of the whole screen.
pub(super) struct Canvas {
    size: Size,
    has_unicode: bool,
    /// In reading order.
    tiles: Vec<Tile>,
    /// Where the terminal's own cursor shows, if it does.
    pub caret: Option<Spot>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
struct Tile {
    symbol: char,
    ink: Ink,
}

impl Canvas {
    /// An empty one.
    pub(super) fn new(size: Size, has_unicode: bool) -> Self {
        let tiles = vec![Tile { symbol: ' ', ink: Ink::Plain }; size.width * size.height];
        Self { size, has_unicode, tiles, caret: None }
    }

    /// Writes as much of `text` as fits in the first row of `area`, and gives the rest of `area`.
    pub(super) fn write(&mut self, area: Area, text: &str, ink: Ink) -> Area {
        let mut rest = area;
        for symbol in text.nfc().filter(|symbol| symbol.width() != Some(0)) {
            let symbol = self.drawable(symbol);
            let width = symbol.width().unwrap_or(1);
            if rest.height == 0 || width > rest.width {
                break;
            }
            for (offset, symbol) in [symbol, COVERED].into_iter().take(width).enumerate() {
                self.set(Spot { x: rest.x + offset, y: rest.y }, Tile { symbol, ink });
            }
            rest = rest.indented(width);
        }
        rest
    }

    /// Draws one of the screen's own characters, which are all one column wide.
    pub(super) fn put(&mut self, spot: Spot, symbol: char, ink: Ink) {
        self.set(spot, Tile { symbol: self.drawable(symbol), ink });
    }

    /// Blanks an area, in the background of `ink`.
    pub(super) fn fill(&mut self, area: Area, ink: Ink) {
        for (y, x) in itertools::iproduct!(area.rows(), area.columns()) {
            self.put(Spot { x, y }, ' ', ink);
        }
    }

    /// Writes what makes a terminal that shows `before`, which is of the same size, show this.
    pub(super) fn paint_over(
        &self,
        before: &Self,
        palette: Palette,
        out: &mut impl Write,
    ) -> fmt::Result {
        let mut ink = Ink::Plain;
        let mut has_moved = false;
        let width = self.size.width;
        for (y, (row, old)) in self.tiles.chunks(width).zip(before.tiles.chunks(width)).enumerate()
        {
            let mut reached = None;
            for x in (0..width).filter(|&x| row[x] != old[x] && row[x].symbol != COVERED) {
                let is_near = |&end: &usize| {
                    x - end <= LONGEST_REWRITE && row[end..x].iter().all(|tile| tile.ink == ink)
                };
                let start = reached.filter(is_near);
                if start.is_none() {
                    move_to(Spot { x, y }, out)?;
                }
                for tile in row[start.unwrap_or(x)..=x].iter().filter(|it| it.symbol != COVERED) {
                    change_ink(&mut ink, tile.ink, palette, out)?;
                    out.write_char(tile.symbol)?;
                }
                // Terminals do not all agree on which characters are wide.
                reached = (row[x].symbol.width() == Some(1)).then_some(x + 1);
                has_moved = true;
            }
        }
        change_ink(&mut ink, Ink::Plain, palette, out)?;
        if let Some(caret) = self.caret.filter(|_| has_moved || self.caret != before.caret) {
            move_to(caret, out)?;
        }
        match (before.caret, self.caret) {
            (None, Some(_)) => out.write_str("\x1b[?25h"),
            (Some(_), None) => out.write_str("\x1b[?25l"),
            _ => Ok(()),
        }
    }

    fn set(&mut self, spot: Spot, tile: Tile) {
        if self.size.area().contains(spot) {
            self.tiles[spot.y * self.size.width + spot.x] = tile;
        }
    }

    /// What stands for `symbol` on this terminal.
    fn drawable(&self, symbol: char) -> char {
        match symbol {
            ' '..='~' => symbol,
            _ if !matches!(symbol.width(), Some(1 | 2)) || symbol.is_control() => '?',
            _ if self.has_unicode => symbol,
            _ => in_ascii(symbol),
        }
    }
}

fn in_ascii(symbol: char) -> char {
    match symbol {
        '●' => 'X',
        '○' => 'O',
        '·' => '.',
        '×' => 'x',
        '…' => '~',
        '↑' => '^',
        '↓' => 'v',
        '←' => '<',
        '→' => '>',
        '─' => '-',
        '│' => '|',
        _ if draws_a_box(symbol) => '+',
        _ => symbol.nfkd().next().filter(char::is_ascii_graphic).unwrap_or('?'),
    }
}

fn move_to(Spot { x, y }: Spot, out: &mut impl Write) -> fmt::Result {
    write!(out, "\x1b[{};{}H", y + 1, x + 1)
}

fn change_ink(ink: &mut Ink, next: Ink, palette: Palette, out: &mut impl Write) -> fmt::Result {
    let [old, new] = [std::mem::replace(ink, next), next].map(|ink| ink.style(palette));
    if old == new { Ok(()) } else { write!(out, "{old:#}{new}") }
}

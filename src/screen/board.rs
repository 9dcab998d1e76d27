//! Draws a board: its frame, its walls, its labels and its cells.
//!
//! All that color shows is also shown by a sign, apart from the last move, which is underlined.

use foldhash::{HashSet, HashSetExt};
use itertools::Itertools;

use super::area::{Area, Spot};
use super::canvas::Canvas;
use super::ink::Ink;
use super::plan::{LARGE, Plan};
use super::table::Table;
use crate::rules::board::{Cell, CellId, Geometry, Highlight, Palette, Pen, Role};

/// The piece of wall that has these arms: 1 is up, 2 down, 4 left and 8 right.
const JOINTS: [char; 16] =
    ['─', '│', '│', '│', '─', '┘', '┐', '┤', '─', '└', '┌', '├', '─', '┴', '┬', '┼'];

pub(super) fn draw(table: &Table, plan: &Plan, palette: Palette, canvas: &mut Canvas) {
    draw_walls(table, plan, canvas);
    draw_labels(table, plan, canvas);
    draw_ways_on(plan, canvas);
    let landings = table.landings().collect_vec();
    for cell in table.board.cells.iter() {
        let Some(area) = plan.area_of(cell.id) else { continue };
        let landing = landings.iter().find(|(id, _)| *id == cell.id).map(|&(_, sign)| sign);
        Face { table, cell, landing, palette }.draw(area, canvas);
    }
}

fn draw_walls(table: &Table, plan: &Plan, canvas: &mut Canvas) {
    let frame = plan.frame();
    let mut walls = HashSet::with_capacity(4 * (frame.width + frame.height));
    let (right, bottom) = (frame.columns().end - 1, frame.rows().end - 1);
    walls.extend(frame.columns().cartesian_product([frame.y, bottom]));
    walls.extend([frame.x, right].into_iter().cartesian_product(frame.rows()));
    for cell in table.board.cells.iter() {
        let Some(area) = plan.area_of(cell.id) else { continue };
        let CellId { row, col } = cell.id;
        let is_walled = |row, col| {
            table.cell(CellId { row, col }).is_some_and(|next| next.region != cell.region)
        };
        if is_walled(row, col + 1) {
            walls.extend((area.y - 1..=area.rows().end).map(|y| (area.columns().end, y)));
        }
        if is_walled(row + 1, col) {
            walls.extend((area.x - 1..=area.columns().end).map(|x| (x, area.rows().end)));
        }
    }
    for &(x, y) in &walls {
        let next = [(x, y.wrapping_sub(1)), (x, y + 1), (x.wrapping_sub(1), y), (x + 1, y)];
        let arms = next.iter().positions(|spot| walls.contains(spot)).map(|arm| 1 << arm);
        canvas.put(Spot { x, y }, JOINTS[arms.sum::<usize>()], Ink::Faint);
    }
}

/// Columns are labelled in the frame, which leaves a line more for the board. A triangle's slant
/// down to the left, so theirs go at the bottom.
fn draw_labels(table: &Table, plan: &Plan, canvas: &mut Canvas) {
    let frame = plan.frame();
    let label = |index: usize| (table.board.first_label + index).to_string();
    for row in plan.rows.visible.clone() {
        let Some(offset) = plan.rows.offset(row) else { continue };
        let (x, y) = (frame.x - plan.margin, frame.y + offset + (plan.rows.cell - 1) / 2);
        let width = plan.margin - 1;
        canvas.write(
            Area { x, y, width, height: 1 },
            &format!("{:>width$}", label(row)),
            Ink::Plain,
        );
    }
    let is_triangle = table.board.geometry == Geometry::Triangle;
    let (_, bottom) = frame.split_bottom(1);
    for col in plan.cols.visible.clone() {
        let Some(offset) = plan.cols.offset(col) else { continue };
        let (label, line) = (label(col), if is_triangle { bottom } else { frame });
        canvas.write(
            line.indented(offset + plan.cols.cell / 2 + 1 - label.len()),
            &label,
            Ink::Plain,
        );
    }
}

/// An arrow on each side of the frame beyond which the board goes on.
fn draw_ways_on(plan: &Plan, canvas: &mut Canvas) {
    let (frame, rows, cols) = (plan.frame(), &plan.rows, &plan.cols);
    let (right, bottom) = (frame.columns().end - 1, frame.rows().end - 1);
    for (goes_on, x, y, arrow) in [
        (rows.visible.start > 0, right, frame.y + 1, '↑'),
        (rows.visible.end < rows.len(), right, bottom - 1, '↓'),
        (cols.visible.start > 0, frame.x + 1, bottom, '←'),
        (cols.visible.end < cols.len(), right - 1, bottom, '→'),
    ] {
        if goes_on {
            canvas.put(Spot { x, y }, arrow, Ink::Notice);
        }
    }
}

/// One cell, with all that decides how it looks.
struct Face<'a> {
    table: &'a Table,
    cell: &'a Cell,
    /// The sign of the key that would land a piece here.
    landing: Option<char>,
    palette: Palette,
}

impl Face<'_> {
    /// The first column is for a sign. The last is for a closing sign, unless marks need it.
    fn draw(&self, area: Area, canvas: &mut Canvas) {
        let mut room = [[' '; LARGE.0]; LARGE.1];
        let lines = &mut room[..area.height];
        let (middle, last) = ((area.height - 1) / 2, area.width - 1);
        let (center, small) = (area.width / 2, self.small_symbols());
        // A badge stands by its symbol, or else in the corner that small symbols leave free.
        match (self.cell.badge, &small) {
            (Some(badge), None) => lines[middle][center + 1] = badge,
            (Some(badge), Some(_)) => lines[area.height - 1][0] = badge,
            (None, _) => {}
        }
        match small {
            Some(symbols) => write_small(&symbols, lines, area.width),
            None => {
                lines[middle][center] = self.symbol();
                if self.cell.role == Role::Entered && self.palette == Palette::Plain {
                    lines[middle][center - 1] = '+';
                }
            }
        }
        if let Some([open, close]) = self.signs() {
            lines[middle][0] = open;
            if lines[middle][last] == ' ' {
                lines[middle][last] = close;
            }
        }
        for (index, (y, line)) in area.rows().zip(&*lines).enumerate() {
            let ink = if index == middle { self.highlight() } else { None };
            for (x, &symbol) in area.columns().zip(line) {
                let unlit = match symbol {
                    ' ' => Ink::Plain,
                    _ if Some(symbol) == self.cell.badge => Ink::Faint,
                    _ => self.ink(),
                };
                canvas.put(Spot { x, y }, symbol, ink.unwrap_or(unlit));
            }
        }
    }

    fn symbol(&self) -> char {
        self.landing.unwrap_or(match self.cell.role {
            Role::Peg => '●',
            Role::Hole => '○',
            Role::Blank => '·',
            Role::Given | Role::Entered => self.cell.symbol,
        })
    }

    /// Its notes, or else its marks if those are on show.
    fn small_symbols(&self) -> Option<String> {
        match self.cell {
            Cell { role: Role::Blank, notes, .. } if !notes.is_empty() => {
                Some(notes.symbols().collect())
            }
            Cell { role: Role::Blank, marks, .. } if self.table.board.shows_marks => {
                Some(if marks.is_empty() { "-".into() } else { marks.symbols().collect() })
            }
            _ => None,
        }
    }

    fn has_cursor(&self) -> bool {
        self.table.controls.is_some() && self.table.cursor == self.cell.id
    }

    /// The cursor has braces while a peg is picked up or a pen other than the usual is in hand.
    fn signs(&self) -> Option<[char; 2]> {
        let hint = match self.cell.highlight {
            Some(Highlight::HintTarget) => Some('!'),
            Some(Highlight::HintClue | Highlight::Sought) => Some('>'),
            Some(Highlight::LastMove) | None => None,
        };
        let has_pen = self.has_cursor() && self.table.pen != Pen::Fill;
        Some(match hint {
            _ if has_pen || self.table.lifted == Some(self.cell.id) => ['{', '}'],
            Some('!') if self.has_cursor() => ['!', ']'],
            _ if self.has_cursor() => ['[', ']'],
            Some(sign) => [sign, ' '],
            None if self.table.obstacles.contains(&self.cell.id) => ['#', ' '],
            None if self.cell.is_goal => ['(', ')'],
            None => return None,
        })
    }

    fn highlight(&self) -> Option<Ink> {
        Some(match self.cell.highlight {
            _ if self.has_cursor() => Ink::Inverse,
            _ if self.landing.is_some() => Ink::Target,
            _ if self.table.obstacles.contains(&self.cell.id) => Ink::Obstacle,
            Some(Highlight::HintTarget) => Ink::Target,
            Some(Highlight::HintClue | Highlight::Sought) => Ink::Clue,
            Some(Highlight::LastMove) if self.table.lifted.is_none() => Ink::LastMove,
            _ => return None,
        })
    }

    fn ink(&self) -> Ink {
        match self.cell.role {
            Role::Given => Ink::Strong,
            Role::Peg | Role::Entered => Ink::Accent,
            Role::Blank if !self.cell.notes.is_empty() => Ink::Note,
            Role::Blank | Role::Hole => Ink::Faint,
        }
    }
}

/// Lets small symbols flow through a cell. A lone one gets a tick, or it would look like a value.
fn write_small(symbols: &str, lines: &mut [[char; LARGE.0]], width: usize) {
    let mut places = lines.iter_mut().flat_map(|line| &mut line[1..width]).collect_vec();
    let tick = (symbols.len() == 1).then_some('\'');
    for (place, symbol) in places.iter_mut().zip(symbols.chars().chain(tick)) {
        **place = symbol;
    }
    if symbols.len() > places.len()
        && let Some(last) = places.pop()
    {
        *last = '…';
    }
}

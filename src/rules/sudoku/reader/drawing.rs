//! Grids whose squares hold more than a digit: pencil marks, and all that gridhall itself draws.

use itertools::Itertools;

use super::squares::{Squares, value};
use super::walls;
use crate::rules::sudoku::{Digit, Digits, Size, Variant};
use crate::text::draws_a_box;

/// A row of such squares.
pub(super) struct DrawnRow {
    pub squares: Squares,
    /// For each square, whether it is in brackets. In a grid that has any, they tell a given from a
    /// lone pencil mark.
    pub bracketed: Vec<bool>,
}

/// A labeled row as it was drawn, with any line of walls that is under it.
#[derive(Default)]
pub(super) struct Walled {
    pub row: String,
    pub beneath: String,
}

struct Square {
    digits: Digits,
    is_bracketed: bool,
    badge: Option<char>,
}

/// A row, or a whole puzzle, with blanks between its squares and more than a digit in some.
pub(super) fn read_row(line: &str) -> Option<DrawnRow> {
    let is_gap = |c: char| c.is_whitespace() || "|:,;".contains(c) || draws_a_box(c);
    let fields = line.split(is_gap).filter(|field| !matches!(*field, "" | "!")).collect_vec();
    let size = Size::with_side(fields.len()).or(Size::with_area(fields.len()))?;
    if fields.iter().all(|field| field.len() == 1) {
        return None;
    }
    let squares: Vec<_> =
        fields.iter().map(|field| Square::read(field, size)).collect::<Option<_>>()?;
    let variant = squares.iter().find_map(|square| match (square.badge?, size) {
        ('*', Size::Six) => Some(Variant::Sixy),
        ('*', _) => Some(Variant::Windoku),
        _ => Some(Variant::Diagonal),
    });
    let marks = squares.iter().map(|it| if it.digits.len() > 1 { it.digits } else { Digits::NONE });
    Some(DrawnRow {
        squares: Squares {
            symbols: squares.iter().map(|square| Digit::byte(square.digits.only())).collect(),
            marks: marks.collect(),
            variant,
            ..Squares::default()
        },
        bracketed: squares.iter().map(|square| square.is_bracketed).collect(),
    })
}

/// Each square's region, if the walls of these rows are not those of boxes.
pub(super) fn regions(size: Size, drawn: &[&Walled]) -> Option<Vec<u8>> {
    // Where each square ends along its line, and whether a bar comes next.
    let ends = |row: &str| {
        let fields = row.split(' ').scan(0, |start, field| {
            *start += field.len() + 1;
            Some((*start - 1, field))
        });
        let fields = fields.filter(|(_, field)| !field.is_empty()).skip(1).tuple_windows();
        let squares = fields.filter(|&((_, field), _)| field != "|");
        squares.map(|((end, _), (_, next))| (end, next == "|")).collect_vec()
    };
    let rows = drawn.iter().map(|walled| ends(&walled.row)).collect_vec();
    let bars = rows.iter().map(|row| row.iter().map(|&(_, has_bar)| has_bar).collect_vec());
    if rows.iter().any(|row| row.len() != size.side()) || bars.clone().all_equal() {
        return None;
    }
    Some(walls::regions(size, |place, next| {
        let (end, has_bar) = rows[place.row()][place.col()];
        let beneath = drawn[place.row()].beneath.as_bytes().get(end - 1);
        if place.row() == next.row() { has_bar } else { beneath == Some(&b'-') }
    }))
}

/// `.2...6...`
fn in_their_places(text: &str, size: Size) -> Option<Digits> {
    let marks = (1..=u8::MAX).zip(text.bytes().map(value)).filter(|&(_, mark)| mark != 0);
    let digits: Digits = marks
        .map(|(place, mark)| Digit::new(mark).filter(|it| it.value() == place))
        .collect::<Option<_>>()?;
    (text.len() == size.side() && size == Size::Nine && !digits.is_empty()).then_some(digits)
}

/// `2679`, in order. On a forum a letter or a sign points at a square, and a dash at a digit.
fn listed(text: &str, size: Size) -> Option<Digits> {
    let is_pointer =
        |c: char| "*#^".contains(c) || (size != Size::Sixteen && c.is_ascii_lowercase());
    let text = text.trim_prefix(is_pointer).trim_suffix(is_pointer);
    let runs = text.split('-').map(|run| run.bytes().map(value));
    if !runs.clone().all(|run| run.is_sorted_by(|one, next| one < next)) {
        return None;
    }
    let digits: Digits = runs.flatten().map(Digit::new).collect::<Option<_>>()?;
    (!digits.is_empty()).then_some(digits)
}

impl Square {
    /// `5`, `+5`, `[5]`, `(5)`, `1245`, `.` or `{45}`, with any sign before it and any badge after.
    fn read(field: &str, size: Size) -> Option<Self> {
        let badge = field.chars().skip(1).last().filter(|last| "\\/*X".contains(*last));
        let field = &field[..field.len() - usize::from(badge.is_some())];
        let bracketed = field.strip_circumfix(['[', '(', '>', '!'], [']', ')']);
        let text = bracketed.unwrap_or_else(|| field.trim_prefix(['+', '>', '!']));
        let digits = if matches!(text, "." | "-") || text.starts_with('{') {
            Digits::NONE
        } else {
            in_their_places(text, size).or_else(|| listed(text, size))?
        };
        let fits = (digits - Digits::all(size)).is_empty();
        fits.then_some(Self { digits, is_bracketed: bracketed.is_some(), badge })
    }
}

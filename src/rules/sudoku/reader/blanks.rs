//! Grids that leave their empty squares blank, so that only a digit's place in its line tells its
//! column.

use itertools::Itertools;

use super::Unreadable;
use super::squares::{LARGEST_SIDE, one_square, value};
use crate::rules::sudoku::Size;

const SIDE: usize = Size::Nine as usize;
/// Nine digits with blanks between them and between their boxes, and a margin.
const WIDEST_LINE: usize = 32;
/// With fewer blanks than this, it is more likely a grid that has lost a digit.
const FEWEST_BLANKS: usize = 10;
/// Nine rows, with an empty line between their bands.
pub(super) const MOST_BARE_LINES: usize = 11;

/// A row with bars between its boxes, or between all of its squares.
pub(super) fn between_bars(line: &str) -> Option<Vec<u8>> {
    const BARS: [char; 5] = ['|', '!', '\u{2502}', '\u{2503}', '\u{2551}'];

    let mut parts = line.trim_end().split(BARS).map(String::from).collect_vec();
    let width = parts.get(1)?.len();
    match &mut parts[..] {
        // With no frame around it, a row may have lost or gained blanks at its ends.
        [first, middle @ .., last] if matches!(middle.len() + 2, 3 | 9 | 16) => {
            *first = format!("{:>width$}", first.trim_start());
            *last = format!("{last:width$}");
        }
        [margin, .., last] if margin.trim().is_empty() && last.is_empty() => {
            parts.pop();
            parts.remove(0);
        }
        _ => return None,
    }
    let squares_each = match (parts.len(), width) {
        (2, 2 | 4 | 5) => 2,
        (2 | 3, _) => 3,
        (4, 4..) => 4,
        (4 | 6 | 9 | 16, _) => 1,
        _ => return None,
    };
    let mut symbols = vec![b'.'; parts.len() * squares_each];
    let is_large = symbols.len() == Size::Sixteen.side();
    let is_digit = |symbol| match usize::from(value(symbol)) {
        0 => is_large && symbol == b'0',
        number => number <= if is_large { LARGEST_SIDE } else { SIDE },
    };
    for (part, squares) in parts.iter().zip(symbols.chunks_mut(squares_each)) {
        if part.len() != width || width < squares_each {
            return None;
        }
        for (at, digit) in digits(part, is_large && width > 2 * squares_each) {
            let square = &mut squares[at * squares_each / width];
            if *square != b'.' || !is_digit(digit) {
                return None;
            }
            *square = digit;
        }
    }
    symbols.contains(&b'.').then_some(symbols)
}

/// A whole 9x9 puzzle on one line.
pub(super) fn in_one_line(line: &str) -> Option<Vec<u8>> {
    let is_whole =
        line.len() == Size::Nine.area() && is_digits_and_blanks(line) && !line.trim().is_empty();
    is_whole.then(|| line.replace(' ', ".").into())
}

/// Whether a line could be a row of a 9x9 grid that has nothing but digits and blanks.
pub(super) fn could_be_bare_row(line: &str) -> bool {
    line.len() <= WIDEST_LINE && is_digits_and_blanks(line)
}

/// The squares of such lines, if they are nine rows whose digits stand in nine columns.
pub(super) fn bare_grid(lines: &[&str]) -> Option<Vec<u8>> {
    let is_empty = |line: &&str| line.trim().is_empty();
    let rows = match lines {
        [a, b, c, gap, d, e, f, other_gap, g, h, i] if is_empty(gap) && is_empty(other_gap) => {
            [a, b, c, d, e, f, g, h, i].map(|row| *row)
        }
        _ => lines.try_into().ok()?,
    };
    let used = rows
        .iter()
        .flat_map(|row| digits(row, false))
        .map(|(at, _)| at)
        .sorted()
        .dedup()
        .collect_vec();
    // A column with no digit in it shows only if the columns are evenly spaced.
    let evenly = |pitch: usize| (0..SIDE).map(|col| used[0] % pitch + col * pitch).collect_vec();
    let columns = match used.len() {
        SIDE => used.clone(),
        7 | 8 => {
            [1, 2].map(evenly).into_iter().find(|even| used.iter().all(|at| even.contains(at)))?
        }
        _ => return None,
    };
    let symbol =
        |row: &str, at| row.as_bytes().get(at).copied().filter(u8::is_ascii_digit).unwrap_or(b'.');
    let symbols =
        itertools::iproduct!(rows, &columns).map(|(row, &at)| symbol(row, at)).collect_vec();
    (symbols.iter().filter(|&&symbol| symbol == b'.').count() >= FEWEST_BLANKS).then_some(symbols)
}

/// The fault of such lines that are no grid, if they were plainly meant as one.
pub(super) fn fault(lines: &[&str]) -> Option<Unreadable> {
    let counts = lines.iter().map(|line| digits(line, false).count()).filter(|&count| count > 0);
    let is_ragged = counts.clone().count() >= 7 && counts.clone().unique().count() > 2;
    (is_ragged && counts.max() < Some(SIDE)).then_some(Unreadable::Blanks)
}

fn is_digits_and_blanks(line: &str) -> bool {
    line.bytes().all(|byte| matches!(byte, b' ' | b'1'..=b'9'))
}

/// Each symbol, and where it is. If there `are_numbers`, one may take two characters.
fn digits(text: &str, are_numbers: bool) -> impl Iterator<Item = (usize, u8)> + Clone {
    let mut at = 0;
    let is_one =
        move |one: &u8, next: &u8| are_numbers && one.is_ascii_digit() && next.is_ascii_digit();
    let pieces = text.as_bytes().chunk_by(is_one).map(move |piece| {
        at += piece.len();
        (at - piece.len(), piece)
    });
    let symbol = |piece| str::from_utf8(piece).ok().and_then(one_square).unwrap_or(u8::MAX);
    pieces.filter(|&(_, piece)| piece != b" ").map(move |(at, piece)| (at, symbol(piece)))
}

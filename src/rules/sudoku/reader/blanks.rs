//! Grids that leave their empty squares blank, so that only a digit's place in its line tells its column.

use itertools::Itertools;

use super::squares::value;
use crate::rules::sudoku::Size;

const SIDE: usize = Size::Nine as usize;
/// Nine digits with blanks between them and between their boxes, and a margin.
const WIDEST_LINE: usize = 32;
/// With fewer blanks than this, it is more likely a grid that has lost a digit.
const FEWEST_BLANKS: usize = 10;

/// A row with bars between its boxes, or between all of its squares.
pub(super) fn between_bars(line: &str) -> Option<Vec<u8>> {
    let line = line.trim_end().replace(['\u{2502}', '\u{2503}', '\u{2551}', '!'], "|");
    if !line.bytes().all(|it| matches!(it, b' ' | b'|') || (1..=16).contains(&value(it))) {
        return None;
    }
    let mut parts = line.split('|').map(String::from).collect_vec();
    let width = parts.get(1)?.len();
    match &mut parts[..] {
        // With no frame around it, a row may have lost the blanks at its ends.
        [first, _, last] => {
            *first = format!("{first:>width$}");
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
    for (part, squares) in parts.iter().zip(symbols.chunks_mut(squares_each)) {
        if part.len() != width || width < squares_each {
            return None;
        }
        for (at, digit) in digits(part) {
            if std::mem::replace(&mut squares[at * squares_each / width], digit) != b'.' {
                return None;
            }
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
    line.len() <= WIDEST_LINE
        && is_digits_and_blanks(line)
        && (line.len() >= SIDE || !line.trim().is_empty())
}

/// The squares of nine such lines, if their digits stand in nine columns.
pub(super) fn bare_grid(lines: &[&str]) -> Option<Vec<u8>> {
    let used =
        lines.iter().flat_map(|line| digits(line)).map(|(at, _)| at).sorted().dedup().collect_vec();
    // A column with no digit in it shows only if the columns are evenly spaced.
    let evenly = |pitch: usize| (0..SIDE).map(|col| used[0] % pitch + col * pitch).collect_vec();
    let columns = match used.len() {
        SIDE => used.clone(),
        7 | 8 => {
            [1, 2].map(evenly).into_iter().find(|even| used.iter().all(|at| even.contains(at)))?
        }
        _ => return None,
    };
    let symbol = |line: &str, at| {
        line.as_bytes().get(at).copied().filter(u8::is_ascii_digit).unwrap_or(b'.')
    };
    let symbols =
        itertools::iproduct!(lines, &columns).map(|(line, &at)| symbol(line, at)).collect_vec();
    let blanks = symbols.iter().filter(|&&symbol| symbol == b'.').count();
    (lines.len() == SIDE && blanks >= FEWEST_BLANKS).then_some(symbols)
}

fn is_digits_and_blanks(line: &str) -> bool {
    line.bytes().all(|byte| matches!(byte, b' ' | b'1'..=b'9'))
}

fn digits(text: &str) -> impl Iterator<Item = (usize, u8)> {
    text.bytes().enumerate().filter(|&(_, byte)| byte != b' ')
}

//! Finds a drawing's rows among its titles, comments, labels and borders.

use itertools::Itertools;

use super::symbols::{DOTS, EMPTIES, GAPS, PEGS};
use super::{BadDrawing, Legend};
use crate::text::draws_a_box;

/// What comes between the cells of a spreadsheet, or of an array in a program.
const CELL_ENDS: [char; 3] = [',', ';', '\t'];
const WRAPPERS: [char; 7] = [' ', '"', '\'', '[', ']', '{', '}'];

/// A line that has nothing but a board's symbols.
pub(super) struct DrawnRow {
    pub line: usize,
    /// It stood between bars, as in gridhall's own drawing, so it is a row even with no hole in it.
    pub is_framed: bool,
    text: String,
}

impl DrawnRow {
    /// Its symbols, each with how far along the line it is. A tab is one, since its width is
    /// unknown.
    pub(super) fn symbols(&self) -> impl Iterator<Item = (usize, char)> {
        self.text
            .chars()
            .enumerate()
            .filter(|&(_, symbol)| symbol == '\t' || !symbol.is_whitespace())
    }
}

/// The rows of these numbered lines, which are in capitals.
pub(super) fn find(lines: &[(usize, &str)], legend: &Legend) -> Result<Vec<DrawnRow>, BadDrawing> {
    let is_symbol = |symbol: char| {
        [PEGS, EMPTIES, DOTS, GAPS].iter().any(|set| set.contains(symbol))
            || legend.symbols.contains_key(&symbol)
    };
    let are_numbers = lines.iter().any(|(_, line)| line.split(WRAPPERS).any(|field| field == "-1"));
    let mut lines = lines
        .iter()
        .map(|&(number, line)| unwrapped(number, line, are_numbers, is_symbol))
        .collect_vec();
    let has_letters =
        lines.iter().any(|line| line.is_framed || line.text.contains(['X', 'O', '*']));
    lines.retain(|line| {
        line.is_framed || !(is_border(&line.text, legend) || is_ruler(&line.text, has_letters))
    });
    remove_banners_and_counts(&mut lines);
    remove_row_labels(&mut lines, is_symbol);

    let stray = |line: &DrawnRow| line.symbols().map(|(_, it)| it).find(|&it| !is_symbol(it));
    let (rows, others): (Vec<_>, Vec<_>) =
        lines.into_iter().partition(|line| stray(line).is_none());
    let is_hole =
        |symbol| !GAPS.contains(symbol) && rows.iter().any(|row| row.text.contains(symbol));
    let among_rows = rows.first().map_or(0, |row| row.line)..rows.last().map_or(0, |row| row.line);
    for other in others {
        if (other.is_framed || among_rows.contains(&other.line) || !is_title(&other.text, is_hole))
            && let Some(symbol) = stray(&other)
        {
            return Err(BadDrawing::Row(other.line, symbol));
        }
    }
    Ok(rows)
}

/// A line without its comment, its frame and its cells' punctuation.
fn unwrapped(
    number: usize,
    line: &str,
    are_numbers: bool,
    is_symbol: impl Fn(char) -> bool,
) -> DrawnRow {
    let line = line.split("//").next().unwrap_or_default();
    // A `#` begins a comment only if something follows that no row could have.
    let is_in_rows = |c: char| is_symbol(c) || c.is_whitespace() || CELL_ENDS.contains(&c);
    let words = |hash: usize| {
        line[hash..].find(|c| !is_in_rows(c) && !"|+".contains(c)).map(|at| hash + at)
    };
    let comment = line.find('#').and_then(words).and_then(|words| line[..words].rfind('#'));
    let line = line[..comment.unwrap_or(line.len())].replace(['\u{2502}', '\u{2551}'], "|");

    let framed = line.trim_end().strip_suffix('|').and_then(|line| line.split_once('|'));
    let inside = framed.map_or(&line[..], |(_, inside)| inside);
    let quoted = inside.trim().trim_suffix(',').strip_circumfix(['"', '\''], ['"', '\'']);
    let cells = inside.split(|c| CELL_ENDS.contains(&c) || (c == '|' && framed.is_some()));
    let cells = cells.map(|cell| cell.trim_matches(WRAPPERS));
    let text = match quoted {
        Some(row) if !row.contains(['"', '\'']) => row.into(),
        _ if cells.clone().count() > 1 && cells.clone().all(|cell| !cell.contains(' ')) => {
            cells.map(one_place).collect()
        }
        _ if are_numbers => {
            inside.split(WRAPPERS).filter(|it| !it.is_empty()).map(one_place).collect()
        }
        _ => inside.trim_end().trim_suffix(',').into(),
    };
    DrawnRow { line: number, is_framed: framed.is_some(), text }
}

fn one_place(cell: &str) -> &str {
    match cell {
        "" => " ",
        "-1" => "-",
        _ => cell,
    }
}

/// Takes out a line of stars above a board of letters, and a number by itself beside a long row.
fn remove_banners_and_counts(lines: &mut Vec<DrawnRow>) {
    if lines.iter().any(|line| line.text.contains("XX") || line.text.contains("X X")) {
        lines.retain(|line| !line.text.contains("*****") || line.text.contains(['X', 'O']));
    }
    let is_count = |line: &DrawnRow, beside: Option<&DrawnRow>| {
        let is_number = line.text.trim().len() <= 2 && line.text.trim().parse::<u8>().is_ok();
        is_number && beside.is_some_and(|row| row.symbols().count() > 4)
    };
    if let [first, rest @ ..] = &lines[..]
        && is_count(first, rest.first())
    {
        lines.remove(0);
    }
    if let [rest @ .., last] = &lines[..]
        && is_count(last, rest.last())
    {
        lines.pop();
    }
}

/// Whether a line is empty, or has only strokes that stand for no hole.
fn is_border(line: &str, legend: &Legend) -> bool {
    let is_stroke = |c: char| "+-=/\\|#~[]{}".contains(c) || draws_a_box(c);
    line.chars().all(|c| c.is_whitespace() || (is_stroke(c) && !legend.symbols.contains_key(&c)))
}

/// Whether a line is the columns' labels. `0 1` is a row in a drawing that is all digits.
fn is_ruler(line: &str, has_letters: bool) -> bool {
    let labels = line.replace("10", ":").chars().filter(|c| !c.is_whitespace()).collect_vec();
    let counts_up = labels.array_windows().all(|&[one, next]| one as u32 + 1 == next as u32);
    counts_up && matches!(labels[..], ['0' | '1' | 'A', ..]) && (has_letters || labels.len() > 3)
}

/// Blanks out what stands before each row: words up to a colon, or numbers or letters that count.
fn remove_row_labels(lines: &mut [DrawnRow], is_symbol: impl Fn(char) -> bool) {
    let is_row =
        |text: &str| !text.trim().is_empty() && text.chars().all(|c| c == ' ' || is_symbol(c));
    let mut counted = Vec::new();
    for line in lines.iter_mut().filter(|line| !line.is_framed) {
        let text = line.text.trim_start();
        if let Some((_, row)) = text.split_once([':', '|'])
            && is_row(row)
            && row.contains(['X', 'O', '*'])
        {
            line.text = row.into();
        } else if let Some((label, row)) = text.split_once(' ')
            && let row = without_repeat(row, label)
            && is_row(row)
            && let label = label.trim_end_matches(['.', ')', ':'])
            && let Some(value) = label.parse().ok().or_else(|| i64::from_str_radix(label, 36).ok())
        {
            counted.push((value, row.to_owned(), line));
        }
    }
    let steps = counted.array_windows().map(|[one, next]| next.0 - one.0).dedup().collect_vec();
    let is_all_digits = counted.iter().all(|(_, row, _)| !row.contains(['X', 'O', '*']));
    if matches!(steps[..], [1 | -1]) && (counted.len() > 3 || !is_all_digits) {
        for (_, row, line) in counted {
            line.text = row;
        }
    }
}

/// A row of letters, without the label that it may have at its right end too.
fn without_repeat<'a>(row: &'a str, label: &str) -> &'a str {
    let is_label = label.parse::<u8>().is_ok() && row.contains(['X', 'O', '*']);
    if is_label { row.trim_suffix(label) } else { row }
}

/// Whether a line is plainly words or a size, with no row in it.
fn is_title(line: &str, is_hole: impl Fn(char) -> bool) -> bool {
    let fields = line.split_whitespace().collect_vec();
    let is_holes = |field: &&&str| field.chars().all(|c| is_hole(c) || GAPS.contains(c));
    let holes = |field: &&str| field.chars().filter(|&c| is_hole(c)).count();
    let leading: usize = fields.iter().take_while(is_holes).map(holes).sum();
    let trailing: usize = fields.iter().rev().take_while(is_holes).map(holes).sum();

    let is_word = |field: &&str| {
        field.chars().filter(|&c| c.is_alphabetic() && !is_hole(c)).unique().count() > 2
    };
    let is_size = fields.len() <= 3
        && line.contains(['3', '4', '5', '6', '7', '8', '9'])
        && fields.iter().map(holes).sum::<usize>() < 2;
    let is_tag = line.trim().chars().count() <= 2 && !line.contains(&is_hole);
    leading.max(trailing) < 3 && (fields.iter().any(is_word) || is_size || is_tag)
}

//! Tells the columns of a table by what their cells look like, where no heading is known.

use std::cmp::Reverse;

use itertools::Itertools;

use super::Row;
use super::columns::Columns;

/// How many columns are looked at.
const MOST_COLUMNS: usize = 30;

/// The table's columns, and its header: the row above the first student's, which is taken out of
/// `rows`, or else one that numbers the columns.
pub(super) fn guess_table(rows: &mut Vec<Row>) -> (Row, Columns) {
    let mut columns = guess_columns(rows);
    if columns.ids.is_empty() {
        rows.iter_mut().for_each(cut_into_id_and_name);
        columns = guess_columns(rows);
    }
    let width = rows.iter().map(Row::width).max().unwrap_or(0);
    let above = rows.iter().rposition(|row| row.line < columns.first_line);
    let header =
        above.filter(|&index| rows[index].width() == width).map(|index| rows.remove(index));
    (header.unwrap_or_else(|| Row::numbers(width)), columns)
}

/// A column's first cell, if every row has a number there whose digits are in threes, as in
/// `481.201`. That may be an id as it is written, or one that a spreadsheet has changed.
pub(super) fn grouped_number(rows: &[Row]) -> Option<&str> {
    let is_grouped = |cell: &str| {
        let groups = cell.split(['.', ',', ' ']).collect_vec();
        let are_digits = groups.concat().bytes().all(|byte| byte.is_ascii_digit());
        are_digits && groups.len() > 1 && groups[1..].iter().all(|group| group.len() == 3)
    };
    let first = rows.first()?;
    let mut columns = 0..first.width().min(MOST_COLUMNS);
    let column = columns.find(|&column| rows.iter().all(|row| is_grouped(row.cell(column))))?;
    Some(first.cell(column))
}

fn guess_columns(rows: &[Row]) -> Columns {
    let width = rows.iter().map(Row::width).max().unwrap_or(0).min(MOST_COLUMNS);
    let rows = rows.iter().filter(|row| row.width() > 1 || width == 1).collect_vec();
    let ids = id_columns(&rows, width);
    let Some(&best) = ids.first() else { return Columns::default() };

    // A heading in lower case looks like a username, but not like a number or an address.
    let is_a_username = |id: &str| id.starts_with(char::is_lowercase) && !id.contains('@');
    let are_usernames =
        2 * rows.iter().filter(|row| is_a_username(row.id(best))).count() > rows.len();
    let has_id = |row: &Row| {
        let is_sure = |column| looks_like_an_id(row.id(column)) && has_sign(row.id(column));
        (0..row.width()).any(is_sure) || are_usernames && looks_like_an_id(row.id(best))
    };
    let students = rows.into_iter().skip_while(|row| !has_id(row)).collect_vec();
    let first_line = students.first().map_or(0, |row| row.line);
    Columns { ids, names: name_columns(&students, width), first_line, ..Columns::default() }
}

/// Those that have another id in nearly every row. Numbers come first, unless they only count rows.
fn id_columns(rows: &[&Row], width: usize) -> Vec<usize> {
    let ranked = (0..width).filter_map(|column| {
        let ids = rows.iter().map(|row| row.id(column)).filter(|cell| looks_like_an_id(cell));
        let ids = ids.unique().collect_vec();
        let counts_rows = ids.iter().zip(1..).all(|(id, number)| *id == number.to_string());
        let are_numbers = ids.iter().all(|id| has_sign(id) && !id.contains('@'));
        // One row may be a header.
        let is_nearly_full = !ids.is_empty() && ids.len() + 1 >= rows.len() * 9 / 10;
        is_nearly_full.then_some((counts_rows, !are_numbers, Reverse(ids.len()), column))
    });
    ranked.sorted().map(|(.., column)| column).collect()
}

/// The first column of names, and one beside it unless that has whole names already.
fn name_columns(students: &[&Row], width: usize) -> Vec<usize> {
    let has_names = |column: usize| {
        2 * students.iter().filter(|row| looks_like_a_name(row.cell(column))).count()
            > students.len()
    };
    let Some(first) = (0..width).find(|&column| has_names(column)) else { return Vec::new() };
    let is_whole = students.iter().all(|row| row.cell(first).contains(' '));
    if !is_whole && has_names(first + 1) { vec![first, first + 1] } else { vec![first] }
}

/// Makes two cells of a line such as `00101 Ada Byron` or `Ada Byron <ada@example.edu>`.
fn cut_into_id_and_name(row: &mut Row) {
    let line = row.cells.join(", ");
    let id_first = line.split_once(' ').filter(|(id, _)| has_sign(id));
    let address_last = line.rsplit_once(' ').filter(|(_, address)| address.contains('@'));
    if let Some((id, name)) = id_first.or(address_last.map(|(name, address)| (address, name))) {
        row.cells =
            vec![id.trim_matches(['<', '>', ',', ';']).into(), name.trim_matches('"').into()];
    }
}

/// A number, an email address, or a username in lower case.
fn looks_like_an_id(cell: &str) -> bool {
    cell.starts_with(char::is_alphanumeric)
        && cell.chars().all(|c| c.is_ascii_alphanumeric() || "@.-_+/".contains(c))
        && (has_sign(cell) || !cell.contains(char::is_uppercase))
}

fn looks_like_a_name(cell: &str) -> bool {
    cell.chars().count() > 1
        && cell.contains(|c: char| c.is_alphabetic() && !c.is_lowercase())
        && !has_sign(cell)
}

/// Whether it has what no name does: a digit, or the sign of an address.
fn has_sign(cell: &str) -> bool {
    cell.contains(|c: char| c.is_ascii_digit() || c == '@')
}

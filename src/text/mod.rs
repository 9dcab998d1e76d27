//! Text as people write and read it: lines of a file, names, counts, paragraphs and times.

mod consonants;
mod lines;
pub(crate) mod tables;
mod time;

use std::borrow::Cow;
use std::collections::BTreeSet;
use std::fmt::{self, Display, Write};

use itertools::Itertools;
use textwrap::core::Word;
use textwrap::{Options, WordSeparator, WordSplitter};
use unicode_normalization::UnicodeNormalization;

pub(crate) use consonants::{from_consonants, in_consonants, is_consonant};
pub(crate) use lines::{Lines, MAX_FILE_LINE, decoded};
pub(crate) use time::{clock, day_and_time, local_time, offset, roughly};

/// A terminal's usual width, less one so that no terminal adds a wrap of its own.
pub(crate) const SCREEN_WIDTH: usize = 79;

/// A count with its noun: `1 peg`, `2 pegs`.
pub(crate) fn counted(count: usize, noun: &str) -> impl Display {
    let plural = if count == 1 { "" } else { "s" };
    fmt::from_fn(move |out| write!(out, "{count} {noun}{plural}"))
}

/// Adds `value` to the end of `text`.
pub(crate) fn append(text: &mut String, value: impl Display) {
    // Writing to a string cannot fail.
    let _ = write!(text, "{value}");
}

/// The letters and digits of `text`, in lower case and without accents, for matching names.
pub(crate) fn folded(text: &str) -> String {
    // Unicode does not take a stroke for an accent.
    let unstruck = |letter| match letter {
        'ł' => 'l',
        'đ' => 'd',
        'ø' => 'o',
        'ı' => 'i',
        other => other,
    };
    text.nfkd().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).map(unstruck).collect()
}

/// The [folded] words of a name, in no order of their own.
pub(crate) fn folded_words(name: &str) -> BTreeSet<String> {
    name.split([' ', ',', '-']).map(folded).filter(|word| !word.is_empty()).collect()
}

/// `cell` as a spreadsheet must be given it, so as not to take it for a formula.
pub(crate) fn inert(cell: &str) -> Cow<'_, str> {
    let is_formula = cell.trim_start().starts_with(['=', '+', '-', '@']);
    if is_formula { format!("'{cell}").into() } else { cell.into() }
}

/// `text` with nothing in it that a terminal would obey, or that turns the text after it round.
pub(crate) fn printable(text: &str) -> String {
    let sets_direction = |c| matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    text.replace(|c: char| c.is_control() && c != '\n' || sets_direction(c), "?")
}

/// `text` as one [printable] line, with a single blank between its words.
pub(crate) fn one_line(text: &str) -> String {
    printable(&text.split_whitespace().join(" "))
}

/// The start of a line that may be long. A 9x9 Sudoku is kept whole.
pub(crate) fn abridged(line: &str) -> Cow<'_, str> {
    const MOST_CHARACTERS: usize = 120;
    match line.char_indices().nth(MOST_CHARACTERS) {
        Some((end, _)) => format!("{} ...", &line[..end]).into(),
        None => line.into(),
    }
}

/// `text` wrapped to the screen's width, with a line end after each line.
pub(crate) fn wrapped(text: &str) -> impl Display {
    fmt::from_fn(move |out| {
        for line in text.split('\n') {
            // An indented line is an item of a list, and its overflow hangs under it.
            let indent = line.len() - line.trim_start().len();
            let hanging = " ".repeat(if indent == 0 { 0 } else { indent + 4 });
            writeln!(out, "{}", textwrap::fill(line, wrapping(SCREEN_WIDTH, &hanging)))?;
        }
        Ok(())
    })
}

/// How to wrap to `width` with no word or move cut in two, and with `hanging` before later lines.
pub(crate) fn wrapping(width: usize, hanging: &str) -> Options<'_> {
    Options::new(width)
        .word_separator(WordSeparator::Custom(unbroken_pieces))
        .word_splitter(WordSplitter::NoHyphenation)
        .subsequent_indent(hanging)
}

/// The words of a line, each with the numbers that follow it, as in `erase 1 3`.
fn unbroken_pieces(line: &str) -> Box<dyn Iterator<Item = Word<'_>> + '_> {
    let is_number = |text: &str| match text.as_bytes() {
        [b'0'..=b'9', ..] => true,
        [b'A'..=b'G', rest @ ..] => !rest.first().is_some_and(u8::is_ascii_alphabetic),
        _ => false,
    };
    let may_break = move |&at: &usize| {
        let (before, after) = line.split_at(at);
        let ends_clause = before.trim_end().ends_with([',', ';', ':', '.']);
        !after.starts_with(' ') && (ends_clause || !is_number(after))
    };
    let breaks = line.match_indices(' ').map(|(at, _)| at + 1).filter(may_break);
    let bounds = itertools::chain!([0], breaks, [line.len()]).dedup().tuple_windows();
    Box::new(bounds.map(|(start, end)| Word::from(&line[start..end])))
}

/// An indented list of short items, such as moves, several to a line.
pub(crate) fn in_columns(items: &[impl Display]) -> String {
    const ITEMS_A_LINE: usize = 7;
    let line = |items: &[_]| format!("  {}", items.iter().format(",   "));
    items.chunks(ITEMS_A_LINE).map(line).join(",\n")
}

/// How a message names one character of its input: `"x"`, or `U+200B` if it might not show as
/// itself.
pub(crate) fn character(symbol: char) -> impl Display {
    fmt::from_fn(move |out| match symbol {
        ' '..='~' => write!(out, "\"{symbol}\""),
        _ => write!(out, "U+{:04X}", u32::from(symbol)),
    })
}

/// Whether `symbol` is one of Unicode's lines and corners for drawing boxes.
pub(crate) fn draws_a_box(symbol: char) -> bool {
    ('\u{2500}'..='\u{257f}').contains(&symbol)
}

//! Text as people write and read it: lines of a file, names, counts, paragraphs and times.

mod lines;
mod time;

use std::fmt::{self, Display};

use itertools::Itertools;
use textwrap::{Options, WordSplitter};
use unicode_normalization::UnicodeNormalization;

pub(crate) use lines::{Lines, MAX_FILE_LINE, decoded};
pub(crate) use time::{clock, day_and_time, local_time, offset};

/// A terminal's usual width, less one so that no terminal adds a wrap of its own.
pub(crate) const SCREEN_WIDTH: usize = 79;

/// A count with its noun: `1 peg`, `2 pegs`.
pub(crate) fn counted(count: usize, noun: &str) -> impl Display {
    let plural = if count == 1 { "" } else { "s" };
    fmt::from_fn(move |out| write!(out, "{count} {noun}{plural}"))
}

/// `1 point`, `2.5 points`.
pub(crate) fn points(amount: f64) -> impl Display {
    let plural = if amount == 1.0 { "" } else { "s" };
    fmt::from_fn(move |out| write!(out, "{amount} point{plural}"))
}

/// The letters and digits of `text`, in lower case and without accents, for matching names.
pub(crate) fn folded(text: &str) -> String {
    text.nfkd().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

/// `text` with nothing in it that a terminal would obey.
pub(crate) fn printable(text: &str) -> String {
    text.replace(|c: char| c.is_control() && c != '\n', "?")
}

/// `text` wrapped to the screen's width, with a line end after each line.
pub(crate) fn wrapped(text: &str) -> impl Display {
    fmt::from_fn(move |out| {
        for line in text.split('\n') {
            // An indented line is an item of a list, and its overflow hangs under it.
            let indent = line.len() - line.trim_start().len();
            let hanging = " ".repeat(if indent == 0 { 0 } else { indent + 4 });
            let options = Options::new(SCREEN_WIDTH)
                .word_splitter(WordSplitter::NoHyphenation)
                .subsequent_indent(&hanging);
            writeln!(out, "{}", textwrap::fill(line, options))?;
        }
        Ok(())
    })
}

/// An indented list of short items, such as moves, several to a line.
pub(crate) fn in_columns(items: &[impl Display]) -> String {
    const ITEMS_A_LINE: usize = 7;
    let line = |items: &[_]| format!("  {}", items.iter().format(",   "));
    items.chunks(ITEMS_A_LINE).map(line).join(",\n")
}

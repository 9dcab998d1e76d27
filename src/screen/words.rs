//! A reply's words, wrapped to whatever room there is for them.

use std::borrow::Cow;

use unicode_width::UnicodeWidthStr;

use super::ink::Ink;
use crate::text::wrapping;

/// A line that is longer than this, and stops in mid sentence, was broken only to fit 80 columns.
const FULL_LINE: usize = 60;

/// Text with no line end in it.
#[derive(Clone, Debug)]
pub(super) struct Paragraph {
    pub text: String,
    pub ink: Ink,
}

impl Paragraph {
    pub(super) fn new(text: impl Into<String>, ink: Ink) -> Self {
        Self { text: text.into(), ink }
    }

    /// The paragraphs of `text`, with the breaks taken out that only made it fit the line dialogue.
    pub(super) fn all_of(text: &str, ink: Ink) -> Vec<Self> {
        let mut paragraphs: Vec<Self> = Vec::new();
        let mut goes_on = false;
        for line in text.split('\n') {
            match paragraphs.last_mut() {
                Some(last) if goes_on && continues_a_sentence(line) => {
                    last.text.extend([" ", line]);
                }
                _ => paragraphs.push(Self::new(line, ink)),
            }
            goes_on = line.len() > FULL_LINE && !is_laid_out(line) && !line.ends_with(['.', ':']);
        }
        paragraphs
    }

    /// Its lines at a width. An indented one's overflow hangs under it.
    pub(super) fn lines(&self, width: usize) -> Vec<Cow<'_, str>> {
        let hanging = if self.text.starts_with(' ') && width > 20 { "      " } else { "" };
        textwrap::wrap(&self.text, wrapping(width.max(1), hanging))
    }

    /// Whether wrapping to `width` would spoil a table or a drawing.
    pub(super) fn is_spoiled_at(&self, width: usize) -> bool {
        is_laid_out(&self.text) && self.text.width() > width
    }
}

fn continues_a_sentence(line: &str) -> bool {
    line.starts_with(|first: char| !first.is_uppercase()) && !is_laid_out(line)
}

/// Whether a line belongs to a table or a drawing.
fn is_laid_out(line: &str) -> bool {
    line.contains("  ") || line.contains('|')
}

/// The lines of some paragraphs at a width, each with its ink.
pub(super) fn wrap<'a>(
    paragraphs: impl IntoIterator<Item = &'a Paragraph>,
    width: usize,
) -> Vec<(Cow<'a, str>, Ink)> {
    let lines = |it: &'a Paragraph| it.lines(width).into_iter().map(|line| (line, it.ink));
    paragraphs.into_iter().flat_map(lines).collect()
}

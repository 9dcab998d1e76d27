//! What a player is shown.

use std::fmt::{self, Display};

use anstyle::{AnsiColor, Style};
use textwrap::{Options, WordSplitter};

/// A terminal's usual width, less one so that no terminal adds a wrap of its own.
pub const SCREEN_WIDTH: usize = 79;

/// What a player is shown in answer to a line.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Scene {
    /// Words that come before the board, or in place of it.
    pub remark: Option<String>,
    /// The board, if it changed or was asked for.
    pub view: Option<View>,
}

/// A position as the player sees it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct View {
    /// One line that names the game and gives its progress.
    pub title: String,
    /// The board, with a line end after each line.
    pub drawing: String,
    /// What to say about a game that is over.
    pub verdict: Option<String>,
}

/// Whether boards are drawn with ANSI color.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Palette {
    /// Plain ASCII.
    #[default]
    Plain,
    /// Colors that show on dark and light backgrounds alike.
    Color,
}

/// What a part of a board is, as far as color goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// Part of the puzzle as it was set.
    Fixed,
    /// Something that the player moves or fills in.
    Piece,
    /// Something that the last move changed.
    Latest,
    /// Something empty.
    Faint,
}

impl Palette {
    /// How to print a part of a board.
    pub fn style(self, role: Role) -> Style {
        match (self, role) {
            (Self::Plain, _) => Style::new(),
            (Self::Color, Role::Fixed) => Style::new().bold(),
            (Self::Color, Role::Piece) => AnsiColor::Cyan.on_default().bold(),
            (Self::Color, Role::Latest) => AnsiColor::Black.on(AnsiColor::Yellow),
            (Self::Color, Role::Faint) => Style::new().dimmed(),
        }
    }
}

impl Scene {
    /// Words with no board.
    pub fn saying(remark: impl Into<String>) -> Self {
        Self { remark: Some(remark.into()), view: None }
    }
}

impl Display for Scene {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        for line in self.remark.iter().flat_map(|remark| remark.split('\n')) {
            // An indented line is an item of a list, and its overflow hangs under it.
            let indent = line.len() - line.trim_start().len();
            let hanging = " ".repeat(if indent == 0 { 0 } else { indent + 4 });
            let options = Options::new(SCREEN_WIDTH)
                .word_splitter(WordSplitter::NoHyphenation)
                .subsequent_indent(&hanging);
            writeln!(out, "{}", textwrap::fill(line, options))?;
        }
        self.view.iter().try_for_each(|view| view.fmt(out))
    }
}

impl Display for View {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "\n{}\n{}", self.title, self.drawing)?;
        self.verdict.iter().try_for_each(|verdict| writeln!(out, "{verdict}"))
    }
}

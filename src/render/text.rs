//! A reply as text, wrapped to a terminal's width.

use std::fmt::{self, Display, Formatter};

use super::{lists, question};
use crate::dialogue::{Answer, Part, Prompt, Reply};
use crate::rules::board::Palette;
use crate::rules::game::Outcome;
use crate::text::wrapped;

pub(super) fn write(reply: &Reply, palette: Palette, out: &mut Formatter<'_>) -> fmt::Result {
    match reply {
        Reply::Answer(answer) => write_answer(answer, palette, out),
        Reply::Notice(text) | Reply::Alert(_, text) => writeln!(out, "\n* {text}"),
        Reply::Watched { caption, game } => {
            writeln!(out, "\n* {caption}{}(Enter stops watching.)", game.board.text(Palette::Plain))
        }
        Reply::RaceBegun { words, answer } => {
            writeln!(out, "\n* {words}")?;
            write_content(answer, palette, out)?;
            writeln!(out, "Go! Type your first move.")
        }
        Reply::Goodbye(text) => writeln!(out, "{text}"),
        Reply::Identity(_) => Ok(()),
    }
}

fn write_answer(answer: &Answer, palette: Palette, out: &mut Formatter<'_>) -> fmt::Result {
    write_content(answer, palette, out)?;
    if let Some(choices) = choices(answer.prompt) {
        writeln!(out, "{choices}")?;
    }
    out.write_str(question(answer.prompt))
}

/// All of an answer that comes before its prompt.
fn write_content(answer: &Answer, palette: Palette, out: &mut Formatter<'_>) -> fmt::Result {
    for part in &answer.parts {
        match (part, lists::paragraph(part)) {
            (Part::Line(line), _) => writeln!(out, "{line}")?,
            (_, Some(paragraph)) => wrapped(&paragraph).fmt(out)?,
            (_, None) => {}
        }
    }
    if let Some(board) = &answer.board {
        board.text(palette).fmt(out)?;
    }
    answer.footnotes.iter().try_for_each(|footnote| wrapped(footnote).fmt(out))
}

/// What can be typed once a game is over.
pub(crate) fn choices(prompt: Prompt) -> Option<String> {
    Some(match prompt {
        Prompt::AfterPractice { game, outcome } => {
            let review = if outcome == Outcome::Stuck { "review to see why, " } else { "" };
            format!("Type {review}undo, restart, {game} for a new game, or quit.")
        }
        Prompt::AfterAssignment(Outcome::Stuck) => {
            "Type undo to go back, or restart to try again.".into()
        }
        Prompt::AfterAssignment(Outcome::Won) => {
            "Type assignments for the list, assignment NAME for another, or quit.".into()
        }
        _ => return None,
    })
}

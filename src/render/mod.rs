//! Turns a typed [`Reply`] into text for a person, or into JSON for a program.
//!
//! Lines end in `\n`. What goes on the wire is up to each door.

mod json;
mod lists;
mod text;

use std::fmt::{self, Display};

use crate::dialogue::{Format, Prompt, Reply, Style};

/// A reply in the style that its player has asked for.
pub(crate) fn render(reply: &Reply, style: Style) -> impl Display {
    fmt::from_fn(move |out| match style.format {
        Format::Text => text::write(reply, style.palette, out),
        Format::Json => writeln!(out, "{}", json::to_string(reply, style.palette)?),
    })
}

/// A prompt's words, which scripts wait for.
fn question(prompt: Prompt) -> &'static str {
    match prompt {
        Prompt::Login => "Login: ",
        Prompt::Opening(question) => question,
        Prompt::Move => "Enter move: ",
        Prompt::MoreRows => "More rows: ",
        Prompt::PressEnter => "Press Enter: ",
        Prompt::AfterPractice { .. } | Prompt::AfterAssignment(_) => "What next? ",
    }
}

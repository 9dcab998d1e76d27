//! Turns a typed [`Reply`] into text for a person, or into JSON for a program or the play page.
//!
//! Lines end in `\n`. What goes on the wire is up to each door.

mod json;
mod lists;
mod page;
mod text;

use std::fmt::{self, Display};

use crate::dialogue::{Format, Prompt, Reply, Style};

/// A reply in the style that its player has asked for.
pub(crate) fn render(reply: &Reply, style: Style) -> impl Display {
    fmt::from_fn(move |out| {
        let object = || json::object(reply, style.palette);
        let json = match style.format {
            Format::Text => return text::write(reply, style.palette, out),
            Format::Json => serde_json::to_string(&object()),
            Format::Page => serde_json::to_string(&page::extend(object(), reply)),
        };
        writeln!(out, "{}", json.map_err(|_| fmt::Error)?)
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

//! Turns a typed [`Reply`] into text for a person, or into JSON for a program or the play page.
//!
//! Lines end in `\n`. What goes on the wire is up to each door.

mod commands;
mod json;
pub(crate) mod lists;
mod page;
mod text;

use std::fmt::{self, Display};

pub(crate) use commands::without_commands;
pub(crate) use text::choices;

use crate::dialogue::{Format, Prompt, Reply, Style};

/// Room for a small board as the page is sent it, so that a reply takes one allocation.
const USUAL_OBJECT: usize = 4096;

/// A reply in the style that its player has asked for. A full screen draws its own.
pub(crate) fn render(reply: &Reply, style: Style) -> impl Display {
    fmt::from_fn(move |out| match style.format {
        Format::Text | Format::Screen => text::write(reply, style.palette, out),
        Format::Json | Format::Page => {
            let json = to_json(reply, style).map_err(|_| fmt::Error)?;
            writeln!(out, "{}", String::from_utf8_lossy(&json))
        }
    })
}

/// A reply as one JSON object, with no line end after it.
pub(crate) fn to_json(reply: &Reply, style: Style) -> serde_json::Result<Vec<u8>> {
    let object = json::object(reply, style.palette);
    let mut json = Vec::with_capacity(USUAL_OBJECT);
    match style.format {
        Format::Page => serde_json::to_writer(&mut json, &page::extend(object, reply)),
        _ => serde_json::to_writer(&mut json, &object),
    }?;
    Ok(json)
}

/// A prompt's words, which scripts wait for.
pub(crate) fn question(prompt: Prompt) -> &'static str {
    match prompt {
        Prompt::Login => "Login: ",
        Prompt::Opening(question) => question,
        Prompt::Move => "Enter move: ",
        Prompt::MoreRows => "More rows: ",
        Prompt::PressEnter => "Press Enter: ",
        Prompt::AfterPractice { .. } | Prompt::AfterAssignment(_) | Prompt::AfterAttempt => {
            "What next? "
        }
    }
}

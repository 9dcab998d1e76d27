//! One line of the server's log for each recorded event.
//!
//! Text goes in as `&str` fields, which tracing quotes and escapes. A `%` field would not be.

use tracing::{field, info};

use crate::event::Event;

pub(super) fn event(event: &Event) {
    match event {
        Event::Game { game, setup, assignment, .. } => info!(game, setup, assignment, "game"),
        Event::Resume { from, .. } => info!(%from, "resume"),
        Event::Login { student } => info!(student, "login"),
        Event::Move { text, result } => info!(text, result = result.map(field::display), "move"),
        Event::Undo { steps } => info!(steps, "undo"),
        Event::Redo { steps } => info!(steps, "redo"),
        Event::Restart => info!("restart"),
        Event::Hint { ask, .. } => info!(?ask, "hint"),
        Event::Review { .. } => info!("review"),
        Event::Refused { text, reason } => info!(text, reason, "refused"),
        Event::Unclear => info!("not understood"),
        Event::End { ending } => info!(%ending, "disconnect"),
    }
}

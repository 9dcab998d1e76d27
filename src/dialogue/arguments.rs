//! Reads what follows a command's name.

use super::{Credentials, Format, HandWish, Request, Secret, Style};
use crate::rules::game::{GameInPlay, HintKind, Rejection, Words};

/// Reads which game of `history` is meant, if one is.
pub(super) fn game_number(arguments: Words<'_>) -> Result<Option<usize>, Rejection> {
    match arguments.numerals(&["game", "last"]).as_deref() {
        Some([]) => Ok(None),
        Some([number]) => Ok(Some(number.parse().unwrap_or(usize::MAX))),
        _ => Err(Rejection::Unclear(
            "Give a game's number from history, or nothing for the latest.".into(),
        )),
    }
}

/// Reads what follows `resume`. A code begins with a letter.
pub(super) fn resume(arguments: Words<'_>) -> Request {
    match game_number(arguments) {
        Ok(number) => Request::ResumeGame(number),
        Err(_) => Request::ResumeSession(Secret(arguments.as_typed().into())),
    }
}

/// Reads what follows `hint`.
pub(super) fn hint(arguments: Words<'_>, play: &dyn GameInPlay) -> Result<HintKind, Rejection> {
    match &arguments.plain()[..] {
        "" if play.is_nudged() => Ok(HintKind::Step),
        "" => Ok(HintKind::Nudge),
        "again" | "more" => Ok(HintKind::Step),
        "apply" => Ok(HintKind::Apply),
        _ => Err(Rejection::Unclear("Type hint by itself, or hint apply.".into())),
    }
}

/// Reads `on` or `off` after `command`. By itself, a command means `otherwise`.
pub(super) fn switch(
    command: &str,
    arguments: Words<'_>,
    otherwise: bool,
) -> Result<bool, Rejection> {
    match &arguments.plain()[..] {
        "" => Ok(otherwise),
        "on" => Ok(true),
        "off" => Ok(false),
        _ => Err(Rejection::Unclear(format!("Type {command} on or {command} off."))),
    }
}

/// Reads what follows `screen`, and gives the style that it asks for in place of `now`.
pub(super) fn screen(arguments: Words<'_>, now: Style) -> Result<Style, Rejection> {
    match &arguments.plain()[..] {
        "" | "on" => Ok(Style { format: Format::Screen, is_ascii: false, ..now }),
        "ascii" => Ok(Style { format: Format::Screen, is_ascii: true, ..now }),
        "off" if now.format == Format::Screen => Ok(Style::default()),
        "off" => Ok(now),
        _ => Err(Rejection::Unclear("Type screen, screen ascii or screen off.".into())),
    }
}

/// The text after a command, without the quotes that people put round a name.
pub(super) fn text(arguments: Words<'_>) -> Option<String> {
    let text = arguments.as_typed().trim().trim_matches(['"', '\'']);
    (!text.is_empty()).then(|| text.into())
}

/// Reads what follows `hand`.
pub(super) fn hand(text: Option<String>) -> HandWish {
    match text.as_deref().map(str::to_ascii_lowercase).as_deref() {
        Some("down" | "off" | "lower") => HandWish::Lower,
        Some("up" | "on" | "hand" | "my hand") => HandWish::Raise(None),
        _ => HandWish::Raise(text),
    }
}

/// Reads `ID CODE`.
pub(super) fn credentials(arguments: Words<'_>) -> Result<Credentials, Rejection> {
    let (id, code) =
        arguments.as_typed().trim().split_once(char::is_whitespace).ok_or_else(|| {
            Rejection::Unclear(
                "Type login, your id and the code from your slip, on one line.".into(),
            )
        })?;
    Ok(Credentials { id: Secret(id.trim_end_matches(',').into()), code: Secret(code.into()) })
}

/// Reads how many steps to undo or redo.
pub(super) fn count(arguments: Words<'_>) -> Result<usize, Rejection> {
    match arguments.numerals(&["move", "moves"]).as_deref() {
        Some([]) => Some(1),
        Some([count]) => count.parse().ok().filter(|&count| count > 0),
        _ => None,
    }
    .ok_or_else(|| Rejection::Unclear("Give a number of moves, from 1, or nothing for one.".into()))
}

//! The prompt that takes nothing but a login.
//!
//! A session shows it when logins are required, and the lobby when there is no room for a guest.
//! Nothing that is typed at it is recorded.

use super::commands::{self, Builtin};
use super::interpret::{interrupted, too_long};
use super::{
    Answer, Credentials, ErrorCode, Input, Message, Prompt, Reply, Style, arguments, help,
};
use crate::rules::game::{Rejection, Words};

/// The conversation before a login.
pub(crate) struct LoginPrompt {
    /// How the player wants replies rendered.
    pub style: Style,
}

/// What to do about an input at the login prompt.
pub(crate) enum LoginStep {
    /// Say this, through [`LoginPrompt::reply`].
    Say(Message),
    /// Check an id and a code.
    Check(Credentials),
    /// Hang up.
    Quit,
}

impl LoginPrompt {
    /// Says `why` there is no room for a guest, and that a student can still log in.
    pub(crate) fn no_room_for_guests(why: &str) -> Message {
        Message::words(format!(
            "Students can log in here, but there is no room for another guest.\n({why})"
        ))
        .and_instructions(format!("\n{}", help::HOW_TO_LOG_IN))
    }

    /// Answers a login whose id or code is wrong, without saying which.
    pub(crate) fn wrong_code() -> Message {
        Message::error(
            ErrorCode::WrongCode,
            "That id and code do not match. Check them against your slip, with any zeros that your \
             id begins with. Your instructor can give you a new code.",
        )
    }

    /// Completes a message with the prompt. No board is shown before a login.
    pub(crate) fn reply(Message { parts, error, .. }: Message) -> Reply {
        let prompt = Prompt::Login;
        Reply::Answer(Answer {
            parts,
            board: None,
            footnotes: Vec::new(),
            prompt,
            error,
            game: None,
        })
    }

    /// Decides what to do about an input.
    pub(crate) fn handle(&mut self, input: &Input) -> LoginStep {
        match input {
            Input::Line(line) => {
                self.read(Words::new(line)).unwrap_or_else(|_| LoginStep::Say(login_required()))
            }
            Input::Gesture(_) => LoginStep::Say(login_required()),
            Input::TooLong => LoginStep::Say(too_long()),
            Input::Interrupt => LoginStep::Say(interrupted()),
            Input::Quit => LoginStep::Quit,
        }
    }

    fn read(&mut self, line: Words<'_>) -> Result<LoginStep, Rejection> {
        // A student's id may begin like a command, as `q17` does.
        let is_whole_word =
            |rest: Words<'_>| rest.as_typed().chars().next().is_none_or(char::is_whitespace);
        let command = commands::find(line).ok().flatten().filter(|&(_, rest)| is_whole_word(rest));
        Ok(match command {
            Some((Builtin::Login, rest)) => LoginStep::Check(arguments::credentials(rest)?),
            Some((Builtin::Json, rest)) => {
                self.style = Style::with_json(arguments::switch("json", rest, true)?);
                LoginStep::Say(Message::default())
            }
            Some((Builtin::Quit, _)) => LoginStep::Quit,
            _ => LoginStep::Check(arguments::credentials(line)?),
        })
    }
}

fn login_required() -> Message {
    Message::error(ErrorCode::LoginRequired, help::HOW_TO_LOG_IN)
}

//! The prompt that takes nothing but a login.
//!
//! A session shows it when logins are required, and the lobby when there is no room for a guest.
//! Nothing that is typed at it is recorded.

use std::sync::Arc;

use super::commands::{self, Builtin};
use super::interpret::{interrupted, too_long};
use super::{
    Answer, Credentials, ErrorCode, Extra, Input, Message, Prompt, Reply, Style, arguments, help,
};
use crate::rules::game::{Rejection, Words};

/// The conversation before a login.
pub(crate) struct LoginPrompt<'a> {
    /// How the player wants replies rendered.
    pub style: Style,
    pub refusal: Option<&'a LoginRefusal>,
}

/// Why no code is taken on a connection, and where to go instead, in whole sentences.
#[derive(Clone, Debug)]
pub(crate) struct LoginRefusal(pub Arc<str>);

/// What to do about an input at the login prompt.
pub(crate) enum LoginStep {
    /// Say this, through [`LoginPrompt::reply`].
    Say(Message),
    /// Check an id and a code.
    Check(Credentials),
    /// Hang up.
    Quit,
}

impl LoginRefusal {
    /// The answer to a login.
    pub(super) fn message(&self) -> Message {
        Message::unavailable(&*self.0)
    }

    /// Adds it to a first reply, so that no one sends their code only to be told this.
    pub(super) fn warn(&self, greeting: Message) -> Message {
        greeting.and_instructions(&*self.0).and_extras([Extra::LoginRefusal(self.0.to_string())])
    }
}

impl LoginPrompt<'_> {
    /// Says `why` there is no room for a guest, and how a student can still log in.
    pub(crate) fn no_room_for_guests(&self, why: &str) -> Message {
        match self.refusal {
            Some(refusal) => refusal.warn(Message::words(why)),
            None => Message::words(format!(
                "Students can log in here, but there is no room for another guest.\n({why})"
            ))
            .and_instructions(format!("\n{}", help::HOW_TO_LOG_IN)),
        }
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
            Input::Line(line) => self.read(Words::new(line)).unwrap_or_else(|_| self.ask_again()),
            Input::Gesture(_) => self.ask_again(),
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
            Some((Builtin::Json, rest)) => {
                self.style = Style::with_json(arguments::switch("json", rest, true)?);
                LoginStep::Say(Message::default())
            }
            Some((Builtin::Screen, rest)) => {
                self.style = arguments::screen(rest, self.style)?;
                LoginStep::Say(Message::default().and_instructions(self.instructions()))
            }
            Some((Builtin::Quit, _)) => LoginStep::Quit,
            _ if self.refusal.is_some() => self.ask_again(),
            Some((Builtin::Login, rest)) => LoginStep::Check(arguments::credentials(rest)?),
            _ => LoginStep::Check(arguments::credentials(line)?),
        })
    }

    fn ask_again(&self) -> LoginStep {
        let code = self.refusal.map_or(ErrorCode::LoginRequired, |_| ErrorCode::Unavailable);
        LoginStep::Say(Message::error(code, self.instructions()))
    }

    fn instructions(&self) -> &str {
        self.refusal.map_or(help::HOW_TO_LOG_IN, |refusal| &refusal.0)
    }
}

//! The door for `telnet`, `nc` and their relatives.
//!
//! The server sends no telnet command until a player asks for the full screen, because `nc` would
//! print it as garbage. Until then it refuses every option that a client offers, so all clients stay
//! in their own line-at-a-time mode.

mod protocol;
mod socket;
#[cfg(test)]
mod tests;

use std::time::Duration;

use tokio::time::timeout;
use tokio_util::bytes::BytesMut;

pub(crate) use socket::TelnetSocket;

use protocol::{Command, Item, Negotiation, Protocol, Verb, option};

use super::link::{Link, Unit};
use super::terminal::TerminalInfo;
use super::wire::{ByteStream, Wire};
use crate::rules::board::Palette;
use crate::screen::Size;
use crate::session::NoScreen;

/// What the full screen needs: each option, with the verb that asks for it.
const FOR_THE_SCREEN: [Negotiation; 3] = [
    Negotiation { verb: Verb::Will, option: option::ECHO },
    Negotiation { verb: Verb::Will, option: option::SUPPRESS_GO_AHEAD },
    Negotiation { verb: Verb::Do, option: option::WINDOW_SIZE },
];

/// How long a client has to answer. `nc` never does.
const PATIENCE: Duration = Duration::from_millis(1500);

/// It wipes out what `nc` has printed of the question.
const WIPE: &[u8] = b"\r         \r";

const NOT_TELNET: NoScreen = NoScreen(
    "This client sends a line at a time, as nc does, so it cannot show the full screen. Connect \
     with telnet or ssh for that. Everything else works here.",
);

/// Telnet's part of a connection.
#[derive(Default)]
pub(crate) struct Telnet {
    protocol: Protocol,
    /// The options for the full screen are on.
    has_terminal: bool,
}

/// What a client has said about the full screen.
#[derive(Default)]
struct Answers {
    will_not_echo: bool,
    /// It is the usual one if the client will not tell.
    size: Option<Size>,
}

impl Telnet {
    /// Only requests to turn an option on are answered, which rules out loops (RFC 1143).
    fn answer(&self, asked: Negotiation) -> Option<Unit> {
        let granted = Negotiation { verb: asked.verb.consent()?, ..asked };
        if asked == (Negotiation { verb: Verb::Do, option: option::TIMING_MARK }) {
            return Some(Unit::Interrupt(granted.bytes()));
        }
        let is_agreement = self.has_terminal && FOR_THE_SCREEN.contains(&granted);
        (!is_agreement).then(|| Unit::Answer(granted.negated().bytes()))
    }

    /// Looks through bytes that have yet to be decoded, so that no typed one among them is lost.
    fn answers_in(&self, unread: &[u8]) -> Answers {
        let mut protocol = self.protocol;
        let mut answers = Answers::default();
        for item in unread.iter().filter_map(|&byte| protocol.push(byte)) {
            match item {
                Item::Option(Negotiation { verb: Verb::Do, option: option::ECHO }) => {
                    answers.will_not_echo = true;
                }
                Item::Option(Negotiation { verb: Verb::Wont, option: option::WINDOW_SIZE }) => {
                    answers.size = Some(Size::default());
                }
                Item::WindowSize(size) => answers.size = Some(size),
                _ => {}
            }
        }
        answers
    }
}

impl Link for Telnet {
    fn decode(&mut self, byte: u8) -> Option<Unit> {
        Some(match self.protocol.push(byte)? {
            Item::Data(byte) => Unit::Data(byte),
            Item::Option(asked) => self.answer(asked)?,
            Item::WindowSize(size) => Unit::Resized(size),
            Item::Command(Command::EraseCharacter) => Unit::EraseCharacter,
            Item::Command(Command::EraseLine) => Unit::EraseLine,
            Item::Command(Command::EndOfFile) => Unit::EndOfFile,
        })
    }

    /// Telnet does not say whether a terminal has Unicode, so it is kept to ASCII. An answer that
    /// comes too late is refused like any offer, which puts its client back as it was.
    async fn take_terminal(
        &mut self,
        wire: &mut Wire<impl ByteStream>,
    ) -> Result<TerminalInfo, NoScreen> {
        wire.unsent.extend(FOR_THE_SCREEN.into_iter().flat_map(Negotiation::bytes));
        wire.unsent.extend_from_slice(WIPE);
        let is_whole = |Answers { will_not_echo, size }| will_not_echo && size.is_some();
        let ask = async {
            wire.flush().await?;
            wire.read_ahead_until(|unread| is_whole(self.answers_in(unread))).await
        };
        // What has come by then decides. A broken connection shows again at the next write.
        let _ = timeout(PATIENCE, ask).await;
        let Answers { will_not_echo, size } = self.answers_in(&wire.unread);
        self.has_terminal = will_not_echo;
        let size = size.unwrap_or_default();
        let info = TerminalInfo { size, palette: Palette::Color, has_unicode: false };
        will_not_echo.then_some(info).ok_or(NOT_TELNET)
    }

    fn release_terminal(&mut self, unsent: &mut BytesMut) {
        self.has_terminal = false;
        unsent.extend(FOR_THE_SCREEN.into_iter().flat_map(|asked| asked.negated().bytes()));
    }
}

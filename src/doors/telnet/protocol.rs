//! Separates telnet commands (RFC 854) from the text around them.

use strum::FromRepr;

use crate::screen::Size;

/// "Interpret as command": the byte that begins every command.
const IAC: u8 = 255;
const BEGIN_SUBNEGOTIATION: u8 = 250;
const ERASE_LINE: u8 = 248;
const ERASE_CHARACTER: u8 = 247;
const INTERRUPT: u8 = 244;
const BREAK: u8 = 243;
const END_SUBNEGOTIATION: u8 = 240;
const SUSPEND: u8 = 237;
/// Also the lowest command: no byte below it is one.
const END_OF_FILE: u8 = 236;

/// The options that are not simply refused.
pub(super) mod option {
    /// The server echoes, so the client does not (RFC 857).
    pub(crate) const ECHO: u8 = 1;
    /// Together with that, the client sends each key at once (RFC 858).
    pub(crate) const SUPPRESS_GO_AHEAD: u8 = 3;
    /// The client asks the server to mark its place in the output, after Ctrl-C (RFC 860).
    pub(crate) const TIMING_MARK: u8 = 6;
    /// The client tells its size, and again whenever that changes (RFC 1073).
    pub(crate) const WINDOW_SIZE: u8 = 31;
}

/// Something that one side says about an option.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Negotiation {
    pub verb: Verb,
    pub option: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, FromRepr)]
#[repr(u8)]
pub(super) enum Verb {
    Will = 251,
    Wont,
    Do,
    Dont,
}

/// What a byte completed.
pub(super) enum Item {
    Data(u8),
    Option(Negotiation),
    Command(Command),
    WindowSize(Size),
}

pub(super) enum Command {
    EraseCharacter,
    EraseLine,
    EndOfFile,
}

/// Where the last byte left off.
#[derive(Clone, Copy, Debug, Default)]
pub(super) enum Protocol {
    #[default]
    Text,
    Command,
    Option(Verb),
    Subnegotiation(Parameters),
    SubnegotiationCommand(Parameters),
}

/// The start of a subnegotiation, which is all that a window's size takes. The rest is skipped.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Parameters {
    bytes: [u8; 5],
    count: u8,
}

impl Negotiation {
    pub(super) fn bytes(self) -> [u8; 3] {
        [IAC, self.verb as u8, self.option]
    }

    /// What turns the option off, or refuses it.
    pub(super) fn negated(self) -> Self {
        let verb = match self.verb {
            Verb::Will | Verb::Wont => Verb::Wont,
            Verb::Do | Verb::Dont => Verb::Dont,
        };
        Self { verb, ..self }
    }
}

impl Verb {
    /// The answer that agrees, if it asks to turn an option on.
    pub(super) fn consent(self) -> Option<Self> {
        match self {
            Self::Will => Some(Self::Do),
            Self::Do => Some(Self::Will),
            Self::Wont | Self::Dont => None,
        }
    }
}

impl Protocol {
    pub(super) fn push(&mut self, byte: u8) -> Option<Item> {
        let (next, item) = match (*self, byte) {
            (Self::Text, IAC) => (Self::Command, None),
            (Self::Text, _) => (Self::Text, Some(Item::Data(byte))),

            (Self::Command, _) if let Some(verb) = Verb::from_repr(byte) => {
                (Self::Option(verb), None)
            }
            (Self::Command, BEGIN_SUBNEGOTIATION) => {
                (Self::Subnegotiation(Parameters::default()), None)
            }
            (Self::Command, _) => (Self::Text, command(byte)),
            (Self::Option(verb), option) => {
                (Self::Text, Some(Item::Option(Negotiation { verb, option })))
            }

            (Self::Subnegotiation(so_far), IAC) => (Self::SubnegotiationCommand(so_far), None),
            (Self::SubnegotiationCommand(all), END_SUBNEGOTIATION) => {
                (Self::Text, all.window_size())
            }
            (Self::Subnegotiation(so_far) | Self::SubnegotiationCommand(so_far), _) => {
                (Self::Subnegotiation(so_far.and(byte)), None)
            }
        };
        *self = next;
        item
    }
}

impl Parameters {
    fn and(mut self, byte: u8) -> Self {
        if let Some(place) = self.bytes.get_mut(usize::from(self.count)) {
            *place = byte;
            self.count += 1;
        }
        self
    }

    fn window_size(self) -> Option<Item> {
        let [option::WINDOW_SIZE, a, b, c, d] = self.bytes else { return None };
        let [width, height] = [[a, b], [c, d]].map(u16::from_be_bytes);
        Some(Item::WindowSize(Size::claimed(width.into(), height.into())))
    }
}

fn command(byte: u8) -> Option<Item> {
    Some(Item::Command(match byte {
        END_OF_FILE => Command::EndOfFile,
        ERASE_CHARACTER => Command::EraseCharacter,
        // These keys also throw away the half-typed line on the player's own terminal.
        ERASE_LINE | INTERRUPT | BREAK | SUSPEND => Command::EraseLine,
        IAC | ..END_OF_FILE => return Some(Item::Data(byte)),
        _ => return None,
    }))
}

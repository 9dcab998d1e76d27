//! Separates telnet commands (RFC 854) from the text around them.

/// "Interpret as command": the byte that begins every command.
const IAC: u8 = 255;
const DONT: u8 = 254;
const DO: u8 = 253;
const WONT: u8 = 252;
const WILL: u8 = 251;
const BEGIN_SUBNEGOTIATION: u8 = 250;
const ERASE_LINE: u8 = 248;
const ERASE_CHARACTER: u8 = 247;
const INTERRUPT: u8 = 244;
const BREAK: u8 = 243;
const END_SUBNEGOTIATION: u8 = 240;
const SUSPEND: u8 = 237;
/// Also the lowest command: no byte below it is one.
const END_OF_FILE: u8 = 236;

/// The option with which a client asks the server to mark its place in the output (RFC 860).
const TIMING_MARK: u8 = 6;

/// The server's answer to a telnet option.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Negotiation {
    verb: u8,
    option: u8,
}

impl Negotiation {
    pub(super) const TIMING_MARK: Self = Self { verb: WILL, option: TIMING_MARK };

    pub(super) fn bytes(self) -> [u8; 3] {
        [IAC, self.verb, self.option]
    }
}

/// What a byte completed.
pub(super) enum Unit {
    Data(u8),
    Answer(Negotiation),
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
    Option {
        verb: u8,
    },
    /// Every option is refused, so its parameters are skipped rather than kept.
    Subnegotiation,
    SubnegotiationCommand,
}

impl Protocol {
    pub(super) fn push(&mut self, byte: u8) -> Option<Unit> {
        let (next, unit) = match (*self, byte) {
            (Self::Text, IAC) => (Self::Command, None),
            (Self::Text, _) => (Self::Text, Some(Unit::Data(byte))),

            (Self::Command, verb @ WILL..=DONT) => (Self::Option { verb }, None),
            (Self::Command, BEGIN_SUBNEGOTIATION) => (Self::Subnegotiation, None),
            (Self::Command, _) => (Self::Text, command(byte)),
            (Self::Option { verb }, option) => (Self::Text, answer(verb, option).map(Unit::Answer)),

            (Self::Subnegotiation, IAC) => (Self::SubnegotiationCommand, None),
            (Self::SubnegotiationCommand, END_SUBNEGOTIATION) => (Self::Text, None),
            (Self::Subnegotiation | Self::SubnegotiationCommand, _) => (Self::Subnegotiation, None),
        };
        *self = next;
        unit
    }
}

fn command(byte: u8) -> Option<Unit> {
    match byte {
        END_OF_FILE => Some(Unit::EndOfFile),
        ERASE_CHARACTER => Some(Unit::EraseCharacter),
        // These keys also throw away the half-typed line on the player's own terminal.
        ERASE_LINE | INTERRUPT | BREAK | SUSPEND => Some(Unit::EraseLine),
        IAC | ..END_OF_FILE => Some(Unit::Data(byte)),
        _ => None,
    }
}

/// Only requests to turn an option on are answered, which rules out loops (RFC 1143).
fn answer(verb: u8, option: u8) -> Option<Negotiation> {
    match (verb, option) {
        (DO, TIMING_MARK) => Some(Negotiation::TIMING_MARK),
        (DO, _) => Some(Negotiation { verb: WONT, option }),
        (WILL, _) => Some(Negotiation { verb: DONT, option }),
        _ => None,
    }
}

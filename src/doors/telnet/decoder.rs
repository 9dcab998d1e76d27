//! Feeds a client's bytes to the telnet protocol, and what that leaves to the line editor.
//!
//! What is decoded does not depend on how the bytes are split between reads, and no input makes the
//! decoder hold more than one line.

use std::io;

use tokio_util::bytes::{Buf, BytesMut};
use tokio_util::codec::Decoder;

use super::protocol::{Negotiation, Protocol, Unit};
use crate::dialogue::Input;
use crate::doors::line_editor::LineEditor;
use crate::doors::wire::FILLER;

/// Something that a client sent.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Decoded {
    /// Something that the player did.
    Input(Input),
    /// A telnet option, with the answer that the client is waiting for.
    Negotiation(Negotiation),
    /// Many bytes that came to nothing. It lets an endless line be slowed like any flood.
    Filler,
}

/// Decodes what a client sends.
#[derive(Debug, Default)]
pub(crate) struct TelnetDecoder {
    protocol: Protocol,
    editor: LineEditor,
    /// The bytes since anything was last decoded.
    undecoded: u32,
}

impl TelnetDecoder {
    fn push(&mut self, byte: u8) -> Option<Decoded> {
        match self.protocol.push(byte)? {
            Unit::Data(byte) => return self.editor.push(byte).map(Decoded::Input),
            Unit::EndOfFile => return Some(Decoded::Input(self.editor.end_of_file())),
            Unit::EraseCharacter => self.editor.erase_character(),
            Unit::EraseLine => self.editor.erase_line(),
            Unit::Answer(answer) => {
                // After Ctrl-C, `telnet` discards all output until its timing mark is answered,
                // so the player hears about the interrupt only after that.
                if answer == Negotiation::TIMING_MARK {
                    self.editor.queue(Input::Interrupt);
                }
                return Some(Decoded::Negotiation(answer));
            }
        }
        None
    }
}

impl Decoder for TelnetDecoder {
    type Item = Decoded;
    type Error = io::Error;

    fn decode(&mut self, bytes: &mut BytesMut) -> io::Result<Option<Decoded>> {
        let mut decoded = self.editor.take_queued().map(Decoded::Input);
        while decoded.is_none() && bytes.has_remaining() {
            self.undecoded += 1;
            decoded = self.push(bytes.get_u8());
            if decoded.is_none() && self.undecoded == FILLER {
                decoded = Some(Decoded::Filler);
            }
        }
        if decoded.is_some() {
            self.undecoded = 0;
        }
        Ok(decoded)
    }

    fn decode_eof(&mut self, bytes: &mut BytesMut) -> io::Result<Option<Decoded>> {
        Ok(self.decode(bytes)?.or_else(|| self.editor.finish().map(Decoded::Input)))
    }
}

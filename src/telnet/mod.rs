//! The line codec for `telnet`, `nc` and their relatives.
//!
//! The server never sends a telnet command first, because `nc` would print it as garbage. It
//! refuses every option that a client offers, so all clients stay in their own line-at-a-time
//! mode. What is decoded does not depend on how the bytes are split between reads, and no input
//! makes the codec hold more than one line.

mod editor;
mod protocol;
#[cfg(test)]
mod tests;

use std::fmt::{self, Write};
use std::io;

use tokio_util::bytes::{Buf, BufMut, BytesMut};
use tokio_util::codec::{Decoder, Encoder};

use editor::Editor;
pub use protocol::Negotiation;
use protocol::{Protocol, Unit};

use crate::dialogue::{Format, Input, Reply};

/// Something that a client sent.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Frame {
    /// Something that the player did.
    Input(Input),
    /// A telnet option, with the answer that the client is waiting for.
    Negotiation(Negotiation),
    /// [`FILLER`] bytes that came to nothing. It lets an endless line be paced like any flood.
    Filler,
}

/// How many bytes without a frame make one.
pub const FILLER: u32 = 64 * 1024;

/// Decodes bytes into [`Frame`]s, and encodes replies with CR LF line ends.
#[derive(Debug, Default)]
pub struct Codec {
    /// How replies are written.
    pub format: Format,
    protocol: Protocol,
    editor: Editor,
    /// The second of two inputs that one byte completed.
    waiting: Option<Input>,
    /// The bytes since the last frame.
    fruitless: u32,
}

impl Codec {
    fn push(&mut self, byte: u8) -> Option<Frame> {
        const CTRL_C: u8 = 0x03;
        const CTRL_D: u8 = 0x04;

        match self.protocol.push(byte)? {
            Unit::Data(CTRL_C) => {
                self.editor.erase_line();
                Some(Frame::Input(Input::Interrupt))
            }
            Unit::Data(CTRL_D) | Unit::EndOfFile => {
                // `plink` sends this straight after a piped script's last, unterminated line.
                let unterminated = self.editor.finish();
                self.waiting = unterminated.is_some().then_some(Input::Quit);
                Some(Frame::Input(unterminated.unwrap_or(Input::Quit)))
            }
            Unit::Data(byte) => self.editor.push(byte).map(Frame::Input),
            Unit::EraseCharacter => {
                self.editor.erase_character();
                None
            }
            Unit::EraseLine => {
                self.editor.erase_line();
                None
            }
            Unit::Answer(answer) => {
                // After Ctrl-C, `telnet` discards all output until its timing mark is answered,
                // so the player hears about the interrupt only after that.
                self.waiting = (answer == Negotiation::TIMING_MARK).then_some(Input::Interrupt);
                Some(Frame::Negotiation(answer))
            }
        }
    }
}

impl Decoder for Codec {
    type Item = Frame;
    type Error = io::Error;

    fn decode(&mut self, bytes: &mut BytesMut) -> io::Result<Option<Frame>> {
        let mut frame = self.waiting.take().map(Frame::Input);
        while frame.is_none() && bytes.has_remaining() {
            self.fruitless += 1;
            frame =
                self.push(bytes.get_u8()).or((self.fruitless == FILLER).then_some(Frame::Filler));
        }
        if frame.is_some() {
            self.fruitless = 0;
        }
        Ok(frame)
    }

    fn decode_eof(&mut self, bytes: &mut BytesMut) -> io::Result<Option<Frame>> {
        Ok(self.decode(bytes)?.or_else(|| self.editor.finish().map(Frame::Input)))
    }
}

impl Encoder<Negotiation> for Codec {
    type Error = io::Error;

    fn encode(&mut self, answer: Negotiation, bytes: &mut BytesMut) -> io::Result<()> {
        bytes.put_slice(&answer.bytes());
        Ok(())
    }
}

impl Encoder<&Reply> for Codec {
    type Error = io::Error;

    fn encode(&mut self, reply: &Reply, bytes: &mut BytesMut) -> io::Result<()> {
        /// Room for a usual board, so that a reply takes one allocation.
        const USUAL_REPLY: usize = 512;
        bytes.reserve(USUAL_REPLY);
        match self.format {
            Format::Text => write!(CrLf(bytes), "{reply}"),
            Format::Json => writeln!(CrLf(bytes), "{}", reply.json()),
        }
        .map_err(io::Error::other)
    }
}

/// Writes text with each LF as CR LF. UTF-8 never holds the byte that begins a telnet command.
struct CrLf<'a>(&'a mut BytesMut);

impl Write for CrLf<'_> {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        for piece in text.split_inclusive('\n') {
            match piece.strip_suffix('\n') {
                Some(line) => {
                    self.0.put_slice(line.as_bytes());
                    self.0.put_slice(b"\r\n");
                }
                None => self.0.put_slice(piece.as_bytes()),
            }
        }
        Ok(())
    }
}

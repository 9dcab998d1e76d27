//! Feeds a client's bytes to its door's protocol, and what that leaves to whatever makes inputs of
//! them: a line editor, or a terminal that sends each key.
//!
//! What is decoded does not depend on how the bytes are split between reads, and no input makes the
//! decoder hold more than one line.

use std::io;

use tokio_util::bytes::{Buf, BytesMut};
use tokio_util::codec::Decoder;

use super::line_editor::{CTRL_C, CTRL_D, CTRL_U, DELETE, LineEditor};
use super::link::{Link, Unit};
use super::terminal::Terminal;
use super::wire::FILLER;
use crate::dialogue::Input;

/// Something that a client sent.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Decoded {
    /// Something that the player did.
    Input(Input),
    /// A question of the protocol's, with the answer that the client is waiting for.
    Answer([u8; 3]),
    /// Many bytes that came to nothing. It lets an endless line be slowed like any flood.
    Filler,
}

/// Decodes what a client sends.
pub(crate) struct StreamDecoder<L> {
    pub(super) link: L,
    editor: LineEditor,
    /// It takes the editor's place while the client sends each key.
    pub(super) terminal: Option<Box<Terminal>>,
    /// The bytes since anything was last decoded.
    undecoded: u32,
}

impl<L: Link> StreamDecoder<L> {
    pub(crate) fn new(link: L) -> Self {
        let terminal = (!link.edits_lines()).then(|| Box::new(Terminal::new()));
        Self { link, editor: LineEditor::default(), terminal, undecoded: 0 }
    }

    /// Whether the bytes after a line begin with another whole one that calls for no answer or echo.
    pub(super) fn has_plain_line(&self, bytes: &[u8]) -> bool {
        // The rest of the last line's end may come first.
        let bytes = if let [b'\n' | 0, rest @ ..] = bytes { rest } else { bytes };
        let is_text = |byte: u8| matches!(byte, b'\t' | b' '..=0xfe);
        self.terminal.is_none()
            && matches!(bytes.iter().find(|&&byte| !is_text(byte)), Some(b'\r' | b'\n'))
    }

    fn push(&mut self, byte: u8) -> Option<Decoded> {
        let unit = self.link.decode(byte)?;
        match &mut self.terminal {
            Some(terminal) => for_terminal(unit, terminal),
            None => for_editor(unit, &mut self.editor),
        }
    }

    fn take_queued(&mut self) -> Option<Input> {
        match &mut self.terminal {
            Some(terminal) => terminal.next_input(),
            None => self.editor.take_queued(),
        }
    }
}

fn for_editor(unit: Unit, editor: &mut LineEditor) -> Option<Decoded> {
    match unit {
        Unit::Data(byte) => return editor.push(byte).map(Decoded::Input),
        Unit::EndOfFile => return Some(Decoded::Input(editor.end_of_file())),
        Unit::Answer(answer) => return Some(Decoded::Answer(answer)),
        // The client discards all output until it is answered, so the player hears only after that.
        Unit::Interrupt(answer) => {
            editor.queue(Input::Interrupt);
            return Some(Decoded::Answer(answer));
        }
        Unit::EraseCharacter => editor.erase_character(),
        Unit::EraseLine => editor.erase_line(),
        Unit::Resized(_) => {}
    }
    None
}

fn for_terminal(unit: Unit, terminal: &mut Terminal) -> Option<Decoded> {
    match unit {
        Unit::Data(byte) => terminal.push(byte),
        Unit::EndOfFile => terminal.push(CTRL_D),
        Unit::Answer(answer) => return Some(Decoded::Answer(answer)),
        Unit::Interrupt(answer) => {
            terminal.push(CTRL_C);
            return Some(Decoded::Answer(answer));
        }
        Unit::EraseCharacter => terminal.push(DELETE),
        Unit::EraseLine => terminal.push(CTRL_U),
        Unit::Resized(size) => terminal.resize(size),
    }
    terminal.next_input().map(Decoded::Input)
}

impl<L: Link> Decoder for StreamDecoder<L> {
    type Item = Decoded;
    type Error = io::Error;

    fn decode(&mut self, bytes: &mut BytesMut) -> io::Result<Option<Decoded>> {
        let mut decoded = self.take_queued().map(Decoded::Input);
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

    /// A script's last line may have no line end. One that a person left half typed is dropped.
    fn decode_eof(&mut self, bytes: &mut BytesMut) -> io::Result<Option<Decoded>> {
        Ok(self.decode(bytes)?.or_else(|| self.editor.finish().map(Decoded::Input)))
    }
}

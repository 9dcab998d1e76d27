//! The dialogue over a stream of bytes, as lines or on the full screen.

use std::fmt::{self, Write};
use std::io;

use tokio_util::bytes::BytesMut;
use tokio_util::codec::Decoder;
use tracing::debug;

use super::decoder::{Decoded, StreamDecoder};
use super::line_editor::CTRL_C;
use super::link::Link;
use super::terminal::Terminal;
use super::wire::{ByteStream, Wire};
use crate::dialogue::{Format, Reply, Style};
use crate::render::render;
use crate::session::{Connection, HeldReplies, NoScreen, Received};

/// Room for a usual board, so that a reply takes one allocation.
const USUAL_REPLY: usize = 512;

/// A connection through telnet, SSH or this machine's terminal, whichever `L` is.
pub(crate) struct StreamConnection<T, L> {
    wire: Wire<T>,
    decoder: StreamDecoder<L>,
    style: Style,
}

impl<T: ByteStream, L: Link> StreamConnection<T, L> {
    /// It begins with lines of text.
    pub(crate) fn new(stream: T, link: L) -> Self {
        Self { wire: Wire::new(stream), decoder: StreamDecoder::new(link), style: Style::default() }
    }

    async fn next(&mut self) -> io::Result<Option<Received>> {
        while !self.wire.has_ended {
            let decoded = self.decoder.decode(&mut self.wire.unread)?;
            self.wire.tidy();
            if let Some(decoded) = decoded {
                return Ok(Some(self.received(decoded)));
            }
            let Some(terminal) = &mut self.decoder.terminal else {
                self.wire.read().await?;
                continue;
            };
            if terminal.take_activity() {
                return Ok(Some(Received::Keys));
            }
            Box::pin(terminal.wait(&mut self.wire, self.decoder.link.resized())).await?;
        }
        Ok(self.decoder.decode_eof(&mut self.wire.unread)?.map(|it| self.received(it)))
    }

    fn received(&mut self, decoded: Decoded) -> Received {
        match decoded {
            Decoded::Input(input) => Received::Input(input),
            Decoded::Answer(answer) => {
                self.wire.unsent.extend_from_slice(&answer);
                Received::Overhead
            }
            Decoded::Filler => Received::Overhead,
        }
    }

    /// Gives the style that the screen opens in.
    async fn open_screen(&mut self, wanted: Style) -> Result<Style, NoScreen> {
        // Asking the client would put bytes among the objects that its program reads.
        if self.style.format == Format::Json && self.decoder.link.edits_lines() {
            return Err(NoScreen("The full screen is for people. Type json off first."));
        }
        let info = self.decoder.link.take_terminal(&mut self.wire).await?;
        self.decoder.terminal.get_or_insert_with(|| Box::new(Terminal::new())).open_screen(info);
        Ok(Style { palette: info.palette, ..wanted })
    }

    fn close_screen(&mut self) {
        if let Some(terminal) = &mut self.decoder.terminal {
            terminal.close_screen();
        }
        self.queue_drawing();
        self.decoder.link.release_terminal(&mut self.wire.unsent);
        if self.decoder.link.edits_lines() {
            self.decoder.terminal = None;
        }
    }

    /// A terminal is drawn only as the bytes are about to go, so many keys cost one drawing.
    fn queue_drawing(&mut self) {
        if let Some(terminal) = &mut self.decoder.terminal {
            log_failure(terminal.draw(&mut CrLf(&mut self.wire.unsent)));
        }
    }
}

impl<T: ByteStream, L: Link> Connection for StreamConnection<T, L> {
    async fn receive(&mut self) -> Option<Received> {
        self.next().await.inspect_err(|error| debug!(%error, "connection lost")).ok()?
    }

    fn send(&mut self, reply: &Reply) {
        if self.style.format == Format::Screen && reply.is_last() {
            self.close_screen();
            self.style = Style::default();
        }
        match &mut self.decoder.terminal {
            Some(terminal) => log_failure(terminal.show(reply, self.style)),
            None => write_lines(reply, self.style, &mut self.wire.unsent),
        }
    }

    fn has_input_waiting(&mut self) -> bool {
        self.decoder.has_plain_line(&self.wire.unread)
    }

    fn hold(&self, reply: &Reply, HeldReplies(bytes): &mut HeldReplies) {
        write_lines(reply, self.style, bytes);
    }

    fn release(&mut self, HeldReplies(bytes): HeldReplies) {
        self.wire.unsent.unsplit(bytes);
    }

    fn style(&self) -> Style {
        self.style
    }

    async fn set_style(&mut self, mut wanted: Style) -> Result<(), NoScreen> {
        match (self.style.format, wanted.format) {
            (Format::Screen, Format::Screen) => {}
            (_, Format::Screen) => wanted = self.open_screen(wanted).await?,
            (Format::Screen, _) => self.close_screen(),
            _ => {}
        }
        self.style = wanted;
        if let Some(terminal) = &mut self.decoder.terminal {
            terminal.set_style(wanted);
        }
        Ok(())
    }

    async fn flush(&mut self) -> io::Result<()> {
        self.queue_drawing();
        tokio::select! {
            biased;
            sent = self.wire.flush() => sent,
            () = self.decoder.link.gone() => Err(io::ErrorKind::BrokenPipe.into()),
        }
    }

    /// On the full screen, Ctrl-C leaves without waiting its turn.
    async fn broken(&mut self) {
        if self.flush().await.is_err() {
            return;
        }
        let is_screen = self.style.format == Format::Screen;
        let has_left = self.wire.read_ahead_until(|unread| is_screen && unread.contains(&CTRL_C));
        if let Ok(false) = has_left.await {
            self.decoder.link.gone().await;
        }
    }

    async fn close(&mut self) {
        self.queue_drawing();
        self.decoder.link.close(&mut self.wire).await;
    }
}

fn write_lines(reply: &Reply, style: Style, out: &mut BytesMut) {
    out.reserve(USUAL_REPLY);
    log_failure(write!(CrLf(out), "{}", render(reply, style)));
}

fn log_failure(written: fmt::Result) {
    if written.is_err() {
        debug!("cannot render a reply");
    }
}

/// Writes text with each LF as CR LF. UTF-8 never holds the byte that begins a telnet command.
struct CrLf<'a>(&'a mut BytesMut);

impl Write for CrLf<'_> {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        let mut start = 0;
        for end in memchr::memchr_iter(b'\n', text.as_bytes()) {
            self.0.extend_from_slice(&text.as_bytes()[start..end]);
            self.0.extend_from_slice(b"\r\n");
            start = end + 1;
        }
        self.0.extend_from_slice(&text.as_bytes()[start..]);
        Ok(())
    }
}

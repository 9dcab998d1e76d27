//! A socket whose key exchanges wait their turn, so that a crowd of them delays no one's move.
//!
//! An exchange takes many times as long as a move, on the same thread. It begins with a long packet,
//! and its costly step comes with that or with the next. A key or a line is short. So a long read,
//! and the read after it, are handed on only in their turn, and the sessions run between turns.

use std::pin::Pin;
use std::task::{Context, Poll, ready};
use std::{io, mem};

use futures::FutureExt;
use tokio::io::{AsyncRead, Join, ReadBuf, join};
use tokio::net::TcpStream;
use tokio::net::tcp::{OwnedReadHalf, OwnedWriteHalf};
use tokio::sync::{mpsc, oneshot};
use tokio::task::yield_now;
use tokio_util::bytes::Buf;

use crate::doors::wire::Wire;

/// The most bytes in a short read. No offer of algorithms fits in so few.
const SHORT: usize = 128;

/// The longest packet that is read, which is the least that RFC 4253 allows. russh would set 256 KiB
/// aside for one, and wait for it.
const LONGEST_PACKET: usize = 35_000;

/// The queue for turns. A socket has one place in it at most.
#[derive(Clone)]
pub(super) struct Turns(mpsc::UnboundedSender<oneshot::Sender<()>>);

impl Turns {
    /// A task gives out the turns. If each socket passed one on, a stalled one would stop them all.
    pub(super) fn start() -> Self {
        let (queue, mut waiting) = mpsc::unbounded_channel::<oneshot::Sender<()>>();
        tokio::spawn(async move {
            while let Some(next) = waiting.recv().await {
                if next.send(()).is_ok() {
                    yield_now().await;
                }
            }
        });
        Self(queue)
    }

    /// It also completes if turns are no longer given.
    fn next(&self) -> oneshot::Receiver<()> {
        let (give, turn) = oneshot::channel();
        let _ = self.0.send(give);
        turn
    }
}

/// `socket`, with its long reads waiting for `turns`.
pub(super) fn polite(socket: TcpStream, turns: Turns) -> Join<PoliteReader, OwnedWriteHalf> {
    let (reader, writer) = socket.into_split();
    join(PoliteReader { wire: Wire::new(reader), turns, turn: None, was_long: false }, writer)
}

/// It also reads ahead. russh asks for each packet in two parts, which would be two system calls.
pub(super) struct PoliteReader {
    wire: Wire<OwnedReadHalf>,
    turns: Turns,
    /// What the unread bytes are waiting for.
    turn: Option<oneshot::Receiver<()>>,
    was_long: bool,
}

impl AsyncRead for PoliteReader {
    fn poll_read(
        mut self: Pin<&mut Self>,
        context: &mut Context<'_>,
        buffer: &mut ReadBuf<'_>,
    ) -> Poll<io::Result<()>> {
        // russh asks for all the rest of a packet at once, so this is about the length that it claims.
        if buffer.remaining() > LONGEST_PACKET {
            return Poll::Ready(Err(io::Error::other("the packet is too long")));
        }
        if self.wire.unread.is_empty() && !self.wire.has_ended {
            ready!(self.wire.poll_read(context))?;
            let is_long = self.wire.unread.len() > SHORT;
            if mem::replace(&mut self.was_long, is_long) || is_long {
                self.turn = Some(self.turns.next());
            }
        }
        if let Some(turn) = &mut self.turn {
            let _ = ready!(turn.poll_unpin(context));
            self.turn = None;
        }
        let count = buffer.remaining().min(self.wire.unread.len());
        buffer.put_slice(&self.wire.unread[..count]);
        self.wire.unread.advance(count);
        self.wire.tidy();
        Poll::Ready(Ok(()))
    }
}

//! All that a session knows of the door that its player came through.

use std::fmt::{self, Display};
use std::io;
use std::net::SocketAddr;

use tokio_util::bytes::BytesMut;

use super::Login;
use super::budget::SessionBudget;
use crate::dialogue::{Input, LoginRefusal, Message, Reply, Style};

/// One player's connection. It gives inputs and takes typed replies, and each door implements it.
///
/// A session may drop any of these futures before it completes, and nothing must be lost if it
/// does.
pub(crate) trait Connection {
    /// The next thing that arrives, or `None` once no more will.
    async fn receive(&mut self) -> Option<Received>;

    /// Renders a reply in its [style](Self::style), and queues it to be sent.
    fn send(&mut self, reply: &Reply);

    /// Whether [`Self::receive`] would give an input at once, and would show the player nothing
    /// meanwhile. That input may be taken before the earlier ones have been answered.
    fn has_input_waiting(&mut self) -> bool;

    /// Renders a reply as [`Self::send`] does, but adds it to those that are `held` back.
    fn hold(&self, reply: &Reply, held: &mut HeldReplies);

    /// Queues replies that were held back.
    fn release(&mut self, held: HeldReplies);

    /// How it renders replies.
    fn style(&self) -> Style;

    /// Renders replies as the player asks from now on, as far as the door allows. One that speaks
    /// only JSON keeps to that. It may take a moment to ask the client for the full screen.
    async fn set_style(&mut self, wanted: Style) -> Result<(), NoScreen>;

    /// Sends all that is queued.
    async fn flush(&mut self) -> io::Result<()>;

    /// Completes if the connection breaks. Meanwhile it sends what is queued.
    ///
    /// The end of input is no break, since a piped script still waits for its answers.
    async fn broken(&mut self);

    /// Sends what is queued and hangs up, within a few seconds.
    async fn close(&mut self);
}

/// Replies in their door's own bytes, which are never sent unless they are released.
#[derive(Default)]
pub(crate) struct HeldReplies(pub BytesMut);

/// Something that has arrived on a connection.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Received {
    /// Something that the player did.
    Input(Input),
    /// Keys that came to no input, such as those that move a cursor. They cost no line, but show
    /// that the player is there.
    Keys,
    /// Traffic that the door has dealt with by itself. It is charged as a line, so that every kind
    /// of flood is slowed alike.
    Overhead,
    /// The player's page has gone, and not merely been cut off.
    Left,
}

/// Why a connection cannot have the full screen, in whole sentences.
#[derive(Clone, Copy, Debug)]
pub(crate) struct NoScreen(pub &'static str);

impl From<NoScreen> for Message {
    fn from(NoScreen(why): NoScreen) -> Self {
        Self::unavailable(why)
    }
}

/// How a player has come to a session.
#[derive(Default)]
pub(crate) struct Arrival {
    pub peer: Peer,
    /// What they may use.
    pub budget: SessionBudget,
    /// Who they are, if their code was checked in the lobby. The budget is then the student's own.
    pub login: Option<Login>,
    /// It is there if their connection is not to be trusted with a code.
    pub login_refusal: Option<LoginRefusal>,
}

/// Where a player is. It prints as the journal keeps it.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) enum Peer {
    /// At the terminal of `gridhall play`.
    #[default]
    Local,
    /// At this address.
    Remote(SocketAddr),
}

impl Display for Peer {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Local => out.write_str("local"),
            Self::Remote(address) => address.fmt(out),
        }
    }
}

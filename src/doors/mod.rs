//! The ways in. A door turns bytes into inputs, and rendered replies into bytes.
//!
//! Each gives a [`Connection`](crate::session::Connection), and adds no feature of its own. All but
//! the web's are a [`StreamConnection`], with a [`Link`](link::Link) for what is special to them.

pub(crate) mod decoder;
mod line_editor;
mod link;
pub(crate) mod local;
pub(crate) mod ssh;
mod stream;
pub(crate) mod telnet;
pub(crate) mod terminal;
pub(crate) mod web;
mod wire;

use std::net::SocketAddr;

pub(crate) use stream::StreamConnection;

/// Where a player is, and how they are connected.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Origin {
    pub peer: SocketAddr,
    /// No one on the network between there and here can read what they type.
    pub is_encrypted: bool,
}

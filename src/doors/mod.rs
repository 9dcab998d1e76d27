//! The ways in. A door turns bytes into inputs, and rendered replies into bytes.
//!
//! Each implements [`Connection`](crate::session::Connection), and adds no feature of its own.

mod line_editor;
pub(crate) mod telnet;
pub(crate) mod web;
mod wire;

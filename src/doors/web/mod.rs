//! The door for browsers. It serves the play page, and the dialogue over a WebSocket at `/play`.
//!
//! [`answer_requests`] speaks HTTP until a client asks to play. That gives a [`WebConnection`],
//! which the server then treats like any other.

mod assets;
mod connection;
mod http;
mod routes;
mod site;
mod tls;

pub(crate) use assets::Assets;
pub(crate) use connection::WebConnection;
pub(crate) use http::{Stream, answer_requests};
pub(crate) use routes::Routes;
pub(crate) use site::Site;
pub(crate) use tls::Certificate;

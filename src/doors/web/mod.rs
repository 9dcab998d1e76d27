//! The door for browsers. It serves the play page, and the dialogue over a WebSocket at `/play`.
//!
//! [`answer_requests`] speaks HTTP until a client asks to play. That gives a [`WebConnection`],
//! which the server then treats like any other. The dashboard is under `/staff`.

mod assets;
mod connection;
mod http;
mod routes;
mod site;
mod socket;
mod staff;
mod staff_connection;
mod tls;

pub(crate) use assets::Assets;
pub(crate) use connection::WebConnection;
pub(crate) use http::{Opened, Stream, answer_requests};
pub(crate) use routes::Routes;
pub(crate) use site::Site;
pub(crate) use staff_connection::StaffConnection;
pub(crate) use tls::Certificate;

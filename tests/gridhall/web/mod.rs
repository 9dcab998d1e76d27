//! The web door, without a browser. `tests/browser` has the pages.

mod gestures;
mod https;
mod requests;
mod slips;
mod socket;
mod tickets;

//! Ways to drive gridhall, shared by the tests.

mod dashboard;
mod hall;
mod player;
mod program;
mod ssh;
#[path = "../../common/ssh_client.rs"]
mod ssh_client;
mod terminal;
mod web;

use std::time::Duration;

pub(crate) use crate::common::*;

pub(crate) use dashboard::{Dashboard, Pass, get};
pub(crate) use hall::{Folder, Server};
pub(crate) use player::Player;
pub(crate) use program::{DOORS, Door, Program};
pub(crate) use ssh::Shell;
pub(crate) use ssh_client::Client;
pub(crate) use terminal::Terminal;
pub(crate) use web::{Socket, http};

pub(crate) const JOURNAL: &str = "gridhall-data/journal.sqlite";

/// Only a hung test waits this long.
const PATIENCE: Duration = Duration::from_secs(60);

/// The session's id in a greeting.
fn session_id(greeting: &str) -> &str {
    greeting.split_once("Session ").unwrap().1.split_once('.').unwrap().0
}

/// Waits for something that the server does in its own time.
pub(crate) fn eventually(mut is_so: impl FnMut() -> bool) {
    let start = std::time::Instant::now();
    while !is_so() {
        assert!(start.elapsed() < PATIENCE, "it never happened");
        std::thread::sleep(Duration::from_millis(20));
    }
}

/// The first block of a page that is fenced as `language`.
pub(crate) fn fenced<'a>(page: &'a str, language: &str) -> &'a str {
    page.split_once(&format!("```{language}\n")).unwrap().1.split_once("```").unwrap().0
}

/// A command line's arguments.
pub(crate) fn words(line: &str) -> Vec<&str> {
    line.split(' ').collect()
}

//! Ways to drive gridhall, shared by the tests.

mod dashboard;
mod hall;
mod player;
mod ssh;
#[path = "../../common/ssh_client.rs"]
mod ssh_client;
mod terminal;
mod web;

pub(crate) use crate::common::*;

pub(crate) use dashboard::{Dashboard, Pass, get};
pub(crate) use hall::{Folder, Server};
pub(crate) use player::Player;
pub(crate) use ssh::Shell;
pub(crate) use ssh_client::Client;
pub(crate) use terminal::Terminal;
pub(crate) use web::{Socket, http};

pub(crate) const JOURNAL: &str = "gridhall-data/journal.sqlite";

/// The first block of a page that is fenced as `language`.
pub(crate) fn fenced<'a>(page: &'a str, language: &str) -> &'a str {
    page.split_once(&format!("```{language}\n")).unwrap().1.split_once("```").unwrap().0
}

/// A command line's arguments.
pub(crate) fn words(line: &str) -> Vec<&str> {
    line.split(' ').collect()
}

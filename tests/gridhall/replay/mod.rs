//! Finding, replaying, reviewing, exporting, verifying and keeping sessions.

mod exports;
mod find;
mod keep;

mod review;
mod terminal;

use std::fs;

use crate::harness::Folder;

/// Four games with a mistake, a refusal, hints and a win among them. The journal that it was
/// exported from has schema 2. Never change either: every later version must open them.
const EXPORT: &str = include_str!("../../fixtures/four-games.jsonl");
const JOURNAL: &[u8] = include_bytes!("../../fixtures/four-games.sqlite");

/// A folder with the export as `s.jsonl`, and no journal.
fn with_export() -> Folder {
    let folder = Folder::new();
    fs::write(folder.path("s.jsonl"), EXPORT).unwrap();
    folder
}

fn with_journal() -> Folder {
    let folder = with_export();
    fs::create_dir(folder.path("gridhall-data")).unwrap();
    fs::write(folder.path("gridhall-data/journal.sqlite"), JOURNAL).unwrap();
    folder
}

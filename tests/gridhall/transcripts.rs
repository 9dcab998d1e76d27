//! Every `console` block of the manual, against the real command.
//!
//! A page's blocks share one folder and one server. In a block, `...` stands for any text.

use std::fs;
use std::path::Path;

use crate::harness::{Folder, PROMPTS, Server, words};

/// What a terminal shows when the lines of `expected` that follow a prompt are typed into `nc`.
fn dialogue(server: &Server, expected: &str) -> String {
    let mut player = server.connect();
    let typed = expected
        .lines()
        .filter_map(|line| PROMPTS.iter().find_map(|prompt| line.strip_prefix(prompt)));
    typed
        .fold(player.greeting.clone(), |screen, line| screen + line + "\n" + &player.say(line))
        .replace('\r', "")
}

fn fits(actual: &str, expected: &str) -> bool {
    match expected.split_once("...") {
        None => actual == expected,
        Some((start, rest)) => actual.strip_prefix(start).is_some_and(|tail| {
            (0..=tail.len()).any(|skipped| tail.get(skipped..).is_some_and(|tail| fits(tail, rest)))
        }),
    }
}

#[test]
fn the_manuals_transcripts_are_what_gridhall_prints() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let pages = fs::read_dir(root.join("docs")).unwrap().map(|entry| entry.unwrap().path());
    let mut checked = 0;
    for page in
        pages.chain([root.join("README.md")]).filter(|path| path.extension().unwrap() == "md")
    {
        let text = fs::read_to_string(&page).unwrap();
        let folder = Folder::new();
        let server = folder.serve(&[]);
        let blocks =
            text.split("```console").skip(1).map(|block| block.split_once("\n```").unwrap().0);
        for transcript in blocks.flat_map(|block| block.split("\n$ ").skip(1)) {
            let (command, expected) = transcript.split_once('\n').unwrap();
            let run = |line: &str, input| {
                folder.pipe(&words(line.strip_prefix("gridhall ").unwrap()), input)
            };
            let actual = match command.split_once(" | ") {
                _ if command.starts_with("nc ") => dialogue(&server, expected),
                Some((echo, command)) => run(command, echo.strip_prefix("echo ").unwrap()),
                None => run(command, ""),
            };
            assert!(
                fits(actual.trim_end(), expected.trim_end()),
                "{}: {command}\n{actual}",
                page.display()
            );
            checked += 1;
        }
    }
    assert!(checked >= 8, "{checked}");
}

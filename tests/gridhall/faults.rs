//! A full disk, a damaged journal, and readers that dawdle.

use std::fs;
use std::process::Stdio;
use std::thread;

use crate::harness::{Folder, JOURNAL, PERFECT_GAME, assert_has, count_prompts, rows, words};

#[test]
#[cfg(target_os = "linux")]
fn on_a_full_disk_no_move_is_made_and_play_goes_on_when_there_is_room() {
    let folder = Folder::new();
    let server = folder.serve(&[]);
    let mut player = server.connect();
    let mut game = PERFECT_GAME.into_iter().peekable();
    let length = folder.path(&format!("{JOURNAL}-wal")).metadata().unwrap().len();
    // Room for a few moves, and for part of one more.
    server.limit(rustix::process::Resource::Fsize, Some(length + 14_000));
    while game.next_if(|line| !rows(&player.say(line)).is_empty()).is_some() {}
    assert_has(&player.say(game.peek().unwrap()), "could not be saved");
    assert_eq!(folder.moves("1"), PERFECT_GAME[..PERFECT_GAME.len() - game.len()]);

    server.limit(rustix::process::Resource::Fsize, None);
    assert_has(&player.say_all(&game.collect::<Vec<_>>()), "You win");
    assert_eq!(folder.moves("1"), PERFECT_GAME);
}

#[test]
fn a_journal_that_is_damaged_or_not_ours_to_change_is_refused_untouched() {
    type Spoil = fn(&Folder, Vec<u8>);
    let cases: [(Spoil, &str); 6] = [
        (|f, _| f.journal().execute_batch("PRAGMA user_version = 1").unwrap(), "no release"),
        (|f, _| f.journal().execute_batch("PRAGMA user_version = 99").unwrap(), "a newer gridhall"),
        (|f, _| f.journal().execute_batch("PRAGMA application_id = 7").unwrap(), "not a gridhall"),
        (|f, _| f.write(JOURNAL, [7; 999]), "not a gridhall"),
        (|f, bytes| f.write(JOURNAL, &bytes[..bytes.len() - 8192]), "is damaged"),
        (
            |f, bytes| {
                f.write(
                    JOURNAL,
                    [&bytes[..bytes.len() - 8192], &[7; 4096], &bytes[bytes.len() - 4096..]]
                        .concat(),
                );
            },
            "is damaged",
        ),
    ];
    for (spoil, cause) in cases {
        let folder = Folder::new();
        folder.pipe(&["play"], &"restart\n".repeat(400));
        let bytes = || fs::read(folder.path(JOURNAL)).unwrap();
        spoil(&folder, bytes());
        let before = bytes();
        for command in ["serve --listen 0", "play", "sessions"] {
            assert_has(&folder.fail(1, &words(command)), cause);
        }
        assert!(bytes() == before);
    }
}

#[test]
fn readers_and_pruners_beside_a_busy_server_cost_no_move_and_let_its_log_be_reused() {
    /// Each commit adds a page, so these would make a log of 33 MB if it were never reused.
    const MOVES: usize = 8_000;
    let folder = Folder::new();
    folder.enrol();
    let server = folder.serve_with(
        "max_lines_per_second = 0\n[[assignment]]\nname = 'a'\ngame = 'peg'\npoints = 1",
    );
    folder.pipe(&["play"], &"restart\n".repeat(2_000));
    // Its output fills a pipe that no one reads, as a pager's does.
    let mut paused = folder.command(&words("replay 1")).stdout(Stdio::piped()).spawn().unwrap();
    std::io::Read::read_exact(paused.stdout.as_mut().unwrap(), &mut [0]).unwrap();

    let mut player = server.connect();
    let replies = thread::scope(|scope| {
        let play = scope.spawn(|| (0..MOVES).map(|_| player.say("restart")).collect::<String>());
        for round in (0..).take_while(|&round| round == 0 || !play.is_finished()) {
            for command in ["report", &format!("backup {round}"), "prune --before 2999-01-01 --yes"]
            {
                folder.run(&words(command));
            }
        }
        play.join().unwrap()
    });
    assert_eq!((count_prompts(&replies), rows(&replies).len()), (MOVES, 4 * MOVES));
    assert!(folder.path(&format!("{JOURNAL}-wal")).metadata().unwrap().len() < 20 << 20);
    paused.kill().unwrap();
    paused.wait().unwrap();
}

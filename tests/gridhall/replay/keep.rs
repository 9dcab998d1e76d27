//! `gridhall backup` and `gridhall prune`

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::sync::atomic::{AtomicBool, Ordering};

use super::with_journal;
use crate::harness::{Folder, assert_has, words};

#[test]
fn a_backup_of_a_busy_server_is_private_whole_and_never_overwrites() {
    let folder = Folder::new();
    let server = folder.serve(&["--max-lines-per-second", "0"]);
    let mut player = server.connect();
    let is_done = AtomicBool::new(false);
    player.say("3 1");
    fs::create_dir(folder.path("copy")).unwrap();
    std::thread::scope(|scope| {
        scope.spawn(|| {
            let lines = ["1 3 3 1", "undo"].iter().cycle().take(100_000);
            lines
                .take_while(|_| !is_done.load(Ordering::Relaxed))
                .for_each(|line| drop(player.say(line)));
        });
        folder.run(&words("backup copy/journal.sqlite"));
        is_done.store(true, Ordering::Relaxed);
    });
    assert_eq!(
        folder.path("copy/journal.sqlite").metadata().unwrap().permissions().mode() & 0o077,
        0
    );
    assert_has(&folder.run(&words("verify --data copy")), "Verified 1 session");
    assert_has(&folder.run(&words("replay 1 --data copy")), "] 3 1\n");
    assert_has(&folder.pipe(&words("play --data copy"), ""), "Session 2.");
    assert_has(&folder.fail(1, &words("backup copy/journal.sqlite")), "never overwrites");
}

#[test]
fn prune_says_what_it_would_delete_and_does_so_only_when_confirmed() {
    let folder = with_journal();
    let prune = words("prune --before 2026-09-17");
    assert_has(&folder.fail(1, &prune), "nothing was deleted");
    assert_eq!(folder.endings().len(), 2);

    let said = folder.pipe(&prune, "yes\n");
    assert_has(&said, "would delete 1 of 2 sessions");
    assert_has(&said, "Deleted 1 session.");
    assert_has(&folder.fail(1, &["replay", "1"]), "there is no session 1");
    assert_has(&folder.run(&["verify"]), "Verified 1 session");
    assert_has(&folder.run(&prune), "No session ended before");
    let bytes = fs::read(folder.path("gridhall-data/journal.sqlite")).unwrap();
    assert!(
        !["127.0.0.1", "english"].iter().any(|text| String::from_utf8_lossy(&bytes).contains(text))
    );
}

#[test]
fn prune_spares_a_live_session_and_frees_no_id() {
    let folder = with_journal();
    let server = folder.serve(&[]);
    let mut player = server.connect();
    player.say("3 1");
    folder.run(&["play"]);
    assert_has(&folder.run(&words("prune --before 2999-01-01 --yes")), "Deleted 3 sessions");
    player.say("1 3 3 1");
    assert_eq!(folder.moves("3"), ["3 1", "1 3 3 1"]);
    assert_eq!(server.connect().id(), "5");
}

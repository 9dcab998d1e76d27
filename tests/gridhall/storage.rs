//! The journal's files on an operator's bad day: deleted, replaced, restored, shared or out of
//! room.

use std::fs::{self, File};
use std::process::Command;
use std::time::{Duration, SystemTime};

use rustix::process::Signal;

use crate::harness::{Folder, JOURNAL, Server, assert_has, assert_lacks, words};

/// The names in a folder that begin like this.
fn named(folder: &Folder, within: &str, start: &str) -> Vec<String> {
    let names = fs::read_dir(folder.path(within)).into_iter().flatten();
    let names = names.map(|entry| entry.unwrap().file_name().into_string().unwrap());
    names.filter(|name| name.starts_with(start)).map(|name| format!("{within}/{name}")).collect()
}

fn shell(folder: &Folder, script: &str) -> assert_cmd::assert::Assert {
    let mut shell = assert_cmd::Command::new("sh");
    shell
        .current_dir(folder.path("."))
        .args(["-c", script, env!("CARGO_BIN_EXE_gridhall")])
        .assert()
}

/// A folder whose backup `b` has one session, and whose running server has answered a later one.
fn backed_up() -> (Folder, Server) {
    let folder = Folder::new();
    let server = folder.serve(&[]);
    server.connect().say("0 0");
    folder.run(&words("backup b"));
    server.connect().say_all(&["3 1", "1 3 3 1"]);
    (folder, server)
}

#[test]
fn nothing_is_answered_into_a_file_that_has_gone_and_what_was_answered_is_rescued() {
    for harm in [
        "rm gridhall-data/journal.sqlite",
        "rm gridhall-data/journal.sqlite-wal",
        "rm gridhall-data/journal.sqlite-shm",
        "rm -r gridhall-data",
        "mv gridhall-data elsewhere",
        "mv b gridhall-data/journal.sqlite",
    ] {
        let (folder, server) = backed_up();
        let mut player = server.connect();
        player.say("1 1");
        shell(&folder, harm).success();
        assert_has(&player.say("3 3 1 1"), "could not be saved");
        assert_eq!(server.stop(Signal::TERM).code(), Some(1), "{harm}");
        assert_has(&folder.log(), "was deleted, moved or replaced");

        let rescued =
            [".", "gridhall-data"].map(|within| named(&folder, within, "journal-rescued"));
        folder.run(&["restore", &rescued.concat()[0]]);
        assert_eq!([folder.moves("2"), folder.moves("3")], [&["3 1", "1 3 3 1"][..], &["1 1"]]);
    }
}

#[test]
fn a_backup_that_is_put_over_a_running_servers_journal_is_left_whole() {
    for harm in ["mv", "cp"] {
        let (folder, server) = backed_up();
        let mut player = server.connect();
        shell(&folder, &format!("{harm} b {JOURNAL}")).success();
        assert_has(&player.say("3 1"), "could not be saved");
        server.stop(Signal::KILL);
        assert_has(&folder.run(&["verify"]), "Verified 1 session");
    }
}

#[test]
fn another_servers_journal_that_is_copied_over_a_running_ones_takes_no_more_moves() {
    for (has_crashed, moves) in [(false, 1), (false, 300), (true, 1), (true, 300)] {
        let other = Folder::new();
        other.pipe(&["play"], &format!("3 1\n{}", "undo\nredo\n".repeat(moves)));

        let folder = Folder::new();
        folder.pipe(&["play"], "0 0\n");
        if has_crashed {
            let earlier = folder.serve(&[]);
            earlier.connect().say("1 1");
            earlier.stop(Signal::KILL);
        }
        let server = folder.serve(&[]);
        let mut player = server.connect();
        fs::copy(other.path(JOURNAL), folder.path(JOURNAL)).unwrap();
        assert_has(&player.say("3 1"), "could not be saved");
        assert_has(&folder.fail(1, &["who"]), "was written over");
        server.stop(Signal::KILL);
        assert_has(&folder.run(&["verify"]), "Verified 1 session");
    }
}

#[test]
fn side_files_that_are_written_over_under_a_server_take_no_more_moves() {
    for harm in [
        ": > gridhall-data/journal.sqlite-wal",
        "cp earlier/journal.sqlite-wal gridhall-data",
        "cp earlier/journal.sqlite-shm gridhall-data",
        "cp earlier/journal.sqlite* gridhall-data",
    ] {
        let (folder, server) = backed_up();
        let mut player = server.connect();
        shell(&folder, "mkdir earlier; cp gridhall-data/journal* earlier").success();
        player.say("3 1");
        shell(&folder, harm).success();
        assert_has(&player.say("1 3 3 1"), "could not be saved");
        assert_has(&folder.fail(1, &["who"]), "was written over");
        server.signal(Signal::TERM);
        assert_lacks(&player.rest(), "Your moves are saved");
    }
}

#[test]
fn no_new_journal_is_begun_over_what_is_left_of_one() {
    for (is_running, cause) in [(true, "it was rescued"), (false, "put the journal back")] {
        let (folder, server) = backed_up();
        let server = is_running.then_some(server);
        fs::rename(folder.path(JOURNAL), folder.path("moved")).unwrap();
        server.map(|server| server.stop(Signal::TERM));
        for command in ["serve --listen 0", "report"] {
            assert_has(&folder.fail(1, &words(command)), cause);
        }
        fs::rename(folder.path("moved"), folder.path(JOURNAL)).unwrap();
        assert_eq!(folder.moves("2"), ["3 1", "1 3 3 1"]);
    }
}

#[test]
fn a_prune_that_was_stopped_part_way_is_finished_by_the_next() {
    let folder = Folder::new();
    folder.pipe(&["play"], "peg wiegleb\n");
    let prune = words("prune --before 2999-01-01 --yes");
    let fault =
        "CREATE TRIGGER fault BEFORE DELETE ON events BEGIN SELECT raise(FAIL, 'stop'); END";
    folder.journal().execute_batch(fault).unwrap();
    folder.fail(1, &prune);
    folder.journal().execute_batch("DROP TRIGGER fault").unwrap();
    assert_has(&folder.run(&prune), "No session");
    assert_lacks(&String::from_utf8_lossy(&fs::read(folder.path(JOURNAL)).unwrap()), "wiegleb");
}

#[test]
fn restore_refuses_a_running_server_and_is_safe_beside_a_stale_log() {
    let (folder, server) = backed_up();
    assert_has(&folder.fail(1, &words("restore b")), "another gridhall server");
    server.stop(Signal::KILL);
    folder.write("notes.txt", "Not a journal, and longer than a header. ".repeat(9));
    folder.write("cut", &fs::read(folder.path("b")).unwrap()[..8192]);
    for (file, cause) in [("notes.txt", "not a gridhall"), ("cut", "damaged"), ("no", "No such")] {
        assert_has(&folder.fail(1, &["restore", file]), cause);
    }
    assert_eq!(folder.moves("2"), ["3 1", "1 3 3 1"]);

    assert_has(&folder.run(&words("restore b")), "is kept in");
    assert_has(&folder.run(&["verify"]), "Verified 1 session");
    assert_eq!(folder.serve(&[]).connect().id(), "3");
    let aside = &named(&folder, "gridhall-data", "replaced")[0];
    assert_has(&folder.run(&["verify", "--data", aside]), "Verified 2 sessions");
}

#[test]
fn a_backup_that_is_moved_beside_a_stale_log_is_refused_until_it_is_restored() {
    let (folder, server) = backed_up();
    server.stop(Signal::KILL);
    fs::rename(folder.path("b"), folder.path(JOURNAL)).unwrap();
    for command in ["verify", "serve --listen 0"] {
        assert_has(&folder.fail(1, &words(command)), "gridhall restore");
    }
    folder.run(&["restore", JOURNAL]);
    assert_has(&folder.run(&["verify"]), "Verified 1 session");
}

#[test]
#[cfg(target_os = "linux")]
fn a_change_whose_sync_fails_is_not_there_after_a_crash() {
    let folder = Folder::new();
    let preloaded = |line| folder.with_faulty_syncs(&words(line));
    let login = folder.enrol();
    let server = Server::start(&mut preloaded("serve --listen 0"));
    let mut player = server.connect();
    player.say("3 1");
    folder.write("fail-sync", "");
    assert_has(&player.say("1 3 3 1"), "could not be saved");
    server.stop(Signal::KILL);
    assert_eq!(folder.moves("1"), ["3 1"]);

    assert!(!preloaded("roster reset ada").output().unwrap().status.success());
    assert_has(&folder.pipe(&["play"], &login), "You are logged in");
}

#[test]
fn prune_leaves_no_trace_in_any_file_whether_or_not_a_server_is_running() {
    for is_running in [false, true] {
        let folder = Folder::new();
        let server = folder.serve(&[]);
        for _ in 0..300 {
            let mut player = server.connect();
            player.send("peg wiegleb\n0 4\nquit\n");
            player.rest();
        }
        let server = is_running.then_some(server);
        assert_has(&folder.run(&words("prune --before 2999-01-01 --yes")), "Deleted 300");
        for file in named(&folder, "gridhall-data", "journal") {
            let bytes = fs::read(folder.path(&file)).unwrap();
            for trace in ["127.0.0.1", "wiegleb"] {
                assert!(!String::from_utf8_lossy(&bytes).contains(trace), "{trace} in {file}");
            }
        }
        if let Some(server) = &server {
            assert_has(&server.connect().say("3 1"), "15 pegs");
        }
    }
}

#[test]
fn a_stopped_servers_journal_is_read_in_a_read_only_folder_and_on_a_full_disk() {
    // Permissions mean nothing to root until it gives up its right to override them.
    let is_root = rustix::process::geteuid().is_root();
    let unprivileged = if is_root { "setpriv --bounding-set -dac_override" } else { "" };
    for (hardship, signal) in itertools::iproduct!(
        [format!("chmod -R a-w gridhall-data; {unprivileged}"), "ulimit -f 0;".into()],
        [Signal::TERM, Signal::KILL]
    ) {
        let folder = Folder::new();
        let login = folder.enrol();
        let server = folder.serve_with("[[assignment]]\nname = 'a'\ngame = 'peg'\npoints = 1");
        server.connect().say_all(&[&login, "assignment a", "3 1"]);
        server.stop(signal);
        let _ = fs::remove_file(folder.path(&format!("{JOURNAL}-shm")));
        let run = |command| shell(&folder, &format!("{hardship} \"$0\" {command}"));
        for (command, result) in [("report", "15 pegs left"), ("verify", "Verified 1 session")] {
            assert_has(
                str::from_utf8(&run(command).success().get_output().stdout).unwrap(),
                result,
            );
        }
        if hardship.starts_with("chmod") {
            run("backup b").success();
            shell(&folder, "chmod -R u+w gridhall-data").success();
            folder.run(&words("restore b"));
            assert_eq!(folder.moves("1"), ["3 1"]);
        } else {
            let stderr = run("backup b").code(1).get_output().stderr.clone();
            assert_has(str::from_utf8(&stderr).unwrap(), "cannot write a copy");
        }
    }
}

#[test]
fn a_folder_that_another_machine_is_recording_to_is_refused_until_it_has_stopped() {
    let folder = Folder::new();
    folder.run(&["play"]);
    folder.run(&words("backup b"));
    folder.write("gridhall-data/recorders/other", "lab7");
    let refuses_all = || {
        for command in ["serve --listen 0", "play", "report", "who", "backup c", "restore b"] {
            assert_has(&folder.fail(1, &words(command)), "in use on another machine, \"lab7\"");
        }
    };
    refuses_all();

    let other = File::open(folder.path("gridhall-data/recorders/other")).unwrap();
    other.set_modified(SystemTime::now() - Duration::from_mins(1)).unwrap();
    other.lock().unwrap();
    refuses_all();
    drop(other);
    let _server = folder.serve(&[]);
    let own = fs::read_to_string(folder.path(&named(&folder, "gridhall-data/recorders", "")[0]));
    let machine = Command::new("uname").arg("-n").output().unwrap().stdout;
    assert_eq!(own.unwrap(), str::from_utf8(&machine).unwrap().trim());
    assert_lacks(&folder.log(), "lab7");
}

//! `gridhall submit`, with programs that behave and programs that do not.

use std::fs;
use std::process::Command;

use super::{Lab, series, unwrapped};
use crate::harness::{Folder, Terminal, assert_has, assert_lacks, fenced};

const SOLVE: &str = "$0 sudoku solve";

fn solver(keys: &str) -> Lab {
    Lab::new(&series("solver", "sudoku", "easy", keys))
}

#[test]
fn a_right_program_earns_the_points_on_each_kind_of_board() {
    for (game, puzzle, program) in [
        ("sudoku", "hard", "sudoku solve"),
        ("sudoku", "jigsaw", "sudoku solve --variant jigsaw"),
        ("sudoku", "16 diagonal", "sudoku solve --variant diagonal"),
        ("peg", "4x4", "peg solve --board 4x4"),
        ("peg", "triangle5 finish 0 0", "peg solve --board triangle5 --finish 0,0"),
        ("peg", "puzzle medium", "peg solve --board english"),
    ] {
        let lab = Lab::new(&series("work", game, puzzle, "count = 5"));
        let printed = lab.submit("work --id 001", &format!("$0 {program}"));
        assert_has(&printed, "work, attempt 1: 5 of 5 right.");
        assert_eq!(lab.marks("001", "status points observed"), "won|10|");
        assert_eq!(lab.folder.endings(), ["quit"]);
    }
}

#[test]
fn what_a_program_had_answered_counts_however_it_stops() {
    let lab = solver("count = 10");
    for (then, words) in [
        ("true", "Your program ended after 4 of 10 answers."),
        ("echo oops >&2; exit 3", "oops Your program crashed (exit status: 3) after 4 of 10"),
        ("kill -SEGV $$", "(SIGSEGV)"),
        ("sleep 600", "printed nothing for 1 second, and was stopped after 4 of 10"),
        ("sleep 600 & exit", "Your program ended after 4 of 10 answers."),
        ("yes", "printed too much, and was stopped after 4 of 10"),
        ("cat /dev/zero", "printed too much, and was stopped after 4 of 10"),
        ("yes >&2", "printed nothing for 1 second"),
        ("read a; kill -INT $PPID; sleep 600", "was interrupted after"),
    ] {
        let wait = if words.contains("nothing") { 1 } else { 60 };
        let script = format!("head -4 | {SOLVE}; sleep 0.2; {then}");
        let printed = lab.submit(&format!("solver --id 001 --wait {wait}"), &script);
        assert_has(&unwrapped(&printed), words);
        assert_has(&printed, ": 4 of 10 right.");
    }
    assert_eq!(lab.marks("001", "points attempts"), "4|9");
}

#[test]
fn a_program_that_hangs_is_stopped_when_the_time_is_up() {
    let lab = solver("count = 10, seconds = 3");
    let printed = lab.submit("solver --id 001", &format!("head -4 | {SOLVE}; sleep 600"));
    assert_has(&printed, "Your program ran out of time after 4 of 10 answers.");
    assert_has(&printed, "You have 4 of 10 points");
}

#[test]
fn prompts_and_other_lines_do_not_put_answers_out_of_step() {
    let lab = solver("count = 6");
    for (edit, right) in [
        ("s/^/Enter a puzzle: /", 6),
        ("s/^/Puzzle 7?\\n/; 1s/^/Welcome!\\n\\n/; s/$/\\r\\nSolved in 3 ms/", 6),
        ("s/^/Enter puzzle/", 6),
        ("2s/.*/oops/; 3s/.*//", 4),
        ("2s/.*/oops/; s/^/Next:\\n/", 5),
        ("s/./& /g; 6s/.*/oops/", 5),
        ("s/.\\{9\\}/&\\n/g", 0),
    ] {
        let printed = lab.submit("solver --practice", &format!("{SOLVE} | sed '{edit}'"));
        assert_has(&printed, &format!("practice: {right} of 6 right."));
    }
}

#[test]
fn an_answer_of_the_wrong_sort_is_named_as_that() {
    let pegs = series("pegs", "peg", "puzzle medium", "count = 3");
    let lab = Lab::new(&(pegs + &series("shoop", "sudoku", "easy", "check = 'rules', count = 2")));
    let win = "$0 peg solve --board english";
    for (name, script, fault) in [
        ("pegs", format!("{win} | tr 0-6 1-7"), "counted rows and columns from 1"),
        ("pegs", format!("{win} | sed -E 's/([0-9]) ([0-9])/\\2 \\1/g'"), "took rows for columns"),
        ("pegs", format!("{win} | sed 's/,[^,]*$//'"), "left more than one peg"),
        ("pegs", format!("{win} | sed 's/, /\\n/g'"), "out of step"),
        ("shoop", "sed 's/.*/none/'".into(), "ran a solver"),
    ] {
        assert_has(&unwrapped(&lab.submit(&format!("{name} --practice"), &script)), fault);
    }
}

#[test]
fn the_longest_series_is_not_slowed_by_the_limit_on_lines() {
    let lab = Lab::new(&series("solver", "sudoku", "4", "count = 1000"));
    assert_has(&lab.submit("solver --id 001", SOLVE), "1000 of 1000 right");
    assert_lacks(&lab.folder.log(), "slowed");
}

#[test]
fn practice_needs_no_roster_and_is_never_graded() {
    let settings = series("solver", "sudoku", "easy", "count = 2, attempts = 1");
    let folder = Folder::new();
    let bare = Lab { server: folder.serve_with(&settings), folder, codes: Default::default() };
    assert_has(&bare.submit("solver --practice", SOLVE), "2 of 2 right");
    assert_has(&bare.fail_to_submit("solver --id 001", SOLVE), "has no class");

    let lab = Lab::new(&format!("require_login = true\n{settings}"));
    assert_has(&lab.fail_to_submit("solver --practice", SOLVE), "give your id");
    assert_has(&lab.submit("solver --practice --id 001", SOLVE), "2 of 2 right");
    assert_eq!(lab.marks("001", "status points"), "not started|0");
}

#[test]
fn a_mistake_in_the_command_costs_no_attempt() {
    let lab = solver("count = 1, attempts = 1");
    let server = format!("--server={}", lab.server.address);
    for (program, why) in [(&["./none"][..], "cannot run"), (&["sh", "none.sh"], "no file none.sh")]
    {
        let args = [&["submit", "solver", &server, "--id", "001", "--"], program].concat();
        assert_has(&lab.folder.fail(1, &args), why);
    }
    assert_has(&lab.fail_to_submit("solvr --id 001", SOLVE), "These are open: solver");
    let wrong_door = format!("solver --id 001 --server {}", lab.server.ssh.unwrap());
    assert_has(&lab.fail_to_submit(&wrong_door, SOLVE), "put ssh:// before it");
    assert_has(&lab.fail_to_submit("solver --id 001", "if"), "no attempt was spent");
    lab.submission("solver --id 001", SOLVE).arg("--practice").assert().code(2);
    let mut guess = lab.submission("solver --id 001", SOLVE);
    guess.env("GRIDHALL_CODE", "bcdf-bcdf-bcdf").assert().code(1);

    let printed = lab.submit("solver --id 001", &format!("echo \"[$GRIDHALL_CODE]\" >&2; {SOLVE}"));
    assert_has(&printed, "  []\n");
    assert_has(&printed, "10 of 10 points");
    assert_has(&lab.fail_to_submit("solver --id 001", SOLVE), "no attempts left");
}

#[test]
fn an_attempt_that_was_cut_off_goes_on() {
    let lab = solver("count = 4, attempts = 1");
    lab.student("001").say_all(&["assignment solver", "skip"]);
    assert_has(&lab.submit("solver --id 001", SOLVE), "attempt 1: 3 of 4 right.");
}

#[test]
fn over_ssh_a_key_is_remembered_and_a_changed_one_is_refused() {
    let [lab, other] = [(); 2].map(|()| solver("count = 200"));
    let [door, other_door] = [&lab, &other].map(|it| it.server.ssh.unwrap());
    let flags = |door| format!("solver --id 001 --server ssh://{door}");
    assert_has(&lab.submit(&flags(door), SOLVE), "200 of 200 right");

    let known = fs::read_to_string(lab.folder.path(".ssh/known_hosts")).unwrap();
    let [port, other_port] = [door, other_door].map(|it| format!("]:{} ", it.port()));
    lab.folder.write(".ssh/known_hosts", known.replace(&port, &other_port));
    assert_has(&lab.fail_to_submit(&flags(other_door), SOLVE), "has changed");
    assert_lacks(&other.folder.log(), "code");
}

#[test]
#[ignore = "needs tmux"]
fn at_a_terminal_the_key_is_confirmed_and_the_code_is_not_shown() {
    let lab = solver("count = 3");
    let (gridhall, door) = (env!("CARGO_BIN_EXE_gridhall"), lab.server.ssh.unwrap());
    let command =
        format!("HOME=. {gridhall} submit solver --server ssh://{door} -- {gridhall} sudoku solve");
    let terminal = Terminal::run(&lab.folder, &command);
    for (prompt, line) in [("yes or no:", "yes"), ("id:", "001"), ("shown):", &lab.codes["001"])] {
        terminal.wait_for(prompt);
        terminal.press(&[line, "Enter"]);
    }
    assert_lacks(&terminal.wait_to_see("10 of 10 points"), &lab.codes["001"]);
}

#[test]
#[ignore = "needs python3"]
fn the_manuals_client_hands_in_a_series_over_json_alone() {
    let lab = solver("count = 3");
    lab.folder.write("client.py", fenced(include_str!("../../../docs/series.md"), "python"));
    let (host, port) = (lab.server.address.ip().to_string(), lab.server.address.port().to_string());
    let mut client = Command::new("python3");
    client.arg(lab.folder.path("client.py")).args([&host, &port, "001", "solver"]);
    client.args([env!("CARGO_BIN_EXE_gridhall"), "sudoku", "solve"]);
    assert_cmd::Command::from(client).env("GRIDHALL_CODE", &lab.codes["001"]).assert().success();
    assert_eq!(lab.marks("001", "points"), "10");
}

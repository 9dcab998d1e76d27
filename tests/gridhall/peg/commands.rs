//! `gridhall peg`, and boards of the instructor's own.

use std::fs;

use gridhall::peg::{Goal, Pegboard, Shape};
use serde_json::json;

use super::assert_wins;
use crate::harness::{Folder, assert_has, words};

const ARROW: &str = "  X\n XXX\nXXOXX\n XXX\n XXX\n";

#[test]
fn solve_answers_each_line_in_order_and_names_the_bad_ones() {
    let folder = Folder::new();
    let lines = "position,label\n\nxxoxo ignored\n# a comment\nXOOOX\nXXO\nXXOYO\nOOXOO\n";
    fs::write(folder.path("p.txt"), lines).unwrap();
    let run = folder.command(&words("peg solve --board 1x5 --finish 0,4 p.txt")).output().unwrap();
    assert_eq!(run.status.code(), Some(1));
    assert_eq!(run.stdout, b"0 0 0 2, 0 2 0 4\nunsolvable\ninvalid\ninvalid\nunsolvable\n");
    let messages = String::from_utf8(run.stderr).unwrap();
    assert_has(&messages, "line 6: the board has 5 holes, and this position has 3");
    assert_has(&messages, "line 7: hole 0 3 is neither X nor O");
}

#[test]
fn solve_takes_an_opening_and_says_when_its_budget_is_spent() {
    let folder = Folder::new();
    let mut board = Pegboard::new(Shape::named("english").unwrap()).with_goal(Goal::Start);
    board.remove_first_peg(3, 3).unwrap();
    assert_wins(board, &folder.run(&words("peg solve --board english --start 3,3 --finish 3,3")));
    assert_eq!(folder.run(&words("peg solve --board european --start 3,3")), "unsolvable\n");
    let cramped = words("peg solve --board wiegleb --start 0,4 --finish start --memory 1");
    assert_has(&folder.fail(1, &cramped), "more --memory");
}

#[test]
fn analyze_counts_a_game_or_maps_the_starts() {
    let folder = Folder::new();
    assert_eq!(
        folder.json(&words("peg analyze --board 4x4 --jumps orthogonal --start 0,1 --json")),
        [
            json!({"reachable": 1871, "winning": 945, "solutions": 210_422, "finishes": [[0, 2], [3, 2]]})
        ]
    );
    let only =
        words("peg analyze --board 4x4 --jumps orthogonal --start 0,1 --json --only winning");
    assert_eq!(folder.json(&only), [json!({"winning": 945})]);
    let screens = ["european", "triangle5 --start 0,0"]
        .map(|b| folder.run(&words(&format!("peg analyze --board {b}"))));
    insta::assert_snapshot!(screens.join("\n"));
}

#[test]
fn what_cannot_be_done_is_refused_clearly() {
    let folder = Folder::new();
    for (code, flags, cause) in [
        (1, "--board 7x7 --start 3,3 --memory 2", "needs more than its 2 MiB"),
        (1, "--board nowhere.txt", "there is no file nowhere.txt"),
        (2, "--board englsh", "a board is RxC, english"),
        (2, "--board english --start 0,0", "no hole there"),
        (2, "--board triangle5 --jumps diagonal", "cannot be changed"),
        (2, "--board 4x4 --finish 3", "such as 3,3"),
    ] {
        assert_has(&folder.fail(code, &words(&format!("peg analyze {flags}"))), cause);
    }
}

#[test]
fn a_drawn_board_is_solved_from_its_file_and_played_by_its_name() {
    let folder = Folder::new();
    fs::create_dir(folder.path("course")).unwrap();
    fs::write(folder.path("course/arrow.txt"), format!("jumps: diagonal\n{ARROW}")).unwrap();
    fs::write(folder.path("course/c.toml"), "[boards]\nArrow = 'arrow.txt'").unwrap();

    let line = folder.run(&words("peg solve --board course/arrow.txt --drawn"));
    let script = format!("boards\npeg arrow\n{}", line.replace(", ", "\n"));
    let played = folder.pipe(&words("play --config course/c.toml"), &script);
    assert_has(&played, "peg arrow");
    assert_has(&played, "You win");

    fs::remove_dir_all(folder.path("course")).unwrap();
    assert_has(&folder.run(&["replay", "1"]), "Pegboard arrow, diagonal jumps: 1 peg left");
}

#[test]
fn a_server_does_not_start_with_a_bad_board() {
    let folder = Folder::new();
    fs::write(folder.path("arrow.txt"), ARROW).unwrap();
    fs::write(folder.path("bad.txt"), "XXX\nX?X").unwrap();
    for (line, cause) in [
        ("a = 'bad.txt'", "bad.txt is not a board: line 2"),
        ("english = 'arrow.txt'", "gridhall's own"),
    ] {
        fs::write(folder.path("c.toml"), format!("[boards]\n{line}")).unwrap();
        assert_has(&folder.fail(1, &words("serve --listen 127.0.0.1:0 --config c.toml")), cause);
    }
}

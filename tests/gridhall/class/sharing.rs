//! One player's puzzle, for another.

use super::{Lab, assignment};
use crate::harness::{Folder, PUZZLE, Player, assert_has, assert_lacks, rows};

/// The two lines that `share` gives: the short one, and the one for any server.
fn share(player: &mut Player) -> [String; 2] {
    let reply = player.say("share");
    let lines: Vec<_> = reply.lines().collect();
    [lines[0].split_once(": ").unwrap().1, lines[2]].map(String::from)
}

#[test]
fn a_dealt_or_a_loaded_puzzle_is_had_again_from_its_start() {
    let folder = Folder::new();
    let server = folder.serve(&[]);
    let [mut giver, mut taker] = [(); 2].map(|()| server.connect());
    for request in ["sudoku jigsaw hard", &format!("sudoku load {PUZZLE}"), "peg puzzle"] {
        let opening = giver.say(request);
        giver.say("hint apply");
        let [short, long] = share(&mut giver);
        assert!(short.len() <= "play ".len() + 8, "{short}");
        assert_eq!(rows(&taker.say(&short.to_uppercase())), rows(&opening));
        assert_eq!(rows(&Folder::new().pipe(&["play"], &long))[4..], rows(&opening));
        assert_has(&taker.say(&format!("{short}c")), "No puzzle here has that code");
    }
}

#[test]
fn an_assignment_has_no_code_and_a_shared_puzzle_no_help_or_grade_that_could_give_one_away() {
    let lab = Lab::new(&assignment("work", "sudoku", "easy"));
    let mut ada = lab.student("001");
    assert_has(&ada.say_all(&["assignment work", "share"]), "cannot be shared");
    assert_has(&ada.say("new"), "type restart");
    assert_lacks(&ada.say(&format!("sudoku load {PUZZLE}")), "easy");

    ada.say("sudoku");
    let [short, _] = share(&mut ada);
    assert_has(&ada.say_all(&[&short, "hint"]), "no help on this board");
}

//! The gradebook.

use gridhall::sudoku::{Board, Puzzle, Solver};
use itertools::Itertools;

use super::{LOSE, Lab, ROW, WIN, assignment, import};
use crate::harness::CANVAS;
use crate::harness::{Folder, assert_has, assert_lacks, words};

/// Ada wins at her second attempt, José is stuck, and the third student never comes.
fn after_a_lab() -> Lab {
    let lab = Lab::new(ROW);
    let [mut ada, mut jose] = ["001", "002"].map(|id| lab.student(id));
    for student in [&mut ada, &mut jose] {
        student.say_all(&["assignment row", LOSE[0], "0 1 0 3", LOSE[1]]);
    }
    ada.say_all(&["restart", "restart", WIN[0], WIN[1], WIN[2], "restart", LOSE[0]]);
    lab
}

#[test]
fn every_student_is_marked_up_to_their_first_win() {
    let lab = after_a_lab();
    let columns = "name status points progress attempts moves hints session";
    assert_eq!(
        ["001", "002", "003"].map(|id| lab.marks(id, columns)),
        [
            "Ada Byron|won|10|1 peg left|2|5|0|1",
            "José Núñez|unfinished|0|2 pegs left|1|2|0|2",
            "'=1+1|not started|0|||||"
        ]
    );
    assert!(lab.folder.run(&words("report --format csv")).starts_with("\u{feff}id,name,"));
    assert_has(
        &lab.folder.run(&["report"]),
        "002  José Núñez  row         unfinished   0/10    2 pegs left",
    );
}

#[test]
fn a_stored_result_earns_nothing_and_an_illegal_move_is_named() {
    let lab = after_a_lab();
    let edit = |from, to| {
        lab.folder
            .journal()
            .execute(
                "UPDATE events SET event = replace(event, ?1, ?2) WHERE session = 2",
                [from, to],
            )
            .unwrap()
    };
    edit("stuck", "won");
    assert_eq!(lab.marks("002", "points"), "0");
    edit("0 2 0 0", "0 3 0 0");
    assert_has(&lab.folder.fail(1, &["report"]), "gridhall verify 2 says how");
}

#[test]
fn a_sudokus_progress_counts_only_the_right_squares() {
    let lab = Lab::new(&ROW.replace("'peg'", "'sudoku'").replace("1x4", "..3..4.22.4..3.1"));
    let reply = lab.student("001").say_all(&["assignment row", "1 2 2", "2 1 1"]);
    assert_has(&reply, "7 squares left");
    assert_eq!(lab.marks("001", "progress"), "1 of 9 squares right");
}

#[test]
fn a_wide_report_keeps_the_rosters_identifying_columns_and_none_of_its_grades() {
    let folder = Folder::new();
    folder.write("class.toml", ROW);
    let code = &import(&folder, CANVAS)["00123"];
    folder.pipe(
        &words("play --config class.toml"),
        &format!("login 00123 {code}\nassignment row\n{}", WIN.join("\n")),
    );
    assert_eq!(
        folder.run(&words("report --format csv --wide")),
        "\u{feff}Student,ID,SIS User ID,SIS Login ID,Section,row\n\
         \"Byron, Ada\",5501,00123,abyron,CS 101,10\n\"Núñez, José\",5502,00456,jnunez,CS 101,\n"
    );
}

#[test]
fn the_page_shows_where_the_class_went_wrong_and_keeps_names_as_text() {
    let lab = after_a_lab();
    import(&lab.folder, "id,name\n004,<script>alert(1)</script>\n");
    let page = lab.folder.run(&words("report --format html"));
    for part in ["2 students went wrong at the same place", "4 pegs left", "1 won", "2 not started"]
    {
        assert_has(&page, part);
    }
    let help = page.split_once("<h2>Who needs help").unwrap().1.split_once("</section>").unwrap().0;
    assert_has(help, "gridhall replay 002 row");
    assert_lacks(help, "Ada");
    assert_has(&page, "&lt;script&gt;alert");
    assert_lacks(&page, "<script>alert");
}

#[test]
fn one_mistake_is_counted_together_in_every_shuffle_and_single_ones_are_no_pattern() {
    let puzzle =
        "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79";
    let lab = Lab::new(&(assignment("s", "sudoku", puzzle) + "versions = 'each'"));
    let page = || lab.folder.run(&words("report --format html"));
    for id in ["001", "002", "003"] {
        let mut student = lab.student(id);
        student.say("assignment s");
        let game = lab.folder.json(&["export", id, "s"]).remove(1);
        let own: Puzzle =
            game["setup"].as_str().unwrap().rsplit(' ').next().unwrap().parse().unwrap();
        let (board, solution) = (Board::new(&own).unwrap(), Solver::PATIENT.solve(&own).unwrap());
        // In any shuffle, the squares with most possibilities are the same few.
        let squares = board.squares().iter().filter(|it| it.state().value().is_none());
        for square in squares.max_set_by_key(|it| it.state().possibilities().len()) {
            let place = square.place();
            let wrong =
                square.state().possibilities().iter().find(|&it| Some(it) != solution.digit(place));
            student.say_all(&[
                &format!("{} {} {}", place.row() + 1, place.col() + 1, wrong.unwrap()),
                "undo",
            ]);
        }
        if id == "001" {
            assert_has(&page(), "There is no pattern");
        }
    }
    assert_has(&page(), "3 students went wrong at the same place");
}

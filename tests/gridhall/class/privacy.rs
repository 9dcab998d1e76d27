//! Giving a student their data, and erasing it.

use std::fs;
use std::path::{Path, PathBuf};

use rustix::process::Signal;

use super::{Lab, ROW, WIN, import, in_hours};
use crate::harness::{Folder, Player, assert_has, assert_lacks, resume_code, words};

const ROSTER: &str =
    "id,name,email,section\nzq771,Zelda Quux,zelda@example.edu,Owls\n002,José Núñez,,B\n";

/// Zelda leaves a trace in every table that can have one, and is still connected.
fn busy_lab(lab: Lab) -> (Lab, Player) {
    let mut guest = lab.server.connect();
    guest.say_all(&["name Wombat", "peg 5x5", "2 2"]);
    let mut zelda = lab.server.connect();
    zelda.say(&format!("resume {}", resume_code(&guest.greeting)));
    zelda.say_all(&[&lab.login_line("zq771"), "name Numbat", "hint", "peg 1x4"]);
    zelda.say_all(&[&WIN[..], &["assignment row"], &WIN].concat());
    lab.win("002", "row");
    import(&lab.folder, "id,name,section\nzq771,Zelda Xyzzy,Bats\n");
    lab.folder.run(&words("grade set zq771 row 3 --why measles"));
    lab.folder.run(&[
        "grade",
        "set",
        "002",
        "row",
        "9",
        "--why",
        "helped Zelda Quux, as QUUX says",
    ]);
    (lab, zelda)
}

fn settings() -> String {
    format!(
        "{ROW}hints = true\ndue = {}\nextensions = {{ 'Zelda Quux' = {} }}",
        in_hours(1),
        in_hours(2)
    )
}

fn files_in(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    paths.flat_map(|path| if path.is_dir() { files_in(&path) } else { vec![path] }).collect()
}

#[test]
fn an_export_has_all_of_a_students_own_and_nothing_of_anyone_elses() {
    let (lab, _zelda) = busy_lab(Lab::with_roster(ROSTER, &settings()));
    let export = lab.folder.run(&words("roster export zq771"));
    for own in [
        "Quux",
        "Xyzzy",
        "zelda@",
        "Owls",
        "Bats",
        "Wombat",
        "Numbat",
        "measles",
        "127.0.0.1",
        "5x5",
        WIN[2],
    ] {
        assert_has(&export, own);
    }
    assert_lacks(&export, "José");
    assert_lacks(&export, "helped Zelda");
    let all = lab.folder.json_document(&words("roster export zq771"));
    assert_eq!(all["this_term"]["sessions"].as_array().unwrap().len(), 2);
    assert!(all["this_term"]["marks"][0]["extended_to"].is_string());
}

#[test]
fn an_erased_student_is_in_no_file_of_the_folder_and_the_others_still_verify() {
    let (Lab { server, folder, .. }, _) = busy_lab(Lab::with_roster(ROSTER, &settings()));
    server.stop(Signal::TERM);
    folder.run(&words("backup gridhall-data/copy.sqlite"));
    folder.run(&words("restore gridhall-data/copy.sqlite"));
    folder.run(&words("term end autumn"));
    let codes = import(&folder, ROSTER);
    let server = folder.serve(&words("--config class.toml"));
    let (lab, zelda) = busy_lab(Lab { server, folder, codes });

    assert_has(&lab.folder.fail(1, &words("roster erase zq771")), "nothing was deleted");
    assert_has(&lab.folder.fail(1, &words("roster erase Zelda --yes")), "no student has the id");
    assert_has(
        &lab.folder.outputs(&words("roster erase ZQ771 --yes")).1,
        "Take their extension out",
    );
    assert_has(&zelda.rest(), "instructor has ended this session");
    let files = files_in(&lab.folder.path("gridhall-data"));
    assert_eq!(
        files.iter().filter(|it| it.extension().is_some_and(|it| it == "sqlite")).count(),
        4
    );
    for path in files.iter().filter(|path| path.is_file()) {
        let text = String::from_utf8_lossy(&fs::read(path).unwrap()).to_lowercase();
        for trace in
            ["zq771", "zelda", "quux", "xyzzy", "owls", "wombat", "numbat", "measles", "5x5"]
        {
            assert!(!text.contains(trace), "{} has {trace}", path.display());
        }
    }
    for term in ["verify", "verify --term autumn"] {
        assert_has(&lab.folder.run(&words(term)), "Verified 1 session,");
    }
    assert_eq!(lab.marks("002", "points why"), "9|helped [erased], as [erased] says");
    assert_has(&lab.student("002").say("scores"), "No win");
    assert_has(&lab.server.connect().say(&lab.login_line("zq771")), "do not match");
}

#[test]
fn a_file_that_is_no_journal_or_cannot_be_read_is_named() {
    let lab = Lab::with_roster(ROSTER, "");
    lab.folder.write("gridhall-data/roster.csv", ROSTER);
    lab.folder.run(&words("backup whole.sqlite"));
    lab.folder.write(
        "gridhall-data/cut.sqlite",
        &fs::read(lab.folder.path("whole.sqlite")).unwrap()[..9000],
    );
    let remarks = lab.folder.fail(1, &words("roster erase zq771 --yes"));
    assert_has(&remarks, "roster.csv is not a journal, and still has");
    assert_has(&remarks, "cut.sqlite may still have them");
    assert_lacks(&lab.folder.run(&words("roster list")), "Zelda");
}

#[test]
fn someone_else_who_had_the_id_in_an_earlier_term_is_neither_exported_nor_erased() {
    let folder = Folder::new();
    import(&folder, "id,name\n1,Ada Byron\n");
    folder.run(&words("term end autumn"));
    import(&folder, "id,name\n1,Ada Jones\n");
    assert_lacks(&folder.run(&words("roster export 1")), "Byron");
    assert_has(&folder.outputs(&words("roster erase 1 --yes")).1, "where that id is Ada Byron");
    assert_has(&folder.run(&words("roster export 1")), "Byron");
}

#[test]
fn erasing_a_namesake_takes_no_ones_extension() {
    let due =
        format!("{ROW}due = {}\nextensions = {{ 'Zelda Quux' = {} }}", in_hours(-1), in_hours(1));
    let lab = Lab::with_roster(ROSTER, &due);
    lab.win("zq771", "row");
    import(&lab.folder, "id,name\n9,Zelda Quux\n");
    assert_lacks(&lab.folder.outputs(&words("roster erase 9 --yes")).1, "extension");
    assert_eq!(lab.marks("zq771", "points"), "10");
}

//! Roster files, and the commands that change the roster.

use std::fs;
use std::os::unix::fs::PermissionsExt;

use itertools::Itertools;

use super::{Lab, ROSTER, ROW, WIN, codes, import};
use crate::harness::{Folder, assert_has, assert_lacks, words};

#[test]
fn another_encoding_is_read_when_it_is_marked_or_named_and_never_guessed() {
    let folder = Folder::new();
    folder.write("excel.csv", b"id,name\r\n1,Jos\xe9\r\n");
    assert_has(&folder.fail(1, &words("roster import excel.csv")), "line 2 is not UTF-8");
    assert!(!folder.path("gridhall-data").exists());
    assert_has(&folder.run(&words("roster import excel.csv --encoding windows-1252")), "1,José,");
    folder.write(
        "wide.csv",
        "\u{feff}id\tname\r\n2\tZoë\r\n".encode_utf16().flat_map(u16::to_le_bytes).collect_vec(),
    );
    assert_has(&folder.run(&words("roster import wide.csv")), "2,Zoë,");
}

#[test]
fn importing_again_changes_no_code_even_if_zeros_or_the_best_column_have_changed() {
    let folder = Folder::new();
    assert_eq!(import(&folder, "username,student id,name\nab,001,Ada\njn,,José\n").len(), 2);
    let new = import(&folder, "username,student id,name\nab,001,Ada B\njn,002,José\nzz,003,Zoë\n");
    assert_eq!(new.keys().collect_vec(), ["zz"]);
    assert_has(&folder.run(&words("roster list")), "ab  Ada B\n");

    let lab = Lab::new("");
    assert!(import(&lab.folder, &ROSTER.replace("00", "")).is_empty());
    lab.student("001");
    assert_eq!(import(&lab.folder, "id,name\n001,Ada Byron\n1,Another\n").len(), 1);
}

#[test]
fn slips_are_private_escaped_and_never_overwrite_unprinted_codes() {
    let folder = Folder::new();
    folder.write("a.csv", "id,name\n1,<b>Ada\n");
    folder.write("b.csv", "id,name\n2,Bo\n");
    let codes = codes(&folder.run(&words("roster import a.csv --slips s.html --address lab:99")));
    folder.run(&words("roster import a.csv --slips s.html"));
    assert_has(&folder.fail(1, &words("roster import b.csv --slips s.html")), "already exists");
    assert_has(&folder.fail(1, &words("roster import b.csv --slips no/s.html")), "cannot write");
    assert_lacks(&folder.run(&words("roster list")), "Bo");

    let page = fs::read_to_string(folder.path("s.html")).unwrap();
    for part in ["nc lab 99", &format!("login 1 {}", codes["1"]), "&lt;b&gt;Ada"] {
        assert_has(&page, part);
    }
    assert_eq!(folder.path("s.html").metadata().unwrap().permissions().mode() & 0o077, 0);
}

#[test]
fn a_running_server_takes_up_an_import_a_reset_and_a_removal() {
    let folder = Folder::new();
    folder.write("class.toml", ROW);
    let server = folder.serve(&words("--config class.toml"));
    assert_lacks(&server.connect().greeting, "login");
    let mut lab = Lab { codes: import(&folder, ROSTER), folder, server };
    assert_has(&lab.server.connect().greeting, "login ID CODE");

    let (mut ada, mut jose) = (lab.student("001"), lab.student("002"));
    ada.say("assignment row");
    ada.say_all(&WIN);
    let old = lab.login_line("001");
    lab.codes.extend(codes(&lab.folder.run(&words("roster reset 001"))));
    assert_has(&ada.rest(), "staff have changed your code");
    assert_has(&lab.server.connect().say(&old), "do not match");
    assert_has(&jose.say("assignments"), "row");

    let ada = lab.student("001");
    assert_has(&lab.folder.fail(1, &words("roster remove 001 nobody")), "no student has the id");
    lab.folder.run(&words("roster remove 001"));
    assert_has(&ada.rest(), "instructor has ended this session");
    assert_lacks(&lab.folder.run(&["report"]), "Ada");
    assert_eq!(import(&lab.folder, ROSTER).len(), 1);
    assert_eq!(lab.marks("001", "points"), "10");
    assert_eq!(codes(&lab.folder.run(&words("roster reset --all"))).len(), 3);
}

#[test]
fn each_kind_of_saved_roster_gives_its_students_and_a_second_import_adds_no_one() {
    for (name, ids) in [
        ("d2l-hash-ids.csv", ["00481201", "00481202"]),
        ("google-classroom.csv", ["iq@example.edu", "ot@example.edu"]),
        ("no-header.lst", ["481201", "481202"]),
        ("workbook.xlsx", ["481201", "481202"]),
    ] {
        let folder = Folder::new();
        let path = format!("{}/tests/fixtures/saved/roster-{name}", env!("CARGO_MANIFEST_DIR"));
        let import = || codes(&folder.run(&["roster", "import", &path]));
        assert_eq!(import().keys().sorted().collect_vec(), ids, "{name}");
        assert!(import().is_empty());
        assert_has(&folder.run(&words("roster list")).to_lowercase(), "quill");
    }
}

#[test]
fn another_systems_file_finds_students_by_a_shared_address_or_an_id_that_kept_its_hash() {
    let folder = Folder::new();
    import(&folder, "id,name,email\n001,Ada Byron,ada@example.edu\n002,Bo Li,\n");
    folder.journal().execute("UPDATE students SET id = '#002' WHERE id = '002'", []).unwrap();
    assert!(import(&folder, "Email,Name\nADA@example.edu,Ada King\n").is_empty());
    assert!(import(&folder, "OrgDefinedId,Name\n#002,Bo Li\n").is_empty());
    assert_eq!(folder.run(&words("roster list")), "ID    NAME\n001   Ada King\n#002  Bo Li\n");
}

#[test]
fn an_import_names_who_is_missing_and_drops_them_only_if_asked() {
    let lab = Lab::new(ROW);
    lab.win("002", "row");
    lab.folder.write("later.csv", "id,name\n001,Ada Byron\n003,=1+1\n");
    assert_has(&lab.folder.outputs(&words("roster import later.csv")).1, "\n  José Núñez (002)");
    let jose = lab.student("002");
    assert_has(
        &lab.folder.outputs(&words("roster import later.csv --drop-missing")).1,
        "Dropped 1",
    );
    assert_has(&jose.rest(), "instructor has ended this session");
    assert_eq!(codes(&lab.folder.run(&words("roster add 002"))).len(), 1);
    assert_eq!(lab.marks("002", "name points"), "José Núñez|10");
}

#[test]
fn one_student_is_added_without_a_file_and_never_over_another() {
    let mut lab = Lab::new(ROW);
    lab.codes.extend(codes(&lab.folder.run(&words("roster add 1 Bo Li --section B"))));
    assert_has(&lab.win("1", "row"), "for 10 points");
    assert_has(&lab.folder.fail(1, &words("roster add 001 Cy Young")), "the id of Ada Byron");
    assert_has(&lab.folder.fail(1, &["roster", "add", "Cy Young"]), "has a blank");
}

#[test]
fn a_known_student_may_lack_their_id_and_the_wrong_file_drops_no_one() {
    let folder = Folder::new();
    let class = (1..=9).map(|id| format!("{id},u{id},Ada\n")).join("");
    import(&folder, &format!("id,username,name\n{class}"));
    assert!(import(&folder, "id,username,name\n1,u1,Ada\n,u2,Ada\n").is_empty());
    folder.write("other.csv", "id,name\n77,Bo\n");
    assert_has(&folder.fail(1, &words("roster import other.csv --drop-missing")), "would drop 9");
    assert_eq!(folder.run(&words("roster list")).lines().count(), 10);
}

#[test]
fn a_workbook_with_several_lists_needs_one_named() {
    let folder = Folder::new();
    folder.write("tabs.xlsx", include_bytes!("../../fixtures/saved/roster-two-sheets.xlsx"));
    assert_has(&folder.fail(1, &words("roster import tabs.xlsx")), "--sheet: \"A\", \"B\"");
    assert_has(&folder.run(&words("roster import tabs.xlsx --sheet b")), "\n481202,Oz Tarn,");
}

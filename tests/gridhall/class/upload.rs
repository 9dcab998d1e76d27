//! Grades that go back to a course system.

use itertools::Itertools;

use super::{Lab, ROW, import, in_hours};
use crate::harness::{CANVAS, assert_has, words};

const ROSTER: &str =
    "id,name,email\n00123,Ada Byron,ada@example.edu\n00456,José Núñez,jn@example.edu\n";

/// Ada has won 2.5 points, and José is past his due time with nothing.
fn after_the_due_time(roster: &str) -> Lab {
    let row = ROW.replace("10", "2.5") + "column = 'Lab 1'\n";
    let extension = format!("due = {}\nextensions = {{ 00123 = {} }}", in_hours(-1), in_hours(1));
    let lab = Lab::with_roster(roster, &(row + &extension));
    lab.win("00123", "row");
    lab
}

/// The copy, and what was said about it.
fn fill(lab: &Lab, file: &str) -> (String, String) {
    lab.folder.write("export.csv", file);
    let (copy, account) = lab.folder.outputs(&words("report --into export.csv"));
    (String::from_utf8(copy).unwrap(), account)
}

/// In each file, `A` and `J` stand in the cells of Ada and José, before what those hold at first.
#[test]
fn each_systems_export_comes_back_with_only_our_cells_changed() {
    let lab = after_the_due_time(ROSTER);
    for (file, empty, adas) in [
        (
            "\u{feff}Student,ID,SIS User ID,Section,Lab 10 (7),Lab 1 (9002),Total\r\n  Points Possible,,,,5,2.50,(read only)\r\n\
             \"Byron, Ada\",456,00123,S,9.00,<A>,1\r\n\"Núñez, José\",123,00456,S,EX,<J>,\r\n\"Student, Test\",9,,S,,,\r\n",
            "",
            "2.5",
        ),
        (
            "Vorname;Nachname;E-Mail-Adresse;Aufgabe: Lab 1 (Punkte);Aufgabe: Lab 1 (Prozentsatz);Test (Punkte)\n\
             José;Núñez;JN@example.edu;<J>;-;7,50\n\nAda;Byron;ada@example.edu;<A>;-;-",
            "-",
            "2,5",
        ),
        (
            "\"Username\",\"Student ID\",\"Lab 1 [Total Pts: 2.5 Score] |12345\"\n\
             \"ab\",\"123\",\"<A>\"\n\"jn\",\"456\",\"<J>\"\n\"x_previewuser\",\"\",\"\"\n",
            "Needs Grading",
            "2.5",
        ),
        (
            "OrgDefinedId,Lab 1 Points Grade <Numeric MaxPoints:2.5>,End-of-Line Indicator\n#00123,<A>,#\n#00456,<J>,#\n",
            "",
            "2.5",
        ),
    ] {
        let with = |ada, jose| file.replace("<A>", ada).replace("<J>", jose);
        let (copy, account) = fill(&lab, &with(empty, empty));
        assert_eq!(copy, with(adas, "0"));
        assert_has(&account, "2 cells filled.\nMatched 2 of 2");
        assert_eq!(fill(&lab, &copy).0, copy);
    }
}

#[test]
fn a_file_keeps_its_encoding_and_a_short_row_is_made_long_enough() {
    let lab = after_the_due_time(ROSTER);
    let wide = |text: &str| text.encode_utf16().flat_map(u16::to_le_bytes).collect_vec();
    let file = "\u{feff}Student ID\tName\tx\tLab 1\r\n00456\tJosé\r\n";
    lab.folder.write("export.xls", wide(file));
    let copy = lab.folder.outputs(&words("report --into export.xls")).0;
    assert_eq!(copy, wide(&file.replace("José", "José\t\t0")));
}

#[test]
fn an_excusal_and_a_score_that_gridhall_has_nothing_for_are_kept_and_named() {
    let lab = after_the_due_time(ROSTER);
    let file = |ada, jose| {
        format!(
            "Student,ID,SIS User ID,Section,Lab 1 (9)\nPoints Possible,,,,5\nAda,1,00123,,{ada}\nJosé,2,00456,,{jose}\nCy,3,7,,\n"
        )
    };
    let (copy, account) = fill(&lab, &file("EX", "2"));
    assert_eq!(copy, file("EX", "2"));
    for remark in ["kept \"EX\"", "kept 2,", "Cy (7) is not on the roster", "is out of 5"] {
        assert_has(&account, remark);
    }
    lab.folder.run(&words("grade set 00456 row 0 --why copied"));
    let (copy, account) = fill(&lab, &file("1", "2"));
    assert_eq!(copy, file("2.5", "0"));
    assert_has(&account, "changed 1 to 2.5");
    lab.folder.run(&words("grade set 00456 row excused --why ill"));
    assert_eq!(fill(&lab, &file("2.50", "")).0, file("2.50", "EX"));
    assert_has(&fill(&lab, "id,Lab 1\n00456,\n").1, "excuse them in the course system too");
}

#[test]
fn points_that_can_still_be_earned_are_not_posted() {
    let lab = Lab::with_roster(ROSTER, &format!("{ROW}due = {}", in_hours(1)));
    let (copy, account) = fill(&lab, "id,row\n00123,\n");
    assert_eq!(copy, "id,row\n00123,\n");
    assert_has(&account, "0 cells filled, 1 not final yet");
    assert_has(&account, "Not in the file: José Núñez (00456)");
}

#[test]
fn a_file_that_fits_nothing_or_fits_twice_is_refused_with_the_cause() {
    let lab = after_the_due_time(ROSTER);
    for (file, cause) in [
        ("id,Lab 2\n00123,\n", "none of its columns"),
        ("id,Lab 1\n9,\n", "none of its students"),
        ("id,Lab 1 (1),Lab 1 (2)\n00123,,\n", "fits several columns"),
        ("", "is empty"),
    ] {
        lab.folder.write("export.csv", file);
        assert_has(&lab.folder.fail(1, &words("report --into export.csv")), cause);
    }
}

#[test]
fn a_wide_report_keeps_the_course_systems_columns_whoever_is_added_later() {
    let lab = after_the_due_time(CANVAS);
    import(&lab.folder, "ID,name\n00789,Bo Li\n00123,Ada Byron\n");
    assert_eq!(
        lab.folder.run(&words("report --format csv --wide")),
        "\u{feff}Student,ID,SIS User ID,SIS Login ID,Section,Lab 1\n\"Byron, Ada\",5501,00123,abyron,CS 101,2.5\n\
         \"Núñez, José\",5502,00456,jnunez,CS 101,0\nBo Li,,00789,,,0\n"
    );
}

#[test]
fn a_file_in_a_language_that_is_not_known_is_filled_by_a_whole_heading() {
    let lab = after_the_due_time(ROSTER);
    let file = |grade| format!("Etunimi;Sukunimi;Tunnistenumero;Lab 1\nAda;Byron;00123;{grade}\n");
    assert_eq!(fill(&lab, &file("-")).0, file("2.5"));
}

#[test]
fn a_row_that_has_a_students_id_and_nothing_else_of_theirs_is_left_alone() {
    let lab = after_the_due_time(ROSTER);
    let file = "id,name,email,Lab 1\n00123,Ada Smith,as@example.edu,\n";
    let (copy, account) = fill(&lab, file);
    assert_eq!(copy, file);
    assert_has(&account, "has the id of Ada Byron (00123), and is left alone");
    assert_has(
        &lab.folder.fail(1, &words("roster import export.csv")),
        "on the roster as Ada Byron",
    );

    let file = |ada| {
        format!(
            "Student,ID,SIS User ID,Section,Lab 1\nAda Smith,123,,,\nAda Byron,7,00123,,{ada}\n"
        )
    };
    assert_eq!(fill(&lab, &file("")).0, file("2.5"));
}

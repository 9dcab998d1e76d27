//! Rosters as course systems and people save them.

use itertools::Itertools;

use super::{ColumnChoice, RosterFile};
use crate::testing::{CANVAS, assert_has};

fn read(text: &str) -> Result<String, String> {
    let roster =
        RosterFile::read(text, &ColumnChoice::default(), &[]).map_err(|cause| cause.to_string())?;
    Ok(roster.students.iter().map(|student| format!("{} {}", student.id, student.name)).join("; "))
}

#[test]
fn each_course_systems_export_gives_its_students() {
    assert_eq!(read(CANVAS).unwrap(), "00123 Byron, Ada; 00456 Núñez, José");
    for file in [
        "First name,Last name,ID number,Institution,Department,Email address,Course total (Real)\n\
         Ada,Byron,00123,,,ada@example.edu,-\nJosé,Núñez,00456,,,jose@example.edu,-",
        "\"Last Name\",\"First Name\",\"Username\",\"Student ID\",\"Last Access\",\"Availability\"\r\n\
         \"Byron\",\"Ada\",\"00123\",\"\",\"\",\"Yes\"\r\n\"Núñez\",\"José\",\"00456\",\"\",\"\",\"Yes\"\r\n",
        "sep=;\nCS 101, autumn;;\n;;\nNAME;Surname;Student No.\nAda;Byron;=\"00123\"\n\n José ;Núñez;'00456\n;;\n",
        "id\tname\r00123\tAda  Byron\rid\tname\r00456\t\"José\nNúñez\"\r00123\tAda Byron\rExported on Monday",
    ] {
        assert_eq!(read(file).unwrap(), "00123 Ada Byron; 00456 José Núñez", "{file}");
    }
}

#[test]
fn a_file_that_could_be_misread_is_refused_with_its_line() {
    for (file, cause) in [
        ("1,Ada\n2,Bo\n", "no row has a heading"),
        ("id,name\n\n", "no students"),
        ("id,name\n1,Ada\n,Bo\n", "line 3: the cell under \"id\" is empty"),
        ("id,name\n1,Ada\n1,Bo\n", "lines 2 and 3"),
        ("id,name\n1,Byron, Ada\n", "line 2: there are more cells"),
        ("id,name,x\n1,Ada,\"a\n2,Bo,b\n", "line 2: a quotation mark"),
        ("id,name\n1.23457E+11,Ada\n", "line 2: a spreadsheet has rounded"),
        ("id,name\n12 34,Ada\n", "line 2: the id \"12 34\" has a blank"),
    ] {
        assert_has(&read(file).unwrap_err(), cause);
    }
}

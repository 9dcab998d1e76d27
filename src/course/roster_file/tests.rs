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
fn moodle_is_read_in_each_big_european_language() {
    for header in [
        "Vorname,Nachname,ID-Nummer,E-Mail-Adresse",
        "Prénom,\"Nom de famille\",\"Numéro d’identification\",\"Adresse de courriel\"",
        "Nombre,Apellido(s),Número de ID,Dirección de correo",
        "Nome,Cognome,Codice identificativo,Indirizzo email",
        "Nome,Sobrenome,Número de identificação,Endereço de e-mail",
        "Voornaam,Achternaam,ID-nummer,E-mailadres",
        "Imię,Nazwisko,Numer ID,E-mail",
        "Имя,Фамилия,Индивидуальный номер,Адрес электронной почты",
    ] {
        let file = format!("{header}\nAda,Byron,00123,ada@example.edu\n");
        assert_eq!(read(&file).unwrap(), "00123 Ada Byron", "{header}");
    }
}

#[test]
fn a_file_with_no_header_is_read_by_what_its_cells_look_like() {
    for file in [
        "00123.0,Ada Byron\n00456.0,José Núñez",
        "CS 101, spring\n\n1;Ada;Byron;00123;ada@example.edu\n2;José;Núñez;00456;jn@example.edu\n",
        "Lab A\n00123 Ada Byron\n00456 José Núñez",
        "kod\tjmeno\n00123\tAda Byron\n00456\tJosé Núñez\n",
    ] {
        assert_eq!(read(file).unwrap(), "00123 Ada Byron; 00456 José Núñez", "{file}");
    }
    assert_eq!(read("a@example.edu\nb@example.edu\n").unwrap(), "a@example.edu ; b@example.edu ");
    assert_eq!(read("Ada Byron <a@example.edu>").unwrap(), "a@example.edu Ada Byron");
}

#[test]
fn no_student_is_taken_for_a_header_or_a_sum() {
    assert_eq!(
        read("ab,Ada Byron\nbl2,Bo Li\ncw3,Cy Wu").unwrap(),
        "ab Ada Byron; bl2 Bo Li; cw3 Cy Wu"
    );
    assert_eq!(read("first,last,id\nTotal,Jones,1\nTotal,,1\n").unwrap(), "1 Total Jones");
}

#[test]
fn github_classrooms_identifier_is_the_id_even_if_it_is_a_name() {
    let file = "identifier,github_username,github_id,name\n123,ab,77,Ada\n\"Li, Bo\",,,\n";
    assert_eq!(read(file).unwrap(), "123 Ada; Li.Bo Li, Bo");
}

#[test]
fn staff_and_preview_users_are_not_students() {
    let file = "Name,SID,Role\nAda,1,Student\nBo,2,TA\nCy,,Instructor\nDi,4,Teilnehmer/in\n\
                Ed,ed_previewuser,Student\nFay,6,\"Trainer/in\"\nGus,7,Estudiante\nHal,8,\n";
    assert_eq!(read(file).unwrap(), "1 Ada; 4 Di; 7 Gus; 8 Hal");
}

#[test]
fn a_student_who_is_listed_for_each_section_is_in_both() {
    let file = "id,name,section\n1,Ada,Lab A\n1,Ada,Lecture\n1,Ada,lab a\n";
    let roster = RosterFile::read(file, &ColumnChoice::default(), &[]).unwrap();
    assert_eq!(roster.students.iter().map(|it| &it.sections).join("|"), "Lab A, Lecture");
}

#[test]
fn a_file_that_could_be_misread_is_refused_with_its_line() {
    for (file, cause) in [
        ("Ada,Byron\nBo,Li\n", "no row has a heading"),
        (",Ada,ada@example.edu\n22,Bo,\n33,Cy,\n", "line 1: the cell under \"1\" is empty"),
        ("identifier,github_username\nWei Li,a\nWei Li,b\n", "lines 2 and 3"),
        ("481.201;Ida\n481.202;Oz\n", "\"481.201\" may be an id"),
        ("\"481,201\",Ida,iq@example.edu\n", "\"481,201\" may be an id"),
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

//! A class: its roster, logins, assignments, report and hall.

mod assignments;
mod controls;
mod credit;
mod crowds;
mod daily;
mod disputes;
mod hall;
mod help;
mod history;
mod json;
mod logins;
mod manual;
mod policy;
mod privacy;
mod report;
mod resume;
mod returns;
mod roster;
mod sections;
mod series;
mod sharing;
mod staff;
mod starters;
mod student_bugs;
mod submit;
mod terms;
mod upload;
mod versions;

use std::collections::HashMap;

use crate::harness::{Folder, Player, Server, assert_has, words};

const ROSTER: &str = "id,name\n001,Ada Byron\n002,José Núñez\n003,=1+1\n";

/// An assignment that [`WIN`] wins and [`LOSE`] loses.
const ROW: &str = "[[assignment]]\nname = 'row'\ngame = 'peg'\npuzzle = '1x4'\npoints = 10\n";
const WIN: [&str; 3] = ["0 1", "0 3 0 1", "0 0 0 2"];
const LOSE: [&str; 2] = ["0 0", "0 2 0 0"];

/// The table of an assignment that is worth 10 points.
fn assignment(name: &str, game: &str, puzzle: &str) -> String {
    format!("[[assignment]]\nname = '{name}'\ngame = '{game}'\npuzzle = '{puzzle}'\npoints = 10\n")
}

/// The same with more keys, which have commas between them.
fn series(name: &str, game: &str, puzzle: &str, keys: &str) -> String {
    format!("{}{}\n", assignment(name, game, puzzle), keys.replace(", ", "\n"))
}

/// The line that has an assignment open after all that has happened, and before all that follows.
fn opening_now() -> String {
    let pause = || std::thread::sleep(std::time::Duration::from_millis(2));
    pause();
    let line = format!("opens = {:.3}\n", jiff::Timestamp::now());
    pause();
    line
}

/// A time that is some hours from now, as the settings take it.
fn in_hours(hours: i64) -> String {
    format!("{:.0}", jiff::Timestamp::now() + jiff::SignedDuration::from_hours(hours))
}

/// A reply with its lines joined, since they are wrapped where they fall.
fn unwrapped(reply: &str) -> String {
    itertools::join(reply.split_whitespace(), " ")
}

/// A running server with [`ROSTER`] imported.
struct Lab {
    server: Server,
    folder: Folder,
    codes: HashMap<String, String>,
}

impl Lab {
    fn new(settings: &str) -> Self {
        Self::with_roster(ROSTER, settings)
    }

    fn with_roster(roster: &str, settings: &str) -> Self {
        let folder = Folder::new();
        folder.write("class.toml", settings);
        let codes = import(&folder, roster);
        Self { server: folder.serve(&words("--config class.toml")), folder, codes }
    }

    fn login_line(&self, id: &str) -> String {
        format!("login {id} {}", self.codes[id])
    }

    fn student(&self, id: &str) -> Player {
        let mut player = self.server.connect();
        assert_has(&player.say(&self.login_line(id)), "You are logged in as");
        player
    }

    /// Has a student win an assignment that is set on a row of four pegs, and gives the last reply.
    fn win(&self, id: &str, name: &str) -> String {
        let mut student = self.student(id);
        student.say(&format!("assignment {name}"));
        student.say_all(&WIN)
    }

    /// `gridhall submit` with these flags and this shell script, in which `$0` is gridhall.
    fn submission(&self, flags: &str, script: &str) -> assert_cmd::Command {
        let server = format!("--server={}", self.server.address);
        let mut command = self.folder.command(&["submit"]);
        command.args(words(flags)).args((!flags.contains("--server")).then_some(server));
        command.args(["--", "sh", "-c", script, env!("CARGO_BIN_EXE_gridhall")]);
        let id = flags.split_once("--id ").and_then(|(_, rest)| rest.split(' ').next());
        command.envs(id.and_then(|id| self.codes.get(id)).map(|code| ("GRIDHALL_CODE", code)));
        command.env("HOME", self.folder.path("."));
        command.into()
    }

    /// What such a submission prints, if it is marked.
    fn submit(&self, flags: &str, script: &str) -> String {
        let run = self.submission(flags, script).assert().success();
        String::from_utf8(run.get_output().stdout.clone()).unwrap()
    }

    /// What one says on stderr, if it is not.
    fn fail_to_submit(&self, flags: &str, script: &str) -> String {
        let run = self.submission(flags, script).assert().code(1);
        String::from_utf8(run.get_output().stderr.clone()).unwrap()
    }

    fn reload(&self, settings: &str) -> String {
        self.folder.write("class.toml", settings);
        self.folder.run(&["reload"])
    }

    /// Some columns of one student's row of the CSV report, for the first assignment.
    fn marks(&self, id: &str, columns: &str) -> String {
        let rows = records(&self.folder.run(&words("report --format csv")));
        let row = rows.iter().find(|row| row["id"] == id).unwrap();
        itertools::join(columns.split(' ').map(|column| &row[column]), "|")
    }
}

fn records(csv: &str) -> Vec<HashMap<String, String>> {
    csv::Reader::from_reader(csv.as_bytes()).deserialize().map(Result::unwrap).collect()
}

fn codes(csv: &str) -> HashMap<String, String> {
    assert!(csv.starts_with("id,name,code\n"), "{csv}");
    records(csv).into_iter().map(|row| (row["id"].clone(), row["code"].clone())).collect()
}

/// The new codes, by id.
fn import(folder: &Folder, roster: &str) -> HashMap<String, String> {
    codes(&folder.pipe(&words("roster import -"), roster))
}

//! What the manual tells an instructor to do.

use std::process::{Command, Stdio};

use super::codes;
use crate::harness::CANVAS;
use crate::harness::{Folder, Server, assert_has, fenced, words};

#[test]
fn five_commands_lead_from_a_roster_to_a_gradebook() {
    let folder = Folder::new();
    let export = CANVAS.replace("Quiz 1", "Warm-up");
    folder.write("export.csv", &export);
    // The test listens on loopback, and otherwise runs each line as it is printed.
    let commands = fenced(include_str!("../../../docs/class.md"), "sh")
        .replace("--lab", "--listen 127.0.0.1:0");
    let commands = commands
        .lines()
        .map(|line| line.split('#').next().unwrap().trim().strip_prefix("gridhall ").unwrap());
    let [example, import, serve, who, report] = commands.collect::<Vec<_>>()[..] else { panic!() };
    let run = |line: &str| {
        let (command, file) = line.split_once(" > ").unwrap_or((line, "stdout"));
        let printed = folder.run(&words(command));
        folder.write(file, &printed);
        printed
    };

    run(example);
    let codes = codes(&run(import));
    let server = Server::start(folder.command(&words(serve)).stderr(Stdio::null()));
    let mut ada = server.connect();
    ada.say_all(&[
        &format!("login 00123 {}", codes["00123"]),
        "assignment sudoku",
        "assignment pegs",
        "assignment warmup",
    ]);
    assert_has(&ada.say_all(&["hint apply"; 14]), "for 2 points");
    assert_has(&run(who), "/staff/enter?token=");
    assert_eq!(run(report), export.replace("9.00", "2"));
}

#[test]
fn bash_completes_a_subcommand() {
    let script = Folder::new().run(&words("completions bash"))
        + "COMP_WORDS=(gridhall roster imp); COMP_CWORD=2; _gridhall gridhall imp roster; echo $COMPREPLY";
    let run = assert_cmd::Command::from(Command::new("bash")).write_stdin(script).assert();
    run.success().stdout("import\n");
}

#[test]
#[ignore = "needs systemd"]
fn systemd_accepts_the_unit_and_finds_it_hardened() {
    let unit = concat!(env!("CARGO_MANIFEST_DIR"), "/config/gridhall.service");
    let analyze =
        |args| assert_cmd::Command::new("systemd-analyze").args(words(args)).arg(unit).assert();
    analyze("verify").success().stderr("");
    analyze("security --offline=true --threshold=20").success();
}

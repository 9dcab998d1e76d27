//! The example course and its starter programs, as they are and once they are filled in.

use super::Lab;
use crate::harness::{assert_has, assert_lacks, fenced};

/// A starter, with each line that has a TODO replaced by the next piece of `tests/fixtures/programs`.
pub(super) fn filled_in(lab: &Lab, name: &str) -> String {
    let path = format!("{}/tests/fixtures/programs/{name}.txt", env!("CARGO_MANIFEST_DIR"));
    let pieces = std::fs::read_to_string(path).unwrap();
    let mut pieces = pieces.split("\n\n");
    let starter = lab.folder.run(&["example", name]);
    let lines =
        starter.lines().map(|it| if it.ends_with(" TODO") { pieces.next().unwrap() } else { it });
    itertools::join(lines, "\n")
}

fn course() -> Lab {
    // An unoptimized solver on a busy machine must not make a test fail.
    let settings = include_str!("../../../config/programming.toml");
    Lab::new(&settings.replace("count = 200", "count = 5"))
}

#[test]
#[ignore = "needs python3 and g++"]
fn each_starter_reads_its_format_and_earns_the_points_once_it_is_filled_in() {
    let lab = course();
    let pegs = [("jumps", ""), ("pegsolver", "")];
    let sudoku = [("shoop", "rules"), ("solver", "")];
    for (name, assignments) in
        [("pegs.py", pegs), ("pegs.cpp", pegs), ("sudoku.py", sudoku), ("sudoku.cpp", sudoku)]
    {
        for (source, is_done) in
            [(lab.folder.run(&["example", name]), false), (filled_in(&lab, name), true)]
        {
            lab.folder.write(name, source);
            let program = if name.ends_with(".py") {
                format!("python3 {name}")
            } else {
                let mut compiler = assert_cmd::Command::new("g++");
                compiler.current_dir(lab.folder.path(".")).args(["-O1", "-Wall", "-Werror", name]);
                compiler.assert().success();
                "./a.out".into()
            };
            for (assignment, argument) in assignments {
                let printed = lab
                    .submit(&format!("{assignment} --practice"), &format!("{program} {argument}"));
                assert_lacks(&printed, "Your program");
                assert_lacks(&printed, "not an answer");
                assert_eq!(printed.contains("practice: 0 of"), !is_done, "{name}: {printed}");
                assert_eq!(printed.contains(", you "), !is_done, "{name}: {printed}");
            }
        }
    }
}

#[test]
#[ignore = "needs python3 and g++"]
fn the_handouts_commands_run_as_they_are_printed() {
    let lab = course();
    let commands = fenced(include_str!("../../../docs/handout.md"), "sh")
        .replace("HOST:2323", &lab.server.address.to_string())
        .replace("gridhall ", concat!(env!("CARGO_BIN_EXE_gridhall"), " "))
        .replace("YOUR-ID", "001");
    let mut shell = assert_cmd::Command::new("sh");
    shell.current_dir(lab.folder.path(".")).env("GRIDHALL_CODE", &lab.codes["001"]);
    let run = shell.args(["-ec", &commands]).assert().success();
    assert_has(str::from_utf8(&run.get_output().stdout).unwrap(), "0 of 10 points for jumps");
}

#[test]
#[ignore = "needs python3 and g++"]
fn answers_that_a_program_never_flushed_outlast_its_crash() {
    let lab = course();
    let crash =
        "static int n; if (++n == 4) abort(); printf(\"%s\\n\", answer(line, false).c_str());";
    let source = filled_in(&lab, "sudoku.cpp")
        .replace("std::cout << answer(line, isRulesCheck) << std::endl;", crash);
    lab.folder.write(
        "crash.cpp",
        source.replace("bool isRulesCheck =", "std::cin.tie(0); bool isRulesCheck ="),
    );
    let source = filled_in(&lab, "sudoku.py").replace("in sys.stdin:", "in list(sys.stdin)[:3]:");
    lab.folder.write("crash.py", source + "\nimport os; os.abort()");
    for program in ["g++ -O1 crash.cpp && ./a.out", "PYTHONUNBUFFERED= python3 crash.py"] {
        assert_has(&lab.submit("solver --practice", program), "3 of 5 right");
    }
}

#[test]
#[ignore = "needs python3"]
fn the_handouts_pegs_examples_are_right() {
    let lab = course();
    lab.folder.write("pegs.py", filled_in(&lab, "pegs.py"));
    let rows = include_str!("../../../docs/handout.md").lines().filter(|row| row.contains("| `XX"));
    let (questions, answers): (String, String) = rows
        .map(|row| row.split('`').map(|cell| format!("{cell}\n")).collect::<Vec<_>>())
        .map(|cells| (cells[1].clone(), cells[3].clone()))
        .unzip();
    assert_eq!(answers.lines().count(), 3);
    let mut python = assert_cmd::Command::new("python3");
    python.arg(lab.folder.path("pegs.py")).write_stdin(questions).assert().stdout(answers);
}

//! Every command of the dialogue and the instructor, after a term of a hundred students and after
//! one of a thousand. Each student wins twenty assignments, with a step taken back in each for the report's
//! page to review, and guests add twice as many moves.

use std::time::Instant;

use anyhow::{Context, Result, ensure};
use gridhall::sudoku::{Board, Entry, Generator, Grade, Size, Solver, Variant};
use itertools::Itertools;
use rayon::prelude::*;

use crate::player::{Player, median};
use crate::script::GAME;
use crate::servers::Server;

const CLASSES: [usize; 2] = [100, 1_000];

/// Lines that lead up to a command, the command, and what its reply must hold.
const LINES: &[(&str, &str, &str)] = &[
    ("", "scores", "peg 4x4"),
    ("", "who", "players here"),
    ("", "watch guest1", ""),
    ("", "name Someone", ""),
    ("", "help", "undo"),
    ("peg 5x5,3 1,1 3 3 1", "undo", "Undid"),
    ("peg 5x5,3 1,1 3 3 1", "history", "Game 1"),
    ("peg 5x5,3 1,1 3 3 1", "review", "Game 1"),
    ("peg 5x5,3 1,1 3 3 1", "hint", "be won"),
    ("", "sudoku hard", "hard"),
    ("sudoku hard", "hint", "Technique"),
    ("sudoku hard", "marks", "["),
    ("sudoku hard", "share", "a friend"),
    ("", "daily", "Sudoku"),
    ("peg 5x5,3 1,sudoku", "resume 1", "Pegboard 5x5"),
];

const COMMANDS: &[&str] = &[
    "report --format csv",
    "report --format html",
    "report --into gradebook.csv",
    "who",
    "announce hello",
    "reload",
    "roster import roster.csv",
    "sessions --limit 20",
    "sessions --game sudoku --limit 0",
    "replay 2",
    "export 2 --format html",
    "verify",
];

pub(crate) fn run() -> Result<()> {
    let [small, large] = CLASSES.map(term);
    println!("| ms | {} students | {} | ratio |\n|---|---|---|---|", CLASSES[0], CLASSES[1]);
    for ((name, small), (_, large)) in small?.into_iter().zip(large?) {
        println!("| {name} | {small:.1} | {large:.1} | {:.1} |", large / small);
    }
    Ok(())
}

/// The settings, and the lines that win each of their assignments.
fn assignments() -> Result<(String, String)> {
    let mut settings = String::from("max_lines_per_second = 0\nmax_per_address = 0\n");
    let mut script = String::new();
    for number in 0..10 {
        let puzzle =
            Generator::new(Variant::Classic, Size::Nine, Some(Grade::Easy))?.generate(number);
        let solution = Solver::PATIENT.solve(&puzzle)?;
        let board = Board::new(&puzzle)?;
        let line =
            |it: Entry| format!("{} {} {}", it.place.row() + 1, it.place.col() + 1, it.digit);
        let possible =
            board.squares().iter().filter(|it| it.state().value().is_none()).flat_map(|square| {
                square
                    .state()
                    .possibilities()
                    .iter()
                    .map(|digit| Entry { place: square.place(), digit })
            });
        let slip = possible.filter(|&entry| !solution.has(entry)).map(line).take(1);
        let marks = solution.givens().filter(|&entry| !puzzle.has(entry)).map(line);
        let marks = slip.chain(["undo".into()]).chain(marks).join("\n");
        let jumps =
            format!("3 1\n1 3 3 1\nrestart\n{}", GAME.split(',').dropping_back(1).join("\n"));
        for (game, puzzle, moves) in
            [("sudoku", puzzle.line(), marks), ("peg", "4x4".into(), jumps)]
        {
            settings += &format!(
                "[[assignment]]\nname = '{game}{number}'\ngame = '{game}'\npuzzle = '{puzzle}'\npoints = 1\n"
            );
            // Or the guests' pegboards would have no help to time.
            settings += if game == "peg" { "hints = true\n" } else { "" };
            script += &format!("assignment {game}{number}\n{moves}\n");
        }
    }
    Ok((settings, script))
}

/// An export with an empty cell for each student and assignment.
fn gradebook(logins: &[String]) -> String {
    let titles =
        (0..10).flat_map(|number| [format!("sudoku{number} (1)"), format!("peg{number} (2)")]);
    let rows = logins.iter().filter_map(|login| login.split(' ').nth(1));
    format!(
        "id,{}\n{}",
        titles.format(","),
        rows.map(|id| id.to_owned() + &",".repeat(20)).format("\n")
    )
}

fn term(students: usize) -> Result<Vec<(String, f64)>> {
    let (settings, script) = assignments()?;
    let server = Server::gridhall(&settings)?;
    let mut figures = Vec::new();
    let start = Instant::now();
    let logins = server.enrol(students)?;
    figures
        .push(("the first `gridhall roster import`".into(), start.elapsed().as_secs_f64() * 1e3));

    let guest = [&*GAME.replace(',', "\n"); 90].join("\n");
    rayon::ThreadPoolBuilder::new().num_threads(100).build()?.install(|| {
        logins.par_iter().try_for_each(|login| {
            let replies = Player::pipe(server.address, &format!("{login}\n{script}"))?;
            ensure!(replies.matches("is won, for 1 point").count() == 20);
            Player::pipe(server.address, &guest).map(drop)
        })
    })?;
    let mut present: Vec<_> =
        logins.iter().map(|_| Player::after(server.address, "3 1")).try_collect()?;

    let login = median(41, |index| present[index].time(&logins[index], "logged in"))?;
    figures.push(("`login`".into(), login));
    for (line, expected) in [("assignments", "done"), ("assignment sudoku3", "already won")] {
        figures
            .push((format!("`{line}`"), median(41, |index| present[index].time(line, expected))?));
    }
    let resume = median(21, |_| {
        let code = Player::after(server.address, "")?
            .reply
            .split_once("type: resume")
            .context("no code")?
            .1
            .lines()
            .take(1)
            .join("");
        Player::after(server.address, "")?.time(&format!("resume {code}"), "Welcome back")
    });
    figures.push(("`resume`".into(), resume?));
    for (before, line, expected) in LINES {
        let game = before
            .split(' ')
            .next()
            .filter(|game| !game.is_empty())
            .map(|game| format!(" in {game}"));
        let time = median(21, |_| Player::after(server.address, before)?.time(line, expected))?;
        figures.push((format!("`{line}`{}", game.unwrap_or_default()), time));
    }
    std::fs::write(server.path("gradebook.csv"), gradebook(&logins))?;
    for line in COMMANDS {
        let time = median(3, |_| {
            let start = Instant::now();
            server.command(line).map(|_| start.elapsed())
        });
        figures.push((format!("`gridhall {line}`"), time?));
    }
    Ok(figures)
}

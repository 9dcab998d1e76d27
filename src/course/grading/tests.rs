//! Times are in minutes. Each game is dealt at 10, and then has a line a minute.

use itertools::Itertools;
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::{IteratorRandom, SliceRandom};

use super::*;
use crate::course::standing::tests::{WIN, with_milestones};
use crate::rules::sudoku::{Board, Entry, Generator, Grade, Puzzle, Size, Solver, Variant};
use crate::state::StudentId;
use crate::testing::minute;

fn terms(assignment: &Assignment, disclosed: Option<i64>) -> Terms<'_> {
    let terms = Terms::of(assignment, &Student::new(StudentId::new("1"), String::new())).unwrap();
    Terms { disclosed: disclosed.map(minute), ..terms }
}

fn graded(assignment: &Assignment, disclosed: Option<i64>, lines: &[&str]) -> Credit {
    let (standing, milestones) =
        with_milestones(&assignment.game, &assignment.puzzle, lines).unwrap();
    grade(&terms(assignment, disclosed), GameRecord::Sound(&standing, &milestones))
}

fn points(credit: &Credit) -> f64 {
    credit.points.unwrap().into()
}

fn open(opens: i64, deadline: i64) -> Assignment {
    Assignment::open_between(opens, deadline)
}

/// A Sudoku with partial credit and no due time.
fn sudoku(grade: Grade, seed: u64) -> (Assignment, Puzzle) {
    let puzzle = Generator::new(Variant::Classic, Size::Nine, Some(grade)).unwrap().generate(seed);
    let (game, setup) = ("sudoku".into(), format!("classic {}", puzzle.line()));
    (Assignment { game, puzzle: setup, partial: true, ..Assignment::sample("s") }, puzzle)
}

fn line(Entry { place, digit }: Entry) -> String {
    format!("{} {} {digit}", place.row() + 1, place.col() + 1)
}

#[test]
fn only_a_win_between_the_opening_and_the_deadline_with_no_disclosure_earns_points() {
    for (assignment, disclosed, lines, status, earned) in [
        (open(10, 14), None, &WIN[..], Status::Won, 10.0),
        (open(10, 14), Some(14), &WIN, Status::Won, 10.0),
        (open(10, 14), Some(13), &WIN, Status::AfterHelp, 0.0),
        (open(10, 13), None, &WIN, Status::Late, 0.0),
        (open(11, 14), None, &WIN, Status::NotStarted, 0.0),
        (open(10, 14), None, &WIN[..2], Status::Unfinished, 0.0),
    ] {
        let credit = graded(&assignment, disclosed, lines);
        assert_eq!((credit.status, points(&credit)), (status, earned));
    }
}

#[test]
fn lateness_counts_from_the_due_time_and_needs_a_move() {
    let seconds = |lines| graded(&open(0, 5), None, lines).lateness.map(|it| it.as_secs());
    assert_eq!([seconds(&WIN), seconds(&WIN[..1]), seconds(&[])], [Some(481), Some(361), None]);
}

#[test]
fn a_damaged_game_has_no_points_unless_it_is_from_before_the_opening() {
    let assignment = open(10, 20);
    let points =
        |last_played| grade(&terms(&assignment, None), GameRecord::Damaged { last_played }).points;
    assert_eq!(
        [Some(minute(9)), Some(minute(10)), None].map(points),
        [Some(Points::ZERO), None, None]
    );
}

#[test]
fn a_win_is_promised_nothing_once_help_has_returned_or_was_taken_overdue() {
    let extensions = [("1".into(), minute(99))].into();
    let assignment = Assignment { help_from: Some(minute(30)), extensions, ..open(0, 20) };
    let promised = |now, last_help: Option<i64>| {
        let (now, extended) = (minute(now), terms(&assignment, None));
        extended.after_a_move(now).credit_for_win(now, last_help.map(minute)).status
    };
    assert_eq!([promised(29, None), promised(29, Some(19))], [Status::Won; 2]);
    assert_eq!([promised(30, None), promised(29, Some(20))], [Status::AfterHelp; 2]);
}

#[test]
fn a_late_win_loses_the_penalty_for_each_day_begun_and_all_once_help_is_out() {
    const A_DAY: i64 = 24 * 60;
    let assignment = Assignment { late_penalty: Some(Decimal::from(15)), ..open(0, 10) };
    let win = |disclosed, at| terms(&assignment, disclosed).credit_for_win(minute(at), None);
    let times = [9, 10, 9 + A_DAY, 10 + A_DAY, 10 + 9 * A_DAY];
    assert_eq!(times.map(|at| points(&win(None, at))), [10.0, 8.5, 8.5, 7.0, 0.0]);
    assert_eq!(win(None, 10 + A_DAY).why().unwrap(), "30% off for 2 days late");
    assert_eq!(win(Some(11), 12).points, Some(Points::ZERO));
}

#[test]
fn progress_counts_up_to_the_deadline_or_a_disclosure_and_a_late_win_never_lowers_it() {
    let partial = |deadline| Assignment { partial: true, ..open(0, deadline) };
    let earned = |deadline, disclosed| points(&graded(&partial(deadline), disclosed, &WIN));
    assert_eq!([11, 12, 13, 14].map(|due| earned(due, None)), [0.0, 1.12, 3.34, 10.0]);
    assert_eq!(earned(14, Some(12)), 1.12);
    for (daily, better) in [(10, 9.0), (80, 3.34)] {
        let assignment = Assignment { late_penalty: Some(Decimal::from(daily)), ..partial(13) };
        assert_eq!(points(&graded(&assignment, None, &WIN)), better);
    }
}

#[test]
fn right_squares_earn_their_share_and_a_restart_takes_none_of_it_back() {
    let (assignment, puzzle) = sudoku(Grade::Medium, 1);
    let solution = Solver::PATIENT.solve(&puzzle).unwrap();
    let moves = solution.givens().filter(|&entry| !puzzle.has(entry)).map(line).collect_vec();
    let all_but_two = moves.iter().map(String::as_str).dropping_back(2).chain(["restart"]);
    let credit = graded(&assignment, None, &all_but_two.collect_vec());
    assert_eq!(credit.points, Some(assignment.points.share(moves.len() - 2, moves.len())));
}

#[test]
fn filling_squares_at_random_earns_next_to_nothing_however_often_it_is_tried() {
    let mut earned = Vec::new();
    for seed in 0..30 {
        let random = &mut Xoshiro256PlusPlus::seed_from_u64(seed);
        let (assignment, puzzle) = sudoku([Grade::Easy, Grade::Medium][seed as usize % 2], seed);
        let mut lines = Vec::new();
        for _ in 0..20 {
            let mut board = Board::new(&puzzle).unwrap();
            let mut places =
                Size::Nine.places().filter(|&at| puzzle.digit(at).is_none()).collect_vec();
            places.shuffle(random);
            for place in places {
                let possible = board.squares()[place].state().possibilities();
                if let Some(digit) = possible.iter().choose(random) {
                    board.mark(Entry { place, digit }).unwrap();
                    lines.push(line(Entry { place, digit }));
                }
            }
            lines.push("restart".into());
        }
        let lines = lines.iter().map(String::as_str).collect_vec();
        earned.push(points(&graded(&assignment, None, &lines)));
    }
    assert!(earned.iter().sum::<f64>() / 30.0 < 0.3, "{earned:?}");
}

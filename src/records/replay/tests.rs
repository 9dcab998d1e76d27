//! Reviews against a count of solutions, and exports that are cut short.

use proptest::prelude::*;
use proptest::sample::Index;

use super::{Judge, Review, Timeline, read_jsonl, write_transcript};
use crate::dialogue::tests::Talk;
use crate::rules::game::{Judgement, Unlimited};
use crate::rules::peg::{Analysis, Pegboard};
use crate::testing::{assert_has, seeded};

const EXPORT: &str = include_str!("../../../tests/fixtures/four-games.jsonl");

fn review(talk: Talk) -> Review {
    let record = talk.record();
    let mut timeline = Timeline::new(&record.header);
    timeline.extend(record.events).unwrap();
    Review::of(&timeline, &Unlimited(0))
}

#[test]
fn an_export_that_is_cut_anywhere_replays_up_to_the_cut() {
    let transcript = |text: &str| {
        let mut out = Vec::new();
        let record = read_jsonl(text.as_bytes()).ok()?;
        let is_whole = write_transcript(record, &jiff::tz::TimeZone::UTC, &mut out).is_ok();
        Some((String::from_utf8(out).unwrap(), is_whole))
    };
    let (whole, _) = transcript(EXPORT).unwrap();
    let header = EXPORT.find('\n').unwrap();
    for cut in (header..EXPORT.trim_end().len()).step_by(7) {
        let (shown, is_whole) = transcript(&EXPORT[..cut]).unwrap();
        assert!(!is_whole && whole.starts_with(&shown), "{cut}");
        assert_eq!(
            shown.matches("\n\n[").count(),
            EXPORT[header..cut].matches('}').count(),
            "{cut}"
        );
    }
}

#[test]
fn what_is_not_proved_is_not_stated() {
    let review = review(Talk::after(&["peg wiegleb finish start", "0 4", "2 4 0 4"]));
    assert!(review.moves().all(|made| made.judgement == Judgement::Unknown));
    assert_has(&review.to_string(), "too large to settle");
}

#[test]
fn a_game_that_never_could_be_won_blames_no_move() {
    assert_has(
        &review(Talk::after(&["peg 3x3", "0 0", "0 2 0 0"])).to_string(),
        "no one move is proved",
    );
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn each_verdict_on_a_random_game_agrees_with_a_count_of_its_solutions(choices: [Index; 14]) {
        let wins = |board: &Pegboard| Analysis::of(board.problem(), 1 << 30, &|_| ()).unwrap().solutions > 0;
let mut talk = Talk::after(&["0 1"]);
let mut boards = vec![Pegboard::full(4, 4).unwrap()];
        boards[0].remove_first_peg(0, 1).unwrap();
        for choice in choices {
            let mut board = boards.last().unwrap().clone();
            if let jumps @ [_, ..] = &board.legal_jumps()[..] {
                talk.say(&choice.get(jumps).to_string());
                board.jump(*choice.get(jumps)).unwrap();
                boards.push(board);
            }
        }
        let review = review(talk);
        prop_assert_eq!(review.moves().count(), boards.len());
        for (made, [before, after]) in review.moves().skip(1).zip(boards.array_windows()) {
            let expected = if wins(after) { "ok" } else if wins(before) { "mistake" } else { "off track" };
            prop_assert_eq!(made.verdict(), expected);
            if let Some(advice) = made.advice() {
                let better = before.legal_jumps().into_iter().find(|jump| advice.contains(&format!("{jump} would")));
                let mut instead = before.clone();
                instead.jump(better.unwrap()).unwrap();
                prop_assert!(wins(&instead));
            }
        }
    }
}

#[test]
fn judging_each_event_as_it_comes_gives_the_verdicts_of_a_whole_review() {
    let record = read_jsonl(EXPORT.as_bytes()).unwrap();
    let (mut timeline, mut judge) = (Timeline::new(&record.header), Judge::default());
    let mut verdicts = Vec::new();
    for (index, timed) in record.events.enumerate() {
        timeline.extend([timed]).unwrap();
        verdicts.extend(judge.judge(&timeline, &[index], &Unlimited(0)));
    }
    let review = Review::of(&timeline, &Unlimited(0));
    let verdicts = verdicts.iter().map(|(index, judgement)| (*index, judgement.verdict()));
    assert!(verdicts.eq(review.moves().map(|made| (made.event, made.verdict()))));
    assert!(review.moves().any(|made| made.advice().is_some()));
}

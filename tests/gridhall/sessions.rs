//! What holds for any session at all.

use proptest::prelude::*;

use crate::harness::{PROMPTS, Talk, count_prompts, rows, seeded};

/// A word that no command or move holds.
const SECRET: &str = "zqxj";

pub(crate) fn lines() -> impl Strategy<Value = Vec<String>> {
    let line = prop_oneof![
        1 => "[0-3] [0-3]",
        6 => "[02] [02] [02] [02]|[13] [13] [13] [13]|[02] [13] [02] [13]",
        2 => "(undo|redo)( [0-3])?|restart|moves|help( rules| peg| undo)?",
        1 => "sudoku( 4| 6| sixy| jigsaw| diagonal hard| load)?",
        3 => "(|off |on )[0-4] [1-4] [0-5]|erase [1-4] [1-4]|square [1-4][1-4]|cluster (row|box) [0-4]",
        2 => "hint|hint apply|check|help sudoku|(review|history)( [0-2])?",
        1 => "peg( [0-4]x[0-4]| 11x1| triangle4| puzzle)?( orthogonal| finish start| finish 1 1)?|boards",
        1 => "(-?[0-9]{1,25}[ ,]){1,5}",
        1 => "(|peg |sudoku |sudoku load |hint |off |cluster |color |help |undo |moves |1 1 |1 1 1 )".prop_map(|start| start + SECRET),
        1 => "\\PC{0,40}",
    ];
    prop::collection::vec(line, 0..60)
}

proptest! {
    #![proptest_config(seeded(128))]

    #[test]
    fn every_reply_is_plain_ascii_within_80_columns_with_one_prompt(lines in lines()) {
        let mut talk = Talk::new();
        for reply in lines.iter().filter_map(|line| talk.try_say(line)) {
            prop_assert!(reply.bytes().all(|byte| matches!(byte, b' '..=b'~' | b'\n')), "{reply}");
            prop_assert!(reply.lines().all(|line| line.len() <= 80), "{reply}");
            prop_assert!(PROMPTS.iter().any(|prompt| reply.ends_with(prompt)), "{reply}");
            prop_assert_eq!(count_prompts(&reply), 1);
        }
    }

    #[test]
    fn the_board_changes_only_in_a_reply_that_shows_it(lines in lines()) {
        let mut talk = Talk::new();
        let mut shown = talk.greeting.clone();
        for line in &lines {
            shown = talk.try_say(line).filter(|reply| !rows(reply).is_empty()).unwrap_or(shown);
            let now = talk.say("board");
            prop_assert_eq!(rows(&now), rows(&shown));
        }
    }

    #[test]
    fn text_that_was_not_understood_is_never_recorded_or_repeated(lines in lines()) {
        let mut talk = Talk::new();
        let replies: String = lines.iter().filter_map(|line| talk.try_say(line)).collect();
        let record = serde_json::to_string(&talk.events).unwrap();
        prop_assert!(!replies.contains(SECRET) && !record.contains(SECRET));
    }
}

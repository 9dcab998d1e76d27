//! What holds for any session at all.

use proptest::prelude::*;

use super::Talk;
use crate::testing::{PROMPTS, SECRET, count_prompts, lines, rows, seeded};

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
            // A hint's board has its signs on it.
            let is_plain_board = |reply: &String| !rows(reply).is_empty() && !reply.contains("The hint ");
            shown = talk.try_say(line).filter(is_plain_board).unwrap_or(shown);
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

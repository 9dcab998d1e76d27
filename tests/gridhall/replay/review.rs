//! Reviews.

use super::with_export;

#[test]
fn a_review_marks_each_move_and_sums_up_each_game() {
    let review = with_export().command(&["review", "s.jsonl"]).env("TZ", "UTC").output().unwrap();
    insta::assert_snapshot!(str::from_utf8(&review.stdout).unwrap());
}

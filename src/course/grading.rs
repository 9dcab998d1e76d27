//! What a game has earned. This is the only place where points are decided, and it reads nothing.
//!
//! The report, a student's list of assignments and the words after a win all come from [`grade`].
//! What a student is promised beforehand comes from [`Terms::credit_for_win`], as `grade`'s points
//! do.

use jiff::{SignedDuration, Timestamp};

use super::{Assignment, Standing};

/// An assignment as it applies to one student.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Terms<'a> {
    pub assignment: &'a Assignment,
    /// The first instant at which their work is late.
    pub deadline: Option<Timestamp>,
    /// When help that had returned first gave it away, to them or to anyone who asked. This is what
    /// was recorded at the time, because `help_from` may have been edited since.
    pub disclosed: Option<Timestamp>,
}

/// What the journal has of one of a student's games.
#[derive(Clone, Debug)]
pub(crate) enum GameRecord {
    Sound(Standing),
    /// It cannot be read, or does not follow the rules. The time of its last event may be known.
    Damaged {
        last_played: Option<Timestamp>,
    },
}

/// What a game has earned.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Credit {
    pub status: Status,
    /// It is unknown if the game is damaged.
    pub points: Option<f64>,
    /// How long after the student's due time they made their best progress.
    pub lateness: Option<SignedDuration>,
}

/// How far a student has come with an assignment. Of several games, the greatest counts.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, strum::Display, strum::VariantArray,
)]
#[strum(serialize_all = "lowercase")]
pub(crate) enum Status {
    /// They have not begun it since it opened.
    #[strum(to_string = "not started")]
    NotStarted,
    /// They have not won.
    Unfinished,
    /// They won before their due time, but after its help had returned.
    #[strum(to_string = "after help")]
    AfterHelp,
    /// They won after their due time.
    Late,
    /// Their game's record is damaged.
    Damaged,
    /// They won in time.
    Won,
}

/// What one game earns on these terms.
pub(crate) fn grade(terms: &Terms<'_>, game: &GameRecord) -> Credit {
    let is_too_early = |time| !terms.assignment.has_opened(time);
    match game {
        GameRecord::Damaged { last_played } if last_played.is_some_and(is_too_early) => {
            Credit::NOT_STARTED
        }
        GameRecord::Damaged { .. } => {
            Credit { status: Status::Damaged, points: None, lateness: None }
        }
        GameRecord::Sound(standing) if is_too_early(standing.began()) => Credit::NOT_STARTED,
        GameRecord::Sound(standing) if standing.is_won() => {
            terms.credit_for_win(standing.best().time, standing.last_help)
        }
        GameRecord::Sound(standing) => {
            let has_moved = standing.tally.moves > 0;
            let lateness = if has_moved { terms.lateness(standing.best().time) } else { None };
            Credit { status: Status::Unfinished, points: Some(0.0), lateness }
        }
    }
}

impl Terms<'_> {
    /// What a win at `time` earns, in a game that last had help at `last_help`.
    pub(crate) fn credit_for_win(&self, time: Timestamp, last_help: Option<Timestamp>) -> Credit {
        let Assignment { points, hints, deadline: class_deadline, .. } = *self.assignment;
        // Version 0.1 gave help from the class's due time on, and recorded no disclosure.
        let took_overdue_help =
            !hints && last_help.zip(class_deadline).is_some_and(|(help, due)| help >= due);
        let is_disclosed = self.disclosed.is_some_and(|disclosed| disclosed <= time);

        let lateness = self.lateness(time);
        let (status, points) = match lateness {
            Some(_) => (Status::Late, 0.0),
            None if took_overdue_help || is_disclosed => (Status::AfterHelp, 0.0),
            None => (Status::Won, points),
        };
        Credit { status, points: Some(points), lateness }
    }

    /// The same terms once the student has moved at `now`. If help has returned by then, that move
    /// records a disclosure.
    pub(crate) fn after_a_move(self, now: Timestamp) -> Self {
        let by_playing = self.assignment.has_help_returned(now).then_some(now);
        Self { disclosed: self.disclosed.or(by_playing), ..self }
    }

    /// How long after the due time `time` is, in whole seconds begun.
    fn lateness(&self, time: Timestamp) -> Option<SignedDuration> {
        let since = time.duration_since(self.deadline?);
        (!since.is_negative()).then(|| SignedDuration::from_secs(since.as_secs() + 1))
    }
}

impl Credit {
    /// The credit of a student who has no game that counts.
    pub(crate) const NOT_STARTED: Self =
        Self { status: Status::NotStarted, points: Some(0.0), lateness: None };
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::course::standing::tests::{WIN, played};
    use crate::testing::minute;

    /// Times are in minutes. The game is dealt at 10, and a win with no other line comes at 13.
    fn graded(assignment: &Assignment, disclosed: Option<i64>, lines: &[&str]) -> Credit {
        let terms =
            Terms { assignment, deadline: assignment.deadline, disclosed: disclosed.map(minute) };
        grade(&terms, &GameRecord::Sound(played("peg", "1x4", lines).unwrap()))
    }

    fn open(opens: i64, deadline: i64) -> Assignment {
        Assignment {
            opens: Some(minute(opens)),
            deadline: Some(minute(deadline)),
            ..Assignment::sample("row")
        }
    }

    #[test]
    fn only_a_win_between_the_opening_and_the_deadline_with_no_disclosure_earns_points() {
        for (assignment, disclosed, lines, status, points) in [
            (open(10, 14), None, &WIN[..], Status::Won, 10.0),
            (open(10, 14), Some(14), &WIN, Status::Won, 10.0),
            (open(10, 14), Some(13), &WIN, Status::AfterHelp, 0.0),
            (open(10, 13), None, &WIN, Status::Late, 0.0),
            (open(11, 14), None, &WIN, Status::NotStarted, 0.0),
            (open(10, 14), None, &WIN[..2], Status::Unfinished, 0.0),
        ] {
            let credit = graded(&assignment, disclosed, lines);
            assert_eq!((credit.status, credit.points), (status, Some(points)));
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
        let terms = Terms { assignment: &assignment, deadline: None, disclosed: None };
        let points = |last_played| grade(&terms, &GameRecord::Damaged { last_played }).points;
        assert_eq!([Some(minute(9)), Some(minute(10)), None].map(points), [Some(0.0), None, None]);
    }

    #[test]
    fn a_win_is_promised_nothing_once_help_has_returned_or_was_taken_overdue() {
        let assignment = Assignment { help_from: Some(minute(30)), ..open(0, 20) };
        let extended =
            Terms { assignment: &assignment, deadline: Some(minute(99)), disclosed: None };
        let promised = |now, last_help: Option<i64>| {
            let now = minute(now);
            extended.after_a_move(now).credit_for_win(now, last_help.map(minute)).status
        };
        assert_eq!([promised(29, None), promised(29, Some(19))], [Status::Won; 2]);
        assert_eq!([promised(30, None), promised(29, Some(20))], [Status::AfterHelp; 2]);
    }
}

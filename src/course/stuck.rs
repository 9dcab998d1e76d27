//! Which players look as if they need the instructor.

use std::time::Duration;

use super::Standing;

/// How long a player may send no line, and how many of their latest lines may be refused.
const LONGEST_SILENCE: Duration = Duration::from_mins(5);
const MOST_REFUSALS: u32 = 2;

/// How many times they may begin a game.
const MOST_ATTEMPTS: usize = 4;

/// Why a player looks stuck.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub(crate) enum Stuck {
    /// Their last move left no other.
    #[strum(to_string = "dead end")]
    DeadEnd,
    /// Their board has a wrong digit on it.
    #[strum(to_string = "wrong digit")]
    WrongDigit,
    /// A solver has proved that they cannot win without going back.
    #[strum(to_string = "lost position")]
    Lost,
    /// Their attempt at a series is over, with less than half right.
    #[strum(to_string = "mostly wrong")]
    MostlyWrong,
    /// Several of their latest lines were refused or not understood.
    Refusals,
    /// They have begun it again many times.
    #[strum(to_string = "many attempts")]
    Attempts,
    /// They have sent nothing for a long time.
    Idle,
}

impl Stuck {
    /// The plainest reason, for a player whose latest line came `idle` ago.
    pub(crate) fn of(standing: &Standing, idle: Duration) -> Option<Self> {
        if standing.is_won() {
            None
        } else if standing.is_at_dead_end {
            Some(Self::DeadEnd)
        } else if standing.latest.progress.wrong() > 0 {
            Some(Self::WrongDigit)
        } else if let Some(card) = &standing.scorecard
            && card.outcome().is_some()
            && 2 * card.right < card.count()
        {
            Some(Self::MostlyWrong)
        } else if standing.recent_refusals() > MOST_REFUSALS {
            Some(Self::Refusals)
        } else if standing.attempts > MOST_ATTEMPTS {
            Some(Self::Attempts)
        } else {
            (idle >= LONGEST_SILENCE).then_some(Self::Idle)
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::course::standing::tests::{WIN, played};

    #[test]
    fn a_dead_end_repeated_refusals_and_a_long_silence_are_stuck_and_a_win_never_is() {
        for (lines, minutes, stuck) in [
            (&["0 0", "0 2 0 0"][..], 0, Some(Stuck::DeadEnd)),
            (&["0 0", "0 2 0 0", "undo"], 0, None),
            (&["?", "?", "?"], 0, Some(Stuck::Refusals)),
            (&["?", "?"], 4, None),
            (&[], 5, Some(Stuck::Idle)),
            (&WIN, 60, None),
        ] {
            let standing = played("peg", "1x4", lines).unwrap();
            assert_eq!(Stuck::of(&standing, Duration::from_mins(minutes)), stuck, "{lines:?}");
        }
    }
}

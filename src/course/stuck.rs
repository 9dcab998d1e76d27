//! Which players look as if they need the instructor.

use std::time::Duration;

use crate::rules::game::Progress;
use crate::state::Signs;

/// How long a player may send no line, and how many of their latest lines may be refused.
const LONGEST_SILENCE: Duration = Duration::from_mins(5);
const MOST_REFUSALS: u32 = 2;

/// How many times they may begin a game.
const MOST_ATTEMPTS: usize = 4;

/// What a solver has found of a position. No player is ever told.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Findings {
    pub progress: Progress,
    /// It is proved that there is no win from there.
    pub is_lost: bool,
}

/// Why a player looks stuck. The most pressing comes first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, strum::Display)]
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
    /// The plainest reason, for a player whose latest line came `idle` ago. A solver has `found`
    /// the rest, if it has looked.
    pub(crate) fn of(signs: Signs, found: Option<Findings>, idle: Duration) -> Option<Self> {
        let reasons = [
            (signs.is_at_dead_end, Self::DeadEnd),
            (found.is_some_and(|it| it.progress.wrong() > 0), Self::WrongDigit),
            (found.is_some_and(|it| it.is_lost), Self::Lost),
            (signs.is_mostly_wrong, Self::MostlyWrong),
            (signs.tries.recent_refusals() > MOST_REFUSALS, Self::Refusals),
            (signs.tries.attempts > MOST_ATTEMPTS, Self::Attempts),
            (idle >= LONGEST_SILENCE, Self::Idle),
        ];
        let mut reasons = reasons.into_iter().filter(|&(holds, _)| holds && !signs.is_won);
        reasons.next().map(|(_, reason)| reason)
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
            assert_eq!(
                Stuck::of(standing.signs, None, Duration::from_mins(minutes)),
                stuck,
                "{lines:?}"
            );
        }
    }
}

//! The keys that make an `[[assignment]]` a series.

use crate::course::Series;
use crate::rules::game::Check;

/// A rules check with this many cases tries every kind of fault, on any board.
const USUAL_CASES: i64 = 60;

/// What is wrong with a series' keys.
#[derive(Debug, thiserror::Error)]
pub(crate) enum BadSeries {
    #[error("check must be \"solve\" or \"rules\"")]
    Check,
    #[error("a series needs a count of puzzles, as in  count = 10")]
    NoCount,
    #[error("{0} must be a number from 1 to {1}")]
    Range(&'static str, usize),
}

/// The series that these keys describe, if any is given.
pub(super) fn read(
    check: Option<&str>,
    [count, seconds, attempts]: [Option<i64>; 3],
) -> Result<Option<Series>, BadSeries> {
    if check.is_none() && count.or(seconds).or(attempts).is_none() {
        return Ok(None);
    }
    let check = check.map_or(Ok(Check::Solve), |it| it.trim().parse()).or(Err(BadSeries::Check))?;
    let count = count.or((check == Check::Rules).then_some(USUAL_CASES));
    let within = |key, number: Option<i64>, most| {
        let allowed = |number| usize::try_from(number).ok().filter(|it| (1..=most).contains(it));
        number.map(|number| allowed(number).ok_or(BadSeries::Range(key, most))).transpose()
    };
    Ok(Some(Series {
        check,
        count: within("count", count, Series::MOST_QUESTIONS)?.ok_or(BadSeries::NoCount)?,
        seconds: within("seconds", seconds, Series::MOST_SECONDS as usize)?.map(|it| it as u32),
        attempts: within("attempts", attempts, Series::MOST_ATTEMPTS)?,
    }))
}

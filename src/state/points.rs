//! Points, in decimal so that they add up exactly.

use std::fmt::{self, Display};
use std::iter::Sum;
use std::str::FromStr;

use rust_decimal::{Decimal, RoundingStrategy};
use serde::{Deserialize, Serialize};

/// The most that one assignment can be worth. No class's total can then overflow.
const MOST: u32 = 1_000_000_000;

/// What work is worth. It is never negative, and prints as `10` or `2.5`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "f64", into = "f64")]
pub(crate) struct Points(Decimal);

/// A number that is not [`Points`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("points are a number from 0 to {MOST}, such as 10 or 7.5, and cannot be negative")]
pub(crate) struct BadPoints;

impl Points {
    pub(crate) const ZERO: Self = Self(Decimal::ZERO);

    /// This much of it, rounded up to a hundredth but never past the whole.
    pub(crate) fn share(self, part: impl Into<Decimal>, whole: impl Into<Decimal>) -> Self {
        let exact = (self.0 * part.into()).checked_div(whole.into()).unwrap_or_default();
        let rounded = exact.round_dp_with_strategy(2, RoundingStrategy::AwayFromZero);
        Self(rounded.clamp(Decimal::ZERO, self.0))
    }

    /// `1 point`, `2.5 points`.
    pub(crate) fn in_words(self) -> impl Display {
        let plural = if self.0 == Decimal::ONE { "" } else { "s" };
        fmt::from_fn(move |out| write!(out, "{self} point{plural}"))
    }
}

impl Display for Points {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.normalize().fmt(out)
    }
}

/// A comma may stand for the decimal point, unless it could be that of `1,000`.
impl FromStr for Points {
    type Err = BadPoints;

    fn from_str(text: &str) -> Result<Self, BadPoints> {
        let text = text.trim();
        let is_clear = text.split_once(',').is_none_or(|(_, decimals)| decimals.len() != 3);
        let number = text.replace(',', ".").parse().ok();
        let is_allowed = |number: &Decimal| (Decimal::ZERO..=MOST.into()).contains(number);
        number.filter(|number| is_clear && is_allowed(number)).map(Self).ok_or(BadPoints)
    }
}

/// The number as it was written: a float prints with the fewest digits that give it back.
impl TryFrom<f64> for Points {
    type Error = BadPoints;

    fn try_from(number: f64) -> Result<Self, BadPoints> {
        number.to_string().parse()
    }
}

impl From<Points> for f64 {
    fn from(points: Points) -> Self {
        points.to_string().parse().unwrap_or_default()
    }
}

impl Sum for Points {
    fn sum<I: Iterator<Item = Self>>(all: I) -> Self {
        Self(all.map(|points| points.0).sum())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn points(number: f64) -> Points {
        number.try_into().unwrap()
    }

    #[test]
    fn tenths_add_up_exactly() {
        assert_eq!([0.1, 0.2].map(points).into_iter().sum::<Points>().to_string(), "0.3");
    }

    #[test]
    fn a_share_is_rounded_up_to_a_hundredth_and_stays_within_the_whole() {
        let shares = [(10.0, 53, 55), (3.0, 1, 3), (0.125, 999, 1000), (10.0, -5, 100)];
        let shares = shares.map(|(all, part, whole)| points(all).share(part, whole).to_string());
        assert_eq!(shares, ["9.64", "1", "0.125", "0"]);
    }

    #[test]
    fn only_a_plain_number_that_is_not_negative_is_read() {
        assert_eq!(["7,5", " 7.50 "].map(str::parse), [Ok(points(7.5)); 2]);
        for text in ["-1", "NaN", "inf", "1,000", "ten", "", "1e40"] {
            assert_eq!(text.parse::<Points>(), Err(BadPoints), "{text}");
        }
    }
}

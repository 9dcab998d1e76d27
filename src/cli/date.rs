//! Dates on the command line.

use std::str::FromStr;

use jiff::civil::{Date, DateTime};
use jiff::tz::TimeZone;
use jiff::{Timestamp, ToSpan};

/// Spellings in which the day cannot be mistaken for the month.
const FORMATS: &[&str] =
    &["%Y-%m-%d", "%Y/%m/%d", "%Y.%m.%d", "%d %b %Y", "%d %B %Y", "%b %d %Y", "%B %d %Y"];

/// A whole day in local time, or an instant if a time of day was given.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Period {
    pub(super) start: Timestamp,
    /// The first instant after it.
    pub(super) end: Timestamp,
}

impl Period {
    fn read(text: &str, zone: &TimeZone, now: Timestamp) -> Option<Self> {
        let today = zone.to_datetime(now).date();
        let day = match text.to_ascii_lowercase().as_str() {
            "today" => Some(today),
            "yesterday" => today.yesterday().ok(),
            _ => {
                FORMATS.iter().find_map(|format| Date::strptime(format, text.replace(',', "")).ok())
            }
        };
        let local = |time: DateTime| zone.to_timestamp(time).ok();
        match day {
            // A year of two digits is more likely a day, as in 01/02/27.
            Some(day) if day.year() < 1970 => None,
            Some(day) => {
                Some(Self { start: local(day.into())?, end: local(day.tomorrow().ok()?.into())? })
            }
            None => {
                let start = text.parse().ok().or_else(|| local(text.parse().ok()?))?;
                Some(Self { start, end: start.checked_add(1.second()).ok()? })
            }
        }
    }
}

impl FromStr for Period {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        Self::read(text.trim(), &TimeZone::system(), Timestamp::now()).ok_or(
            "give the year first or the month by name, so that day and month cannot be mixed up: \
             2027-01-31, 31 Jan 2027, \"2027-01-31 14:00\", today or yesterday",
        )
    }
}

#[cfg(test)]
mod tests {
    use jiff::tz::offset;

    use super::*;

    fn read(text: &str) -> Option<String> {
        let now = "2027-02-01T03:00:00Z".parse().ok()?;
        let period = Period::read(text, &TimeZone::fixed(offset(-5)), now)?;
        Some(format!("{} {}", period.start, period.end))
    }

    #[test]
    fn a_day_is_local_however_it_is_spelled() {
        for text in ["2027-01-31", "2027/1/31", "31 jan 2027", "January 31, 2027", "Today"] {
            assert_eq!(
                read(text).as_deref(),
                Some("2027-01-31T05:00:00Z 2027-02-01T05:00:00Z"),
                "{text}"
            );
        }
    }

    #[test]
    fn a_time_of_day_is_local_unless_it_has_an_offset() {
        for text in ["2027-01-31 14:00", "2027-01-31T19:00Z"] {
            assert_eq!(
                read(text).as_deref(),
                Some("2027-01-31T19:00:00Z 2027-01-31T19:00:01Z"),
                "{text}"
            );
        }
    }

    #[test]
    fn an_ambiguous_or_impossible_date_is_refused() {
        assert_eq!(["01/02/2027", "01/02/27", "2027-02-30", "soon"].map(read), [const { None }; 4]);
    }
}

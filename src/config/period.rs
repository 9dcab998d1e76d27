//! Dates and times, as people write them.

use std::str::FromStr;

use itertools::iproduct;
use jiff::civil::{Date, DateTime, Time};
use jiff::tz::TimeZone;
use jiff::{Timestamp, ToSpan, ZonedDateTime};

/// Spellings in which the day cannot be mistaken for the month.
const DAYS: &[&str] =
    &["%Y-%m-%d", "%Y/%m/%d", "%Y.%m.%d", "%d %b %Y", "%d %B %Y", "%b %d %Y", "%B %d %Y"];
const TIMES: &[&str] = &["%H:%M", "%H:%M:%S", "%I:%M %p", "%I:%M:%S %p", "%I %p"];

/// A whole day, or one second if a time of day was given.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Period {
    /// Its first instant.
    pub start: Timestamp,
    /// The first instant after it.
    pub end: Timestamp,
}

/// Why text is not a [`Period`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum BadPeriod {
    /// It is in no spelling that is read.
    #[error(
        "give the year first or the month by name, so that day and month cannot be mixed up: \
         2027-01-31, 31 Jan 2027 or \"2027-01-31 14:00\""
    )]
    Spelling,
    /// It could be anywhere.
    #[error("it has no time zone; add a line such as  time_zone = \"America/New_York\"")]
    NoZone,
}

impl Period {
    /// Reads a day or a time, which is in `zone` unless it has an offset or a zone of its own.
    pub(super) fn read(text: &str, zone: Option<&TimeZone>) -> Result<Self, BadPeriod> {
        let text = text.trim().replace(',', "");
        let absolute =
            text.parse::<ZonedDateTime>().map(|time| time.timestamp()).or_else(|_| text.parse());
        if let Ok(start) = absolute {
            return Self::second(start).ok_or(BadPeriod::Spelling);
        }
        let day = DAYS.iter().find_map(|format| Date::strptime(format, &text).ok());
        let time = iproduct!(DAYS, [" ", "T"], TIMES).find_map(|(day, gap, time)| {
            DateTime::strptime([*day, gap, time].concat(), &text).ok()
        });
        // A year of two digits is more likely a day, as in 01/02/27.
        let start = day.map(DateTime::from).or(time).filter(|start| start.year() >= 1970);
        let (start, zone) = (start.ok_or(BadPeriod::Spelling)?, zone.ok_or(BadPeriod::NoZone)?);
        match day {
            Some(day) => Self::day(day, zone),
            None => zone.to_timestamp(start).ok().and_then(Self::second),
        }
        .ok_or(BadPeriod::Spelling)
    }

    fn day(day: Date, zone: &TimeZone) -> Option<Self> {
        let start_of = |day: Date| zone.to_timestamp(day.to_datetime(Time::midnight())).ok();
        Some(Self { start: start_of(day)?, end: start_of(day.tomorrow().ok()?)? })
    }

    fn read_at(text: &str, now: &ZonedDateTime) -> Result<Self, BadPeriod> {
        let day = match text.trim().to_ascii_lowercase().as_str() {
            "today" => Some(now.date()),
            "yesterday" => now.date().yesterday().ok(),
            _ => return Self::read(text, Some(now.time_zone())),
        };
        day.and_then(|day| Self::day(day, now.time_zone())).ok_or(BadPeriod::Spelling)
    }

    fn second(start: Timestamp) -> Option<Self> {
        Some(Self { start, end: start.checked_add(1.second()).ok()? })
    }
}

/// In the system's time zone, where `today` and `yesterday` are read too.
impl FromStr for Period {
    type Err = BadPeriod;

    fn from_str(text: &str) -> Result<Self, BadPeriod> {
        Self::read_at(text, &ZonedDateTime::now())
    }
}

#[cfg(test)]
mod tests {
    use jiff::tz::offset;

    use super::*;

    fn read(text: &str) -> Option<String> {
        let now: Timestamp = "2027-02-01T03:00:00Z".parse().ok()?;
        let period =
            Period::read_at(text, &ZonedDateTime::new(now, TimeZone::fixed(offset(-5)))).ok()?;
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
        for text in [
            "2027-01-31 14:00",
            "2027-01-31T19:00Z",
            "Jan 31, 2027 2:00 pm",
            "31 January 2027 2PM",
            "2027-01-31T14:00:00",
            "2027-01-31 20:00[Europe/Paris]",
        ] {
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

//! Dates and times, as people write them.

use std::str::FromStr;

use itertools::iproduct;
use jiff::civil::{Date, DateTime, Time};
use jiff::fmt::temporal::Pieces;
use jiff::tz::{AmbiguousOffset, Offset, TimeZone};
use jiff::{SignedDuration, Timestamp, ToSpan, ZonedDateTime};

/// Spellings in which the day cannot be mistaken for the month.
const DAYS: &[&str] =
    &["%Y-%m-%d", "%Y/%m/%d", "%Y.%m.%d", "%d %b %Y", "%d %B %Y", "%b %d %Y", "%B %d %Y"];
const TIMES: &[&str] = &["%H:%M", "%H:%M:%S", "%I:%M %p", "%I:%M:%S %p", "%I %p"];

/// A whole day, or one second if a time of day was given.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Period {
    /// Its first instant.
    pub start: Timestamp,
    /// The first instant after it.
    pub end: Timestamp,
}

/// Why text is not a [`Period`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum BadPeriod {
    /// It is in no spelling that is read.
    #[error(
        "write one real day as 2027-01-31 or 31 Jan 2027, so that day and month cannot be mixed up, \
         and then any time as 14:00 or 2 pm, with no name of a zone: \"2027-01-31 14:00\""
    )]
    Spelling,
    /// It could be anywhere.
    #[error("it has no time zone; add a line such as  time_zone = \"America/New_York\"")]
    NoZone,
    /// Its offset may be meant as the end of a range.
    #[error(
        "it could be a range of times, or one time with an offset; give one time, and put its \
         seconds before any offset, as in 09:00:00-11:00"
    )]
    Range,
    /// Daylight saving skips it.
    #[error("the clocks go forward then and skip that time; give an earlier or a later one")]
    Skipped,
    /// Daylight saving repeats it.
    #[error("the clocks go back then, so that time comes twice; give another, or add its offset")]
    Repeated,
}

/// A day or a time, as it was written.
pub(super) struct Moment {
    pub(super) period: Period,
    /// The time on the writer's clock, unless it is a whole day.
    clock: Option<Time>,
}

/// The first instant that is late for something that is due at `text`, in `zone`.
pub(crate) fn read_deadline(text: &str, zone: &TimeZone) -> Result<Timestamp, BadPeriod> {
    Ok(Moment::read(text, Some(zone))?.deadline(Some(zone)))
}

impl Moment {
    /// Reads a day or a time, which is in `zone` unless it has an offset or a zone of its own.
    pub(super) fn read(text: &str, zone: Option<&TimeZone>) -> Result<Self, BadPeriod> {
        let text = text.trim().replace(',', "");
        if let Ok(pieces) = Pieces::parse(&text)
            && (pieces.offset().is_some() || pieces.time_zone_annotation().is_some())
        {
            return Self::read_absolute(&text, &pieces, zone);
        }
        let day = DAYS.iter().find_map(|format| Date::strptime(format, &text).ok());
        let time = iproduct!(DAYS, [" ", "T"], TIMES).find_map(|(day, gap, time)| {
            DateTime::strptime([*day, gap, time].concat(), &text).ok()
        });
        // A year of two digits is more likely a day, as in 01/02/27.
        let start = day.map(DateTime::from).or(time).filter(|start| start.year() >= 1970);
        let start = start.ok_or(BadPeriod::Spelling)?;
        let zone = zone.ok_or(BadPeriod::NoZone)?;
        Self::in_zone(start.date(), time.map(|time| time.time()), zone)
    }

    /// The first instant that is late for something that is due then. What is due at 23:59 may come
    /// at any time in that minute, on the writer's clock or on the clocks of `zone`.
    pub(super) fn deadline(&self, zone: Option<&TimeZone>) -> Timestamp {
        let Period { start, end } = self.period;
        let mut clocks =
            self.clock.into_iter().chain(zone.map(|zone| zone.to_datetime(start).time()));
        if clocks.any(|clock| (clock.minute(), clock.second()) == (59, 0)) {
            start.checked_add(SignedDuration::from_mins(1)).unwrap_or(end)
        } else {
            end
        }
    }

    fn read_absolute(
        text: &str,
        pieces: &Pieces<'_>,
        zone: Option<&TimeZone>,
    ) -> Result<Self, BadPeriod> {
        let own_zone = pieces.to_time_zone().map_err(|_| BadPeriod::Spelling)?;
        let (Some(offset), Some(clock)) = (pieces.to_numeric_offset(), pieces.time()) else {
            let zone = own_zone.ok_or(BadPeriod::Spelling)?;
            return Self::in_zone(pieces.date(), pieces.time(), &zone);
        };
        let start = match own_zone {
            Some(_) => text.parse().map(|time: ZonedDateTime| time.timestamp()),
            None => text.parse(),
        };
        let start = start.map_err(|_| BadPeriod::Spelling)?;
        let is_expected =
            own_zone.as_ref().or(zone).is_some_and(|it| it.to_offset(start) == offset);
        if !is_expected && could_be_range(text, clock, offset) {
            return Err(BadPeriod::Range);
        }
        Ok(Self { period: Period::second(start).ok_or(BadPeriod::Spelling)?, clock: Some(clock) })
    }

    fn in_zone(day: Date, clock: Option<Time>, zone: &TimeZone) -> Result<Self, BadPeriod> {
        let period = match clock.map(|clock| zone.to_ambiguous_timestamp(day.to_datetime(clock))) {
            None => Period::day(day, zone),
            Some(time) => match time.offset() {
                AmbiguousOffset::Gap { .. } => return Err(BadPeriod::Skipped),
                AmbiguousOffset::Fold { .. } => return Err(BadPeriod::Repeated),
                AmbiguousOffset::Unambiguous { .. } => {
                    time.unambiguous().ok().and_then(Period::second)
                }
            },
        };
        Ok(Self { period: period.ok_or(BadPeriod::Spelling)?, clock })
    }
}

/// Whether a time with an offset, such as `09:00-11:00`, also reads as from one time of day to
/// another. The form of RFC 3339, `09:00:00-11:00`, does not.
fn could_be_range(text: &str, clock: Time, offset: Offset) -> bool {
    if !offset.is_negative() {
        return false;
    }
    let Some((start, end)) = text.rsplit_once('-') else { return false };
    let is_rfc_3339 = [start, end].map(|part| part.matches(':').count()) == [2, 1];
    let start = i32::from(clock.hour());
    let end = -offset.seconds() / 3600;
    // Any hour before one can begin a range that ends that morning or afternoon.
    let is_by_day = start <= 12;
    let is_overnight = clock.minute() % 30 == 0 && end + 24 - start <= 5;
    !is_rfc_3339 && (is_by_day || is_overnight || end > start)
}

impl Period {
    fn day(day: Date, zone: &TimeZone) -> Option<Self> {
        let start_of = |day: Date| zone.to_timestamp(day.to_datetime(Time::midnight())).ok();
        Some(Self { start: start_of(day)?, end: start_of(day.tomorrow().ok()?)? })
    }

    fn read_at(text: &str, now: &ZonedDateTime) -> Result<Self, BadPeriod> {
        let day = match text.trim().to_ascii_lowercase().as_str() {
            "today" => Some(now.date()),
            "yesterday" => now.date().yesterday().ok(),
            _ => return Moment::read(text, Some(now.time_zone())).map(|it| it.period),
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

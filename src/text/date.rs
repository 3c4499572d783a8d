//! Moments in time, as GitHub, TOML and people write them.

use toml::value::{Datetime, Offset};

/// Seconds since a fixed day, in UTC. It is only for comparing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Moment(i64);

impl std::str::FromStr for Moment {
    type Err = &'static str;

    /// A date alone is its midnight, and a time with no offset is in UTC.
    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let Ok(Datetime { date: Some(date), time, offset }) = text.trim().parse() else {
            return Err("expected a date such as 2027-01-15");
        };
        // With years that start in March, a leap day is the last of its year.
        let (year, month) = (i64::from(date.year) - i64::from(date.month < 3), (i64::from(date.month) + 9) % 12);
        let days = 365 * year + year / 4 - year / 100 + year / 400 + (153 * month + 2) / 5 + i64::from(date.day);
        let ahead = if let Some(Offset::Custom { minutes }) = offset { i64::from(minutes) } else { 0 };
        let minutes = time.map_or(0, |time| 60 * i64::from(time.hour) + i64::from(time.minute));
        Ok(Self(60 * (1_440 * days + minutes - ahead)))
    }
}

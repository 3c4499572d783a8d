//! Moments in time, as GitHub, TOML and people write them.

use jiff::Timestamp;
use jiff::civil::DateTime;
use jiff::tz::Offset;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Moment(Timestamp);

impl std::str::FromStr for Moment {
    type Err = &'static str;

    /// A date alone is its midnight, and a time with no offset is in UTC.
    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let text = text.trim();
        let in_utc = |_| Offset::UTC.to_timestamp(text.parse::<DateTime>()?);
        text.parse().or_else(in_utc).map(Self).map_err(|_| "expected a date such as 2027-01-15")
    }
}

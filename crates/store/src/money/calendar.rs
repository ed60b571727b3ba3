//! Months and periods, in UTC.

use std::fmt;
use std::str::FromStr;

use chrono::{DateTime, Datelike, Months, NaiveDate};
use clix_engine::Fee;

use crate::sql::{On, sql};
use crate::{DAY, Result};

/// Counted from January 1970.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Month(pub(super) i64);

fn months_after(time: i64, count: i64) -> i64 {
    let later = DateTime::from_timestamp_millis(time)
        .and_then(|time| time.checked_add_months(Months::new(count.try_into().ok()?)));
    later.map_or(i64::MAX, |time| time.timestamp_millis())
}

impl Month {
    pub fn of(time: i64) -> Self {
        let date = DateTime::from_timestamp_millis(time).unwrap_or_default();
        Self(i64::from(date.year() - 1970) * 12 + i64::from(date.month0()))
    }

    pub fn start(self) -> i64 {
        months_after(0, self.0)
    }

    pub fn next(self) -> Self {
        Self(self.0 + 1)
    }
}

impl fmt::Display for Month {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}-{:02}", 1970 + self.0 / 12, self.0 % 12 + 1)
    }
}

impl FromStr for Month {
    type Err = String;

    fn from_str(text: &str) -> std::result::Result<Self, String> {
        let date = format!("{text}-01").parse::<NaiveDate>().ok().filter(|date| date.year() >= 1970);
        let date = date.ok_or("a month is written as 2030-01")?;
        Ok(Self::of(date.and_time(Default::default()).and_utc().timestamp_millis()))
    }
}

/// Periods of one fee that have been paid in a row. Each end is counted from the start, so a term that begins on the
/// 31st comes back to the 31st after a short month.
#[derive(Clone, Copy, Debug)]
pub struct Term {
    fee: Fee,
    start: i64,
    periods: i64,
}

impl Term {
    pub const FEES: [Fee; 6] =
        [Fee::Flat, Fee::Annual, Fee::Quarterly, Fee::Monthly, Fee::Weekly, Fee::Daily];

    pub async fn read(on: On<'_>, user: i64, game: i64, fee: Fee) -> Result<Option<Self>> {
        let row = sql!(
            "SELECT start, periods FROM terms WHERE user_id = $1 AND game_key = $2 AND fee = $3",
            user,
            game,
            fee.name()
        );
        Ok(row.value(on).await?.map(|(start, periods)| Self { fee, start, periods }))
    }

    pub async fn write(self, on: On<'_>, user: i64, game: i64) -> Result<()> {
        sql!(
            "INSERT INTO terms VALUES ($1, $2, $3, $4, $5) ON CONFLICT (user_id, game_key, fee) DO UPDATE SET start = $4, periods = $5",
            user, game, self.fee.name(), self.start, self.periods
        ).run(on).await.map(drop)
    }

    pub fn end(self) -> i64 {
        match self.fee {
            Fee::Annual => months_after(self.start, 12 * self.periods),
            Fee::Quarterly => months_after(self.start, 3 * self.periods),
            Fee::Monthly => months_after(self.start, self.periods),
            Fee::Weekly => self.start + 7 * DAY * self.periods,
            Fee::Daily => self.start + DAY * self.periods,
            _ => i64::MAX,
        }
    }

    /// With one more period paid. Time in which nobody could play is never charged: after that, it starts afresh.
    pub fn after(last: Option<Self>, fee: Fee, now: i64) -> Self {
        let longer = last.map(|last| Self { periods: last.periods + 1, ..last });
        longer.filter(|term| term.end() > now).unwrap_or(Self { fee, start: now, periods: 1 })
    }

    /// What tells its latest period from every other.
    pub fn key(self) -> String {
        format!("{}:{}:{}", self.fee.name(), self.start, self.periods)
    }
}

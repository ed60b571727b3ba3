//! What a limit can be, and how the manual writes each kind.

use std::ops::RangeInclusive;
use std::time::Duration;

/// So many times at once, and then once in each period.
pub struct Rate {
    pub at_once: u32,
    pub period: Duration,
}

pub(crate) const fn rate(at_once: u32, millis: u64) -> Rate {
    Rate { at_once, period: Duration::from_millis(millis) }
}

/// One row of the manual's table.
pub struct Limit {
    pub area: &'static str,
    pub name: &'static str,
    pub meaning: &'static str,
    pub value: String,
    /// Otherwise, what is past it is left out or waits.
    pub refuses: bool,
}

pub(crate) trait Written {
    fn written(&self, is_bytes: bool) -> String;
}

macro_rules! numbers {
    ($($type:ty)*) => {$(
        impl Written for $type {
            fn written(&self, is_bytes: bool) -> String {
                match *self as u64 {
                    bytes if is_bytes && bytes.is_multiple_of(1 << 20) => format!("{} MB", bytes >> 20),
                    bytes if is_bytes && bytes.is_multiple_of(1 << 10) => format!("{} KB", bytes >> 10),
                    count @ 1000.. => format!("{},{:03}", (count / 1000).written(false), count % 1000),
                    count => count.to_string(),
                }
            }
        }
    )*};
}
numbers!(usize u32 u64 i32 i64 f64);

impl<T: Written> Written for RangeInclusive<T> {
    fn written(&self, _: bool) -> String {
        format!("{} to {}", self.start().written(false), self.end().written(false))
    }
}

impl Written for Duration {
    fn written(&self, _: bool) -> String {
        format!("{} s", self.as_secs_f64())
    }
}

impl Written for Rate {
    fn written(&self, _: bool) -> String {
        let then = match self.period.as_millis() {
            millis @ 1..1000 => format!("{} a second", 1000 / millis),
            _ => format!("one in {}", self.period.written(false)),
        };
        format!("{} at once, then {then}", self.at_once.written(false))
    }
}

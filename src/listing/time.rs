//! A modification time as one integer, which is cheap to compare and to use as a sort key.

use std::time::{Duration, SystemTime, UNIX_EPOCH};

const PER_SECOND: u128 = 1_000_000_000;

/// Nanoseconds since 1970. The default is "unknown", which lies before every time.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Nanos(pub i128);

impl Nanos {
    const UNKNOWN: Nanos = Nanos(i128::MIN);

    #[inline]
    pub fn is_known(self) -> bool {
        self != Self::UNKNOWN
    }

    pub fn to_time(self) -> Option<SystemTime> {
        let nanos = self.0.unsigned_abs();
        let seconds = u64::try_from(nanos / PER_SECOND).ok()?;
        let distance = Duration::new(seconds, (nanos % PER_SECOND) as u32);
        if self.0 < 0 { UNIX_EPOCH.checked_sub(distance) } else { UNIX_EPOCH.checked_add(distance) }
    }

    /// How far the two lie apart.
    pub fn distance(self, other: Nanos) -> Duration {
        let nanos = self.0.abs_diff(other.0);
        let seconds = u64::try_from(nanos / PER_SECOND).unwrap_or(u64::MAX);
        Duration::new(seconds, (nanos % PER_SECOND) as u32)
    }

    pub fn before(self, duration: Duration) -> Nanos {
        Nanos(self.0 - duration.as_nanos() as i128)
    }
}

impl Default for Nanos {
    fn default() -> Self {
        Self::UNKNOWN
    }
}

impl From<SystemTime> for Nanos {
    fn from(time: SystemTime) -> Self {
        match time.duration_since(UNIX_EPOCH) {
            Ok(after) => Nanos(after.as_nanos() as i128),
            Err(before) => Nanos(0).before(before.duration()),
        }
    }
}

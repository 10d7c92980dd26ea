//! `Instant` and `SystemTime`, which read the virtual clock. Both have the range that they have on Linux.

use super::{Duration, NANOS_PER_SECOND, clock};
use crate::ops::{Add, AddAssign, Sub, SubAssign};
use crate::{fmt, rt};

/// When each test begins: a day after the machine was started, at the first moment of 2026 in UTC.
const UPTIME: Moment = Moment { secs: 86_400, nanos: 0 };
const DATE: Moment = Moment { secs: 1_767_225_600, nanos: 0 };

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct Moment {
    secs: i64,
    #[at_most(999_999_999)]
    nanos: u32,
}

impl Moment {
    fn checked_add(self, duration: Duration) -> Option<Moment> {
        let (secs, nanos) = (self.secs.checked_add_unsigned(duration.secs)?, self.nanos + duration.nanos);
        Some(Moment { secs: secs.checked_add((nanos / NANOS_PER_SECOND) as i64)?, nanos: nanos % NANOS_PER_SECOND })
    }

    fn checked_sub(self, duration: Duration) -> Option<Moment> {
        let secs = self.secs.checked_sub_unsigned(duration.secs)?.checked_sub((self.nanos < duration.nanos) as i64)?;
        Some(Moment { secs, nanos: (self.nanos + NANOS_PER_SECOND - duration.nanos) % NANOS_PER_SECOND })
    }

    fn distance(self, other: Moment) -> Duration {
        let (earlier, later) = if self < other { (self, other) } else { (other, self) };
        let secs = later.secs.abs_diff(earlier.secs) - (later.nanos < earlier.nanos) as u64;
        Duration { secs, nanos: (later.nanos + NANOS_PER_SECOND - earlier.nanos) % NANOS_PER_SECOND }
    }
}

macro_rules! moments {
    ($($name:ident from $start:ident,)*) => {$(
        #[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $name(Moment);

        impl $name {
            pub fn now() -> $name { $name($start) + clock::read() }
            pub fn checked_add(&self, duration: Duration) -> Option<$name> { Some($name(self.0.checked_add(duration)?)) }
            pub fn checked_sub(&self, duration: Duration) -> Option<$name> { Some($name(self.0.checked_sub(duration)?)) }
            /// As C's `timespec` holds it.
            pub(crate) fn seconds_and_nanoseconds(self) -> [i64; 2] { [self.0.secs, self.0.nanos as i64] }
        }

        impl Add<Duration> for $name {
            type Output = $name;

            fn add(self, duration: Duration) -> $name {
                self.checked_add(duration).or_panic("overflow when adding duration to instant")
            }
        }

        impl Sub<Duration> for $name {
            type Output = $name;

            fn sub(self, duration: Duration) -> $name {
                self.checked_sub(duration).or_panic("overflow when subtracting duration from instant")
            }
        }

        impl AddAssign<Duration> for $name {
            fn add_assign(&mut self, duration: Duration) { *self = *self + duration }
        }

        impl SubAssign<Duration> for $name {
            fn sub_assign(&mut self, duration: Duration) { *self = *self - duration }
        }

        impl fmt::Debug for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                rt::debug_struct(f, stringify!($name), &["tv_sec", "tv_nsec"], &[&self.0.secs, &self.0.nanos])
            }
        }
    )*};
}

moments!(Instant from UPTIME, SystemTime from DATE,);

impl Instant {
    pub fn checked_duration_since(&self, earlier: Instant) -> Option<Duration> {
        if *self < earlier { None } else { Some(self.0.distance(earlier.0)) }
    }

    pub fn saturating_duration_since(&self, earlier: Instant) -> Duration {
        self.checked_duration_since(earlier).unwrap_or(Duration::ZERO)
    }

    pub fn duration_since(&self, earlier: Instant) -> Duration { self.saturating_duration_since(earlier) }
    pub fn elapsed(&self) -> Duration { Instant::now() - *self }
}

impl Sub<Instant> for Instant {
    type Output = Duration;
    fn sub(self, earlier: Instant) -> Duration { self.duration_since(earlier) }
}

pub const UNIX_EPOCH: SystemTime = SystemTime(Moment { secs: 0, nanos: 0 });

impl SystemTime {
    pub const UNIX_EPOCH: SystemTime = UNIX_EPOCH;

    pub fn duration_since(&self, earlier: SystemTime) -> Result<Duration, SystemTimeError> {
        let distance = self.0.distance(earlier.0);
        if *self < earlier { Err(SystemTimeError(distance)) } else { Ok(distance) }
    }

    /// The time of a change to a file. It is later than any before, and no other thread gets a turn.
    pub(crate) fn stamp() -> SystemTime {
        clock::advance(1_000);
        SystemTime(DATE) + Duration::from_nanos(clock::now())
    }

    pub(crate) fn from_seconds_and_nanoseconds([secs, nanos]: [i64; 2]) -> SystemTime { SystemTime(Moment { secs, nanos: nanos as u32 }) }

    pub fn elapsed(&self) -> Result<Duration, SystemTimeError> { SystemTime::now().duration_since(*self) }
}

#[derive(Clone, Debug)]
pub struct SystemTimeError(Duration);

impl SystemTimeError {
    pub fn duration(&self) -> Duration { self.0 }
}

error_text!(SystemTimeError, "second time provided was later than self");

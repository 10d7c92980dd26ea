//! Spans of time, and the moments of a virtual clock.

pub(crate) mod clock;
mod moment;

pub use self::moment::{Instant, SystemTime, SystemTimeError, UNIX_EPOCH};

use crate::fmt::{self, Alignment};
use crate::iter::Sum;
use crate::num::float_bits::F64;
use crate::ops::{Add, AddAssign, Div, DivAssign, Mul, MulAssign, Sub, SubAssign};

const NANOS_PER_SECOND: u32 = 1_000_000_000;

#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Duration {
    secs: u64,
    #[at_most(999_999_999)]
    nanos: u32,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TryFromFloatSecsError {
    kind: FloatSecsErrorKind,
}

#[derive(Clone, Debug, PartialEq, Eq)]
enum FloatSecsErrorKind {
    Negative,
    OverflowOrNan,
}

impl fmt::Display for TryFromFloatSecsError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self.kind {
            FloatSecsErrorKind::Negative => "cannot convert float seconds to Duration: value is negative",
            FloatSecsErrorKind::OverflowOrNan => "cannot convert float seconds to Duration: value is either too big or NaN",
        })
    }
}

impl crate::error::Error for TryFromFloatSecsError {}

impl Duration {
    pub const ZERO: Duration = Duration { secs: 0, nanos: 0 };
    pub const MAX: Duration = Duration { secs: u64::MAX, nanos: NANOS_PER_SECOND - 1 };

    const fn checked_new(secs: Option<u64>, nanos: u64) -> Option<Duration> {
        let secs = secs?.checked_add(nanos / NANOS_PER_SECOND as u64)?;
        Some(Duration { secs, nanos: (nanos % NANOS_PER_SECOND as u64) as u32 })
    }

    pub const fn new(secs: u64, nanos: u32) -> Duration {
        Duration::checked_new(Some(secs), nanos as u64).expect("overflow in Duration::new")
    }

    pub const fn from_secs(secs: u64) -> Duration { Duration { secs, nanos: 0 } }

    pub const fn from_millis(millis: u64) -> Duration {
        Duration { secs: millis / 1000, nanos: (millis % 1000) as u32 * 1_000_000 }
    }

    pub const fn from_micros(micros: u64) -> Duration {
        Duration { secs: micros / 1_000_000, nanos: (micros % 1_000_000) as u32 * 1000 }
    }

    pub const fn from_nanos(nanos: u64) -> Duration {
        Duration { secs: nanos / 1_000_000_000, nanos: (nanos % 1_000_000_000) as u32 }
    }

    pub const fn from_mins(mins: u64) -> Duration {
        Duration::from_secs(mins.checked_mul(60).expect("overflow in Duration::from_mins"))
    }

    pub const fn from_hours(hours: u64) -> Duration {
        Duration::from_secs(hours.checked_mul(3600).expect("overflow in Duration::from_hours"))
    }

    pub const fn from_nanos_u128(nanos: u128) -> Duration {
        if nanos > Duration::MAX.as_nanos() {
            crate::intrinsics::panic("overflow in `Duration::from_nanos_u128`")
        }
        Duration { secs: (nanos / 1_000_000_000) as u64, nanos: (nanos % 1_000_000_000) as u32 }
    }

    pub const fn is_zero(&self) -> bool { self.secs == 0 && self.nanos == 0 }
    pub const fn as_secs(&self) -> u64 { self.secs }
    pub const fn subsec_millis(&self) -> u32 { self.nanos / 1_000_000 }
    pub const fn subsec_micros(&self) -> u32 { self.nanos / 1000 }
    pub const fn subsec_nanos(&self) -> u32 { self.nanos }
    pub const fn as_millis(&self) -> u128 { self.secs as u128 * 1000 + self.subsec_millis() as u128 }
    pub const fn as_micros(&self) -> u128 { self.secs as u128 * 1_000_000 + self.subsec_micros() as u128 }
    pub const fn as_nanos(&self) -> u128 { self.secs as u128 * 1_000_000_000 + self.nanos as u128 }
    pub const fn as_secs_f64(&self) -> f64 { self.secs as f64 + self.nanos as f64 / 1e9 }
    pub const fn as_secs_f32(&self) -> f32 { self.secs as f32 + self.nanos as f32 / 1e9 }

    pub const fn checked_add(self, rhs: Duration) -> Option<Duration> {
        Duration::checked_new(self.secs.checked_add(rhs.secs), (self.nanos + rhs.nanos) as u64)
    }

    pub const fn checked_sub(self, rhs: Duration) -> Option<Duration> {
        let borrow = (self.nanos < rhs.nanos) as u32;
        let secs = self.secs.checked_sub(rhs.secs)?.checked_sub(borrow as u64)?;
        Some(Duration { secs, nanos: self.nanos + borrow * NANOS_PER_SECOND - rhs.nanos })
    }

    pub const fn checked_mul(self, rhs: u32) -> Option<Duration> {
        Duration::checked_new(self.secs.checked_mul(rhs as u64), self.nanos as u64 * rhs as u64)
    }

    pub const fn checked_div(self, rhs: u32) -> Option<Duration> {
        let secs = self.secs.checked_div(rhs as u64)?;
        let rest = self.secs % rhs as u64 * NANOS_PER_SECOND as u64 + self.nanos as u64;
        Some(Duration { secs, nanos: (rest / rhs as u64) as u32 })
    }

    pub const fn saturating_add(self, rhs: Duration) -> Duration { self.checked_add(rhs).unwrap_or(Duration::MAX) }
    pub const fn saturating_sub(self, rhs: Duration) -> Duration { self.checked_sub(rhs).unwrap_or(Duration::ZERO) }
    pub const fn saturating_mul(self, rhs: u32) -> Duration { self.checked_mul(rhs).unwrap_or(Duration::MAX) }

    pub const fn abs_diff(self, other: Duration) -> Duration {
        self.checked_sub(other).unwrap_or(other.saturating_sub(self))
    }

    pub fn try_from_secs_f64(secs: f64) -> Result<Duration, TryFromFloatSecsError> {
        if secs < 0.0 {
            return Err(TryFromFloatSecsError { kind: FloatSecsErrorKind::Negative });
        }
        if !(secs < 18446744073709551616.0) {
            return Err(TryFromFloatSecsError { kind: FloatSecsErrorKind::OverflowOrNan });
        }
        let (mantissa, exponent) = F64.split(secs.fract());
        let (scaled, shift) = (mantissa as u128 * 1_000_000_000, (-exponent).min(127) as u32);
        let nanos = (scaled + (1 << (shift - 1)) - 1 + (scaled >> shift & 1)) >> shift;
        Ok(Duration::new(secs as u64, nanos as u32))
    }

    pub fn from_secs_f64(secs: f64) -> Duration {
        match Duration::try_from_secs_f64(secs) { Ok(duration) => duration, Err(error) => panic!("{error}") }
    }

    pub fn try_from_secs_f32(secs: f32) -> Result<Duration, TryFromFloatSecsError> {
        Duration::try_from_secs_f64(secs as f64)
    }

    pub fn from_secs_f32(secs: f32) -> Duration { Duration::from_secs_f64(secs as f64) }
    pub fn mul_f64(self, rhs: f64) -> Duration { Duration::from_secs_f64(rhs * self.as_secs_f64()) }
    pub fn mul_f32(self, rhs: f32) -> Duration { Duration::from_secs_f32(rhs * self.as_secs_f32()) }
    pub fn div_f64(self, rhs: f64) -> Duration { Duration::from_secs_f64(self.as_secs_f64() / rhs) }
    pub fn div_f32(self, rhs: f32) -> Duration { Duration::from_secs_f32(self.as_secs_f32() / rhs) }

    pub const fn div_duration_f64(self, rhs: Duration) -> f64 {
        (self.secs as f64 * 1e9 + self.nanos as f64) / (rhs.secs as f64 * 1e9 + rhs.nanos as f64)
    }

    pub const fn div_duration_f32(self, rhs: Duration) -> f32 {
        (self.secs as f32 * 1e9 + self.nanos as f32) / (rhs.secs as f32 * 1e9 + rhs.nanos as f32)
    }
}

macro_rules! operators {
    ($($trait:ident $method:ident $assign:ident $assign_method:ident
        $rhs:ident $checked:ident $message:literal,)*) => {$(
        impl $trait<$rhs> for Duration {
            type Output = Duration;
            fn $method(self, rhs: $rhs) -> Duration { self.$checked(rhs).expect($message) }
        }

        impl $assign<$rhs> for Duration {
            fn $assign_method(&mut self, rhs: $rhs) { *self = $trait::$method(*self, rhs) }
        }
    )*};
}

operators! {
    Add add AddAssign add_assign Duration checked_add "overflow when adding durations",
    Sub sub SubAssign sub_assign Duration checked_sub "overflow when subtracting durations",
    Mul mul MulAssign mul_assign u32 checked_mul "overflow when multiplying duration by scalar",
    Div div DivAssign div_assign u32 checked_div "divide by zero error when dividing duration by scalar",
}

impl Mul<Duration> for u32 {
    type Output = Duration;
    fn mul(self, rhs: Duration) -> Duration { rhs * self }
}

impl Sum<Duration> for Duration {
    fn sum<I: Iterator<Item = Duration>>(items: I) -> Duration {
        items.fold(Duration::ZERO, |total, item| total.checked_add(item).expect("overflow in iter::sum over durations"))
    }
}

impl<'a> Sum<&'a Duration> for Duration {
    fn sum<I: Iterator<Item = &'a Duration>>(items: I) -> Duration { items.copied().sum() }
}

impl fmt::Debug for Duration {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (mut decimals, unit): (usize, &str) = match (self.secs, self.nanos) {
            (1.., _) => (9, "s"),
            (_, 1_000_000..) => (6, "ms"),
            (_, 1000..) => (3, "µs"),
            _ => (0, "ns"),
        };
        let (mut whole, mut one) = (self.secs as u128, 10u32.pow(decimals as u32));
        let mut fraction = self.nanos % one;
        whole += (self.nanos / one) as u128;
        let kept = f.precision().unwrap_or(0);
        let (mut dropped, mut beyond) = (0, false);
        while decimals > kept && (f.precision().is_some() || fraction % 10 == 0) {
            beyond |= dropped != 0;
            dropped = fraction % 10;
            fraction /= 10;
            one /= 10;
            decimals -= 1;
        }
        let is_odd = (if decimals == 0 { whole as u32 } else { fraction }) & 1 == 1;
        fraction += (dropped + (beyond || is_odd) as u32 > 5) as u32;
        let mut text = format!("{}{}", if f.sign_plus() { "+" } else { "" }, whole + (fraction / one) as u128);
        if decimals + kept > 0 {
            text.push('.');
        }
        if decimals > 0 {
            text.push_str(&format!("{:01$}", fraction % one, decimals));
        }
        text.push_str(&format!("{:0<1$}{unit}", "", kept.saturating_sub(decimals)));
        let (before, after) = f.margins(text.chars().count(), Alignment::Left);
        f.repeat(f.fill(), before)?;
        f.write_str(&text)?;
        f.repeat(f.fill(), after)
    }
}

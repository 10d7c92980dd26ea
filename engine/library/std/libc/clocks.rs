//! The C functions that tell the time or wait. The machine's time zone is UTC.

use super::{unknown, value};
use crate::machine::Outcome;
use crate::machine::errno::{EAGAIN, EINVAL, ETIMEDOUT};
use crate::thread::waiting::Queue;
use crate::thread::{self, turns};
use crate::time::{Duration, Instant, SystemTime, clock};

/// Seconds and nanoseconds.
pub(super) type Time = [i64; 2];

const DATE: i32 = 0;
const UPTIME: i32 = 1;
const SECONDS_A_DAY: i64 = 86_400;

fn read(clock: i32) -> Time {
    match clock {
        // The others are coarse or raw forms of the same two clocks.
        DATE | 5 => SystemTime::now().seconds_and_nanoseconds(),
        UPTIME | 4 | 6 | 7 => Instant::now().seconds_and_nanoseconds(),
        _ => unknown("the clock", clock as usize),
    }
}

pub(super) fn duration(time: Time) -> Outcome<Duration> {
    if let [0..=i64::MAX, 0..1_000_000_000] = time { Ok(Duration::new(time[0] as u64, time[1] as u32)) } else { Err(EINVAL) }
}

pub(super) fn until(deadline: Time, clock: i32) -> Outcome<Duration> { Ok(duration(deadline)?.saturating_sub(duration(read(clock))?)) }

c_functions! {
    "clock_gettime" fn clock_gettime(clock: i32, time: *mut Time) { Ok(*value(time)? = read(clock)) }
    "nanosleep" fn nanosleep(time: *const Time) { Ok(thread::sleep(duration(*value(time)?)?)) }
    "usleep" fn usleep(microseconds: u32) { Ok(thread::sleep(Duration::from_micros(microseconds as u64))) }
    "sleep" fn sleep(seconds: u32) { Ok(thread::sleep(Duration::from_secs(seconds as u64))) }
    "sched_yield" fn sched_yield() { Ok(thread::yield_now()) }

    "clock_nanosleep" fn clock_nanosleep(clock: i32, is_deadline: i32, time: *const Time) {
        Ok(thread::sleep(if is_deadline == 0 { duration(*value(time)?)? } else { until(*value(time)?, clock)? }))
    }

    "gettimeofday" fn gettimeofday(time: *mut Time) {
        let [seconds, nanoseconds] = read(DATE);
        Ok(*value(time)? = [seconds, nanoseconds / 1000])
    }

    "time" fn time(copy: *mut i64) {
        let seconds = read(DATE)[0];
        if !copy.is_null() {
            *value(copy)? = seconds;
        }
        Ok(seconds as isize)
    }
}

/// C's `struct tm`.
#[repr(C)]
struct Calendar {
    /// The second, minute, hour, day, month from 0, year from 1900, weekday, day of the year, and summer time.
    fields: [i32; 9],
    offset: i64,
    zone: *const u8,
}

fn calendar(seconds: i64, target: *mut Calendar, zone: &'static str) -> *mut Calendar {
    const DAYS_IN_400_YEARS: i64 = 146_097;
    let (days, second) = (seconds.div_euclid(SECONDS_A_DAY), seconds.rem_euclid(SECONDS_A_DAY));
    let (mut year, mut day) = (1970 + 400 * days.div_euclid(DAYS_IN_400_YEARS), days.rem_euclid(DAYS_IN_400_YEARS));
    let leap_days = |year: i64| (year % 4 == 0 && (year % 100 != 0 || year % 400 == 0)) as i64;
    while day >= 365 + leap_days(year) {
        (day, year) = (day - 365 - leap_days(year), year + 1);
    }
    let (lengths, day_of_year, mut month) = ([31, 28 + leap_days(year), 31, 30, 31, 30, 31, 31, 30, 31, 30, 31], day, 0);
    while day >= lengths[month] {
        (day, month) = (day - lengths[month], month + 1);
    }
    let fields = [second % 60, second / 60 % 60, second / 3600, day + 1, month as i64, year - 1900, (days + 4).rem_euclid(7), day_of_year, 0];
    if i32::try_from(year - 1900).is_err() {
        return super::or_null(Err(crate::machine::errno::EOVERFLOW)).cast();
    }
    target.write(Calendar { fields: fields.map(|field| field as i32), offset: 0, zone: zone.as_ptr() });
    target
}

#[unsafe(no_mangle)]
extern "C" fn gmtime_r(seconds: *const i64, target: *mut Calendar) -> *mut Calendar { calendar(seconds.read(), target, "GMT\0") }

#[unsafe(no_mangle)]
extern "C" fn localtime_r(seconds: *const i64, target: *mut Calendar) -> *mut Calendar {
    tzset();
    calendar(seconds.read(), target, "UTC\0")
}

#[unsafe(no_mangle)]
extern "C" fn tzset() {
    if crate::env::var_os("TZ").is_some_and(|zone| zone != "UTC" && !zone.is_empty()) {
        crate::intrinsics::unsupported("it sets `TZ`, and the sandbox has no time zone but UTC")
    }
}

/// The threads that wait at each address. A queue that is empty may be given to another address.
static mut FUTEXES: Vec<(usize, &'static Queue)> = Vec::new();

fn queue_at(address: usize) -> &'static Queue {
    let known = FUTEXES.iter().position(|futex| futex.0 == address);
    let position = known.or_else(|| FUTEXES.iter().position(|futex| futex.1.is_empty())).unwrap_or_else(|| {
        FUTEXES.push((address, Box::leak(Box::new(Queue::new()))));
        FUTEXES.len() - 1
    });
    FUTEXES[position].0 = address;
    FUTEXES[position].1
}

pub(super) fn futex(word: *const u32, operation: i32, number: u32, time: *const Time, _other: usize, bits: u32) -> Outcome<isize> {
    const WAIT: i32 = 0;
    const WAKE: i32 = 1;
    const WAIT_UNTIL: i32 = 9;
    const PRIVATE: i32 = 128;
    const BY_DATE: i32 = 256;
    turns::synchronise();
    let timeout = match operation & !(PRIVATE | BY_DATE) {
        WAKE => {
            let queue = queue_at(word as usize);
            return Ok((0..number).take_while(|_| !queue.is_empty()).map(|_| queue.wake_one()).count() as isize);
        }
        WAIT_UNTIL if bits != u32::MAX => unknown("the futex mask", bits as usize),
        WAIT | WAIT_UNTIL if time.is_null() => Duration::MAX,
        WAIT => duration(*value(time)?)?,
        WAIT_UNTIL => until(*value(time)?, if operation & BY_DATE == 0 { UPTIME } else { DATE })?,
        _ => unknown("the futex operation", operation as usize),
    };
    if *value(word)? != number {
        return Err(EAGAIN);
    }
    if queue_at(word as usize).wait_until("for a futex", clock::deadline_in(timeout)) { Ok(0) } else { Err(ETIMEDOUT) }
}

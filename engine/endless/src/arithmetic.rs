//! WebAssembly's arithmetic, on numbers that may be known only in part.

use std::cmp::Ordering;

use crate::value::{Value, Width};

/// A comparison that changes within fewer rounds counts as going either way. Such is a vector's test for room.
const LEAST_HORIZON: u64 = 1 << 16;

#[derive(Clone, Copy)]
pub enum Unary {
    IsZero(Width),
    Wrap,
    Extend {
        is_signed: bool,
    },
    /// Nothing is known of its result unless all is known of its operand.
    Other(fn(u64) -> u64),
}

#[derive(Clone, Copy)]
pub enum Binary {
    Add(Width),
    Subtract(Width),
    Multiply(Width),
    Divide {
        width: Width,
        is_signed: bool,
        gives_remainder: bool,
    },
    And,
    Or,
    Compare {
        width: Width,
        is_signed: bool,
        accepts: fn(Ordering) -> bool,
    },
    /// On `f64`s. Over a range of either operand, these three take their extremes at its ends.
    Float(fn(f64, f64) -> f64),
    FloatQuotient,
    FloatOrder(fn(f64, f64) -> bool),
    Other(fn(u64, u64) -> u64),
}

/// For how many rounds all that has been worked out from linear values holds.
#[derive(Clone, Copy)]
pub struct Horizon(pub u64);

impl Horizon {
    pub const NONE: Horizon = Horizon(u64::MAX);

    /// Says whether a fact that lasts so many rounds is worth relying on, and if so relies on it.
    fn accept(&mut self, rounds: u64) -> bool {
        let is_long = rounds >= LEAST_HORIZON;
        if is_long {
            self.0 = self.0.min(rounds);
        }
        is_long
    }

    /// The 32-bit `value` as one of 64 bits with this upper half, which a carry would change.
    pub fn widen(&mut self, value: Value, is_signed: bool, high: u64) -> Value {
        match Line::of(value, Width::Word, is_signed) {
            Some(line) if self.accept(line.rounds) => {
                Value::linear((line.start as u64).wrapping_add(high << 32), line.step as u64, Width::Long)
            }
            _ => Value::UNKNOWN,
        }
    }

    /// The upper half of a 64-bit value.
    pub fn high_word(&mut self, value: Value) -> Value {
        let (bits, known) = match value {
            Value::Linear { start, step, .. } => {
                let is_small_step = i32::try_from(step as i64).is_ok();
                let low = Line::of(value.low_word(), Width::Word, false).filter(|_| is_small_step);
                (start, if low.is_some_and(|low| self.accept(low.rounds)) { u64::MAX } else { 0 })
            }
            Value::Bits { .. } | Value::Between { .. } | Value::Inside(_) => value.known_bits(),
        };
        Value::partly(bits >> 32, known >> 32).low_word()
    }
}

/// A linear value as a whole number, for the rounds before it wraps.
struct Line {
    start: i128,
    step: i128,
    rounds: u64,
}

impl Line {
    fn of(value: Value, width: Width, is_signed: bool) -> Option<Line> {
        let (start, step) = value.as_linear()?;
        let (start, step) = (width.read(start, is_signed), width.read(step, true));
        let least = if is_signed { -i128::from(width.sign_bit()) } else { 0 };
        let room = if step < 0 { start - least } else { least + i128::from(width.mask()) - start };
        let rounds =
            room.checked_div(step.abs()).map_or(u64::MAX, |rounds| (rounds as u64).saturating_add(1));
        Some(Line { start, step, rounds })
    }
}

impl Unary {
    pub fn apply(self, operand: Value, horizon: &mut Horizon) -> Value {
        match (self, operand) {
            (Unary::IsZero(width), _) => {
                compare(width, false, Ordering::is_eq, [operand, Value::constant(0u64)], horizon)
            }
            (Unary::Wrap, _) => operand.low_word(),
            (Unary::Extend { .. }, Value::Inside(_)) => operand,
            (Unary::Extend { is_signed: false }, Value::Bits { .. }) => operand.low_word(),
            (Unary::Extend { is_signed }, _) => horizon.widen(operand, is_signed, 0),
            (Unary::Other(compute), _) => {
                operand.as_constant().map_or(Value::UNKNOWN, |bits| Value::constant(compute(bits)))
            }
        }
    }
}

impl Binary {
    pub fn apply(self, left: Value, right: Value, horizon: &mut Horizon) -> Value {
        let lines = left.as_linear().zip(right.as_linear());
        let ((left_bits, left_known), (right_bits, right_known)) = (left.known_bits(), right.known_bits());
        let both_known = left_known & right_known;
        match (self, lines) {
            (Binary::Add(width), Some(((a, a_step), (b, b_step)))) => {
                Value::linear(a.wrapping_add(b), a_step.wrapping_add(b_step), width)
            }
            (Binary::Subtract(width), Some(((a, a_step), (b, b_step)))) => {
                Value::linear(a.wrapping_sub(b), a_step.wrapping_sub(b_step), width)
            }
            (Binary::Multiply(width), Some(((start, step), (factor, 0)) | ((factor, 0), (start, step)))) => {
                Value::linear(start.wrapping_mul(factor), step.wrapping_mul(factor), width)
            }
            (Binary::Multiply(_), _) if [left, right].contains(&Value::constant(0u64)) => {
                Value::constant(0u64)
            }
            (Binary::Add(_) | Binary::Subtract(_) | Binary::Multiply(_), _) => Value::UNKNOWN,
            (Binary::Divide { width, is_signed, gives_remainder }, _) => {
                divide(width, is_signed, left, right, horizon)[usize::from(gives_remainder)]
            }
            (Binary::And, _) => {
                let zeros = (left_known & !left_bits) | (right_known & !right_bits);
                Value::partly(left_bits & right_bits, both_known | zeros)
            }
            (Binary::Or, _) => Value::partly(left_bits | right_bits, both_known | left_bits | right_bits),
            (Binary::Compare { width, is_signed, accepts }, _) => {
                compare(width, is_signed, accepts, [left, right], horizon)
            }
            (Binary::Float(compute), _) => float(compute, left, right),
            (Binary::FloatQuotient, Some(_)) => float(|a, b| a / b, left, right),
            (Binary::FloatQuotient, None) => match right.float_bounds() {
                Some([least, most]) if least > 0.0 || most < 0.0 => float(|a, b| a / b, left, right),
                _ => Value::UNKNOWN,
            },
            (Binary::FloatOrder(holds), Some(((a, 0), (b, 0)))) => {
                Value::constant(holds(f64::from_bits(a), f64::from_bits(b)))
            }
            (Binary::FloatOrder(holds), _) => match at_corners(holds, left, right) {
                Some(found) if found == [found[0]; 4] => Value::constant(found[0]),
                _ => Value::UNKNOWN_BOOL,
            },
            (Binary::Other(compute), Some(((a, 0), (b, 0)))) => Value::constant(compute(a, b)),
            (Binary::Other(_), _) => Value::UNKNOWN,
        }
    }
}

/// The quotient and the remainder.
fn divide(width: Width, is_signed: bool, left: Value, right: Value, horizon: &mut Horizon) -> [Value; 2] {
    let zero = Value::constant(0u64);
    let mut holds = |accepts, operands| compare(width, is_signed, accepts, operands, horizon).truth();
    let divisor = right.as_constant().map(|bits| width.read(bits, is_signed)).filter(|&divisor| divisor != 0);
    match (Line::of(left, width, is_signed), divisor) {
        // Division rounds towards zero, so the line must stay on one side of that.
        (Some(Line { start, step, rounds }), Some(divisor)) if step % divisor == 0 => {
            if holds(Ordering::is_ge, [left, zero]).is_none() || !horizon.accept(rounds) {
                return [Value::UNKNOWN; 2];
            }
            [(start / divisor, step / divisor), (start % divisor, 0)]
                .map(|(start, step)| Value::linear(start as u64, step as u64, width))
        }
        (_, Some(1)) => [left, zero],
        _ if left == zero => [zero, zero],
        _ if holds(Ordering::is_lt, [left, right]) == Some(true)
            && holds(Ordering::is_ge, [left, zero]) == Some(true) =>
        {
            [zero, left]
        }
        _ => [Value::UNKNOWN; 2],
    }
}

fn float(compute: fn(f64, f64) -> f64, left: Value, right: Value) -> Value {
    if let (Some(left), Some(right)) = (left.as_constant(), right.as_constant()) {
        return Value::float(compute(f64::from_bits(left), f64::from_bits(right)));
    }
    // An infinity could meet a zero inside a range, and make a NaN that no corner shows.
    let is_finite =
        |value: Value| value.float_bounds().is_some_and(|ends| ends.iter().all(|end| end.is_finite()));
    match at_corners(compute, left, right).filter(|_| is_finite(left) && is_finite(right)) {
        Some(found) if found.iter().all(|corner| !corner.is_nan()) => Value::Between {
            least: found.into_iter().fold(f64::INFINITY, f64::min),
            most: found.into_iter().fold(f64::NEG_INFINITY, f64::max),
        },
        _ => Value::UNKNOWN,
    }
}

fn at_corners<T>(compute: fn(f64, f64) -> T, left: Value, right: Value) -> Option<[T; 4]> {
    let ([a, b], [c, d]) = (left.float_bounds()?, right.float_bounds()?);
    Some([compute(a, c), compute(a, d), compute(b, c), compute(b, d)])
}

fn compare(
    width: Width,
    is_signed: bool,
    accepts: fn(Ordering) -> bool,
    operands: [Value; 2],
    horizon: &mut Horizon,
) -> Value {
    if let [Some(left), Some(right)] = operands.map(Value::as_constant) {
        return Value::constant(accepts(width.read(left, is_signed).cmp(&width.read(right, is_signed))));
    }
    // Two lines are equal when their difference is zero, wherever each of them wraps.
    let is_equality = accepts(Ordering::Less) == accepts(Ordering::Greater);
    let (operands, is_signed) = match Binary::Subtract(width).apply(operands[0], operands[1], horizon) {
        difference if is_equality && difference.as_linear().is_some() => {
            ([difference, Value::constant(0u64)], false)
        }
        _ => (operands, is_signed),
    };
    // Flipping the sign bit puts signed numbers in the order of unsigned ones.
    let flip = if is_signed { width.sign_bit() } else { 0 };
    let [(left_least, left_most), (right_least, right_most)] = operands.map(|operand| {
        let (bits, known) = operand.known_bits();
        ((bits ^ flip) & known & width.mask(), ((bits ^ flip) | !known) & width.mask())
    });
    let (lowest, highest) = (left_least.cmp(&right_most), left_most.cmp(&right_least));
    let orderings = [Ordering::Less, Ordering::Equal, Ordering::Greater];
    let mut possible = orderings.into_iter().filter(|ordering| (lowest..=highest).contains(ordering));
    if possible.all(|ordering| accepts(ordering) == accepts(lowest)) {
        return Value::constant(accepts(lowest));
    }
    let [Some(left), Some(right)] = operands.map(|operand| Line::of(operand, width, is_signed)) else {
        return Value::UNKNOWN_BOOL;
    };
    let (gap, step) = (left.start - right.start, left.step - right.step);
    let rounds_apart = match (gap.signum(), step.signum()) {
        (_, 0) | (1, 1) | (-1, -1) => u64::MAX,
        _ => gap.unsigned_abs().div_ceil(step.unsigned_abs()) as u64,
    };
    match horizon.accept(rounds_apart.min(left.rounds).min(right.rounds)) {
        true => Value::constant(accepts(gap.cmp(&0))),
        false => Value::UNKNOWN_BOOL,
    }
}

//! Numbers of about 106 bits, each the unevaluated sum of two floats (Dekker, 1971).
//!
//! Float maths is computed in these, to about 65 bits, and rounded once, so it is nearly always correctly rounded.

#[derive(Clone, Copy)]
pub(super) struct Double {
    pub(super) high: f64,
    pub(super) low: f64,
}

pub(super) const LN_2: Double = Double { high: 0.6931471805599453, low: 2.3190468138462996e-17 };
pub(super) const HALF_PI: Double = Double { high: 1.5707963267948966, low: 6.123233995736766e-17 };

pub(super) fn exact(value: f64) -> Double { Double { high: value, low: 0.0 } }

fn normalized(large: f64, small: f64) -> Double {
    let high = large + small;
    Double { high, low: small - (high - large) }
}

/// The upper 26 bits, whose products are exact. The value must be below 2^996.
fn upper_half(value: f64) -> f64 {
    let spread = value * 134217729.0;
    spread - (spread - value)
}

impl Double {
    pub(super) fn plus(self, other: Double) -> Double {
        let sum = self.high + other.high;
        let from_other = sum - self.high;
        normalized(sum, (self.high - (sum - from_other)) + (other.high - from_other) + (self.low + other.low))
    }

    pub(super) fn minus(self, other: Double) -> Double { self.plus(other.scaled(-1.0)) }
    pub(super) fn offset(self, amount: f64) -> Double { self.plus(exact(amount)) }

    /// The factor is a power of two, or the negative of one.
    pub(super) fn scaled(self, factor: f64) -> Double { Double { high: self.high * factor, low: self.low * factor } }

    /// At most one of the two factors may have a low part that reaches into the bits of its high part.
    pub(super) fn times(self, other: Double) -> Double {
        let product = self.high * other.high;
        let (left, right) = (upper_half(self.high), upper_half(other.high));
        let (left_rest, right_rest) = (self.high - left, other.high - right);
        let error = left * right - product + left * right_rest + left_rest * right + left_rest * right_rest;
        normalized(product, error + (self.high * other.low + self.low * other.high))
    }

    pub(super) fn over(self, other: Double) -> Double {
        let quotient = self.high / other.high;
        normalized(quotient, self.minus(other.times(exact(quotient))).high / other.high)
    }

    pub(super) fn sqrt(self) -> Double {
        let root = exact(crate::intrinsics::sqrt(self.high));
        if root.high == 0.0 {
            root
        } else {
            normalized(root.high, self.minus(root.times(root)).high / (2.0 * root.high))
        }
    }
}

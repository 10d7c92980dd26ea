//! Natural numbers of up to 4,096 bits, enough to convert any float to or from decimal exactly.

use crate::intrinsics::{self, wrapping_add, wrapping_mul, wrapping_sub};

/// The arithmetic of those conversions. Where the numbers are known to fit an `i64`, that is far quicker.
pub(crate) trait Natural {
    fn new(value: u64) -> Self;
    fn is_zero(&self) -> bool;
    fn multiply_add(&mut self, factor: u32, addend: u32);
    /// A number with the sign of `self + addend - other`.
    fn compare_sum(&self, addend: &Self, other: &Self) -> i64;
    /// Leaves the remainder, and returns the quotient, which must be below 256.
    fn divide(&mut self, divisor: &Self) -> u32;

    /// Multiplies by a power of a small base. An exponent below one does nothing.
    fn multiply_power(&mut self, base: u32, mut exponent: i32) {
        while exponent > 0 {
            let mut factor = 1u32;
            while exponent > 0 && factor < 1 << 28 {
                factor *= base;
                exponent -= 1;
            }
            self.multiply_add(factor, 0);
        }
    }
}

impl Natural for i64 {
    fn new(value: u64) -> i64 { value as i64 }
    fn is_zero(&self) -> bool { *self == 0 }
    fn multiply_add(&mut self, factor: u32, addend: u32) { *self = wrapping_add(wrapping_mul(*self, factor as i64), addend as i64) }
    fn compare_sum(&self, addend: &i64, other: &i64) -> i64 { wrapping_sub(wrapping_add(*self, *addend), *other) }

    fn divide(&mut self, divisor: &i64) -> u32 {
        let quotient = *self as u64 / *divisor as u64;
        *self = wrapping_sub(*self, wrapping_mul(quotient as i64, *divisor));
        quotient as u32
    }
}

pub(crate) struct Big {
    /// How many limbs are in use. The highest of them is not zero.
    len: usize,
    limbs: [u32; 128],
}

impl Big {
    pub(crate) fn bit_len(&self) -> i32 {
        32 * self.len as i32 - intrinsics::leading_zeros(*self.slot(self.len - 1)) as i32
    }

    fn slot(&self, index: usize) -> *mut u32 { intrinsics::offset(&self.limbs as *const [u32; 128] as *const u32, index) }
    fn limb(&self, index: usize) -> i64 { if index < self.len { *self.slot(index) as i64 } else { 0 } }

    fn push_carry(&mut self, mut carry: u64) {
        while carry != 0 {
            self.limbs[self.len] = carry as u32;
            self.len += 1;
            carry >>= 32;
        }
    }

    fn subtract(&mut self, other: &Big, times: u32) {
        let (mut borrow, mut len, mut index) = (0i64, 0, 0usize);
        while index < self.len {
            borrow = wrapping_add(borrow, wrapping_sub(*self.slot(index) as i64, wrapping_mul(other.limb(index), times as i64)));
            *self.slot(index) = borrow as u32;
            index = wrapping_add(index, 1);
            if borrow as u32 != 0 {
                len = index;
            }
            borrow >>= 32;
        }
        self.len = len;
    }
}

impl Natural for Big {
    fn new(value: u64) -> Big {
        let mut big = Big { len: 0, limbs: intrinsics::uninit() };
        big.push_carry(value);
        big
    }

    fn is_zero(&self) -> bool { self.len == 0 }

    fn multiply_add(&mut self, factor: u32, addend: u32) {
        let (mut carry, mut index) = (addend as u64, 0usize);
        while index < self.len {
            carry = wrapping_add(carry, wrapping_mul(*self.slot(index) as u64, factor as u64));
            *self.slot(index) = carry as u32;
            carry >>= 32;
            index = wrapping_add(index, 1);
        }
        self.push_carry(carry);
    }

    fn compare_sum(&self, addend: &Big, other: &Big) -> i64 {
        let (mut carry, mut any_bits, mut index) = (0i64, 0u32, 0usize);
        while index < self.len || index < addend.len || index < other.len {
            carry = wrapping_add(carry, wrapping_sub(wrapping_add(self.limb(index), addend.limb(index)), other.limb(index)));
            any_bits |= carry as u32;
            carry >>= 32;
            index = wrapping_add(index, 1);
        }
        if carry != 0 { carry } else { (any_bits != 0) as i64 }
    }

    fn divide(&mut self, divisor: &Big) -> u32 {
        let mut quotient = 0;
        loop {
            // The top limbs give a guess that is never too large.
            let last = wrapping_sub(divisor.len, 1);
            let top = |big: &Big| (big.limb(wrapping_add(last, 1)) << 56 | big.limb(last) << 24 | big.limb(wrapping_sub(last, 1)) >> 8) as u64;
            let (own, other) = (top(self), top(divisor));
            let guess = (own / wrapping_add(other, 1)) as u32;
            if guess == 0 && (own < other || self.compare_sum(&Big::new(0), divisor) < 0) {
                return quotient;
            }
            let times = if guess == 0 { 1 } else { guess };
            self.subtract(divisor, times);
            quotient += times;
        }
    }
}

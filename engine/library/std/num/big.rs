//! Natural numbers of up to 4,096 bits, enough to convert any float to or from decimal exactly.

use crate::intrinsics::{self, wrapping_add, wrapping_mul};

pub(crate) struct Big {
    /// The limbs in use. The highest of them is not zero.
    len: usize,
    limbs: [u32; 128],
}

impl Big {
    pub(crate) fn new(value: u64) -> Big {
        let mut big = Big { len: 0, limbs: intrinsics::uninit() };
        big.push_carry(value);
        big
    }

    pub(crate) fn is_zero(&self) -> bool { self.len == 0 }

    pub(crate) fn bit_len(&self) -> i32 {
        32 * self.len as i32 - intrinsics::leading_zeros(self.limbs[self.len - 1]) as i32
    }

    fn limb(&self, index: usize) -> i64 { if index < self.len { self.limbs[index] as i64 } else { 0 } }

    fn push_carry(&mut self, mut carry: u64) {
        while carry != 0 {
            self.limbs[self.len] = carry as u32;
            self.len += 1;
            carry >>= 32;
        }
    }

    pub(crate) fn multiply_add(&mut self, factor: u32, addend: u32) {
        let (mut carry, mut index) = (addend as u64, 0);
        while index < self.len {
            carry = wrapping_add(carry, wrapping_mul(self.limbs[index] as u64, factor as u64));
            self.limbs[index] = carry as u32;
            carry >>= 32;
            index += 1;
        }
        self.push_carry(carry);
    }

    /// Multiplies by a power of a small base. An exponent below one does nothing.
    pub(crate) fn multiply_power(&mut self, base: u32, mut exponent: i32) {
        while exponent > 0 {
            let mut factor = 1u32;
            while exponent > 0 && factor < 1 << 28 {
                factor *= base;
                exponent -= 1;
            }
            self.multiply_add(factor, 0);
        }
    }

    /// The sign of `self + addend - other`.
    pub(crate) fn compare_sum(&self, addend: &Big, other: &Big) -> i64 {
        let (mut carry, mut any_bits, mut index) = (0i64, 0u32, 0);
        while index < self.len || index < addend.len || index < other.len {
            carry += self.limb(index) + addend.limb(index) - other.limb(index);
            any_bits |= carry as u32;
            carry >>= 32;
            index += 1;
        }
        if carry != 0 { carry } else { (any_bits != 0) as i64 }
    }

    /// Subtracts unless the other is greater, and says whether it did.
    pub(crate) fn try_subtract(&mut self, other: &Big) -> bool {
        let mut index = self.len;
        while index > 0 && self.limb(index - 1) == other.limb(index - 1) {
            index -= 1;
        }
        if self.len < other.len || index > 0 && self.limb(index - 1) < other.limb(index - 1) {
            return false;
        }
        let (mut borrow, mut len) = (0i64, 0);
        index = 0;
        while index < self.len {
            borrow += self.limb(index) - other.limb(index);
            self.limbs[index] = borrow as u32;
            index += 1;
            if borrow as u32 != 0 {
                len = index;
            }
            borrow >>= 32;
        }
        self.len = len;
        true
    }
}

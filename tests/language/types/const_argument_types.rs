//! An expression that is a const argument has the type of its parameter.

struct Wide<const BITS: u64>;

impl<const BITS: u64> Wide<BITS> {
    const BITS: u64 = BITS;
}

type Biased = Wide<{ (1 << 63) + 6 }>;

#[test]
fn its_literals_take_that_type() {
    assert_eq!((Biased::BITS, Wide::<{ !0 >> 1 }>::BITS), (9223372036854775814, i64::MAX as u64));
}

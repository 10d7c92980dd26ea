//! The operations that treat many primitive values, or all bytes of a number, at once.

#[test]
fn every_length_is_filled_copied_and_compared() {
    for len in 0..40 {
        let mut numbers = vec![1.5f64; len];
        numbers.resize(len + 3, -2.0);
        numbers[..len / 2].fill(4.0);
        numbers.extend_from_within(len..);
        assert_eq!(numbers.clone().iter().sum::<f64>(), 4.0 * (len / 2) as f64 + 1.5 * len.div_ceil(2) as f64 - 12.0);
        let bytes = vec![b'a'; len];
        for changed in 0..len {
            let mut other = bytes.clone();
            assert!(other == bytes);
            other[changed] = 0xff;
            assert!(other != bytes);
            assert_eq!(std::str::from_utf8(&other).unwrap_err().valid_up_to(), changed);
        }
    }
    assert!([f32::NAN][..] != [f32::NAN][..] && [0.0f32][..] == [-0.0][..]);
}

#[test]
fn bytes_and_bits_are_reversed_in_each_width() {
    macro_rules! show {
        ($($integer:ty)*) => {$(
            let value = 0xf123_4567_89ab_cdef_0011_2233_8455_e6f8_u128 as $integer;
            println!("{:x} {:x} {:?}", value.swap_bytes(), value.reverse_bits(), value.to_be_bytes());
        )*};
    }
    show!(u8 i8 u16 i16 u32 i32 u64 i64 u128 i128 usize isize);
    assert_eq!([0; 0x0300u16.swap_bytes() as usize].len(), 3);
}

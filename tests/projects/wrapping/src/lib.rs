#[cfg(test)]
mod tests {
    use std::hint::black_box as given;

    macro_rules! wraps {
        ($($name:ident $type:ty),*) => {$(
            #[test]
            fn $name() {
                let (most, least) = (given(<$type>::MAX), given(<$type>::MIN));
                assert_eq!((most + 1, least - 1, most * 3), (least, most, most.wrapping_mul(3)));
                assert_eq!((most << given(200u32), most >> given(129u128)), (most.wrapping_shl(200), most >> 1));
                assert_eq!(([most, 1].iter().sum::<$type>(), most.pow(3)), (least, most.wrapping_pow(3)));
            }
        )*};
    }
    wraps!(bytes u8, shorts i16, words u32, longs i64, wide u128, wide_signed i128);

    #[test]
    fn negation() {
        assert_eq!((-given(i8::MIN), -given(i128::MIN), given(i32::MIN).abs()), (i8::MIN, i128::MIN, i32::MIN));
    }

    #[test]
    #[should_panic(expected = "divide with overflow")]
    fn division_is_still_checked() {
        given(given(i32::MIN) / given(-1));
    }
}

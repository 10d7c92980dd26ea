//! A tag stays narrow beside fields that are aligned more strictly than any integer.

#[repr(align(128))]
struct Padded(u8);

enum Either {
    Left(Padded),
    Right(Padded),
}

#[test]
fn an_enum_holds_aligned_fields() {
    let signed = |either| match either {
        Some(Either::Left(Padded(n))) => -i32::from(n),
        Some(Either::Right(Padded(n))) => i32::from(n),
        None => 0,
    };
    assert_eq!([Some(Either::Left(Padded(2))), Some(Either::Right(Padded(3))), None].map(signed), [-2, 3, 0]);
    assert_eq!((size_of::<Option<Either>>(), align_of::<Either>()), (256, 128));
}

include!(concat!(env!("OUT_DIR"), "/squares.rs"));

/// ```
/// assert_eq!(built::twice_the_square(3), 18);
/// ```
#[cfg(all(fast, level = "high"))]
pub fn twice_the_square(n: usize) -> u32 {
    square(n) * 2
}

#[test]
fn hears_from_a_linked_package() {
    assert_eq!((env!("LANES"), native::LANES), ("8", 8));
}

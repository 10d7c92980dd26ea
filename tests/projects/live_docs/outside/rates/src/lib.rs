pub fn full() -> u32 {
    10
}

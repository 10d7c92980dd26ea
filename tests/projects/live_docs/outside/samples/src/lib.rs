pub fn ages() -> [u32; 2] {
    [5, 30]
}

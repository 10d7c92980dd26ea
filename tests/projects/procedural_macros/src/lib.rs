pub use macros::Describe;

#[derive(Debug, Describe)]
#[note(first)]
pub struct Cart {
    #[cfg(any())]
    pub gone: Result<u8, fn(u8, u8) -> u8>,
    #[cfg_attr(all(), note)]
    pub count: u32,
}

#[macros::plus(2 * 5)]
pub fn price(count: u32) -> u32 {
    count * 4
}

impl Cart {
    #[macros::unchanged]
    pub fn is_large(&self) -> bool {
        self.count > 9
    }
}

macros::same! {
    pub fn half(count: u32) -> u32 {
        count / 2
    }
}

#[macros::each(1 2)]
fn costs_more_than_its_count(count: u32) {
    assert!(price(count) > count + 11);
}

#[test]
fn prices() {
    assert_eq!((price(3), half(8), Cart { count: 10 }.is_large()), (23, 4, true));
}

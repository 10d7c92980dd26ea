pub use base::Level;

pub struct Meter(pub u32);

impl base::Halve for Meter {
    fn half(self) -> u32 {
        self.0.half()
    }
}

pub fn level(value: u32) -> Level {
    if value > 9 { Level::High } else { Level::Low }
}

const LIMIT: u32 = 2 * 5;
static GREETING: &str = "hi\n";

enum Shape {
    Dot,
    Line(u32),
    Box { width: u32, height: u32 },
}

trait Area {
    fn area(&self) -> u32;
}

impl Area for Shape {
    fn area(&self) -> u32 {
        match self {
            Shape::Dot | Shape::Line(0..=9) => 0,
            &Shape::Line(length) => length,
            Shape::Box { width, .. } if *width > LIMIT => LIMIT,
            Shape::Box { width, height } => width * height,
        }
    }
}

mod stock {
    pub struct Shelf<T> {
        pub items: [T; 2],
    }

    impl<T: Copy> Shelf<T> {
        pub fn last(&self) -> T {
            let [.., last] = self.items;
            last
        }
    }

    pub fn unused<'a, T: ?Sized, const N: usize>(value: &'a T) -> (&'a T, [u8; N]) {
        (value, [0; N])
    }
}

fn total(shapes: &[&dyn Area]) -> Option<f64> {
    let mut sum = 0;
    let mut add = |amount| sum += amount;
    let mut index = 0;
    while index < shapes.len() {
        add(shapes[index].area());
        index += 1;
    }
    let sum = sum.checked_sub(1)?;
    Some(sum as f64 / 2.0)
}

fn maybe_drop(text: Box<u8>, is_early: bool) {
    if is_early {
        drop(text);
    }
}

#[test]
fn shelves() {
    let letter = stock::Shelf { items: ['a', 'b'] }.last();
    let number = stock::Shelf { items: [1.5, -2.0] }.last();
    assert!(letter == 'b' && number < 0.0);
}

use std::fmt::Display;

pub mod shapes {
    use helpers::twice;

    pub trait Shape {
        fn scaled(&self, u32) -> u32;
        fn named(&self, &str, Option<u8>) {}
    }

    pub struct Square(pub u32);

    impl Shape for Square {
        fn scaled(&self, by: u32) -> u32 {
            twice(self.0) * ::helpers::twice(by)
        }
    }
}

mod helpers {
    pub fn twice(async: u32) -> u32 {
        let (dyn, await) = (async, 2);
        dyn * await
    }
}

/// ```
/// use ancient::parse;
/// assert_eq!(parse("4"), Ok(5));
/// ```
pub fn parse(text: &str) -> Result<u8, std::num::ParseIntError> {
    Ok(try!(text.parse::<u8>()) + 1)
}

pub fn shown(value: &Display, then: Box<Fn(String) -> String + Send>, last: &mut FnMut(&str)) {
    last(&then(value.to_string()))
}

#[test]
fn bare_traits_are_objects() {
    let shape: Box<shapes::Shape + 'static> = Box::new(shapes::Square(3));
    assert_eq!(shape.scaled(1), 12);
    let mut seen = String::new();
    shown(&7, Box::new(|text| text + "!"), &mut |text| seen.push_str(text));
    assert_eq!(seen, "7!");
}

#[cfg(test)]
mod outer {
    mod inner {
        pub(in outer) const KEPT: u8 = 3;
    }

    #[test]
    fn a_visibility_starts_at_the_root() {
        assert_eq!(inner::KEPT, 3);
    }
}

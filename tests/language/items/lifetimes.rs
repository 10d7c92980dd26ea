//! An impl's method may ask less of its borrows than the trait's, and promise more, but not the reverse.

trait Pick {
    fn pick<'a>(&self, wanted: &'a str, other: &str) -> &'a str;
    fn name(&self) -> &'static str;
}

impl Pick for u8 {
    fn pick(&self, _: &str, _: &str) -> &'static str {
        ""
    }
    fn name(&self) -> &str { //~ error
        ""
    }
}

impl Pick for u16 {
    fn pick<'a>(&self, _: &str, other: &'a str) -> &'a str { //~ error
        other
    }
    fn name(&self) -> &'static str {
        ""
    }
}

struct Lends<'a>(&'a mut [u8]);

impl<'a> Iterator for Lends<'a> {
    type Item = &'a mut u8;
    fn next(&'a mut self) -> Option<Self::Item> { //~ E0308
        self.0.first_mut()
    }
}

struct Text<'a>(&'a str);

impl<'a> std::ops::Deref for Text<'a> {
    type Target = str;
    fn deref(&self) -> &'a str {
        self.0
    }
}

impl<'a> From<&'a str> for Text<'a> {
    fn from(text: &str) -> Text<'_> {
        Text(text)
    }
}

impl<'a> std::str::FromStr for Text<'a> {
    type Err = ();
    fn from_str(text: &'a str) -> Result<Self, ()> { //~ E0308
        Ok(Text(text))
    }
}

trait Stream {
    type Item<'a>; //~ error
    fn next(&mut self) -> Self::Item<'_>;
}

trait Lender {
    type Loan<'a>
    where
        Self: 'a;
    fn keep<T>(&self, _value: T) {}
}

impl Lender for Text<'_> {
    type Loan<'a> = u8; //~ E0477
}

impl Lender for u8 {
    type Loan<'a> = &'a u8;
    fn keep<T: 'static>(&self, _value: T) {} //~ E0276
}

trait Listing {
    fn list(&self) -> Box<dyn Iterator<Item = u8>>;
}

impl Listing for Vec<u8> {
    fn list(&self) -> Box<dyn Iterator<Item = u8> + '_> { //~ error
        Box::new(self.iter().copied())
    }
}

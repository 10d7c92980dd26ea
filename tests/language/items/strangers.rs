//! An impl may hold nothing that its trait does not declare, nor hide a lifetime in its header.

trait Named {
    fn name(&self) {}
}

impl Named for u8 {
    fn nmae(&self) {} //~ E0407
    type Text = String; //~ E0437
    const LIMIT: u8 = 1; //~ E0438
}

struct Text<'a>(&'a str);

impl Text {} //~ E0726

//! An impl may hold nothing that its trait does not declare.

trait Named {
    fn name(&self) {}
}

impl Named for u8 {
    fn nmae(&self) {} //~ E0407
    type Text = String; //~ E0437
    const LIMIT: u8 = 1; //~ E0438
}

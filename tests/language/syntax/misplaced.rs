// Syntax that parses, but is not allowed where it stands.

enum Exposed { pub Variant } //~ E0449
trait Relaxed: ?Sized {} //~ error
fn keyword<'fn>() {} //~ error
fn nested(_: impl Into<impl Copy>) {} //~ E0666
fn nothing(_: Option<!>) {} //~ E0658
use std::fmt::self; //~ E0429

struct Plain;
impl Clone for Plain {
    pub fn clone(&self) -> Self { Plain } //~ E0449
}

fn body() {
    let opaque: impl Copy = 1; //~ E0562
}

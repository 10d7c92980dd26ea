// Valid Rust that snippets cannot use is listed all at once.

use std::fs::File; //~ unsupported
async fn later() {} //~ unsupported
union Bits { //~ unsupported
    whole: u32,
}
unsafe extern "C" { //~ unsupported
    fn abs(value: i32) -> i32;
}
static mut COUNT: u8 = 0; //~ unsupported
fn pointer(address: *const u8) {} //~ unsupported

fn body() {
    unsafe {} //~ unsupported
    env!("HOME"); //~ unsupported
    c"text"; //~ unsupported
}

static mut COUNT: u32 = 0;

union Number {
    whole: u32,
    pair: (u16, u16),
}

unsafe fn risky() {}

unsafe extern "C" {
    fn foreign();
}

fn pointer(pointer: *const (u8, u8)) -> u8 {
    (*pointer).0 //~ E0133
}

fn calls(through: unsafe fn()) {
    risky(); //~ E0133
    foreign(); //~ E0133
    through(); //~ E0133
    let _later = || risky(); //~ E0133
}

fn nested() {
    unsafe {
        fn inner() {
            risky(); //~ E0133
        }
    }
}

fn statics() {
    let _address = &raw const COUNT;
    COUNT = 1; //~ E0133
}

fn unions(mut number: Number) {
    number.pair.0 = 1;
    let _address = &raw const number.pair;
    number.whole += 1; //~ E0133
    let Number { whole } = number; //~ E0133
}

fn as_closure() {
    let _: fn() = risky; //~ E0308
}

fn bound() {
    fn call(_: impl Fn()) {}
    call(risky); //~ E0277
}

fn casts(slice: *const [u8]) {
    let _ = slice as usize; //~ E0606
    let _ = 0 as *const str; //~ E0606
}

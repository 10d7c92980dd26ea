use std::mem::transmute;

struct Wrapper<T>(T);

fn pointers<T: ?Sized, U>(wide: &T, items: Vec<U>, thin: Option<&U>) -> (*const T, Vec<Wrapper<U>>, usize) {
    unsafe { (transmute(wide), transmute(items), transmute(thin)) }
}

fn itself<T>(value: T) -> T {
    unsafe { transmute(value) }
}

fn wrap<T>(value: T) -> Wrapper<T> {
    unsafe { transmute(value) } //~ E0512
}

fn bytes<const N: usize>(value: [u8; N]) -> [i8; N] {
    unsafe { transmute(value) } //~ E0512
}

fn thin(text: &str) -> usize {
    unsafe { transmute(text) } //~ E0512
}

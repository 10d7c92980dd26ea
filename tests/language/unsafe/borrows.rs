fn fixed() {
    let number = 1;
    let _ = &raw mut number; //~ E0596
}

unsafe fn read_only(pointer: *const u8) {
    *pointer = 1; //~ E0594
}

unsafe fn moved(pointer: *const String) -> String {
    *pointer //~ E0507
}

unsafe fn unbounded<'a>(pointer: *mut u8) -> (&'a mut u8, &'a mut u8) {
    (&mut *pointer, &mut *pointer)
}

fn outlives() -> *const u8 {
    let number = 1;
    &number
}

fn conflicts() {
    let mut number = 1;
    let kept = &number;
    let _ = &raw mut number; //~ E0502
    println!("{kept}");
}

static mut CALLS: u32 = 0;

unsafe fn read(pointer: *const i32) -> i32 {
    *pointer
}

unsafe trait Plain {
    unsafe fn get(&self) -> u8;
}

unsafe impl Plain for u8 {
    unsafe fn get(&self) -> u8 {
        *self
    }
}

struct Shared(*mut u8);
unsafe impl Send for Shared {}

fn is_send<T: Send>(_: &T) {}

#[test]
fn pointers_and_statics() {
    let mut number = 4;
    let pointer = &raw mut number;
    unsafe { *pointer += 1 };
    assert_eq!(unsafe { read(pointer) }, 5);
    let calls = &raw mut CALLS;
    unsafe {
        CALLS += 2;
        let add = || *calls += 1;
        add();
    }
    assert_eq!(unsafe { CALLS }, 3);
    assert_eq!(unsafe { Plain::get(&7u8) }, 7);
    is_send(&Shared(0 as *mut u8));
}

extern "C" fn double(value: i32) -> i32 {
    value * 2
}

fn triple(value: i32) -> i32 {
    value * 3
}

#[test]
fn function_pointers_have_headers() {
    let c: extern "C" fn(i32) -> i32 = double;
    let risky: unsafe extern "C" fn(i32) -> i32 = c;
    let table: [unsafe fn(i32) -> i32; 2] = [triple, |value| value + 1];
    assert_eq!((c(2), unsafe { risky(3) }, unsafe { table[0](1) + table[1](1) }), (4, 6, 5));
    assert!(Some(risky).is_some() && risky == risky);
    assert_eq!(std::any::type_name::<unsafe extern "C" fn(u8, ...)>(), "unsafe extern \"C\" fn(u8, ...)");
}

mod exports {
    #[unsafe(no_mangle)]
    extern "C" fn sum_of_two(left: u32, right: *const u32) -> u32 {
        left + unsafe { *right }
    }

    #[unsafe(export_name = "the_answer")]
    extern "C" fn answer() -> i32 {
        42
    }
}

unsafe extern "C" {
    fn sum_of_two(left: i32, right: &i32) -> i32;
    #[link_name = "the_answer"]
    safe fn renamed() -> i32;
    fn getppid() -> i32;
    static environ: *const *const u8;
}

#[test]
fn c_strings_end_in_zero() {
    const NAME: &std::ffi::CStr = c"caf\u{e9}";
    assert_eq!((NAME.to_bytes_with_nul(), cr"\n".to_str()), (&b"caf\xc3\xa9\0"[..], Ok("\\n")));
}

#[test]
fn declarations_find_definitions() {
    assert_eq!(unsafe { sum_of_two(1, &2) } + renamed(), 45);
    if renamed() == 0 {
        unsafe { getppid() };
    }
}

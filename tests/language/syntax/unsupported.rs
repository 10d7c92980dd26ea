// Valid Rust that snippets cannot use is listed all at once.

unsafe extern "C" {
    static environ: *const *const u8;
}

#[unsafe(link_section = ".init_array")] //~ unsupported
static FIRST: extern "C" fn() = first;

extern "C" fn first() {
    env!("HOME"); //~ unsupported
    let _ = unsafe { environ }; //~ unsupported
}

// Valid Rust that snippets cannot use is listed all at once.

#[unsafe(link_section = ".init_array")] //~ unsupported
static FIRST: extern "C" fn() = first;

extern "C" fn first() {
    env!("HOME"); //~ unsupported
}

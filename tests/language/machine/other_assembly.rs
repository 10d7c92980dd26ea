fn doubled(mut value: u64) -> u64 {
    unsafe { std::arch::asm!("add {0}, {0}", inout(reg) value) }; //~ unsupported
    value
}

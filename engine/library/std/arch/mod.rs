//! The processor is the baseline of x86-64, with SSE2 and nothing later.

mod floats;
mod integers;
pub mod x86_64;

pub use crate::__asm as asm;
pub use crate::is_x86_feature_detected;

#[macro_export]
macro_rules! is_x86_feature_detected {
    ("fxsr" $(,)?) => { true };
    ("sse" $(,)?) => { true };
    ("sse2" $(,)?) => { true };
    ($feature:tt $(,)?) => {{ $crate::rt::report_missing_feature($feature); false }};
}

/// Only four kinds of assembly are known: a call of the kernel, a division of 128 bits, a locked `not`, which code uses
/// as a fence, and none at all, which it uses to hinder the optimiser.
#[macro_export]
macro_rules! __asm {
    ($($input:tt)*) => { $crate::__read_assembly!(($crate::__assembly) $($input)*) };
}

/// Calls the macro in parentheses with `nothing`, `invert`, `divide`, `call` or `last_call` in the place of the templates. Given
/// nothing to read, it refuses the assembly.
#[macro_export] #[builtin] macro_rules! __read_assembly {}

/// Each operand is followed by a comma.
#[macro_export]
macro_rules! __assembly {
    (nothing $($operands:tt)*) => {{
        $crate::rt::Registers::new();
        $crate::__assembly!(@pass $($operands)*);
    }};
    (invert in(reg) $address:expr, $(options $options:tt,)*) => {{
        let word = $crate::sync::atomic::AtomicU64::from_ptr($address as *mut u64);
        word.fetch_xor(!0, $crate::sync::atomic::Ordering::SeqCst);
    }};
    (divide in(reg) $divisor:expr, inout $high_register:tt $high:expr => $rest:tt, inout $low_register:tt $low:expr => $quotient:tt, $(options $options:tt,)*) => {{
        $crate::__assembly!(@halves $high_register $low_register);
        let (divisor, high, low): (u64, u64, u64) = ($divisor, $high, $low);
        // The processor raises an exception if the quotient does not fit.
        if high >= divisor { $crate::process::abort() }
        let dividend = (high as u128) << 64 | low as u128;
        $quotient = (dividend / divisor as u128) as u64;
        $rest = (dividend % divisor as u128) as u64;
    }};
    (@halves ("dx") ("ax")) => {};
    (@halves ("rdx") ("rax")) => {};
    (call $($operands:tt)*) => {{
        let mut registers = $crate::rt::Registers::new();
        $crate::__assembly!(@call registers $($operands)*);
    }};
    (last_call $($operands:tt)*) => {{
        $crate::__assembly!(call $($operands)*);
        $crate::process::abort()
    }};

    (@pass) => {};
    (@pass $name:ident = $($rest:tt)*) => { $crate::__assembly!(@pass $($rest)*) };
    (@pass options $options:tt, $($rest:tt)*) => { $crate::__assembly!(@pass $($rest)*) };
    (@pass in $register:tt $value:expr, $($rest:tt)*) => {{ let _ = $value; $crate::__assembly!(@pass $($rest)*) }};
    (@pass inlateout $($rest:tt)*) => { $crate::__assembly!(@pass inout $($rest)*) };
    (@pass inout $register:tt $place:expr, $($rest:tt)*) => {{ $place = $place; $crate::__assembly!(@pass $($rest)*) }};
    (@pass inout $register:tt $value:expr => $place:tt, $($rest:tt)*) => {{ $place = $value; $crate::__assembly!(@pass $($rest)*) }};

    // Inputs are set on the way into the recursion, and outputs on the way out.
    (@call $registers:ident) => { $registers.call() };
    (@call $registers:ident options $options:tt, $($rest:tt)*) => { $crate::__assembly!(@call $registers $($rest)*) };
    (@call $registers:ident clobber_abi $abi:tt, $($rest:tt)*) => { $crate::__assembly!(@call $registers $($rest)*) };
    (@call $registers:ident lateout $($rest:tt)*) => { $crate::__assembly!(@call $registers out $($rest)*) };
    (@call $registers:ident inlateout $($rest:tt)*) => { $crate::__assembly!(@call $registers inout $($rest)*) };
    (@call $registers:ident out $register:tt _, $($rest:tt)*) => { $crate::__assembly!(@call $registers $($rest)*) };
    (@call $registers:ident in $register:tt $value:expr, $($rest:tt)*) => {{
        $registers.set($crate::__assembly!(@position $register), $value);
        $crate::__assembly!(@call $registers $($rest)*)
    }};
    (@call $registers:ident out $register:tt $place:expr, $($rest:tt)*) => {{
        $crate::__assembly!(@call $registers $($rest)*);
        $place = $registers.get($crate::__assembly!(@position $register));
    }};
    (@call $registers:ident inout $register:tt $place:expr, $($rest:tt)*) => {
        $crate::__assembly!(@call $registers in $register $place, out $register $place, $($rest)*)
    };
    (@call $registers:ident inout $register:tt $value:expr => $place:tt, $($rest:tt)*) => {
        $crate::__assembly!(@call $registers in $register $value, out $register $place, $($rest)*)
    };

    (@position ("rax")) => { 0 };
    (@position ("rdi")) => { 1 };
    (@position ("rsi")) => { 2 };
    (@position ("rdx")) => { 3 };
    (@position ("r10")) => { 4 };
    (@position ("r8")) => { 5 };
    (@position ("r9")) => { 6 };

    ($($unknown:tt)*) => { $crate::__read_assembly!() };
}

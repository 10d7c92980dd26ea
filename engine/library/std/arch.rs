//! What the processor can do beyond the baseline, which here is nothing. So code takes its portable path.

pub use crate::__asm as asm;
pub use crate::is_x86_feature_detected;

#[macro_export]
macro_rules! is_x86_feature_detected {
    ($feature:tt $(,)?) => { false };
}

/// Only three kinds of assembly are known: a call of the kernel, a locked `not`, which code uses as a fence, and none at
/// all, which it uses to hinder the optimiser.
#[macro_export]
macro_rules! __asm {
    ($($input:tt)*) => { $crate::__read_assembly!(($crate::__assembly) $($input)*) };
}

/// Calls the macro in parentheses with `nothing`, `invert`, `call` or `last_call` in the place of the templates. Given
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

/// Crates ask the processor what it can do, and implement their traits for its vectors.
pub mod x86_64 {
    #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
    pub struct CpuidResult { pub eax: u32, pub ebx: u32, pub ecx: u32, pub edx: u32 }

    pub const _XCR_XFEATURE_ENABLED_MASK: u32 = 0;

    pub fn __cpuid(leaf: u32) -> CpuidResult { __cpuid_count(leaf, 0) }
    pub fn __cpuid_count(leaf: u32, sub_leaf: u32) -> CpuidResult { CpuidResult { eax: 0, ebx: 0, ecx: 0, edx: 0 } }
    pub fn __get_cpuid_max(leaf: u32) -> (u32, u32) { (0, 0) }
    pub unsafe fn _xgetbv(xcr_no: u32) -> u64 { 0 }

    macro_rules! vectors {
        ($($bytes:literal: $($name:ident)*;)*) => {$($(
            #[derive(Clone, Copy, Debug)]
            #[repr(C, align($bytes))]
            pub struct $name([u8; $bytes]);
        )*)*};
    }

    vectors! { 16: __m128 __m128d __m128i; 32: __m256 __m256d __m256i; 64: __m512 __m512d __m512i; }
}

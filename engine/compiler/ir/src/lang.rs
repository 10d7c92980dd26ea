//! Library items that the compiler knows, each by its path from the library's root.

macro_rules! lang_items {
    ($($name:ident = $path:literal,)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum Lang { $($name,)* }

        impl Lang {
            pub const ALL: &[Lang] = &[$(Lang::$name,)*];

            /// A last segment after a trait or an enum names its item or variant.
            pub fn path(self) -> &'static str {
                match self { $(Lang::$name => $path,)* }
            }
        }
    };
}

lang_items! {
    Prelude = "prelude::v1",
    Prelude2024 = "prelude::rust_2024",
    Sized = "marker::Sized",
    Copy = "marker::Copy",
    Sync = "marker::Sync",
    Unpin = "marker::Unpin",
    FnPtr = "marker::FnPtr",
    Clone = "clone::Clone",
    Default = "default::Default",
    From = "convert::From",
    Identity = "convert::identity",
    Debug = "fmt::Debug",
    Display = "fmt::Display",
    Drop = "ops::Drop",
    Deref = "ops::Deref",
    DerefMut = "ops::DerefMut",
    Index = "ops::Index",
    IndexMut = "ops::IndexMut",
    Fn = "ops::Fn",
    FnMut = "ops::FnMut",
    FnOnce = "ops::FnOnce",
    Add = "ops::Add",
    Sub = "ops::Sub",
    Mul = "ops::Mul",
    Div = "ops::Div",
    Rem = "ops::Rem",
    BitAnd = "ops::BitAnd",
    BitOr = "ops::BitOr",
    BitXor = "ops::BitXor",
    Shl = "ops::Shl",
    Shr = "ops::Shr",
    AddAssign = "ops::AddAssign",
    SubAssign = "ops::SubAssign",
    MulAssign = "ops::MulAssign",
    DivAssign = "ops::DivAssign",
    RemAssign = "ops::RemAssign",
    BitAndAssign = "ops::BitAndAssign",
    BitOrAssign = "ops::BitOrAssign",
    BitXorAssign = "ops::BitXorAssign",
    ShlAssign = "ops::ShlAssign",
    ShrAssign = "ops::ShrAssign",
    Neg = "ops::Neg",
    Not = "ops::Not",
    PartialEq = "cmp::PartialEq",
    PartialOrd = "cmp::PartialOrd",
    Ordering = "cmp::Ordering",
    Range = "ops::Range",
    RangeFrom = "ops::RangeFrom",
    RangeTo = "ops::RangeTo",
    RangeFull = "ops::RangeFull",
    RangeInclusive = "ops::RangeInclusive",
    RangeToInclusive = "ops::RangeToInclusive",
    Try = "ops::Try",
    FromResidual = "ops::FromResidual",
    ControlFlow = "ops::ControlFlow",
    Iterator = "iter::Iterator",
    IntoIterator = "iter::IntoIterator",
    Option = "option::Option",
    Result = "result::Result",
    Box = "boxed::Box",
    Pin = "pin::Pin",
    Vec = "vec::Vec",
    String = "string::String",
    CStr = "ffi::CStr",
    UnsafeCell = "cell::UnsafeCell",
    ManuallyDrop = "mem::ManuallyDrop",
    MutexGuard = "sync::MutexGuard",
    RwLockReadGuard = "sync::RwLockReadGuard",
    RwLockWriteGuard = "sync::RwLockWriteGuard",
    Termination =  "process::Termination",
    FinishTest = "rt::finish_test",
    Observe = "harness::observe",
    PanicBounds = "rt::panic_bounds",
    Allocate = "heap::classes::allocate",
    Reallocate = "heap::classes::reallocate",
    Free = "heap::classes::free",
    InstallAllocator = "alloc::install",
    NonNull = "ptr::NonNull",
    RefusePointer = "ptr::check::refuse",
    StrEq = "rt::str_eq",
    RaisePanic = "unwinding::raise_panic",
    RaiseString = "unwinding::raise_string",
    RaiseAssertion = "unwinding::raise_assertion",
    EndByPanic = "unwinding::end_by_panic",
    AbortInCleanup = "unwinding::abort_in_cleanup",

    RangeWithoutEnd = "mutants::range_without_end",
    FloatRem = "rt::float_rem",
    Wide = "wide",
}

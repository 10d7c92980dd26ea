//! The built-in types by paths that nothing can shadow.

macro_rules! primitives {
    ($($alias:ident $type:ident)*) => {
        mod aliases { $(pub type $alias = $type;)* }

        $(pub use self::aliases::$alias as $type;)*
    };
}

primitives! {
    Bool bool Char char Str str F32 f32 F64 f64
    I8 i8 I16 i16 I32 i32 I64 i64 I128 i128 Isize isize
    U8 u8 U16 u16 U32 u32 U64 u64 U128 u128 Usize usize
}

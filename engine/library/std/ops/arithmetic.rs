//! The operator traits, and their impls for numbers and references to numbers.

macro_rules! binary_operators {
    ($($trait:ident $method:ident $assign:ident $assign_method:ident,)*) => {$(
        pub trait $trait<Rhs = Self> {
            type Output;
            fn $method(self, rhs: Rhs) -> Self::Output;
        }

        pub trait $assign<Rhs = Self> {
            fn $assign_method(&mut self, rhs: Rhs);
        }
    )*};
}

binary_operators! {
    Add add AddAssign add_assign,
    Sub sub SubAssign sub_assign,
    Mul mul MulAssign mul_assign,
    Div div DivAssign div_assign,
    Rem rem RemAssign rem_assign,
    BitAnd bitand BitAndAssign bitand_assign,
    BitOr bitor BitOrAssign bitor_assign,
    BitXor bitxor BitXorAssign bitxor_assign,
    Shl shl ShlAssign shl_assign,
    Shr shr ShrAssign shr_assign,
}

pub trait Neg {
    type Output;
    fn neg(self) -> Self::Output;
}

pub trait Not {
    type Output;
    fn not(self) -> Self::Output;
}

macro_rules! binary {
    ($trait:ident $method:ident $assign:ident $assign_method:ident $operator:tt $($type:ty),*) => {$(
        impl $trait<$type> for $type {
            type Output = $type;
            fn $method(self, rhs: $type) -> $type { self $operator rhs }
        }

        impl $trait<&$type> for $type {
            type Output = $type;
            fn $method(self, rhs: &$type) -> $type { self $operator *rhs }
        }

        impl $trait<$type> for &$type {
            type Output = $type;
            fn $method(self, rhs: $type) -> $type { *self $operator rhs }
        }

        impl $trait<&$type> for &$type {
            type Output = $type;
            fn $method(self, rhs: &$type) -> $type { *self $operator *rhs }
        }

        impl $assign<$type> for $type {
            fn $assign_method(&mut self, rhs: $type) { *self = *self $operator rhs }
        }

        impl $assign<&$type> for $type {
            fn $assign_method(&mut self, rhs: &$type) { *self = *self $operator *rhs }
        }
    )*};
}

macro_rules! unary {
    ($trait:ident $method:ident $operator:tt $($type:ty),*) => {$(
        impl $trait for $type {
            type Output = $type;
            fn $method(self) -> $type { $operator self }
        }

        impl $trait for &$type {
            type Output = $type;
            fn $method(self) -> $type { $operator *self }
        }
    )*};
}

macro_rules! arithmetic {
    ($($type:ty),*) => {
        binary!(Add add AddAssign add_assign + $($type),*);
        binary!(Sub sub SubAssign sub_assign - $($type),*);
        binary!(Mul mul MulAssign mul_assign * $($type),*);
        binary!(Div div DivAssign div_assign / $($type),*);
        binary!(Rem rem RemAssign rem_assign % $($type),*);
    };
}

macro_rules! bitwise {
    ($($type:ty),*) => {
        binary!(BitAnd bitand BitAndAssign bitand_assign & $($type),*);
        binary!(BitOr bitor BitOrAssign bitor_assign | $($type),*);
        binary!(BitXor bitxor BitXorAssign bitxor_assign ^ $($type),*);
        unary!(Not not ! $($type),*);
    };
}

for_integers!(arithmetic, f32, f64);
for_integers!(bitwise, bool);
unary!(Neg neg - i8, i16, i32, i64, i128, isize, f32, f64);

/// Any integer or reference to one, so that shifts need no impl for each pair of types.
#[internal]
pub trait ShiftAmount {
    /// The amount, or one too large for every type if it is negative or huge.
    fn shift_amount(self) -> u32;
}

macro_rules! shift {
    ($trait:ident $method:ident $assign:ident $assign_method:ident $operator:tt $type:ty) => {
        impl<R: ShiftAmount> $trait<R> for $type {
            type Output = $type;
            fn $method(self, rhs: R) -> $type { self $operator R::shift_amount(rhs) }
        }

        impl<R: ShiftAmount> $trait<R> for &$type {
            type Output = $type;
            fn $method(self, rhs: R) -> $type { *self $operator R::shift_amount(rhs) }
        }

        impl<R: ShiftAmount> $assign<R> for $type {
            fn $assign_method(&mut self, rhs: R) { *self = *self $operator R::shift_amount(rhs) }
        }
    };
}

macro_rules! shifts {
    ($($type:ty),*) => {$(
        impl ShiftAmount for $type {
            fn shift_amount(self) -> u32 { if self & 127 == self { self as u32 } else { 128 } }
        }

        impl ShiftAmount for &$type {
            fn shift_amount(self) -> u32 { <$type as ShiftAmount>::shift_amount(*self) }
        }

        shift!(Shl shl ShlAssign shl_assign << $type);
        shift!(Shr shr ShrAssign shr_assign >> $type);
    )*};
}

for_integers!(shifts);

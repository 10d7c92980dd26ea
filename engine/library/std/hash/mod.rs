//! The hashing traits, and their impls for scalars and references.

mod default_hasher;

pub use self::default_hasher::{DefaultHasher, RandomState, SipHasher};
pub use self::derive::Hash;

use crate::fmt;
use crate::marker::PhantomData;

pub(crate) mod derive {
    #[builtin] macro_rules! Hash {}
}

pub trait Hash {
    fn hash<H: Hasher>(&self, state: &mut H);

    fn hash_slice<H: Hasher>(items: &[Self], state: &mut H) where Self: Sized {
        for item in items {
            Self::hash(item, state);
        }
    }
}

pub trait Hasher {
    fn finish(&self) -> u64;
    fn write(&mut self, bytes: &[u8]);
    fn write_u8(&mut self, value: u8) { self.write(&[value]) }
    fn write_u16(&mut self, value: u16) { self.write(&value.to_ne_bytes()) }
    fn write_u32(&mut self, value: u32) { self.write(&value.to_ne_bytes()) }
    fn write_u64(&mut self, value: u64) { self.write(&value.to_ne_bytes()) }
    fn write_u128(&mut self, value: u128) { self.write(&value.to_ne_bytes()) }
    fn write_usize(&mut self, value: usize) { self.write(&value.to_ne_bytes()) }
    fn write_i8(&mut self, value: i8) { self.write_u8(value as u8) }
    fn write_i16(&mut self, value: i16) { self.write_u16(value as u16) }
    fn write_i32(&mut self, value: i32) { self.write_u32(value as u32) }
    fn write_i64(&mut self, value: i64) { self.write_u64(value as u64) }
    fn write_i128(&mut self, value: i128) { self.write_u128(value as u128) }
    fn write_isize(&mut self, value: isize) { self.write_usize(value as usize) }
}

macro_rules! forward_writes {
    ($($method:ident $type:ident)*) => {$(
        fn $method(&mut self, value: $type) { H::$method(&mut **self, value) }
    )*};
}

macro_rules! hashers_behind {
    ($($pointer:ty),*) => {$(
        impl<H: ?Sized + Hasher> Hasher for $pointer {
            fn finish(&self) -> u64 { H::finish(&**self) }
            fn write(&mut self, bytes: &[u8]) { H::write(&mut **self, bytes) }
            forward_writes!(write_u8 u8 write_u16 u16 write_u32 u32 write_u64 u64 write_u128 u128 write_usize usize);
        }
    )*};
}

hashers_behind!(&mut H, Box<H>);

pub trait BuildHasher {
    type Hasher: Hasher;
    fn build_hasher(&self) -> Self::Hasher;

    fn hash_one<T: Hash>(&self, value: T) -> u64 where Self: Sized {
        let mut hasher = self.build_hasher();
        T::hash(&value, &mut hasher);
        hasher.finish()
    }
}

pub struct BuildHasherDefault<H>(PhantomData<fn() -> H>);

impl<H> BuildHasherDefault<H> {
    pub const fn new() -> Self { BuildHasherDefault(PhantomData) }
}

impl<H: Default + Hasher> BuildHasher for BuildHasherDefault<H> {
    type Hasher = H;
    fn build_hasher(&self) -> H { H::default() }
}

impl<H> Clone for BuildHasherDefault<H> {
    fn clone(&self) -> Self { Self::new() }
}

impl<H> Default for BuildHasherDefault<H> {
    fn default() -> Self { Self::new() }
}

impl<H> PartialEq for BuildHasherDefault<H> {
    fn eq(&self, _: &Self) -> bool { true }
}

impl<H> Eq for BuildHasherDefault<H> {}

impl<H> fmt::Debug for BuildHasherDefault<H> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result { f.write_str("BuildHasherDefault") }
}

macro_rules! scalars {
    ($($type:ident $method:ident $as:ident,)*) => {$(
        impl Hash for $type {
            fn hash<H: Hasher>(&self, state: &mut H) { H::$method(state, *self as $as) }
        }
    )*};
}

scalars! {
    u8 write_u8 u8, u16 write_u16 u16, u32 write_u32 u32,
    u64 write_u64 u64, u128 write_u128 u128, usize write_usize usize,
    i8 write_i8 i8, i16 write_i16 i16, i32 write_i32 i32,
    i64 write_i64 i64, i128 write_i128 i128, isize write_isize isize,
    bool write_u8 u8, char write_u32 u32,
}

impl Hash for () {
    fn hash<H: Hasher>(&self, _: &mut H) {}
}

impl<T: ?Sized + Hash> Hash for &T {
    fn hash<H: Hasher>(&self, state: &mut H) { T::hash(*self, state) }
}

impl<T: ?Sized + Hash> Hash for &mut T {
    fn hash<H: Hasher>(&self, state: &mut H) { T::hash(&**self, state) }
}

//! Types known only at run time.

use crate::{fmt, intrinsics};

pub trait Any: 'static {
    fn type_id(&self) -> TypeId;
}

impl<T: ?Sized + 'static> Any for T {
    fn type_id(&self) -> TypeId { TypeId::of::<T>() }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct TypeId(u64);

impl TypeId {
    pub const fn of<T: ?Sized + 'static>() -> TypeId { TypeId(intrinsics::type_id::<T>()) }
    pub(crate) fn of_any<T: ?Sized>() -> TypeId { TypeId(intrinsics::type_id::<T>()) }
}

pub fn type_name<T: ?Sized>() -> &'static str { intrinsics::type_name::<T>() }
pub fn type_name_of_val<T: ?Sized>(_: &T) -> &'static str { intrinsics::type_name::<T>() }

macro_rules! any_objects {
    ($($object:ty),*) => {$(
        downcasts!($object, Any, type_id);

        impl Box<$object> {
            pub fn downcast<T: Any>(self) -> Result<Box<T>, Self> {
                if (*self).is::<T>() { Ok(Box::from_raw(Box::into_raw(self) as *mut T)) } else { Err(self) }
            }
        }

        impl fmt::Debug for $object {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result { f.write_str("Any { .. }") }
        }
    )*};
}

any_objects!(dyn Any, dyn Any + Send, dyn Any + Send + Sync);

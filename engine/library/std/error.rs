//! The `Error` trait, and boxes of any error.

use crate::any::TypeId;
use crate::borrow::Cow;
use crate::fmt::{self, Debug, Display};

pub trait Error: Debug + Display {
    fn source(&self) -> Option<&(dyn Error + 'static)> { None }
    fn description(&self) -> &str { "description() is deprecated; use Display" }
    fn cause(&self) -> Option<&dyn Error> { self.source() }

    #[internal]
    fn error_type_id(&self) -> TypeId { TypeId::of_any::<Self>() }
}

impl<E: Error> Error for Box<E> {
    fn source(&self) -> Option<&(dyn Error + 'static)> { E::source(&**self) }
}

impl<E: ?Sized + Error> Error for &E {
    fn source(&self) -> Option<&(dyn Error + 'static)> { E::source(*self) }
}

impl<E: ?Sized + Error> Error for crate::sync::Arc<E> {
    fn source(&self) -> Option<&(dyn Error + 'static)> { E::source(&**self) }
}

macro_rules! error_objects {
    ($($object:ty),*) => {$(
        downcasts!($object, Error, error_type_id);

        impl $object {
            pub fn downcast<T: Error + 'static>(self: Box<Self>) -> Result<Box<T>, Box<Self>> {
                if (*self).is::<T>() { Ok(Box::from_raw(Box::into_raw(self) as *mut T)) } else { Err(self) }
            }
        }
    )*};
}

error_objects!(dyn Error, dyn Error + Send, dyn Error + Send + Sync);

/// An error that is only a message.
struct Message(String);

impl Debug for Message {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result { Debug::fmt(self.0.as_str(), f) }
}

impl Display for Message {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result { f.pad(self.0.as_str()) }
}

impl Error for Message {}

macro_rules! boxed_errors {
    ($(($($marker:tt)*))*) => {$(
        impl<'a, E: Error $($marker)* + 'a> From<E> for Box<dyn Error $($marker)* + 'a> {
            fn from(error: E) -> Self { Box::new(error) }
        }

        impl<'a> From<String> for Box<dyn Error $($marker)* + 'a> {
            fn from(message: String) -> Self { Box::new(Message(message)) }
        }

        impl<'a> From<&str> for Box<dyn Error $($marker)* + 'a> {
            fn from(message: &str) -> Self { Box::new(Message(String::from(message))) }
        }

        impl<'a> From<Cow<'_, str>> for Box<dyn Error $($marker)* + 'a> {
            fn from(message: Cow<'_, str>) -> Self { Box::new(Message(message.into_owned())) }
        }
    )*};
}

boxed_errors!(() (+ Send + Sync));

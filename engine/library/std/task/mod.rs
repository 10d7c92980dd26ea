//! What polling a future gives, and how a future asks to be polled again.

mod poll;
mod waker;

pub use self::poll::Poll;
pub use self::waker::{Context, RawWaker, RawWakerVTable, Wake, Waker};
pub use crate::__ready as ready;

#[macro_export]
macro_rules! __ready {
    ($poll:expr $(,)?) => {
        match $poll {
            $crate::task::Poll::Ready(value) => value,
            $crate::task::Poll::Pending => return $crate::task::Poll::Pending,
        }
    };
}

//! Channels with many senders and one receiver.

mod channel;
mod errors;

pub use self::errors::{RecvError, RecvTimeoutError, SendError, TryRecvError, TrySendError};

use self::channel::Channel;
use crate::fmt;
use crate::panic::{RefUnwindSafe, UnwindSafe};
use crate::rc::Rc;
use crate::time::Duration;
use crate::time::clock::{self, NEVER};

pub struct Sender<T>(Rc<Channel<T>>);
pub struct SyncSender<T>(Sender<T>);
pub struct Receiver<T>(Rc<Channel<T>>);

impl<T: Send> Sync for Sender<T> {}
impl<T: Send> Sync for SyncSender<T> {}
impl<T> !Sync for Receiver<T> {}

pub fn channel<T>() -> (Sender<T>, Receiver<T>) { bounded(usize::MAX) }

pub fn sync_channel<T>(bound: usize) -> (SyncSender<T>, Receiver<T>) {
    let (sender, receiver) = bounded(bound);
    (SyncSender(sender), receiver)
}

fn bounded<T>(bound: usize) -> (Sender<T>, Receiver<T>) {
    let channel = Rc::new(Channel::new(bound));
    (Sender(channel.clone()), Receiver(channel))
}

impl<T> Sender<T> {
    pub fn send(&self, t: T) -> Result<(), SendError<T>> { self.0.send(t) }
}

impl<T> SyncSender<T> {
    pub fn send(&self, t: T) -> Result<(), SendError<T>> { self.0.send(t) }
    pub fn try_send(&self, t: T) -> Result<(), TrySendError<T>> { self.0.0.try_send(t) }
}

impl<T> Clone for Sender<T> {
    fn clone(&self) -> Self {
        self.0.add_sender();
        Sender(self.0.clone())
    }
}

impl<T> Clone for SyncSender<T> {
    fn clone(&self) -> Self { SyncSender(self.0.clone()) }
}

impl<T> Drop for Sender<T> {
    fn drop(&mut self) { self.0.remove_sender() }
}

impl<T> Drop for Receiver<T> {
    fn drop(&mut self) { self.0.remove_receiver() }
}

impl<T> Receiver<T> {
    pub fn try_recv(&self) -> Result<T, TryRecvError> { self.0.try_receive() }
    pub fn recv(&self) -> Result<T, RecvError> { self.0.receive(NEVER).map_err(|_| RecvError) }
    pub fn recv_timeout(&self, timeout: Duration) -> Result<T, RecvTimeoutError> { self.0.receive(clock::deadline_in(timeout)) }
    pub fn iter(&self) -> Iter<'_, T> { Iter { rx: self } }
    pub fn try_iter(&self) -> TryIter<'_, T> { TryIter { rx: self } }
}

macro_rules! ends {
    ($($end:ident)*) => {$(
        impl<T> fmt::Debug for $end<T> {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result { f.write_str(concat!(stringify!($end), " { .. }")) }
        }

        impl<T> Unpin for $end<T> {}
        impl<T> UnwindSafe for $end<T> {}
        impl<T> RefUnwindSafe for $end<T> {}
    )*};
}

ends!(Sender SyncSender Receiver);

#[derive(Debug)]
pub struct Iter<'a, T: 'a> { rx: &'a Receiver<T> }
#[derive(Debug)]
pub struct TryIter<'a, T: 'a> { rx: &'a Receiver<T> }
#[derive(Debug)]
pub struct IntoIter<T> { rx: Receiver<T> }

impl<T> !Send for Iter<'_, T> {}
impl<T> !Sync for Iter<'_, T> {}
impl<T> !Send for TryIter<'_, T> {}
impl<T> !Sync for TryIter<'_, T> {}
impl<T> !Sync for IntoIter<T> {}

impl<'a, T> Iterator for Iter<'a, T> {
    type Item = T;
    fn next(&mut self) -> Option<T> { self.rx.recv().ok() }
}

impl<'a, T> Iterator for TryIter<'a, T> {
    type Item = T;
    fn next(&mut self) -> Option<T> { self.rx.try_recv().ok() }
}

impl<T> Iterator for IntoIter<T> {
    type Item = T;
    fn next(&mut self) -> Option<T> { self.rx.recv().ok() }
}

impl<'a, T> IntoIterator for &'a Receiver<T> {
    type Item = T;
    type IntoIter = Iter<'a, T>;
    fn into_iter(self) -> Iter<'a, T> { self.iter() }
}

impl<T> IntoIterator for Receiver<T> {
    type Item = T;
    type IntoIter = IntoIter<T>;
    fn into_iter(self) -> IntoIter<T> { IntoIter { rx: self } }
}

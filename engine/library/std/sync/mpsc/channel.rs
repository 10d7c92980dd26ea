//! What the ends of a channel share.
//!
//! With a bound of zero, a sender still puts its message in the queue. It then waits until the message is taken, and takes
//! it back if the receiver goes away first.

use super::{RecvTimeoutError, SendError, TryRecvError, TrySendError};
use crate::cell::{Cell, UnsafeCell};
use crate::collections::VecDeque;
use crate::mem;
use crate::thread::turns;
use crate::thread::waiting::Queue;

const SENDING: &str = "to send on a channel";

pub(super) struct Channel<T> {
    messages: UnsafeCell<VecDeque<T>>,
    bound: usize,
    senders: Cell<usize>,
    has_receiver: Cell<bool>,
    received: Cell<u64>,
    /// The receiver.
    wanting_message: Queue,
    /// The senders that have their message still.
    wanting_room: Queue,
    /// The sender whose message is in the queue, if the bound is zero.
    wanting_receipt: Queue,
}

impl<T> Channel<T> {
    pub(super) fn new(bound: usize) -> Self {
        Channel {
            messages: UnsafeCell::new(VecDeque::new()),
            bound,
            senders: Cell::new(1),
            has_receiver: Cell::new(true),
            received: Cell::new(0),
            wanting_message: Queue::new(),
            wanting_room: Queue::new(),
            wanting_receipt: Queue::new(),
        }
    }

    fn messages(&self) -> &mut VecDeque<T> { &mut *self.messages.get() }
    fn is_full(&self) -> bool { self.messages().len() >= self.bound.max(1) }

    fn put(&self, message: T) {
        self.messages().push_back(message);
        self.wanting_message.wake_one()
    }

    pub(super) fn send(&self, message: T) -> Result<(), SendError<T>> {
        turns::synchronise();
        while self.has_receiver.get() && self.is_full() {
            self.wanting_room.wait(SENDING)
        }
        if !self.has_receiver.get() {
            return Err(SendError(message));
        }
        self.put(message);
        if self.bound == 0 {
            let received = self.received.get();
            self.wanting_receipt.wait(SENDING);
            if self.received.get() == received {
                return Err(SendError(self.messages().pop_front().unwrap()));
            }
        }
        Ok(())
    }

    pub(super) fn try_send(&self, message: T) -> Result<(), TrySendError<T>> {
        turns::synchronise();
        if !self.has_receiver.get() {
            Err(TrySendError::Disconnected(message))
        } else if self.is_full() || self.bound == 0 && self.wanting_message.is_empty() {
            Err(TrySendError::Full(message))
        } else {
            Ok(self.put(message))
        }
    }

    pub(super) fn try_receive(&self) -> Result<T, TryRecvError> {
        turns::synchronise();
        self.take()
    }

    pub(super) fn receive(&self, deadline: u64) -> Result<T, RecvTimeoutError> {
        turns::synchronise();
        if self.messages().is_empty() && self.senders.get() > 0 {
            self.wanting_message.wait_until("for a message on a channel", deadline);
        }
        self.take().map_err(|error| match error {
            TryRecvError::Empty => RecvTimeoutError::Timeout,
            TryRecvError::Disconnected => RecvTimeoutError::Disconnected,
        })
    }

    fn take(&self) -> Result<T, TryRecvError> {
        let Some(message) = self.messages().pop_front() else {
            return Err(if self.senders.get() == 0 { TryRecvError::Disconnected } else { TryRecvError::Empty });
        };
        self.received.set(self.received.get() + 1);
        self.wanting_receipt.wake_one();
        self.wanting_room.wake_one();
        Ok(message)
    }

    pub(super) fn add_sender(&self) { self.senders.set(self.senders.get() + 1) }

    pub(super) fn remove_sender(&self) {
        self.senders.set(self.senders.get() - 1);
        if self.senders.get() == 0 {
            self.wanting_message.wake_one()
        }
    }

    pub(super) fn remove_receiver(&self) {
        self.has_receiver.set(false);
        self.wanting_receipt.wake_one();
        self.wanting_room.wake_all();
        if self.bound > 0 {
            drop(mem::take(self.messages()))
        }
    }
}

//! `mpsc`, with and without a bound.

use std::rc::Rc;
use std::sync::mpsc::{self, RecvError, RecvTimeoutError, SendError, TryRecvError, TrySendError};
use std::thread;
use std::time::Duration;

#[test]
fn each_sender_keeps_its_order() {
    for bound in [0, 1, 3, 100] {
        let (sender, receiver) = mpsc::sync_channel(bound);
        for name in 0..3 {
            let sender = sender.clone();
            thread::spawn(move || (0..20).for_each(|n| sender.send((name, n)).unwrap()));
        }
        drop(sender);
        let mut next = [0; 3];
        for (name, n) in receiver {
            assert_eq!(next[name], n);
            next[name] += 1;
        }
        assert_eq!(next, [20; 3]);
    }
}

#[test]
fn either_end_can_hang_up() {
    let (sender, receiver) = mpsc::channel();
    assert_eq!(receiver.try_recv(), Err(TryRecvError::Empty));
    assert_eq!(receiver.recv_timeout(Duration::from_millis(1)), Err(RecvTimeoutError::Timeout));
    sender.send(1).unwrap();
    drop(sender);
    assert_eq!([receiver.recv(), receiver.recv()], [Ok(1), Err(RecvError)]);

    let ((sender, receiver), message) = (mpsc::channel(), Rc::new(2));
    sender.send(message.clone()).unwrap();
    drop(receiver);
    assert_eq!(Rc::strong_count(&message), 1);
    assert_eq!(sender.send(message.clone()), Err(SendError(message)));
}

#[test]
fn a_waiting_sender_gets_its_message_back() {
    for bound in [0, 1] {
        let (sender, receiver) = mpsc::sync_channel(bound);
        let sending = thread::spawn(move || (0..).find_map(|n| sender.send(n).err()));
        assert_eq!(receiver.recv(), Ok(0));
        thread::sleep(Duration::from_millis(50));
        drop(receiver);
        assert_eq!(sending.join().unwrap(), Some(SendError(bound + 1)));
    }
}

#[test]
fn without_room_both_ends_must_meet() {
    let (sender, receiver) = mpsc::sync_channel(0);
    assert_eq!(sender.try_send(1), Err(TrySendError::Full(1)));
    let receiving = thread::spawn(move || (receiver.recv(), std::iter::repeat_with(|| receiver.try_recv()).flatten().next()));
    while sender.try_send(2).is_err() {}
    sender.send(3).unwrap();
    assert_eq!(receiving.join().unwrap(), (Ok(2), Some(3)));
    assert_eq!(sender.try_send(4), Err(TrySendError::Disconnected(4)));
}

#[test]
fn errors_read_as_in_rust() {
    let debugged = format!("{:?} {:?} {:?} {:?}", SendError(1), TrySendError::Full(1), TrySendError::Disconnected(1), mpsc::channel::<u8>());
    assert_eq!(
        debugged,
        "SendError { .. } TrySendError::Full(..) TrySendError::Disconnected(..) (Sender { .. }, Receiver { .. })"
    );
    assert_eq!(RecvTimeoutError::Disconnected.to_string(), "channel is empty and sending half is closed");
    assert_eq!(TrySendError::Full(1).to_string(), "sending on a full channel");
}

use std::ptr::NonNull;

struct Node {
    value: u32,
    next: Option<NonNull<Node>>,
}

#[derive(Default)]
pub struct Queue {
    head: Option<NonNull<Node>>,
    tail: Option<NonNull<Node>>,
}

impl Queue {
    pub fn push(&mut self, value: u32) {
        let node = NonNull::from(Box::leak(Box::new(Node { value, next: None })));
        match self.tail.replace(node) {
            Some(last) => unsafe { (*last.as_ptr()).next = Some(node) },
            None => self.head = Some(node),
        }
    }

    pub fn pop(&mut self) -> Option<u32> {
        let node = unsafe { Box::from_raw(self.head?.as_ptr()) };
        self.head = node.next;
        if self.head.is_none() {
            self.tail = None;
        }
        Some(node.value)
    }
}

pub fn position(items: &[u8], wanted: u8) -> *const u8 {
    let mut at = 0;
    while at < items.len() {
        if unsafe { *items.get_unchecked(at) } == wanted {
            return items.as_ptr().wrapping_add(at);
        }
        at += 1;
    }
    std::ptr::null()
}

/// # Safety
/// The pointer leads to a number.
pub unsafe fn double(number: *mut u32) -> u32 {
    unsafe {
        *number *= 2;
        number.write(*number + 1);
        *number
    }
}

#[test]
fn first_in_first_out() {
    let mut queue = Queue::default();
    queue.push(1);
    queue.push(2);
    assert_eq!([queue.pop(), queue.pop(), queue.pop()], [Some(1), Some(2), None]);
}

#[test]
fn finds() {
    assert_eq!(unsafe { *position(&[3, 4], 4) }, 4);
    assert!(position(&[3, 4], 5).is_null());
}

#[test]
fn doubles() {
    assert_eq!(unsafe { double(&mut 2) }, 5);
}

//! Handles that tell an executor to poll a task again.

use crate::fmt::{self, Debug, Formatter};
use crate::intrinsics::transmute;
use crate::marker::PhantomData;
use crate::mem::ManuallyDrop;
use crate::ptr;
use crate::sync::Arc;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct RawWakerVTable {
    clone: unsafe fn(*const ()) -> RawWaker,
    wake: unsafe fn(*const ()),
    wake_by_ref: unsafe fn(*const ()),
    drop: unsafe fn(*const ()),
}

impl RawWakerVTable {
    pub const fn new(
        clone: unsafe fn(*const ()) -> RawWaker,
        wake: unsafe fn(*const ()),
        wake_by_ref: unsafe fn(*const ()),
        drop: unsafe fn(*const ()),
    ) -> Self {
        RawWakerVTable { clone, wake, wake_by_ref, drop }
    }
}

#[derive(Debug, PartialEq)]
pub struct RawWaker {
    data: *const (),
    vtable: &'static RawWakerVTable,
}

impl RawWaker {
    pub const fn new(data: *const (), vtable: &'static RawWakerVTable) -> RawWaker { RawWaker { data, vtable } }
}

impl !Send for RawWaker {}
impl !Sync for RawWaker {}

#[repr(transparent)]
pub struct Waker(RawWaker);

static IDLE: Waker = Waker(RawWaker { data: 0 as *const (), vtable: &IDLE_TABLE });
static IDLE_TABLE: RawWakerVTable =
    RawWakerVTable { clone: |data| RawWaker { data, vtable: &IDLE_TABLE }, wake: drop, wake_by_ref: drop, drop };

impl Waker {
    pub const unsafe fn new(data: *const (), vtable: &'static RawWakerVTable) -> Waker { Waker(RawWaker { data, vtable }) }
    pub const unsafe fn from_raw(waker: RawWaker) -> Waker { Waker(waker) }
    pub const fn noop() -> &'static Waker { &IDLE }
    pub fn data(&self) -> *const () { self.0.data }
    pub fn vtable(&self) -> &'static RawWakerVTable { self.0.vtable }
    pub fn wake_by_ref(&self) { (self.0.vtable.wake_by_ref)(self.0.data) }

    pub fn wake(self) {
        let RawWaker { data, vtable } = transmute::<Waker, RawWaker>(self);
        (vtable.wake)(data)
    }

    pub fn will_wake(&self, other: &Waker) -> bool {
        self.0.data == other.0.data && ptr::addr_eq(self.0.vtable, other.0.vtable)
    }
}

impl Clone for Waker {
    fn clone(&self) -> Waker { Waker((self.0.vtable.clone)(self.0.data)) }

    fn clone_from(&mut self, source: &Waker) {
        if !self.will_wake(source) {
            *self = source.clone();
        }
    }
}

impl Drop for Waker {
    fn drop(&mut self) { (self.0.vtable.drop)(self.0.data) }
}

impl Debug for Waker {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.debug_struct("Waker").field("data", &self.0.data).field("vtable", &ptr::from_ref(self.0.vtable)).finish()
    }
}

pub trait Wake {
    fn wake(self: Arc<Self>);
    fn wake_by_ref(self: &Arc<Self>) { Wake::wake(Arc::clone(self)) }
}

/// The functions of a waker whose data is an `Arc<W>`.
struct Counted<W>(PhantomData<W>);

impl<W: Wake + Send + Sync + 'static> Counted<W> {
    const TABLE: &'static RawWakerVTable = &RawWakerVTable {
        clone: |data| RawWaker::from(Arc::<W>::clone(&Self::lent(data))),
        wake: |data| W::wake(Self::owned(data)),
        wake_by_ref: |data| W::wake_by_ref(&Self::lent(data)),
        drop: |data| drop(Self::owned(data)),
    };

    fn owned(data: *const ()) -> Arc<W> { transmute::<*const (), Arc<W>>(data) }
    fn lent(data: *const ()) -> ManuallyDrop<Arc<W>> { ManuallyDrop::new(Self::owned(data)) }
}

impl<W: Wake + Send + Sync + 'static> From<Arc<W>> for RawWaker {
    fn from(task: Arc<W>) -> RawWaker { RawWaker { data: transmute::<Arc<W>, *const ()>(task), vtable: Counted::<W>::TABLE } }
}

impl<W: Wake + Send + Sync + 'static> From<Arc<W>> for Waker {
    fn from(task: Arc<W>) -> Waker { Waker(RawWaker::from(task)) }
}

pub struct Context<'a> {
    waker: &'a Waker,
}

impl<'a> Context<'a> {
    pub const fn from_waker(waker: &'a Waker) -> Self { Context { waker } }
    pub const fn waker(&self) -> &'a Waker { self.waker }
}

impl !Send for Context<'_> {}
impl !Sync for Context<'_> {}

impl Debug for Context<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result { f.debug_struct("Context").field("waker", self.waker).finish() }
}

//! The global allocator.

mod layout;

pub use self::layout::{Layout, LayoutError};

use crate::heap::sealed;
use crate::intrinsics;

pub type LayoutErr = LayoutError;

pub unsafe trait GlobalAlloc {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8;
    unsafe fn dealloc(&self, block: *mut u8, layout: Layout);

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        let block = self.alloc(layout);
        if !block.is_null() {
            block.write_bytes(0, layout.size);
        }
        block
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, new_size: usize) -> *mut u8 {
        let moved = self.alloc(Layout { size: new_size, ..layout });
        if !moved.is_null() {
            moved.copy_from(block, layout.size.min(new_size));
            self.dealloc(block, layout);
        }
        moved
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub struct System;

unsafe impl GlobalAlloc for System {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 { sealed::allocate(layout.size, layout.align) }
    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 { sealed::allocate_zeroed(layout.size, layout.align) }
    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) { sealed::free(block, layout.size) }
    unsafe fn realloc(&self, block: *mut u8, layout: Layout, new_size: usize) -> *mut u8 {
        sealed::reallocate(block, layout.size, new_size)
    }
}

/// The `#[global_allocator]` of the running test. One module holds the tests of several crates, and each crate may
/// have its own.
static mut INSTALLED: Option<&'static dyn GlobalAlloc> = None;

/// The compiler calls this before a test whose crate has a `#[global_allocator]`.
pub(crate) fn install<A: GlobalAlloc>(allocator: &'static A) { INSTALLED = Some(allocator) }

/// Runs library code whose blocks a `#[global_allocator]` must not see, since that may itself need them. They must be
/// freed in the same way.
pub(crate) fn on_system<R>(action: impl FnOnce() -> R) -> R {
    if intrinsics::has_global_allocator() {
        let installed = INSTALLED.take();
        let result = action();
        INSTALLED = installed;
        return result;
    }
    action()
}

macro_rules! on_global_allocator {
    ($($name:ident($($argument:ident: $type:ty),*) -> $result:ty;)*) => {$(
        pub unsafe fn $name($($argument: $type),*) -> $result {
            if intrinsics::has_global_allocator() && let Some(allocator) = INSTALLED {
                // The library allocates in the middle of changes that no other thread may see.
                return crate::thread::turns::uninterrupted(|| allocator.$name($($argument),*));
            }
            System.$name($($argument),*)
        }
    )*};
}

on_global_allocator! {
    alloc(layout: Layout) -> *mut u8;
    alloc_zeroed(layout: Layout) -> *mut u8;
    realloc(block: *mut u8, layout: Layout, new_size: usize) -> *mut u8;
    dealloc(block: *mut u8, layout: Layout) -> ();
}

pub fn handle_alloc_error(_layout: Layout) -> ! { intrinsics::out_of_memory() }

use std::alloc::{self, GlobalAlloc, Layout, System};
use std::cell::Cell;
use std::rc::Rc;

struct Counting;

thread_local!(static BYTES: Cell<usize> = const { Cell::new(0) });

unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        BYTES.set(BYTES.get().wrapping_add(layout.size()));
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        BYTES.set(BYTES.get().wrapping_sub(layout.size()));
        unsafe { System.dealloc(block, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

#[test]
fn containers_use_the_global_allocator() {
    let before = BYTES.get();
    let mut items = vec![0u32; 10];
    items.reserve_exact(5);
    let shared = Rc::new(1u64);
    assert_eq!(BYTES.get().wrapping_sub(before), 60 + 24);
    drop((items, shared));
    assert_eq!(BYTES.get(), before);
}

#[test]
fn each_thread_allocates_through_it() {
    let grown = std::thread::spawn(|| (BYTES.get(), Box::new(0u32), BYTES.get())).join().unwrap();
    assert_eq!(grown.2.wrapping_sub(grown.0), 4);
}

#[test]
fn a_block_keeps_its_alignment_and_its_bytes() {
    let layout = Layout::from_size_align(3, 256).unwrap();
    unsafe {
        let block = System.alloc_zeroed(layout);
        block.add(1).write(7);
        let block = System.realloc(block, layout, 5000);
        assert_eq!((block as usize % 256, std::slice::from_raw_parts(block, 3)), (0, &[0, 7, 0][..]));
        System.dealloc(block, Layout::from_size_align_unchecked(5000, 256));
        assert!(System.alloc(Layout::array::<u8>(1 << 60).unwrap()).is_null());
    }
}

#[test]
fn containers_and_blocks_turn_into_each_other() {
    unsafe {
        let first = alloc::alloc(Layout::array::<u16>(4).unwrap()).cast::<u16>();
        let mut items = Vec::from_raw_parts(first, 0, 4);
        items.spare_capacity_mut()[0].write(3);
        items.set_len(1);
        let raw = Box::into_raw(items.into_boxed_slice());
        assert_eq!(*raw.cast::<u16>(), 3);
        alloc::dealloc(raw.cast(), Layout::new::<u16>());

        let raw = Rc::into_raw(Rc::<[u8]>::new_zeroed_slice(2).assume_init());
        Rc::increment_strong_count(raw);
        let both = [Rc::from_raw(raw), Rc::from_raw(raw)];
        assert_eq!((Rc::strong_count(&both[0]), &*both[1]), (2, &[0, 0][..]));
    }
}

#[test]
fn layouts_combine() {
    let (pair, offset) = Layout::new::<u8>().extend(Layout::new::<[u32; 2]>()).unwrap();
    assert_eq!((pair.size(), pair.align(), offset), (12, 4, 4));
    let (row, stride) = Layout::from_size_align(6, 4).unwrap().repeat(3).unwrap();
    assert_eq!((row.size(), row.pad_to_align().size(), stride), (22, 24, 8));
    assert!(Layout::array::<u64>(1 << 60).is_err() && Layout::from_size_align(1, 3).is_err());
    assert_eq!(format!("{pair:?}"), "Layout { size: 12, align: 4 (1 << 2) }");
}

#[test]
fn a_static_may_be_larger_than_any_stack() {
    struct Table([(u32, u32); 2 << 20]);
    const fn filled() -> Table {
        let rows = [(1, 2); 2 << 20];
        Table(rows)
    }
    static TABLE: Table = filled();
    assert_eq!(TABLE.0[std::hint::black_box(2_000_000)], (1, 2));
}

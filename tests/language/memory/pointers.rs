use std::mem::{self, ManuallyDrop, MaybeUninit};
use std::ptr::{self, NonNull};

#[test]
fn a_raw_pointer_keeps_all_its_bits() {
    let bytes = *b"12345678";
    let inline: NonNull<u8> = unsafe { mem::transmute(bytes) };
    let held = vec![Some(inline), None];
    assert_eq!(unsafe { mem::transmute::<NonNull<u8>, [u8; 8]>(held[0].unwrap()) }, bytes);
    assert!(NonNull::new((1usize << 40) as *mut u8).is_some());
    let last = usize::MAX as *const u16;
    assert_eq!(last.wrapping_add(1) as usize, 1);
    assert_eq!(ptr::null::<u64>().wrapping_sub(1).addr(), usize::MAX - 7);
    assert!(last > (1usize << 32) as *const u16);
    assert_eq!(ptr::slice_from_raw_parts(last, 3).addr(), usize::MAX);
}

#[test]
fn a_tag_can_be_kept_in_either_end() {
    let value = 7u64;
    let tagged = (&raw const value).map_addr(|address| address | 1 << 63 | 1);
    assert_eq!(unsafe { *tagged.map_addr(|address| address << 1 >> 2 << 1) }, 7);
}

#[test]
fn the_bytes_of_a_reference_are_its_address() {
    let text = "text";
    let mut slot = MaybeUninit::<(&str, Option<&u8>)>::uninit();
    unsafe { slot.as_mut_ptr().write_bytes(0xff, 1) };
    let pair = slot.write((text, None));
    assert_eq!(unsafe { *(&raw const pair.0 as *const [usize; 2]) }, [text.as_ptr() as usize, 4]);
    assert_eq!(unsafe { *(&raw const pair.1 as *const usize) }, 0);
    let boxed = Box::new(1u8);
    assert_eq!(unsafe { mem::transmute_copy::<Box<u8>, usize>(&boxed) }, &raw const *boxed as usize);
}

#[test]
fn a_wide_pointer_survives_being_two_numbers() {
    let words: [usize; 2] = unsafe { mem::transmute(&5i32 as &dyn ToString) };
    assert_eq!(unsafe { mem::transmute::<_, &dyn ToString>(words) }.to_string(), "5");
}

#[test]
fn a_function_can_be_called_with_another_kind_of_pointer() {
    fn next(value: &u32) -> &u32 {
        unsafe { &*ptr::from_ref(value).add(1) }
    }
    let erased = next as fn(&u32) -> &u32 as *const ();
    let raw: fn(*const u32) -> *const u32 = unsafe { mem::transmute(erased) };
    assert_eq!(unsafe { *raw([1, 2].as_ptr()) }, 2);
    assert_ne!(erased, (|| ()) as fn() as *const ());
}

#[test]
fn values_are_copied_and_swapped() {
    let mut items = [1u16, 2, 3, 4, 5, 6];
    let first = items.as_mut_ptr();
    unsafe {
        first.copy_to(first.add(1), 2);
        ptr::swap_nonoverlapping(first, first.add(4), 2);
        assert_eq!(first.offset(3).replace(9), 4);
        assert_eq!(first.offset_from(first.add(5)), -5);
        first.byte_add(1).write_unaligned(first.byte_add(1).read_unaligned());
    }
    assert_eq!(items, [5, 6, 2, 9, 1, 1]);
}

#[test]
fn steps_to_an_alignment() {
    for address in 0..40usize {
        let least = |size| (0..16).find(|steps| (address + steps * size) % 16 == 0).unwrap_or(usize::MAX);
        assert_eq!((address as *const u8).align_offset(16), least(1));
        assert_eq!((address as *const [u8; 3]).align_offset(16), least(3));
        assert_eq!((address as *const [u8; 12]).align_offset(16), least(12));
    }
    let (before, middle, after) = unsafe { [0u8; 21].align_to::<u32>() };
    assert!(before.len() < 4 && before.len() + 4 * middle.len() + after.len() == 21 && after.len() < 4);
}

#[test]
fn documented_sizes_and_offsets() {
    #[repr(C)]
    struct Record<T: ?Sized>(u8, (u32,), T);
    assert_eq!((mem::offset_of!(Record<u64>, 2), mem::offset_of!(Record<[u8]>, 1.0)), (8, 4));
    assert_eq!(size_of::<Option<NonNull<str>>>(), 16);
    assert_eq!(size_of::<Option<MaybeUninit<&u8>>>(), 16);
    assert_eq!(size_of::<Option<ManuallyDrop<Box<u8>>>>(), 8);
    assert_eq!(size_of::<Option<std::alloc::Layout>>(), 16);
}

#[test]
fn only_what_is_asked_for_is_dropped() {
    let counted = std::rc::Rc::new(());
    let mut slots = [const { MaybeUninit::uninit() }; 2];
    slots.write_clone_of_slice(&[counted.clone(), counted.clone()]);
    let mut kept: Box<ManuallyDrop<[_]>> = Box::new(ManuallyDrop::new([counted.clone()]));
    unsafe { slots[0].assume_init_drop() };
    assert_eq!(std::rc::Rc::strong_count(&counted), 3);
    unsafe { ManuallyDrop::drop(&mut *kept) };
    drop(kept);
    assert_eq!(std::rc::Rc::strong_count(&counted), 2);
}

#[test]
fn types_can_depend_on_sizes_and_offsets() {
    #[repr(C)]
    struct Outer(u8, Inner);
    #[repr(C)]
    struct Inner(u16, Result<String, u8>);
    assert_eq!([0u8; size_of::<Outer>()].len(), 40);
    assert_eq!([0u8; mem::offset_of!(Outer, 1.1)].len(), 16);
    assert_eq!([0u8; align_of::<MaybeUninit<Option<u32>>>()].len(), 4);
}

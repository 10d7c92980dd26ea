use std::mem::{ManuallyDrop, align_of, size_of};

#[derive(Clone, Copy)]
#[repr(C)]
union Bits {
    float: f32,
    whole: u32,
    bytes: [u8; 4],
    low: i8,
}

union Slot<T> {
    empty: (),
    full: ManuallyDrop<T>,
}

fn view<From, To: Copy>(value: &From) -> To {
    unsafe { *(value as *const From as *const To) }
}

#[test]
fn unions_share_their_bytes() {
    let mut bits = Bits { float: 1.0 };
    assert_eq!(unsafe { (bits.whole, bits.bytes) }, (0x3f80_0000, [0, 0, 0x80, 0x3f]));
    bits.low = -1;
    let copy = bits.clone();
    let mut change = || unsafe { bits.bytes[3] = 0 };
    change();
    assert!(unsafe { matches!(copy, Bits { whole: 0x3f80_00ff }) });
    assert_eq!(unsafe { bits.whole }, 0x0080_00ff);
    const ONE: Bits = Bits { whole: 3 };
    assert_eq!([0; unsafe { ONE.whole } as usize].len(), 3);
}

#[test]
fn unions_drop_nothing() {
    let counted = std::rc::Rc::new(());
    let mut slot = Slot { empty: () };
    slot.full = ManuallyDrop::new(counted.clone());
    drop(Slot { full: ManuallyDrop::new(counted.clone()) });
    drop(ManuallyDrop::into_inner(unsafe { slot.full }));
    assert_eq!(std::rc::Rc::strong_count(&counted), 2);
    assert_eq!((size_of::<Option<Slot<&u8>>>(), size_of::<Slot<std::convert::Infallible>>()), (16, 0));
}

#[derive(Clone, Copy, Debug, Default, PartialEq, PartialOrd, Hash)]
#[repr(C, packed)]
struct Packet<T> {
    kind: u8,
    length: u32,
    extra: T,
}

#[repr(C, packed(2))]
struct Halves(u8, u64);

enum Either {
    Packed(Packet<u8>),
    Plain(u8, u16, u16),
}

#[test]
fn packed_fields_touch() {
    let mut packet = Packet { kind: 1, length: 0x0504_0302, extra: 6u16 };
    packet.extra += 0x700;
    assert_eq!(view::<_, [u8; 7]>(&packet), [1, 2, 3, 4, 5, 6, 7]);
    assert_eq!(format!("{:?}", Packet::<u16>::default()), "Packet { kind: 0, length: 0, extra: 0 }");
    assert!(packet > Packet::default() && &packet.kind == &1);
    assert_eq!([0; size_of::<Halves>()].len(), 10);
    assert_eq!((size_of::<Halves>(), align_of::<Halves>()), (10, 2));
    let both = [Either::Packed(Packet { kind: 1, length: !0, extra: 2 }), Either::Plain(3, 4, 5)];
    assert!(matches!(both, [Either::Packed(Packet { length: u32::MAX, extra: 2, .. }), Either::Plain(3, 4, 5)]));
}

#[repr(align(256))]
struct Line(u8);

#[repr(align(8))]
enum Wide {
    A,
    B,
}

static LINE: Line = Line(1);

#[test]
fn alignment_is_raised() {
    let (first, _between, second) = (Line(2), [0u8; 40], Line(3));
    for line in [&first, &second, &LINE] {
        assert_eq!(line as *const Line as usize % 256, 0);
    }
    assert_eq!((first.0 + second.0, size_of::<Line>(), size_of::<Wide>()), (5, 256, 8));
}

#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
enum Sparse {
    Low = -3,
    High = 100,
    Middle = 7,
}

#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(u64)]
enum Far {
    Near = 1,
    Far = u64::MAX,
}

#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(u8)]
enum Top {
    Penultimate = 254,
    Last,
}

#[derive(Debug, PartialEq)]
#[repr(u16)]
enum Message {
    Quit = 9,
    Go(u8) = 300,
}

#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(i64)]
enum Long {
    Zero,
    One,
}

#[test]
fn tags_hold_discriminants() {
    assert_eq!([Sparse::Low, Sparse::High].map(|it| (view::<_, i8>(&it), it as i64)), [(-3, -3), (100, 100)]);
    assert_eq!([7i8, -3].map(|it| view::<_, Sparse>(&it)), [Sparse::Middle, Sparse::Low]);
    assert_eq!(format!("{:?}", [Sparse::Low, Sparse::High, Sparse::Middle]), "[Low, High, Middle]");
    assert!(Sparse::Middle < Sparse::High);
    assert_eq!(format!("{:?} {}", view::<_, Far>(&u64::MAX), Far::Far as u128), "Far 18446744073709551615");
    assert_eq!((view::<_, u16>(&Message::Go(1)), view::<_, u16>(&Message::Quit)), (300, 9));
    assert_eq!((view::<_, i64>(&Long::One), Long::One as i8, format!("{:?}", Long::Zero)), (1, 1, "Zero".into()));
    let nested = [None, Some(None), Some(Some(Top::Penultimate)), Some(Some(Top::Last))];
    assert_eq!(format!("{nested:?}"), "[None, Some(None), Some(Some(Penultimate)), Some(Some(Last))]");
    assert_eq!((size_of_val(&nested), size_of::<Option<Far>>(), size_of::<Option<Sparse>>()), (4, 8, 1));
}

//! Places: where a typed value lies, and how it is read, written and taken apart.

use super::Builder;
use super::access::Purpose;
use crate::erased::descriptor;
use crate::layout::{Field, Layout, Metadata, Shape};
use crate::lir::{Class, FRAME_ALIGN, Op, Register, SlotSize, Value, Values};
use crate::piece::{self, Piece};
use mutarium_abi::module::{TEST_STACK_BYTES, function};
use mutarium_abi::{BinaryOp, Scalar};
use mutarium_ir::{Mutability, Ty, TyKind, mir};
use std::rc::Rc;

/// Where the value of a `mir::Place` is kept: in registers, in the frame, or behind a pointer.
#[derive(Clone)]
pub struct Storage {
    pub layout: Rc<Layout>,
    pub home: Home,
    /// The value's distance in bytes from the start of its home.
    pub offset: u32,
    /// The length or descriptor of an unsized value.
    pub metadata: Option<Value>,
}

#[derive(Clone)]
pub enum Home {
    /// Consecutive registers from `first` on, one for each piece of `whole`.
    Registers { first: Register, whole: Rc<Layout> },
    /// If `is_final`, the memory only ever gets one value.
    Memory { base: Value, is_final: bool },
    /// The one or two pieces of a value that is only read.
    Values([Value; 2]),
}

/// The registers of a loop over an array or slice.
pub struct Cursor {
    element: Rc<Layout>,
    address: Value,
    /// How many elements there are from the address on.
    left: Value,
}

impl Storage {
    pub fn new(layout: Rc<Layout>, home: Home) -> Storage {
        Storage { layout, home, offset: 0, metadata: None }
    }

    pub fn at(layout: Rc<Layout>, base: Value) -> Storage {
        Storage::new(layout, Home::Memory { base, is_final: false })
    }

    pub fn of_values(layout: Rc<Layout>, values: &[Value]) -> Storage {
        let value = |index: usize| values.get(index).copied().unwrap_or(Value::Undefined(Class::I32));
        Storage::new(layout, Home::Values([value(0), value(1)]))
    }

    pub fn pieces(&self) -> &[Piece] {
        self.layout.pieces.as_deref().unwrap_or_default()
    }

    /// What lies at a fixed offset within this place.
    pub fn part(&self, offset: u32, layout: &Rc<Layout>) -> Storage {
        let metadata = self.metadata.filter(|_| layout.metadata.is_some());
        Storage {
            layout: layout.clone(),
            home: self.home.clone(),
            offset: self.offset.wrapping_add(offset),
            metadata,
        }
    }

    pub fn element(&self, index: u64) -> Storage {
        let element = self.layout.sequence().0;
        self.part((index as u32).wrapping_mul(element.size), element)
    }
}

impl Builder<'_, '_> {
    pub fn slot(&mut self, layout: Rc<Layout>) -> Storage {
        if layout.size == 0 {
            return Storage::at(layout.clone(), Value::word(layout.align));
        }
        // A value that needs more alignment than a frame has is placed within a larger slot.
        let slack = layout.align.saturating_sub(FRAME_ALIGN);
        let size = layout.size + slack;
        // rustc evaluates constants on no thread's stack, so they may have values that no stack could hold.
        let start = if self.may_be_constant && size > TEST_STACK_BYTES {
            self.function.compute(Op::Runtime(function::GROW_HEAP), Class::I32, &[Value::long(size.into())])
        } else {
            Value::Slot(self.function.slots.push(SlotSize { size, align: layout.align - slack }), 0)
        };
        let start = if slack == 0 { start } else { self.round_up(start, Value::word(layout.align)) };
        Storage::at(layout, start)
    }

    /// A place whose address is not needed.
    pub fn temporary(&mut self, layout: Rc<Layout>) -> Storage {
        let Some(pieces) = layout.pieces.as_ref().filter(|_| layout.size > 0) else {
            return self.slot(layout);
        };
        let first = self.function.registers.next_idx();
        self.function.registers.extend(pieces.iter().map(|piece| piece.class()));
        Storage::new(layout.clone(), Home::Registers { first, whole: layout })
    }

    pub fn read_piece(&mut self, place: &Storage, piece: Piece) -> Value {
        let part = piece.moved_by(place.offset);
        match &place.home {
            Home::Registers { first, whole } => {
                let (register, whole) = register_of(*first, whole, part);
                self.function.extract(register, whole, part)
            }
            Home::Memory { base, .. } => self.function.load(part.ty, *base, part.offset),
            &Home::Values(values) => self.fitted(values[usize::from(part.offset > 0)], part),
        }
    }

    pub fn write_piece(&mut self, place: &Storage, piece: Piece, value: Value) {
        let (part, value) = (piece.moved_by(place.offset), self.fitted(value, piece));
        match place.home {
            Home::Registers { first, ref whole } => {
                let (register, whole) = register_of(first, whole, part);
                self.function.insert(register, whole, part, value);
            }
            Home::Memory { base, is_final } => {
                let (ty, value) =
                    if part.is_padded { (Scalar::U64, self.function.widen(value)) } else { (part.ty, value) };
                self.function.push(Op::Store { ty, offset: part.offset, is_final }, &[], &[base, value]);
            }
            Home::Values(_) => panic!("a constant is assigned to"),
        }
    }

    /// An address may become a raw pointer of 64 bits.
    fn fitted(&mut self, value: Value, piece: Piece) -> Value {
        if piece.class() == Class::I64 { self.function.widen(value) } else { value }
    }

    /// The address in a pointer, or in a type that only wraps one.
    pub fn read_address(&mut self, pointer: &Storage) -> Value {
        let first = self.read_first(pointer);
        self.function.shorten(first)
    }

    pub fn read(&mut self, place: &Storage) -> Values {
        let mut values = Values::new();
        for &piece in place.pieces() {
            values.push(self.read_piece(place, piece));
        }
        values
    }

    /// Reads the first piece, which for most scalars and pointers is the whole value.
    pub fn read_first(&mut self, place: &Storage) -> Value {
        self.read_piece(place, place.pieces()[0])
    }

    pub fn write(&mut self, place: &Storage, values: &[Value]) {
        for (&piece, &value) in place.pieces().iter().zip(values) {
            self.write_piece(place, piece, value);
        }
    }

    /// Marks the place's contents as undefined, so that any registers that hold the place need not keep their old
    /// values.
    pub fn clear(&mut self, place: &Storage) {
        if matches!(place.home, Home::Registers { .. } | Home::Memory { base: Value::Slot(..), .. }) {
            for &piece in place.pieces() {
                self.write_piece(place, piece, Value::Undefined(piece.class()));
            }
        }
    }

    pub fn copy(&mut self, target: &Storage, source: &Storage) {
        if let (Some(to), Some(from)) = (target.metadata, source.metadata) {
            // An unsized local only ever refers to the value that was moved into it.
            let (address, base) = (self.address(source), self.address(target));
            self.function.assign(base, address);
            self.function.assign(to, from);
        } else if target.layout.pieces.is_none() {
            let arguments = [self.address(target), self.address(source), Value::word(target.layout.size)];
            self.function.push(Op::Copy { may_overlap: false }, &[], &arguments);
        } else if let Home::Registers { .. } = target.home {
            // The source may be reached through one of the target's registers.
            let values = self.read(source);
            self.write(target, &values);
        } else {
            for &piece in target.pieces() {
                let value = self.read_piece(source, piece);
                self.write_piece(target, piece, value);
            }
        }
    }

    /// The address of the place, or of a copy if the value is not in memory.
    pub fn address(&mut self, place: &Storage) -> Value {
        match place.home {
            Home::Memory { base, .. } if place.offset == 0 => base,
            Home::Memory { base: Value::Slot(slot, start), .. } => {
                Value::Slot(slot, start.wrapping_add(place.offset))
            }
            Home::Memory { base, .. } => {
                self.function.binary_with(Scalar::U32, BinaryOp::Add, base, place.offset.into())
            }
            Home::Registers { .. } | Home::Values(_) => {
                let spilled = self.in_memory(place);
                self.address(&spilled)
            }
        }
    }

    /// The place itself if it is in memory, and otherwise a copy.
    pub fn in_memory(&mut self, place: &Storage) -> Storage {
        if let Home::Memory { .. } = place.home {
            return place.clone();
        }
        let slot = self.slot(place.layout.clone());
        self.copy(&slot, place);
        slot
    }

    /// The pieces of a pointer to the place.
    pub fn pointer_to(&mut self, place: &Storage) -> Values {
        let mut values = Values::from_slice(&[self.address(place)]);
        if let Some(metadata) = place.metadata {
            values.push(metadata);
        }
        values
    }

    pub fn borrow(&mut self, place: &Storage) -> Storage {
        let layout = self.layout(&Ty::reference(Mutability::Shared, place.layout.ty.clone()));
        Storage::of_values(layout, &self.pointer_to(place))
    }

    /// What a reference, raw pointer or `Box` points to.
    pub fn deref(&mut self, pointer: &Storage) -> Storage {
        let layout = self.layout(&mir::Projection::Deref.ty(&pointer.layout.ty));
        let base = self.read_address(pointer);
        let metadata = layout.metadata.map(|_| self.read_piece(pointer, pointer.pieces()[1]));
        Storage { metadata, ..Storage::at(layout, base) }
    }

    pub fn field(&mut self, place: &Storage, field: &Field) -> Storage {
        let part = place.part(field.offset, &field.layout);
        if field.layout.metadata != Some(Metadata::Descriptor) || field.offset == 0 {
            return part;
        }
        let (_, align) = self.size_and_align(&part);
        let offset = self.round_up(Value::word(field.offset), align);
        self.part_at(place, offset, &field.layout)
    }

    fn part_at(&mut self, place: &Storage, offset: Value, layout: &Rc<Layout>) -> Storage {
        let start = self.address(place);
        let base = self.function.binary(Scalar::U32, BinaryOp::Add, start, offset);
        Storage {
            metadata: place.metadata.filter(|_| layout.metadata.is_some()),
            ..Storage::at(layout.clone(), base)
        }
    }

    /// The size in bytes of `count` values, where `count` is a `usize`.
    pub fn bytes_in(&mut self, count: Value, layout: &Layout) -> Value {
        let count = self.function.compute(Op::Wrap, Class::I32, &[count]);
        self.function.binary_with(Scalar::U32, BinaryOp::Mul, count, layout.size.into())
    }

    fn index(&mut self, place: &Storage, index: Value) -> Storage {
        let element = place.layout.sequence().0;
        let start = self.address(place);
        let offset = self.bytes_in(index, element);
        Storage::at(element.clone(), self.function.binary(Scalar::U32, BinaryOp::Add, start, offset))
    }

    pub fn len(&self, place: &Storage) -> Value {
        place.metadata.unwrap_or_else(|| Value::long(place.layout.sequence().1.unwrap_or(0)))
    }

    fn len_less(&mut self, place: &Storage, less: u32) -> Value {
        self.function.binary_with(Scalar::U64, BinaryOp::Sub, self.len(place), less.into())
    }

    fn round_up(&mut self, size: Value, align: Value) -> Value {
        let slack = self.function.binary_with(Scalar::U32, BinaryOp::Sub, align, 1);
        let padded = self.function.binary(Scalar::U32, BinaryOp::Add, size, slack);
        let mask = self.function.binary_with(Scalar::U32, BinaryOp::BitXor, slack, -1);
        self.function.binary(Scalar::U32, BinaryOp::BitAnd, padded, mask)
    }

    /// The size and the alignment of the value in a place, both as 32-bit numbers.
    pub fn size_and_align(&mut self, place: &Storage) -> (Value, Value) {
        let layout = &place.layout;
        let least_align = Value::word(layout.align);
        let Some(metadata) = place.metadata else { return (Value::word(layout.size), least_align) };
        match (&layout.shape, layout.fields().last()) {
            (Shape::Sequence { element, .. }, _) => (self.bytes_in(metadata, element), least_align),
            (_, None) => {
                let mut word = |offset| self.function.load(Scalar::U32, metadata, offset);
                (word(descriptor::SIZE), word(descriptor::ALIGN))
            }
            (_, Some(tail)) => {
                let (tail_size, tail_align) = self.size_and_align(&place.part(0, &tail.layout));
                let is_wider = self.function.binary(Scalar::U32, BinaryOp::Gt, tail_align, least_align);
                let align = self.function.select(is_wider, tail_align, least_align);
                // The tail's size is a multiple of its alignment, so its own padding need not be added first.
                let end =
                    self.function.binary_with(Scalar::U32, BinaryOp::Add, tail_size, tail.offset.into());
                (self.round_up(end, align), align)
            }
        }
    }

    pub fn place(&mut self, place: &mir::Place) -> Storage {
        self.place_for(place, Purpose::Access)
    }

    pub fn place_for(&mut self, place: &mir::Place, purpose: Purpose) -> Storage {
        let mut base = self.locals[place.local].clone();
        for (index, step) in place.projection.iter().enumerate() {
            if self.checks_pointers && matches!(base.layout.ty.kind(), TyKind::Ptr(..)) {
                self.check_dereference(&base, &place.projection[index + 1..], purpose);
            }
            base = self.project(&base, step);
        }
        base
    }

    fn project(&mut self, base: &Storage, step: &mir::Projection) -> Storage {
        match *step {
            mir::Projection::Deref => self.deref(base),
            mir::Projection::Field { variant, index, .. } => {
                self.field(base, &base.layout.variants()[variant as usize][index as usize])
            }
            mir::Projection::Index(local) => {
                let index = self.read_first(&self.locals[local].clone());
                self.index(base, index)
            }
            mir::Projection::ConstantIndex { offset, from_end } => match (from_end, base.layout.sequence().1)
            {
                (false, _) => base.element(offset.into()),
                (true, Some(count)) => base.element(count - u64::from(offset)),
                (true, None) => {
                    let index = self.len_less(base, offset);
                    self.index(base, index)
                }
            },
            mir::Projection::Subslice { skip_start, skip_end, ref ty } => {
                let layout = self.instantiate(ty);
                let metadata = layout.metadata.map(|_| self.len_less(base, skip_start + skip_end));
                Storage { layout, metadata, ..base.element(skip_start.into()) }
            }
        }
    }

    /// Builds a loop over the elements of an array or slice in memory.
    pub fn for_each_element(&mut self, place: &Storage, visit: impl FnOnce(&mut Self, &Storage)) {
        let cursor = self.cursor(place);
        self.for_each_remaining(&cursor, visit);
    }

    /// A cursor at the first element.
    pub fn cursor(&mut self, place: &Storage) -> Cursor {
        let (address, left) =
            (self.function.new_register(Class::I32), self.function.new_register(Class::I64));
        let start = self.address(place);
        self.function.assign(address, start);
        self.function.assign(left, self.len(place));
        Cursor { element: place.layout.sequence().0.clone(), address, left }
    }

    pub fn for_each_remaining(&mut self, cursor: &Cursor, visit: impl FnOnce(&mut Self, &Storage)) {
        let [header, body, done] = std::array::from_fn(|_| self.function.new_block());
        self.function.goto(header);
        self.function.current = header;
        self.function.switch(cursor.left, &[(0, done)], Some(body));
        self.function.current = body;
        visit(self, &Storage::at(cursor.element.clone(), cursor.address));
        self.advance(cursor);
        self.function.goto(header);
        self.function.current = done;
    }

    pub fn advance(&mut self, &Cursor { ref element, address, left }: &Cursor) {
        let size = Value::word(element.size);
        self.function.push(Op::Binary(Scalar::U32, BinaryOp::Add), &[address], &[address, size]);
        self.function.push(Op::Binary(Scalar::U64, BinaryOp::Sub), &[left], &[left, Value::long(1)]);
    }
}

/// The register that holds `part`, and the piece that this whole register stands for.
fn register_of(first: Register, whole: &Layout, part: Piece) -> (Value, Piece) {
    let pieces = whole.pieces.as_deref().unwrap_or_default();
    let position = piece::holder(pieces, part);
    (Value::Register(first + position), pieces[position])
}

//! The instructions of Rust's operators, with the checks of a debug build.
//!
//! The compiler writes an operator with this module, and so does the mutator its replacement, so that the two cannot
//! disagree.

use crate::module::{function, global};
use crate::{BinaryOp, Ending, Scalar, UnaryOp};
use wasm_encoder::{BlockType, InstructionSink, ValType};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operation {
    Unary {
        op: UnaryOp,
        ty: Scalar,
    },
    /// The two operands have the same type, except in a shift.
    Binary {
        op: BinaryOp,
        left: Scalar,
        right: Scalar,
    },
}

/// The function that an operation is written into.
pub trait Surroundings {
    /// A local that the operation may overwrite. `nth` is below [`SCRATCH_LOCALS`].
    fn scratch(&mut self, ty: ValType, nth: usize) -> u32;
    /// The function behind an operator that [`needs_helper`]. It panics at [`global::LOCATION`].
    fn helper(&mut self, ty: Scalar, op: BinaryOp) -> u32;
    /// Whether a failed check only sets [`global::UNWINDING`], for the code after the operation to test. The
    /// result is then meaningless.
    fn unwinds(&self) -> bool;
    /// Whether overflow wraps around, as with `overflow-checks = false`. Division is checked all the same.
    fn wraps(&self) -> bool;
}

/// How many locals of one type an operation may ask for.
pub const SCRATCH_LOCALS: usize = 3;

pub fn needs_helper(ty: Scalar, op: BinaryOp) -> bool {
    ty.bits() == 128 || (ty.is_float() && op == BinaryOp::Rem)
}

impl Operation {
    pub fn result(self) -> Scalar {
        match self {
            Operation::Binary { op, .. } if op.is_comparison() => Scalar::Bool,
            Operation::Binary { left: ty, .. } | Operation::Unary { ty, .. } => ty,
        }
    }

    /// Whether it may panic, given what is known of its right operand.
    pub fn may_fail(self, right_value: Option<i64>) -> bool {
        use BinaryOp::*;
        match self {
            Operation::Unary { op, ty } => op == UnaryOp::Neg && !ty.is_float(),
            Operation::Binary { left, .. } if left.is_float() => false,
            Operation::Binary { op, left, right } => {
                let known = right_value.filter(|_| right.bits() < 128);
                match op {
                    Add | Sub | Mul => true,
                    Div | Rem => known.is_none_or(|divisor| divisor <= 0),
                    Shl | Shr => known.is_none_or(|amount| !(0..left.bits().into()).contains(&amount)),
                    BitAnd | BitOr | BitXor | Eq | Ne | Lt | Le | Gt | Ge => false,
                }
            }
        }
    }

    /// Appends instructions that replace the operands on the stack by the result. A failed check panics at
    /// `location`, or if there is none, at the place where the snippet called the library.
    pub fn emit(self, location: Option<u32>, code: &mut Vec<u8>, surroundings: &mut dyn Surroundings) {
        self.emit_knowing(None, location, code, surroundings);
    }

    /// Like [`Self::emit`], with fewer checks where the integer on top of the stack is a known constant.
    pub fn emit_knowing(
        self,
        right_value: Option<i64>,
        location: Option<u32>,
        code: &mut Vec<u8>,
        surroundings: &mut dyn Surroundings,
    ) {
        match self {
            Operation::Unary { op, ty } => Writer { ty, location, code, surroundings }.unary(op),
            Operation::Binary { op, left, right } => {
                Writer { ty: left, location, code, surroundings }.binary(op, right, right_value)
            }
        }
    }
}

/// Writes the single instruction for an operator on a type of at most 64 bits. The instruction checks nothing, and a
/// narrow result still needs [`wrap`]. There is no such instruction for the remainder of floats.
pub fn unchecked(code: &mut Vec<u8>, ty: Scalar, op: BinaryOp) {
    // Wasm numbers the operators of each type in the same order, signed before unsigned.
    let (first_comparison, first_arithmetic) = match ty.values()[0] {
        ValType::I32 => (0x46, 0x6a),
        ValType::I64 => (0x51, 0x7c),
        ValType::F32 => (0x5b, 0x92),
        _ => (0x61, 0xa0),
    };
    let unsigned = u8::from(!ty.is_signed());
    let pick = |float, integer: u8| if ty.is_float() { float } else { integer + unsigned };
    let step = match op {
        BinaryOp::Add | BinaryOp::Eq => 0,
        BinaryOp::Sub | BinaryOp::Ne => 1,
        BinaryOp::Mul => 2,
        BinaryOp::Div => pick(3, 3),
        BinaryOp::Rem => 5 + unsigned,
        BinaryOp::BitAnd => 7,
        BinaryOp::BitOr => 8,
        BinaryOp::BitXor => 9,
        BinaryOp::Shl => 10,
        BinaryOp::Shr => 11 + unsigned,
        BinaryOp::Lt => pick(2, 2),
        BinaryOp::Gt => pick(3, 4),
        BinaryOp::Le => pick(4, 6),
        BinaryOp::Ge => pick(5, 8),
    };
    code.push(step + if op.is_comparison() { first_comparison } else { first_arithmetic });
}

/// Cuts the `i32` on the stack down to a narrow type. Does nothing for other types.
pub fn wrap(code: &mut Vec<u8>, ty: Scalar) {
    let mut sink = InstructionSink::new(code);
    match ty {
        Scalar::I8 => sink.i32_extend8_s(),
        Scalar::I16 => sink.i32_extend16_s(),
        Scalar::U8 => sink.i32_const(0xff).i32_and(),
        Scalar::U16 => sink.i32_const(0xffff).i32_and(),
        _ => &mut sink,
    };
}

/// Pushes an integer of at most 64 bits.
pub fn integer(code: &mut Vec<u8>, ty: Scalar, value: i64) {
    let mut sink = InstructionSink::new(code);
    if ty.bits() == 64 {
        sink.i64_const(value)
    } else {
        sink.i32_const(value as i32)
    };
}

struct Writer<'w> {
    ty: Scalar,
    location: Option<u32>,
    code: &'w mut Vec<u8>,
    surroundings: &'w mut dyn Surroundings,
}

const RESULT: usize = 0;
const RIGHT: usize = 1;
const LEFT: usize = 2;

impl Writer<'_> {
    fn sink(&mut self) -> InstructionSink<'_> {
        InstructionSink::new(self.code)
    }

    fn scratch(&mut self, nth: usize) -> u32 {
        self.surroundings.scratch(self.ty.values()[0], nth)
    }

    fn get(&mut self, nth: usize) -> &mut Self {
        let local = self.scratch(nth);
        self.sink().local_get(local);
        self
    }

    fn set(&mut self, nth: usize) -> &mut Self {
        let local = self.scratch(nth);
        self.sink().local_set(local);
        self
    }

    fn tee(&mut self, nth: usize) -> &mut Self {
        let local = self.scratch(nth);
        self.sink().local_tee(local);
        self
    }

    fn op(&mut self, op: BinaryOp) -> &mut Self {
        self.op_as(self.ty, op)
    }

    fn op_as(&mut self, ty: Scalar, op: BinaryOp) -> &mut Self {
        unchecked(self.code, ty, op);
        self
    }

    fn constant(&mut self, value: i64) -> &mut Self {
        integer(self.code, self.ty, value);
        self
    }

    fn with(&mut self, op: BinaryOp, value: i64) -> &mut Self {
        self.constant(value).op(op)
    }

    /// The least value of a signed type.
    fn least(&self) -> i64 {
        -1 << (self.ty.bits() - 1)
    }

    fn fail_if(&mut self, ending: Ending) -> &mut Self {
        self.begin_failure(ending).sink().end();
        self
    }

    fn overflow_if(&mut self, ending: Ending) -> &mut Self {
        if !self.surroundings.wraps() {
            return self.fail_if(ending);
        }
        self.sink().drop();
        self
    }

    fn wrap_unless_checked(&mut self) {
        if self.surroundings.wraps() {
            wrap(self.code, self.ty);
        }
    }

    /// For a check that a division follows, which must not trap if the code runs on.
    fn fail_before_dividing_if(&mut self, ending: Ending) -> &mut Self {
        self.begin_failure(ending);
        if self.surroundings.unwinds() {
            self.constant(1).set(RIGHT);
        }
        self.sink().end();
        self
    }

    fn begin_failure(&mut self, ending: Ending) -> &mut Self {
        let (unwinds, location) = (self.surroundings.unwinds(), self.location);
        let mut sink = self.sink();
        sink.if_(BlockType::Empty).i32_const(ending as i32);
        match (unwinds, location) {
            (true, _) => sink.global_set(global::UNWINDING),
            (false, Some(offset)) => sink.i32_const(offset as i32).call(function::FAIL),
            (false, None) => sink.global_get(global::LOCATION).call(function::FAIL),
        };
        self
    }

    fn call_helper(&mut self, op: BinaryOp) {
        if let Some(offset) = self.location.filter(|_| !op.is_comparison()) {
            self.sink().i32_const(offset as i32).global_set(global::LOCATION);
        }
        let helper = self.surroundings.helper(self.ty, op);
        self.sink().call(helper);
        if self.ty.bits() == 128 && !op.is_comparison() {
            self.sink().global_get(global::HIGH_HALF);
        }
    }

    fn unary(&mut self, op: UnaryOp) {
        match (op, self.ty) {
            (_, Scalar::Bool) => _ = self.sink().i32_eqz(),
            (_, Scalar::F32) => _ = self.sink().f32_neg(),
            (_, Scalar::F64) => _ = self.sink().f64_neg(),
            (_, Scalar::I128 | Scalar::U128) => self.wide_unary(op),
            (UnaryOp::Not, Scalar::U8 | Scalar::U16) => {
                _ = self.with(BinaryOp::BitXor, !(-1 << self.ty.bits()))
            }
            (UnaryOp::Not, _) => _ = self.with(BinaryOp::BitXor, -1),
            (UnaryOp::Neg, _) => {
                let least = self.least();
                self.tee(RIGHT).with(BinaryOp::Eq, least).overflow_if(Ending::NegOverflow);
                self.constant(0).get(RIGHT).op(BinaryOp::Sub).wrap_unless_checked();
            }
        }
    }

    fn wide_unary(&mut self, op: UnaryOp) {
        use BinaryOp::*;
        let (low, high) = (LEFT, RIGHT);
        self.ty = Scalar::I64;
        self.set(high);
        if op == UnaryOp::Not {
            self.with(BitXor, -1).get(high).with(BitXor, -1);
            return;
        }
        self.tee(low).get(high).with(BitXor, i64::MIN).op(BitOr).with(Eq, 0).overflow_if(Ending::NegOverflow);
        self.constant(0).get(low).op(Sub).get(high).with(BitXor, -1).get(low);
        self.sink().i64_eqz().i64_extend_i32_u().i64_add();
    }

    fn binary(&mut self, op: BinaryOp, right: Scalar, known: Option<i64>) {
        match op {
            BinaryOp::Shl | BinaryOp::Shr => self.shift(op, right, known),
            _ if needs_helper(self.ty, op) => self.call_helper(op),
            _ if self.ty.is_float() => _ = self.op(op),
            BinaryOp::Add | BinaryOp::Sub | BinaryOp::Mul if self.surroundings.wraps() => {
                self.op(op).wrap_unless_checked()
            }
            BinaryOp::Add | BinaryOp::Sub | BinaryOp::Mul if self.ty.bits() < 32 => self.narrow(op),
            BinaryOp::Add | BinaryOp::Sub => self.add_or_subtract(op, known),
            BinaryOp::Mul => match known {
                Some(factor @ 2..) => self.multiply_by(factor),
                _ => self.multiply(),
            },
            BinaryOp::Div => self.divide(op, known, Ending::DivByZero, Ending::DivOverflow),
            BinaryOp::Rem => self.divide(op, known, Ending::RemByZero, Ending::RemOverflow),
            _ => _ = self.op(op),
        }
    }

    /// Arithmetic on a narrow type. The exact result fits in 32 bits, and has overflowed if cutting it down changes
    /// it.
    fn narrow(&mut self, op: BinaryOp) {
        self.op(op).tee(RESULT);
        wrap(self.code, self.ty);
        self.get(RESULT).op(BinaryOp::Ne).fail_if(overflow(op)).get(RESULT);
    }

    fn add_or_subtract(&mut self, op: BinaryOp, known: Option<i64>) {
        use BinaryOp::*;
        let least = if self.ty.is_signed() { self.least() } else { 0 };
        match (op, known.filter(|&value| value > 0)) {
            (Add, Some(value)) => self.op(Add).tee(RESULT).with(Lt, least + value),
            (_, Some(value)) => self.op(Sub).tee(RESULT).with(Ge, least.wrapping_sub(value)),
            (Add, None) if !self.ty.is_signed() => self.tee(RIGHT).op(Add).tee(RESULT).get(RIGHT).op(Lt),
            (_, None) => {
                self.set(RIGHT).tee(LEFT).get(RIGHT).op(op).tee(RESULT).get(LEFT);
                self.op(if op == Add { Lt } else { Gt });
                // The result moves the wrong way exactly when the right operand is negative.
                if self.ty.is_signed() {
                    self.get(RIGHT).with(Lt, 0).op_as(Scalar::Bool, Ne);
                }
                &mut *self
            }
        };
        self.fail_if(overflow(op)).get(RESULT);
    }

    /// Multiplies by a constant. The operands that do not overflow form one range, which a single unsigned comparison
    /// tests.
    fn multiply_by(&mut self, factor: i64) {
        let ty = self.ty;
        let least = if ty.is_signed() { self.least() / factor } else { 0 };
        let greatest = (u64::MAX >> (64 - ty.bits() + u32::from(ty.is_signed()))) / factor as u64;
        self.sink().drop();
        self.tee(LEFT);
        if least != 0 {
            self.with(BinaryOp::Sub, least);
        }
        self.constant((greatest as i64).wrapping_sub(least));
        self.op_as(if ty.bits() == 64 { Scalar::U64 } else { Scalar::U32 }, BinaryOp::Gt);
        self.fail_if(Ending::MulOverflow).get(LEFT).with(BinaryOp::Mul, factor);
    }

    fn multiply(&mut self) {
        use BinaryOp::*;
        let signed = self.ty.is_signed();
        if self.ty.bits() == 32 {
            let extend = |writer: &mut Self| {
                let mut sink = writer.sink();
                if signed {
                    sink.i64_extend_i32_s()
                } else {
                    sink.i64_extend_i32_u()
                };
            };
            let product = self.surroundings.scratch(ValType::I64, RESULT);
            extend(self.set(RIGHT));
            extend(self.get(RIGHT));
            self.sink().i64_mul().local_tee(product).i32_wrap_i64();
            extend(self.tee(RESULT));
            self.sink().local_get(product).i64_ne();
            self.fail_if(Ending::MulOverflow).get(RESULT);
            return;
        }
        // Dividing the product is slow, and needed only if a factor is large.
        self.set(RIGHT).tee(LEFT);
        if signed {
            self.with(Add, 1 << 31).get(RIGHT).with(Add, 1 << 31);
        } else {
            self.get(RIGHT);
        }
        self.op(BitOr).with(Shr, 32).sink().i32_wrap_i64().if_(BlockType::Empty);
        if signed {
            self.get(LEFT).with(Eq, -1).get(RIGHT).with(Eq, i64::MIN).op_as(Scalar::Bool, BitAnd);
            self.fail_before_dividing_if(Ending::MulOverflow);
        }
        self.get(LEFT).sink().i64_eqz().br_if(0);
        self.get(LEFT).get(RIGHT).op(Mul).get(LEFT).op(Div).get(RIGHT).op(Ne).fail_if(Ending::MulOverflow);
        self.sink().end();
        self.get(LEFT).get(RIGHT).op(Mul);
    }

    fn divide(&mut self, op: BinaryOp, known: Option<i64>, by_zero: Ending, overflow: Ending) {
        if known.is_none_or(|value| value <= 0) {
            self.tee(RIGHT).with(BinaryOp::Eq, 0).fail_before_dividing_if(by_zero);
            if self.ty.is_signed() {
                let least = self.least();
                self.tee(LEFT).with(BinaryOp::Eq, least).get(RIGHT).with(BinaryOp::Eq, -1);
                self.op_as(Scalar::Bool, BinaryOp::BitAnd).fail_before_dividing_if(overflow).get(LEFT);
            }
            self.get(RIGHT);
        }
        self.op(op);
    }

    fn shift(&mut self, op: BinaryOp, amount: Scalar, known: Option<i64>) {
        let shifted = self.ty;
        let limit = i64::from(shifted.bits());
        // Read as unsigned, a negative amount is too large.
        self.ty = if amount.bits() > 32 { Scalar::U64 } else { Scalar::U32 };
        if amount.bits() == 128 {
            self.with(BinaryOp::Ne, 0).overflow_if(overflow(op));
        }
        if self.surroundings.wraps() {
            self.with(BinaryOp::BitAnd, limit - 1);
        } else if !known.is_some_and(|value| (0..limit).contains(&value)) {
            self.tee(RIGHT).with(BinaryOp::Ge, limit).fail_if(overflow(op)).get(RIGHT);
        }
        match (amount.bits() > 32, shifted.bits() == 64) {
            (true, false) => _ = self.sink().i32_wrap_i64(),
            (false, true) => _ = self.sink().i64_extend_i32_u(),
            _ => {}
        }
        self.ty = shifted;
        if needs_helper(shifted, op) {
            return self.call_helper(op);
        }
        self.op(op);
        if op == BinaryOp::Shl {
            wrap(self.code, shifted);
        }
    }
}

fn overflow(op: BinaryOp) -> Ending {
    match op {
        BinaryOp::Add => Ending::AddOverflow,
        BinaryOp::Sub => Ending::SubOverflow,
        BinaryOp::Shl => Ending::ShlOverflow,
        BinaryOp::Shr => Ending::ShrOverflow,
        _ => Ending::MulOverflow,
    }
}

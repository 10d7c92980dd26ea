//! Rewrites a function into what wasm does cheaply, and fits it and its calls to their chosen types.

use super::signatures::{Counts, Signature};
use crate::instances::FunctionId;
use crate::instances::Instances;
use crate::lir::{Class, ENTRY, Function, Instruction, Op, Value, Values};
use crate::{optimise, piece};
use mutarium_abi::module::global;
use smallvec::SmallVec;
use std::ops::Range;

/// A longer copy is left to `memory.copy`, which is a call into the host.
const LONGEST_INLINE_COPY: i64 = 40;

/// The globals that carry values into and out of calls.
pub struct Carriers {
    /// Of each global from [`global::HIGH_HALF`] on.
    pub classes: Vec<Class>,
    /// One among them that has another job.
    reserved: Range<u32>,
}

/// The values that a function's wasm type has room for, and the other values, each with the global that carries it.
struct Split {
    direct: Values,
    carried: SmallVec<[(u32, Value); 4]>,
}

impl Carriers {
    pub fn new(instances: &Instances) -> Carriers {
        let end = match (instances.uses_unsafe, instances.unwinds) {
            (true, _) => global::DEBUG_TIME + 1,
            (false, true) => global::UNWINDING + 1,
            (false, false) => global::UNWINDING,
        };
        let reserved = global::UNWINDING..end;
        Carriers {
            classes: [Class::I64].into_iter().chain(reserved.clone().map(|_| Class::I32)).collect(),
            reserved,
        }
    }

    fn index(&mut self, class: Class, nth: u32) -> u32 {
        let existing = (global::HIGH_HALF..)
            .zip(&self.classes)
            .filter(|&(index, &own)| own == class && !self.reserved.contains(&index))
            .nth(nth as usize)
            .map(|(index, _)| index);
        existing.unwrap_or_else(|| {
            self.classes.push(class);
            global::HIGH_HALF + self.classes.len() as u32 - 1
        })
    }

    /// Room that no value takes is left undefined.
    fn split(&mut self, function: &Function, values: &[Value], room: Counts) -> Split {
        let mut split = Split { direct: Values::new(), carried: SmallVec::new() };
        for class in Class::ALL {
            let (end, mut carried) = (split.direct.len() + room[class as usize] as usize, 0);
            for &value in values.iter().filter(|&&value| function.class(value) == class) {
                if split.direct.len() < end {
                    split.direct.push(value);
                } else {
                    split.carried.push((self.index(class, carried), value));
                    carried += 1;
                }
            }
            while split.direct.len() < end {
                split.direct.push(Value::Undefined(class));
            }
        }
        split
    }
}

impl Split {
    /// Fills the globals, and returns the direct values.
    fn send(self, function: &mut Function) -> Values {
        for (global, value) in self.carried {
            if !matches!(value, Value::Undefined(_)) {
                function.push(Op::SetGlobal(global), &[], &[value]);
            }
        }
        self.direct
    }

    /// A register for each direct value that arrives, wanted or not.
    fn registers(&self, function: &mut Function) -> Values {
        let register = |&value: &Value| {
            if let Value::Undefined(class) = value { function.new_register(class) } else { value }
        };
        self.direct.iter().map(register).collect()
    }

    fn receive(self, function: &mut Function) {
        self.carried
            .into_iter()
            .for_each(|(global, register)| function.push(Op::GetGlobal(global), &[register], &[]));
    }
}

fn result_room(signature: Signature) -> Counts {
    Signature::new(signature.result, None).parameters
}

pub fn legalise(
    function: &mut Function,
    own: Signature,
    carriers: &mut Carriers,
    signature_of: impl Fn(FunctionId) -> Signature,
) {
    for block in function.blocks.indices() {
        let instructions = function.reopen(block);
        if block == ENTRY {
            let parameters: Values = function.parameters.iter().copied().map(Value::Register).collect();
            let parameters = carriers.split(function, &parameters, own.parameters);
            function.parameters =
                parameters.registers(function).into_iter().filter_map(Value::register).collect();
            parameters.receive(function);
        }
        for instruction in instructions {
            match (instruction.op, function.arguments(&instruction)) {
                (Op::Store { .. }, [_, Value::Undefined(_)]) => {}
                (
                    Op::Copy { may_overlap: false },
                    &[target, source, Value::Constant(_, len @ ..=LONGEST_INLINE_COPY)],
                ) => copy(function, target, source, len as u32),
                (Op::Call { callee, .. }, _) => call(function, &instruction, signature_of(callee), carriers),
                (Op::IfUnwinding, _) => {
                    let is_unwinding = function.compute(Op::GetGlobal(global::UNWINDING), Class::I32, &[]);
                    function.push(Op::Branch, &[], &[is_unwinding]);
                }
                (Op::Return | Op::Unwind, results) => {
                    let direct = carriers.split(function, results, result_room(own)).send(function);
                    function.push(Op::Return, &[], &direct);
                }
                _ => function.append(instruction),
            }
        }
    }
    optimise::sweep(function);
}

fn call(function: &mut Function, call: &Instruction, signature: Signature, carriers: &mut Carriers) {
    let arguments = carriers.split(function, function.arguments(call), signature.parameters).send(function);
    let results = carriers.split(function, function.results(call), result_room(signature));
    let direct = results.registers(function);
    function.push(call.op, &direct, &arguments);
    results.receive(function);
}

fn copy(function: &mut Function, target: Value, source: Value, len: u32) {
    let mut offset = 0;
    while offset < len {
        let bytes = 1 << (len - offset).ilog2().min(3);
        let value = function.load(piece::unsigned(bytes), source, offset);
        function.store(piece::unsigned(bytes), target, offset, value);
        offset += bytes;
    }
}

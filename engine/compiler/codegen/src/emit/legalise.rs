//! Rewrites a function into what wasm does cheaply.
//!
//! wasmtime compiles a trampoline for each distinct function type, which costs as much as a whole function. So
//! types are kept few: parameters are sorted by class, and results after the first travel in globals.

use crate::lir::{Class, Function, Op, Value, Values};
use crate::optimise;
use crate::piece;
use mutarium_abi::module::global;

/// A longer copy is left to `memory.copy`, which is a call into the host.
const LONGEST_INLINE_COPY: i64 = 40;

/// The class of each global from [`global::HIGH_HALF`] on.
pub struct ResultGlobals(pub Vec<Class>);

impl ResultGlobals {
    pub fn new() -> ResultGlobals {
        ResultGlobals(vec![Class::I64])
    }

    /// The global for `results[position]`.
    fn index(&mut self, results: &[Class], position: usize) -> u32 {
        let class = results[position];
        let nth = results[1..position].iter().filter(|&&other| other == class).count();
        let existing = (0..self.0.len()).filter(|&index| self.0[index] == class).nth(nth);
        global::HIGH_HALF
            + existing.unwrap_or_else(|| {
                self.0.push(class);
                self.0.len() - 1
            }) as u32
    }
}

pub fn legalise(function: &mut Function, globals: &mut ResultGlobals) {
    function.parameters.sort_by_key(|&parameter| function.registers[parameter]);
    for block in function.blocks.indices() {
        for instruction in function.reopen(block) {
            match (instruction.op, function.arguments(&instruction)) {
                (Op::Store { .. }, [_, Value::Undefined(_)]) => {}
                (
                    Op::Copy { may_overlap: false },
                    &[target, source, Value::Constant(_, len @ ..=LONGEST_INLINE_COPY)],
                ) => copy(function, target, source, len as u32),
                (Op::Call { .. }, arguments) => {
                    let (mut arguments, results) =
                        (Values::from(arguments), Values::from(function.results(&instruction)));
                    arguments.sort_by_key(|&argument| function.class(argument));
                    function.push(instruction.op, &results[..results.len().min(1)], &arguments);
                    let classes = function.classes(&results);
                    for (position, &result) in results.iter().enumerate().skip(1) {
                        function.push(Op::GetGlobal(globals.index(&classes, position)), &[result], &[]);
                    }
                }
                (Op::Return, results @ [_, _, ..]) => {
                    let results = Values::from(results);
                    for (position, &result) in results.iter().enumerate().skip(1) {
                        let global = globals.index(&function.results, position);
                        if !matches!(result, Value::Undefined(_)) {
                            function.push(Op::SetGlobal(global), &[], &[result]);
                        }
                    }
                    function.push(Op::Return, &[], &results[..1]);
                }
                _ => function.append(instruction),
            }
        }
    }
    function.results.truncate(1);
    optimise::sweep(function);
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

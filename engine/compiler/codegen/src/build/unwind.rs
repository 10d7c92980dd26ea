//! The ways that a panic takes, in a program that can observe it unwinding. In any other, this writes nothing.
//!
//! A function that a panic leaves returns with the global `UNWINDING` set, and its caller tests that after the call.
//! The global is clear while a cleanup drops something, so a destructor runs as it always does, and a panic of its
//! own can be told from the first. All else that is known of a panic is in the library's `unwinding.rs`.

use super::Builder;
use super::place::Storage;
use crate::instances::{FunctionId, Key};
use crate::lir::{BlockId, Class, Op, Value};
use mutarium_abi::Ending;
use mutarium_abi::module::{PANIC_UNDER_WAY, function, global};
use mutarium_ir::{DefId, Lang, Tys};

/// Where a panic goes.
#[derive(Clone, Copy, PartialEq)]
pub enum Landing {
    Caller,
    Block(BlockId),
    /// Another panic is being cleaned up after.
    Abort,
}

/// The blocks that a whole function shares, once it has needed them.
#[derive(Default)]
pub struct Landings {
    caller: Option<BlockId>,
    abort: Option<BlockId>,
    boundary: Option<BlockId>,
}

impl Builder<'_, '_> {
    pub fn push_call(&mut self, callee: FunctionId, results: &[Value], arguments: &[Value]) {
        self.function.push(Op::call(callee, self.location), results, arguments);
        if self.instances.unwinds {
            let landing = self.landing_block();
            self.leave_if_unwinding(landing);
        }
    }

    /// Follows an operation whose check may have failed.
    pub fn test_check(&mut self) {
        let failed = self.aside(|builder| {
            builder.restore_caller_location();
            let callee = builder.instances.id(Key::FailedCheck);
            builder.function.push(Op::call(callee, builder.location), &[], &[]);
            builder.go_to_landing();
        });
        self.leave_if_unwinding(failed);
    }

    /// An operator on 128 bits is a call, whose panic is under way already.
    pub fn failed_check(&mut self) {
        let code = self.function.compute(Op::GetGlobal(global::UNWINDING), Class::I32, &[]);
        let message = [Class::I32, Class::I64].map(|class| self.function.new_register(class));
        let raise = self.aside(|builder| {
            builder.set_unwinding(0);
            builder.call_library(builder.instances.program.lang(Lang::RaisePanic), &message, &[]);
            builder.function.end(Op::Unreachable, &[], &[]);
        });
        let mut cases = Vec::new();
        for &ending in Ending::ALL.iter().filter(|ending| ending.is_arithmetic()) {
            let case = self.aside(|builder| {
                let text = builder.text(&ending.fixed_message().as_bytes().into());
                message
                    .into_iter()
                    .zip(text)
                    .for_each(|(register, value)| builder.function.assign(register, value));
                builder.function.goto(raise);
            });
            cases.push((ending as i64, case));
        }
        let under_way = self.landing_block();
        self.function.switch(code, &cases, Some(under_way));
    }

    /// Takes so many steps. If one panics, the later ones are still taken, as its cleanup.
    pub fn in_turn(&mut self, count: usize, step: impl Fn(&mut Self, usize)) {
        let (outer, mut landings) = (self.landing, Vec::new());
        if self.has_cleanups() {
            for index in (1..count).rev() {
                self.add_cleanup(|builder| step(builder, index));
                landings.push(self.landing);
            }
        }
        for index in 0..count {
            self.landing = landings.pop().unwrap_or(outer);
            step(self, index);
        }
    }

    /// From here on, a panic first does what `write` writes.
    pub fn add_cleanup(&mut self, write: impl FnOnce(&mut Self)) {
        if self.has_cleanups() {
            self.landing = Landing::Block(self.aside(|builder| {
                builder.clean_up(write);
                builder.go_to_landing();
            }));
        }
    }

    /// Writes code that runs while a panic is under way.
    pub fn clean_up(&mut self, write: impl FnOnce(&mut Self)) {
        let outer = std::mem::replace(&mut self.landing, Landing::Abort);
        let start = self.function.current;
        self.set_unwinding(0);
        let length = self.function.blocks[start].instructions.len();
        write(self);
        if self.function.current == start {
            // It has called nothing, as when a generic value turns out to need no drop.
            self.function.blocks[start].instructions.remove(length - 1);
        } else {
            self.set_unwinding(PANIC_UNDER_WAY);
        }
        self.landing = outer;
    }

    /// Starts the module's entry, where a panic that nothing has caught ends the test.
    pub fn end_test_on_panic(&mut self) {
        if self.instances.unwinds {
            // The last test may have run out of fuel half-way.
            self.set_unwinding(0);
            self.landing = Landing::Block(self.final_call(Lang::EndByPanic));
        }
    }

    /// Starts a function that a panic must not leave.
    pub fn abort_when_panic_leaves(&mut self) {
        if self.instances.unwinds {
            let abort = self.final_call(Lang::AbortAtBoundary);
            (self.landings.caller, self.landings.boundary) = (Some(abort), Some(abort));
        }
    }

    /// Ends the function's cleanups.
    pub fn resume_unwinding(&mut self) {
        match self.landings.boundary {
            Some(abort) => self.function.goto(abort),
            None => self.function.end(Op::Unwind, &[], &[]),
        }
    }

    /// The function of the library that stands in for an intrinsic which would end the test on the spot.
    pub fn raising_function(&self, intrinsic: &str) -> Option<DefId> {
        let function = match intrinsic {
            "panic" => Lang::RaisePanic,
            "panic_with_string" => Lang::RaiseString,
            "assertion_failed" => Lang::RaiseAssertion,
            _ => return None,
        };
        self.instances.unwinds.then(|| self.instances.program.lang(function))
    }

    pub fn unwind(&mut self) {
        self.set_unwinding(PANIC_UNDER_WAY);
        self.go_to_landing();
        self.function.current = self.function.new_block();
    }

    /// Calls a closure without arguments or result, and goes on whether it panics or not.
    pub fn catch(&mut self, closure: &Storage) {
        let (done, unit) = (self.function.new_block(), self.unit());
        let outer = std::mem::replace(&mut self.landing, Landing::Block(done));
        self.call_callable(closure, true, Vec::new(), &unit);
        self.function.goto(done);
        (self.landing, self.function.current) = (outer, done);
        self.set_unwinding(0);
    }

    /// The values are a source offset, and the address and length of a message.
    pub fn end_test(&mut self, ending: Ending, values: &[Value]) {
        let arguments = [Value::word(ending as u32), values[1], values[2], values[0]];
        self.function.push(Op::Runtime(function::PANIC), &[], &arguments);
        self.diverge();
    }

    fn has_cleanups(&self) -> bool {
        self.instances.unwinds && self.landing != Landing::Abort
    }

    fn set_unwinding(&mut self, value: u32) {
        self.function.push(Op::SetGlobal(global::UNWINDING), &[], &[Value::word(value)]);
    }

    fn leave_if_unwinding(&mut self, landing: BlockId) {
        let next = self.function.new_block();
        self.function.end(Op::IfUnwinding, &[], &[landing, next]);
        self.function.current = next;
    }

    fn go_to_landing(&mut self) {
        let landing = self.landing_block();
        self.function.goto(landing);
    }

    fn landing_block(&mut self) -> BlockId {
        match (self.landing, self.landings.caller, self.landings.abort) {
            (Landing::Block(block), ..)
            | (Landing::Caller, Some(block), _)
            | (Landing::Abort, _, Some(block)) => block,
            (Landing::Caller, None, _) => {
                let block = self.aside(|builder| builder.function.end(Op::Unwind, &[], &[]));
                *self.landings.caller.insert(block)
            }
            (Landing::Abort, _, None) => {
                let block = self.final_call(Lang::AbortInCleanup);
                *self.landings.abort.insert(block)
            }
        }
    }

    /// A block that calls a function of the library which ends the test.
    fn final_call(&mut self, function: Lang) -> BlockId {
        let callee = self.instances.id(Key::Body(self.instances.program.lang(function), Tys::default()));
        self.aside(|builder| {
            builder.set_unwinding(0);
            builder.function.push(Op::call(callee, None), &[], &[]);
            builder.function.end(Op::Unreachable, &[], &[]);
        })
    }

    /// A new block, which `write` must end. Writing then goes on where it was.
    fn aside(&mut self, write: impl FnOnce(&mut Self)) -> BlockId {
        let start = self.function.new_block();
        let interrupted = std::mem::replace(&mut self.function.current, start);
        write(self);
        self.function.current = interrupted;
        start
    }
}

//! The functions that every module has, written by hand.

use crate::data::{ALLOCATOR_STATE, ALLOCATOR_STATE_BYTES};
use mutarium_abi::Ending;
use mutarium_abi::module::{HEAP_ALIGN, MEMORY_BYTES, PAGE_BYTES, STACK_BYTES, function, global};
use wasm_encoder::{BlockType, Function, InstructionSink, ValType};

/// Memory grows by this much more than is needed, since each growth is a system call.
pub const SPARE_PAGES: u32 = 16;

pub fn reset(heap_base: u32) -> Function {
    let mut body = Function::new([]);
    let mut sink = body.instructions();
    sink.i32_const(ALLOCATOR_STATE as i32)
        .i32_const(0)
        .i32_const(ALLOCATOR_STATE_BYTES as i32)
        .memory_fill(0);
    sink.i32_const(heap_base as i32).i32_const(0);
    sink.global_get(global::HEAP_TOP).i32_const(heap_base as i32).i32_sub().memory_fill(0);
    sink.i32_const(heap_base as i32).global_set(global::HEAP_TOP);
    sink.i32_const(STACK_BYTES as i32).global_set(global::STACK_POINTER);
    sink.i32_const(0).global_set(global::LOCATION);
    sink.global_get(global::EPOCH).i32_const(1).i32_add().global_set(global::EPOCH).end();
    body
}

pub fn grow_heap() -> Function {
    let (bytes, top, missing_pages) = (0, 1, 2);
    let mut body = Function::new([(2, ValType::I32)]);
    let mut sink = body.instructions();
    sink.local_get(bytes).i32_const(MEMORY_BYTES as i32).global_get(global::HEAP_TOP).i32_sub();
    sink.i64_extend_i32_u().i64_gt_u();
    out_of_memory_if(&mut sink);
    sink.global_get(global::HEAP_TOP).local_get(bytes).i32_wrap_i64().i32_add();
    sink.i32_const(HEAP_ALIGN as i32 - 1).i32_add().i32_const(-(HEAP_ALIGN as i32)).i32_and().local_tee(top);
    sink.i32_const(PAGE_BYTES.ilog2() as i32).i32_shr_u().memory_size(0).i32_sub().local_tee(missing_pages);
    sink.i32_const(0).i32_ge_s().if_(BlockType::Empty);
    sink.local_get(missing_pages)
        .i32_const(SPARE_PAGES as i32)
        .i32_add()
        .memory_grow(0)
        .i32_const(-1)
        .i32_eq();
    out_of_memory_if(&mut sink);
    sink.end().global_get(global::HEAP_TOP).local_get(top).global_set(global::HEAP_TOP).end();
    body
}

fn out_of_memory_if(sink: &mut InstructionSink) {
    sink.if_(BlockType::Empty).i32_const(Ending::OutOfMemory as i32);
    sink.global_get(global::LOCATION).call(function::FAIL).end();
}

pub fn fail() -> Function {
    let (ending, location) = (0, 1);
    let mut body = Function::new([]);
    let mut sink = body.instructions();
    sink.local_get(ending)
        .i32_const(0)
        .i32_const(0)
        .local_get(location)
        .call(function::PANIC)
        .unreachable()
        .end();
    body
}

pub fn stand_in() -> Function {
    let mut body = Function::new([]);
    body.instructions().unreachable().end();
    body
}

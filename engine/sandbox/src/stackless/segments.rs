//! A thread's stack, as a chain of segments on the heap.
//!
//! A thread takes only as much memory as it needs, and its frames never move, so others may borrow from them. A step
//! that does not fit the current segment goes on in the next. It first pushes a frame there as if a function had called
//! it, whose number, [`LEAVE`], leads back. A segment stays in the chain once it is left.
//!
//! ```text
//! NEXT END │ end of the frames before, segment before, LEAVE │ frames ──▶
//! ```
//!
//! The 32 bytes that the library keeps for a thread count as the first segment. They have no room but for one frame of
//! zeros, which reads as [`FINISHED`].

use mutarium_abi::module::function;
use wasm_encoder::{BlockType, Function, InstructionSink, MemArg, ValType};

use super::steps::{self, VALUE_BYTES};
use super::{FINISHED, Plan, Step};

pub const LEAVE: i32 = FINISHED + 1;

const NEXT: MemArg = field(0);
const END: MemArg = field(4);
const HEADER_BYTES: i32 = 8;
/// In the first segment, while the thread is suspended: the end of its frames, and the segment that they end in.
const SAVED_END: MemArg = field(8);
const SAVED_SEGMENT: MemArg = field(12);
const FIRST_FRAME_END: i32 = 24;

/// The header, and the frame that leads back.
const OVERHEAD_BYTES: i32 = HEADER_BYTES + 3 * VALUE_BYTES as i32;
/// What a new segment holds beyond the step that asks for it.
const SPARE_BYTES: i32 = 8 << 10;
/// That of the shadow stack.
const FRAME_ALIGN: i32 = 16;

#[derive(Clone, Copy)]
pub struct Segments {
    /// The global with the address of the segment in which the frames end.
    pub current: u32,
    /// The two [`Self::helpers`] start here.
    pub first_helper: u32,
}

const fn field(offset: u64) -> MemArg {
    MemArg { offset, align: 0, memory_index: 0 }
}

impl Segments {
    pub fn leave(self) -> u32 {
        self.first_helper + 1
    }

    /// The index after its last function.
    pub fn end(self) -> u32 {
        self.first_helper + 2
    }

    /// Starts a step that saves up to so many values, and has a frame of so many bytes. The frames then end where the
    /// shadow stack's pointer would be, and the local `base` says where they did before.
    pub fn make_room(
        self,
        sink: &mut InstructionSink,
        plan: &Plan,
        values: usize,
        frame_bytes: u32,
        base: u32,
    ) {
        let bytes = FRAME_ALIGN + (frame_bytes + values as u32 * VALUE_BYTES) as i32;
        sink.global_get(plan.frames_end).i32_const(bytes).i32_add().global_get(self.current).i32_load(END);
        sink.i32_gt_u().if_(BlockType::Empty).i32_const(bytes).call(self.first_helper).drop().end();
        if frame_bytes > 0 {
            sink.global_get(plan.frames_end).local_tee(base).i32_const(frame_bytes as i32 + FRAME_ALIGN - 1);
            sink.i32_add().i32_const(-FRAME_ALIGN).i32_and().global_set(plan.frames_end);
        }
    }

    /// What enters the next segment, given the bytes that it must have room for, and the step for [`LEAVE`].
    pub fn helpers(self, plan: &Plan) -> [Function; 2] {
        let (bytes, next, end_before, segment_before) = (0, 1, 2, 3);
        let way_back = [(end_before, ValType::I32), (segment_before, ValType::I32)];

        let mut enter = Function::new([(3, ValType::I32)]);
        let mut sink = enter.instructions();
        sink.global_get(plan.frames_end).local_set(end_before);
        sink.global_get(self.current).local_tee(segment_before).i32_load(NEXT).local_tee(next);
        sink.if_(BlockType::Result(ValType::I32)).local_get(next).i32_load(END).local_get(next).i32_sub();
        sink.else_().i32_const(0).end();
        sink.local_get(bytes).i32_const(OVERHEAD_BYTES).i32_add().i32_lt_u().if_(BlockType::Empty);
        sink.local_get(bytes).i32_const(OVERHEAD_BYTES + SPARE_BYTES).i32_add().local_tee(bytes);
        sink.i64_extend_i32_u().call(function::GROW_HEAP).local_tee(next);
        sink.local_get(segment_before).i32_load(NEXT).i32_store(NEXT);
        sink.local_get(next).local_get(next).local_get(bytes).i32_add().i32_store(END);
        sink.local_get(segment_before).local_get(next).i32_store(NEXT).end();
        sink.local_get(next).global_set(self.current);
        sink.local_get(next).i32_const(HEADER_BYTES).i32_add().global_set(plan.frames_end);
        steps::push_frame(&mut sink, plan, &way_back, LEAVE);
        sink.local_get(next).end();

        let mut leave = Function::new([(3, ValType::I32)]);
        let mut sink = leave.instructions();
        steps::pop_locals(&mut sink, plan, &way_back);
        sink.local_get(end_before)
            .global_set(plan.frames_end)
            .local_get(segment_before)
            .global_set(self.current);
        steps::pop_number(&mut sink, plan);
        sink.end();
        [enter, leave]
    }

    /// What stands in for `resume`, whose own body is `step`.
    pub fn starter(self, plan: &Plan, step: Step) -> Function {
        let first = 0;
        let mut function = Function::new([]);
        let mut sink = function.instructions();
        sink.local_get(first).i32_load(SAVED_END).if_(BlockType::Result(ValType::I32));
        sink.local_get(first).i32_load(SAVED_END).global_set(plan.frames_end);
        sink.local_get(first).i32_load(SAVED_SEGMENT).global_set(self.current);
        steps::pop_number(&mut sink, plan);
        sink.else_().local_get(first).i32_const(FIRST_FRAME_END).i32_add().global_set(plan.frames_end);
        sink.local_get(first).global_set(self.current).i32_const(step.entry).end();
        sink.call(plan.driver).drop();
        sink.local_get(first).global_get(plan.frames_end).i32_store(SAVED_END);
        sink.local_get(first).global_get(self.current).i32_store(SAVED_SEGMENT).end();
        function
    }
}

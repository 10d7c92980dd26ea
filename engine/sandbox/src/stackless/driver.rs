//! The loop that calls one step after another.
//!
//! Hosts limit the size of a `br_table`, and are slow to compile a large one. So the driver only searches for the *part*
//! that a number belongs to. A part has the table for a few hundred steps, and loops for as long as it can stay among them.

use wasm_encoder::{BlockType, Function, InstructionSink};

use super::{FINISHED, Home, Plan};

const STEPS_IN_A_PART: usize = 256;
const NUMBERS_IN_A_PART: usize = 16_384;
/// The parameter of the driver and of each part.
const NEXT: u32 = 0;

/// The driver and its parts, all of the type `(next: i32) -> i32`.
pub struct Driver {
    /// Returns once a step returns [`FINISHED`].
    pub main: Function,
    /// They follow the last step.
    pub parts: Vec<Function>,
}

/// Steps whose numbers follow each other.
struct Part {
    first_number: i32,
    /// For each number, the position of its step in `functions`.
    table: Vec<u32>,
    functions: Vec<u32>,
}

impl Driver {
    pub fn new(plan: &Plan) -> Driver {
        let leave = if let Home::Heap(segments) = plan.home { Some((segments.leave(), 1)) } else { None };
        let steps = plan.steps.iter().flatten().map(|step| (step.function, 1 + step.resumptions));
        let (mut parts, mut number, mut first_part): (Vec<Part>, _, _) = (Vec::new(), FINISHED + 1, 0);
        for (function, numbers) in leave.into_iter().chain(steps) {
            let has_room = |part: &mut Part| {
                part.functions.len() < STEPS_IN_A_PART && part.table.len() + numbers <= NUMBERS_IN_A_PART
            };
            let mut part = parts.pop_if(has_room).unwrap_or(Part {
                first_number: number,
                table: Vec::new(),
                functions: Vec::new(),
            });
            part.table.extend(std::iter::repeat_n(part.functions.len() as u32, numbers));
            part.functions.push(function);
            parts.push(part);
            (number, first_part) = (number + numbers as i32, function + 1);
        }
        let mut main = Function::new([]);
        let mut sink = main.instructions();
        // Unsafe code can overwrite a saved number with one that no part has.
        sink.loop_(BlockType::Empty).local_get(NEXT).i32_const(number).i32_ge_u();
        sink.if_(BlockType::Empty).unreachable().end().local_get(NEXT).if_(BlockType::Empty);
        search(&mut sink, &parts, first_part);
        sink.br(1).end().end().i32_const(FINISHED).end();
        Driver { main, parts: parts.iter().map(Part::function).collect() }
    }
}

/// Calls the one of the parts that [`NEXT`] belongs to. Their functions start at `first`.
fn search(sink: &mut InstructionSink, parts: &[Part], first: u32) {
    match parts.split_at(parts.len() / 2) {
        (_, []) => {}
        ([], _) => _ = sink.local_get(NEXT).call(first).local_set(NEXT),
        (lower, upper @ [middle, ..]) => {
            sink.local_get(NEXT).i32_const(middle.first_number).i32_lt_u().if_(BlockType::Empty);
            search(sink, lower, first);
            search(sink.else_(), upper, first + lower.len() as u32);
            sink.end();
        }
    }
}

impl Part {
    fn function(&self) -> Function {
        let (mut function, count) = (Function::new([]), self.functions.len() as u32);
        let mut sink = function.instructions();
        sink.loop_(BlockType::Empty);
        (0..=count).for_each(|_| _ = sink.block(BlockType::Empty));
        sink.local_get(NEXT)
            .i32_const(self.first_number)
            .i32_sub()
            .br_table(self.table.iter().copied(), count);
        for (&step, to_loop) in self.functions.iter().zip((1..=count).rev()) {
            sink.end().local_get(NEXT).call(step).local_set(NEXT).br(to_loop);
        }
        sink.end().end().local_get(NEXT).end();
        function
    }
}

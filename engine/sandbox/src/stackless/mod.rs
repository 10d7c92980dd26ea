//! Rewrites a module so that recursion takes none of the host's stack.
//!
//! A browser's worker may hold only 1,500 calls, where rustc's test thread holds tens of thousands. In the rewritten
//! module each function that is part of a cycle of calls becomes a *step*, which runs up to its next call within the
//! cycle, saves its locals in memory, and returns the number of what is to run next. A loop, the *driver*, calls one
//! step after another. Calls from outside the cycle go to a function that starts the driver.
//!
//! ```text
//! 0 │ arguments and results │ saved frames ──▶ │ OFFSET: the memory of the original module
//! ```
//!
//! Every access of the original moves up by [`OFFSET`], so the program sees the addresses that it always does. Its
//! counts of fuel and stack are copied with the rest, and a run ends exactly as it would have on a larger stack.

mod relocate;
mod steps;

use mutarium_abi::module::{MEMORY_BYTES, RESET_EXPORT, STACK_EXPORT};
use petgraph::algo::kosaraju_scc;
use petgraph::graph::DiGraph;
use wasm_encoder::reencode::{self, Reencode};
use wasm_encoder::{
    BlockType, CodeSection, ConstExpr, DataSection, Function, FunctionSection, GlobalSection, GlobalType,
    MemorySection, Module, RawSection, TypeSection, ValType,
};
use wasmparser::{
    DataKind, FuncToValidate, FuncType, FunctionBody, Operator, Parser, Payload, ValidPayload, Validator,
    ValidatorResources,
};

use crate::HostError;
use relocate::Relocator;

/// The room for saved frames: 1 KB for each of the smallest frames that fit rustc's stack.
pub const OFFSET: u32 = 128 << 20;
// A frame that overflows the shadow stack wraps around to the last addresses, which must stay out of bounds.
const _: () = assert!(OFFSET + MEMORY_BYTES < u32::MAX - (64 << 20));

/// What a step returns once the function that started the driver has.
const FINISHED: i32 = 0;

impl<E: std::fmt::Display> From<reencode::Error<E>> for HostError {
    fn from(error: reencode::Error<E>) -> Self {
        Self::new(error)
    }
}

impl From<wasmparser::BinaryReaderError> for HostError {
    fn from(error: wasmparser::BinaryReaderError) -> Self {
        Self::new(error)
    }
}

/// The original module.
#[derive(Default)]
struct Original<'m> {
    payloads: Vec<Payload<'m>>,
    types: Vec<FuncType>,
    import_types: Vec<u32>,
    globals: u32,
    stack_global: u32,
    reset: u32,
    bodies: Vec<Body<'m>>,
}

struct Body<'m> {
    code: FunctionBody<'m>,
    validation: FuncToValidate<ValidatorResources>,
    /// Once for each call.
    callees: Vec<u32>,
}

/// The numbers of all that the module gains.
struct Plan<'p> {
    original: &'p Original<'p>,
    /// By the position of a body, for those in a cycle.
    steps: Vec<Option<Step>>,
    /// The global that holds the address after the last saved frame.
    frames_end: u32,
    driver: u32,
    relocator: Relocator,
}

#[derive(Clone, Copy)]
struct Step {
    cycle: usize,
    function: u32,
    /// The number that starts it. Those that follow resume it after each of its calls within the cycle.
    entry: i32,
    resumptions: usize,
}

pub fn rewrite(wasm: &[u8]) -> Result<Vec<u8>, HostError> {
    let original = Original::read(wasm)?;
    let plan = Plan::new(&original);
    let mut relocator = plan.relocator;
    let [unary, ternary] = [0, 1].map(|nth| original.types.len() as u32 + nth);
    let (mut functions, mut code, mut steps) = (FunctionSection::new(), CodeSection::new(), Vec::new());
    let mut add = |ty: u32, body: Function| _ = (functions.function(ty), code.function(&body));
    for (body, step) in original.bodies.iter().zip(&plan.steps) {
        let ty = body.validation.ty;
        match step {
            None => {
                let mut function = relocator.new_function_with_parsed_locals(&body.code)?;
                // A run that ends in a panic leaves its frames behind.
                if body.validation.index == original.reset {
                    function.instructions().i32_const(steps::FIRST_FRAME).global_set(plan.frames_end);
                }
                function.raw(relocator.code(&body.code)?);
                add(ty, function);
            }
            Some(step) => {
                add(ty, steps::starter(&plan, *step, &original.types[ty as usize])?);
                steps.push(steps::step(&plan, *step, body)?);
            }
        }
    }
    add(unary, plan.driver());
    relocate::helpers().into_iter().for_each(|helper| add(ternary, helper));
    relocate::import_wrappers(&original).for_each(|(ty, wrapper)| add(ty, wrapper));
    steps.into_iter().for_each(|step| add(unary, step));

    let mut module = Module::new();
    for payload in &original.payloads {
        match payload {
            Payload::TypeSection(section) => {
                let mut types = TypeSection::new();
                relocator.parse_type_section(&mut types, section.clone())?;
                types.ty().function([ValType::I32], [ValType::I32]);
                types.ty().function([ValType::I32; 3], []);
                module.section(&types)
            }
            Payload::FunctionSection(_) => module.section(&functions),
            Payload::MemorySection(section) => {
                let mut memories = MemorySection::new();
                relocator.parse_memory_section(&mut memories, section.clone())?;
                module.section(&memories)
            }
            Payload::GlobalSection(section) => {
                let mut globals = GlobalSection::new();
                relocator.parse_global_section(&mut globals, section.clone())?;
                let ty = GlobalType { val_type: ValType::I32, mutable: true, shared: false };
                module.section(globals.global(ty, &ConstExpr::i32_const(steps::FIRST_FRAME)))
            }
            Payload::CodeSectionStart { .. } => module.section(&code),
            Payload::DataSection(section) => module.section(&moved_data(section.clone())?),
            _ => match payload.as_section() {
                Some((id, range)) => module.section(&RawSection { id, data: &wasm[range] }),
                None => continue,
            },
        };
    }
    Ok(module.finish())
}

fn moved_data(section: wasmparser::DataSectionReader) -> Result<DataSection, HostError> {
    let mut data = DataSection::new();
    for segment in section {
        let segment = segment?;
        let bytes = segment.data.iter().copied();
        match segment.kind {
            DataKind::Passive => data.passive(bytes),
            DataKind::Active { offset_expr, .. } => match offset_expr.get_operators_reader().read()? {
                Operator::I32Const { value } => {
                    data.active(0, &ConstExpr::i32_const(value + OFFSET as i32), bytes)
                }
                _ => return Err(HostError::new("data lies at a computed address")),
            },
        };
    }
    Ok(data)
}

/// For each function, the number of the set of functions that all lead to each other, if it is in one.
fn cycles(calls: &[Vec<usize>]) -> Vec<Option<usize>> {
    let edges = (0..)
        .zip(calls)
        .flat_map(|(caller, callees)| callees.iter().map(move |&callee| (caller, callee as u32)));
    let graph = DiGraph::<(), ()>::from_edges(edges);
    let mut cycles = vec![None; calls.len()];
    for (number, members) in kosaraju_scc(&graph).iter().enumerate() {
        if members.len() > 1 || graph.contains_edge(members[0], members[0]) {
            members.iter().for_each(|member| cycles[member.index()] = Some(number));
        }
    }
    cycles
}

impl<'m> Original<'m> {
    fn read(wasm: &'m [u8]) -> Result<Self, HostError> {
        let (mut original, mut validator) = (Original::default(), Validator::new());
        for payload in Parser::new(0).parse_all(wasm) {
            let payload = payload?;
            if let ValidPayload::Func(validation, code) = validator.payload(&payload)? {
                let mut callees = Vec::new();
                for operator in code.get_operators_reader()? {
                    if let Operator::Call { function_index } = operator? {
                        callees.push(function_index);
                    }
                }
                original.bodies.push(Body { code, validation, callees });
            }
            match &payload {
                Payload::TypeSection(types) => {
                    original.types = types.clone().into_iter_err_on_gc_types().collect::<Result<_, _>>()?;
                }
                Payload::ImportSection(imports) => {
                    for import in imports.clone().into_imports() {
                        if let wasmparser::TypeRef::Func(ty) = import?.ty {
                            original.import_types.push(ty);
                        }
                    }
                }
                Payload::GlobalSection(globals) => original.globals = globals.count(),
                Payload::ExportSection(exports) => {
                    let index = |name| {
                        let export = exports.clone().into_iter().flatten().find(|export| export.name == name);
                        export.map(|export| export.index).ok_or_else(|| HostError::missing(name))
                    };
                    (original.stack_global, original.reset) = (index(STACK_EXPORT)?, index(RESET_EXPORT)?);
                }
                _ => {}
            }
            original.payloads.push(payload);
        }
        Ok(original)
    }

    /// Of a function among the bodies. An import has none.
    fn position(&self, function: u32) -> Option<usize> {
        (function as usize).checked_sub(self.import_types.len())
    }
}

impl<'p> Plan<'p> {
    fn new(original: &'p Original) -> Self {
        let imports = original.import_types.len() as u32;
        let driver = imports + original.bodies.len() as u32;
        let relocator = Relocator { first_helper: driver + 1, imports };
        let positions = |body: &Body| body.callees.iter().filter_map(|&it| original.position(it)).collect();
        let calls: Vec<Vec<usize>> = original.bodies.iter().map(positions).collect();
        let cycles = cycles(&calls);
        let (mut function, mut entry) = (relocator.end(), FINISHED + 1);
        let steps = cycles.iter().zip(&calls).map(|(&cycle, callees)| {
            let resumptions = callees.iter().filter(|&&callee| cycles[callee] == cycle).count();
            let step = Step { cycle: cycle?, function, entry, resumptions };
            (function, entry) = (function + 1, entry + 1 + resumptions as i32);
            Some(step)
        });
        Self { original, steps: steps.collect(), frames_end: original.globals, driver, relocator }
    }

    /// `(next: i32) -> i32`: calls the step that `next` belongs to, until one returns [`FINISHED`].
    fn driver(&self) -> Function {
        let steps: Vec<Step> = self.steps.iter().flatten().copied().collect();
        let mut function = Function::new([]);
        let mut sink = function.instructions();
        sink.loop_(BlockType::Empty);
        (0..=steps.len()).for_each(|_| _ = sink.block(BlockType::Empty));
        let finished = steps.len() as u32;
        let depths =
            steps.iter().zip(0..).flat_map(|(step, depth)| std::iter::repeat_n(depth, 1 + step.resumptions));
        sink.local_get(0).br_table([finished].into_iter().chain(depths).collect::<Vec<_>>(), finished);
        for (step, to_loop) in steps.iter().zip((1..=finished).rev()) {
            sink.end().local_get(0).call(step.function).local_set(0).br(to_loop);
        }
        sink.end().end().local_get(0).end();
        function
    }
}

//! Puts the module together.

mod control;
mod function;
mod legalise;
mod locals;
mod runtime;
mod signatures;
mod trees;

use crate::instances::{FunctionId, Instances, Key};
use crate::lir::{Class, Function, Op, Value};
use crate::reach::Reach;
use index_vec::{IndexVec, index_vec};
use legalise::Carriers;
use mutarium_abi::module::{self as abi, PAGE_BYTES, STACK_BYTES, global};
use mutarium_abi::{
    BinaryOp, DebugFrame, DescribedModule, Description, Landmarks, Placement, Scalar, Threads,
};
use rustc_hash::FxHashMap;
use signatures::{Demand, Signature};
use std::collections::BTreeMap;
use wasm_encoder::{
    CodeSection, ConstExpr, DataSection, EntityType, ExportKind, ExportSection, FunctionSection,
    GlobalSection, GlobalType, ImportSection, MemorySection, MemoryType, Module, NameMap, NameSection,
    TypeSection,
};

/// The types of the functions that every module has, by their indices.
const RUNTIME: [(&str, &[Class], Option<Class>); abi::function::RUN as usize] = [
    (abi::PRINT_IMPORT, &[Class::I32; 2], None),
    (abi::PANIC_IMPORT, &[Class::I32; 4], None),
    (abi::ASK_IMPORT, &[Class::I32; 2], None),
    (abi::RESET_EXPORT, &[], None),
    ("grow_heap", &[Class::I64], Some(Class::I32)),
    ("fail", &[Class::I32; 2], None),
];

/// Numbers the functions, types and globals.
pub struct Linker<'p> {
    instances: Instances<'p>,
    /// The compiled functions, from the entry on.
    order: Vec<FunctionId>,
    /// The wasm index and the type of each function that is in the module.
    entries: IndexVec<FunctionId, Option<(u32, Signature)>>,
    types: Vec<Signature>,
    carriers: Carriers,
    placements: Vec<Placement>,
    debug_frames: BTreeMap<u32, DebugFrame>,
}

/// Fills in the rest of the description.
pub fn module(mut instances: Instances, reach: Reach, mut description: Description) -> DescribedModule {
    description.marks = instances.data.reserve(description.sites.mark_count().next_multiple_of(8) as u32, 1);
    description.heap_base = instances.data.end().next_multiple_of(abi::HEAP_ALIGN);
    description.first_unreached = abi::function::RUN + reach.reached.len() as u32;
    let (order, entries, placements) = (Vec::new(), index_vec![None; instances.count()], Vec::new());
    let types = choose_types(&instances, &reach);
    let carriers = Carriers::new(&instances);
    let mut linker =
        Linker { instances, order, entries, types, carriers, placements, debug_frames: BTreeMap::new() };
    let code = linker.code(&[reach.reached, reach.unreached].concat(), description.heap_base);
    description.helpers = reach.helpers.iter().map(|&(ty, op, id)| (ty, op, linker.index(id))).collect();
    description.landmarks = linker.landmarks();
    description.debug_frames = std::mem::take(&mut linker.debug_frames);
    description.placements = std::mem::take(&mut linker.placements);

    let mut module = Module::new();
    linker.declare(&mut module);
    module.section(&memory(description.heap_base)).section(&linker.globals(description.heap_base));
    module.section(&exports()).section(&code).section(&linker.data()).section(&linker.names());
    DescribedModule { wasm: module.finish(), description }
}

fn entry(entries: &IndexVec<FunctionId, Option<(u32, Signature)>>, id: FunctionId) -> (u32, Signature) {
    entries[id].expect("a function is numbered before its callers are written")
}

/// The name of one of the functions that every module has.
pub fn runtime_name(index: u32) -> &'static str {
    RUNTIME[index as usize].0
}

fn runtime_types() -> impl Iterator<Item = Signature> {
    RUNTIME.iter().map(|&(_, parameters, result)| Signature::new(parameters.iter().copied(), result))
}

fn choose_types(instances: &Instances, reach: &Reach) -> Vec<Signature> {
    let mut exact: Vec<Signature> = Vec::new();
    let mut require = |signature| exact.extend((!exact.contains(&signature)).then_some(signature));
    runtime_types().for_each(&mut require);
    let mut demands: Vec<Demand> = Vec::new();
    for &id in &reach.reached {
        let Some(built) = instances.built(id) else { continue };
        let natural = Signature::of(&built.function);
        // The entry, the helpers and the allocator are known outside, and people read the functions that have sites.
        if id == reach.reached[0]
            || built.summary.has_marks
            || built.summary.must_stay
            || reach.helpers.iter().any(|helper| helper.2 == id)
        {
            require(natural);
        }
        let uses = 1 + reach.calls_to(id);
        match demands.iter_mut().find(|demand| demand.natural == natural) {
            Some(demand) => demand.uses += uses,
            None => demands.push(Demand { natural, uses }),
        }
    }
    signatures::add_worthwhile(&mut exact, &demands);
    exact
}

impl Linker<'_> {
    fn index(&self, id: FunctionId) -> u32 {
        entry(&self.entries, id).0
    }

    fn helper(&mut self, ty: Scalar, op: BinaryOp) -> u32 {
        let id = self.instances.helper(ty, op);
        self.index(id)
    }

    fn landmarks(&self) -> Landmarks {
        let index = |def| {
            let id = self.order.iter().find(|&&id| self.instances.key(id).def() == Some(def));
            id.filter(|&&id| self.instances.built(id).is_some()).map(|&id| self.index(id))
        };
        // A proof must not pass over the code of a `#[global_allocator]`.
        let is_ours = !self.instances.program.has_global_allocator();
        let [allocate, reallocate, free] = self.instances.allocator.map(|def| index(def).filter(|_| is_ours));
        let threads = match self.instances.coroutine.map(index) {
            [Some(resume), Some(suspend), Some(swap_stack), Some(is_proving)] => {
                Some(Threads { resume, suspend, swap_stack, is_proving })
            }
            _ => None,
        };
        let unwinds_to_the_end = self.instances.unwinds && !self.instances.catches;
        Landmarks {
            allocate,
            reallocate,
            free,
            unwinds_to_the_end,
            threads,
            uses_unsafe: self.instances.uses_unsafe,
            debug_time: Some(crate::data::DEBUG_TIME),
        }
    }

    fn add(&mut self, id: FunctionId, natural: Signature) {
        self.entries[id].get_or_insert_with(|| {
            self.order.push(id);
            (abi::function::RUN + self.order.len() as u32 - 1, self.types[natural.nearest(&self.types)])
        });
    }

    fn code(&mut self, ids: &[FunctionId], heap_base: u32) -> CodeSection {
        let functions: Vec<Function> = ids.iter().map(|&id| self.instances.take(id)).collect();
        ids.iter().zip(&functions).for_each(|(&id, function)| self.add(id, Signature::of(function)));
        let mut code = CodeSection::new();
        code.function(&runtime::reset(heap_base)).function(&runtime::grow_heap()).function(&runtime::fail());
        for (&id, mut function) in ids.iter().zip(functions) {
            let mut debug_frame = DebugFrame { bytes: function.debug_frame, calls: Vec::new() };
            for instruction in function.instructions() {
                if let Op::Call { callee, inlined_frames, .. } = instruction.op {
                    let class = |&value: &Value| function.class(value);
                    let result = function.results(instruction).first().map(class);
                    self.add(
                        callee,
                        Signature::new(function.arguments(instruction).iter().map(class), result),
                    );
                    debug_frame.calls.push((self.index(callee), inlined_frames));
                }
            }
            let (index, signature) = entry(&self.entries, id);
            self.debug_frames.insert(index, debug_frame);
            legalise::legalise(&mut function, signature, &mut self.carriers, |callee| {
                entry(&self.entries, callee).1
            });
            code.raw(&function::write(self, index, function));
        }
        // The loop above also numbered callees that were never built. Only functions that never run call those, so
        // they get empty bodies.
        (ids.len()..self.order.len()).for_each(|_| _ = code.function(&runtime::stand_in()));
        code
    }

    /// Writes the sections for types, imports and functions.
    fn declare(&self, module: &mut Module) {
        let (mut types, mut imports, mut functions) =
            (TypeSection::new(), ImportSection::new(), FunctionSection::new());
        for signature in &self.types {
            let parameters: Vec<_> = signature.classes().map(Class::wasm).collect();
            types.ty().function(parameters, signature.result.map(Class::wasm));
        }
        for (index, signature) in
            runtime_types().chain(self.order.iter().map(|&id| entry(&self.entries, id).1)).enumerate()
        {
            let ty = signature.nearest(&self.types) as u32;
            if index < abi::function::RESET as usize {
                imports.import(abi::IMPORT_MODULE, RUNTIME[index].0, EntityType::Function(ty));
            } else {
                functions.function(ty);
            }
        }
        module.section(&types).section(&imports).section(&functions);
    }

    fn globals(&self, heap_base: u32) -> GlobalSection {
        let mut fixed = [0; global::HIGH_HALF as usize];
        for (index, value) in
            [(global::STACK_POINTER, STACK_BYTES), (global::HEAP_TOP, heap_base), (global::EPOCH, 1)]
        {
            fixed[index as usize] = value as i32;
        }
        let mut section = GlobalSection::new();
        let results = self.carriers.classes.iter().map(|&class| (class, 0));
        for (class, value) in fixed.into_iter().map(|value| (Class::I32, value)).chain(results) {
            let initial = match class {
                Class::I32 => ConstExpr::i32_const(value),
                Class::I64 => ConstExpr::i64_const(0),
                Class::F32 => ConstExpr::f32_const(0.0.into()),
                Class::F64 => ConstExpr::f64_const(0.0.into()),
            };
            section.global(GlobalType { val_type: class.wasm(), mutable: true, shared: false }, &initial);
        }
        section
    }

    fn data(&self) -> DataSection {
        let mut section = DataSection::new();
        for (address, bytes) in self.instances.data.segments() {
            section.active(0, &ConstExpr::i32_const(address as i32), bytes.iter().copied());
        }
        section
    }

    fn names(&self) -> NameSection {
        let fixed = RUNTIME.map(|function| function.0);
        let compiled = self.order.iter().map(|&id| match self.instances.key(id) {
            Key::Run => "run",
            Key::FailedCheck => "failed_check",
            Key::Drop(_) | Key::VirtualDrop(_) => "drop",
            Key::Pointee(_) | Key::Indirect(_) => "call",
            Key::Body(def, _) | Key::Initialise(def, _) | Key::Force(def, _) | Key::Virtual(def, _) => {
                &self.instances.program.def(*def).name
            }
        });
        let mut uses: FxHashMap<&str, u32> = FxHashMap::default();
        let mut names = NameMap::new();
        for (index, name) in (0..).zip(fixed.into_iter().chain(compiled)) {
            let name = if name.starts_with(mutarium_ir::is_name_character) { name } else { "closure" };
            match *uses.entry(name).and_modify(|count| *count += 1).or_insert(1) {
                1 => names.append(index, name),
                nth => names.append(index, &format!("{name}.{nth}")),
            }
        }
        let mut section = NameSection::new();
        section.functions(&names);
        section
    }
}

fn memory(heap_base: u32) -> MemorySection {
    let minimum = (heap_base / PAGE_BYTES + runtime::SPARE_PAGES).into();
    let mut section = MemorySection::new();
    // The heap has a limit of its own. Some browsers would reserve a maximum at once.
    section.memory(MemoryType {
        minimum,
        maximum: None,
        memory64: false,
        shared: false,
        page_size_log2: None,
    });
    section
}

fn exports() -> ExportSection {
    let mut section = ExportSection::new();
    section.export(abi::MEMORY_EXPORT, ExportKind::Memory, 0);
    section.export(abi::RESET_EXPORT, ExportKind::Func, abi::function::RESET);
    section.export(abi::RUN_EXPORT, ExportKind::Func, abi::function::RUN);
    section.export(abi::STACK_POINTER_EXPORT, ExportKind::Global, global::STACK_POINTER);
    section
}

//! Puts the module together.

mod control;
mod function;
mod legalise;
mod locals;
mod runtime;
mod trees;

use crate::instances::{FunctionId, Instances, Key};
use crate::lir::{Class, Op};
use crate::reach::Reach;
use legalise::ResultGlobals;
use mutarium_abi::module::{self as abi, PAGE_BYTES, STACK_BYTES, global};
use mutarium_abi::{BinaryOp, Description, Placement, Scalar};
use rustc_hash::FxHashMap;
use wasm_encoder::{
    CodeSection, ConstExpr, CustomSection, DataSection, EntityType, ExportKind, ExportSection,
    FunctionSection, GlobalSection, GlobalType, ImportSection, MemorySection, MemoryType, Module, NameMap,
    NameSection, TypeSection,
};

/// Numbers the functions, types and globals, and collects their code.
pub struct Linker<'p> {
    instances: Instances<'p>,
    /// The compiled functions, from the entry on.
    order: Vec<FunctionId>,
    indices: FxHashMap<FunctionId, u32>,
    signatures: FxHashMap<(Vec<Class>, Option<Class>), u32>,
    result_globals: ResultGlobals,
    placements: Vec<Placement>,
    types: TypeSection,
    functions: FunctionSection,
    code: CodeSection,
}

/// Fills in the rest of the description, and appends it.
pub fn module(mut instances: Instances, reach: Reach, mut description: Description) -> Vec<u8> {
    description.marks = instances.data.reserve(description.sites.mark_count() as u32, 1);
    description.heap_base = instances.data.end().next_multiple_of(runtime::HEAP_ALIGN);
    description.first_unreached = abi::function::RUN + reach.reached.len() as u32;
    let order = [reach.reached, reach.unreached].concat();
    let mut linker = Linker {
        instances,
        indices: order.iter().copied().zip(abi::function::RUN..).collect(),
        order,
        signatures: FxHashMap::default(),
        result_globals: ResultGlobals::new(),
        placements: Vec::new(),
        types: TypeSection::new(),
        functions: FunctionSection::new(),
        code: CodeSection::new(),
    };
    let imports = linker.write_runtime(description.heap_base);
    linker.write_functions();
    description.helpers = reach.helpers.iter().map(|&(ty, op, id)| (ty, op, linker.index(id))).collect();
    description.placements = std::mem::take(&mut linker.placements);

    let mut module = Module::new();
    module.section(&linker.types).section(&imports).section(&linker.functions);
    module.section(&memory(description.heap_base)).section(&linker.globals(description.heap_base));
    module.section(&exports()).section(&linker.code).section(&linker.data()).section(&linker.names());
    module.section(&CustomSection { name: Description::SECTION.into(), data: description.encode().into() });
    module.finish()
}

impl Linker<'_> {
    fn index(&self, id: FunctionId) -> u32 {
        self.indices[&id]
    }

    fn helper(&mut self, ty: Scalar, op: BinaryOp) -> u32 {
        let id = self.instances.helper(ty, op);
        self.index(id)
    }

    fn signature(&mut self, parameters: Vec<Class>, result: Option<Class>) -> u32 {
        *self.signatures.entry((parameters, result)).or_insert_with_key(|(parameters, result)| {
            self.types.ty().function(parameters.iter().map(|class| class.wasm()), result.map(Class::wasm));
            self.types.len() - 1
        })
    }

    fn declare(&mut self, parameters: Vec<Class>, result: Option<Class>) {
        let signature = self.signature(parameters, result);
        self.functions.function(signature);
    }

    fn write_runtime(&mut self, heap_base: u32) -> ImportSection {
        let mut imports = ImportSection::new();
        for (name, parameters) in [(abi::PRINT_IMPORT, 2), (abi::PANIC_IMPORT, 4)] {
            let signature = self.signature(vec![Class::I32; parameters], None);
            imports.import(abi::IMPORT_MODULE, name, EntityType::Function(signature));
        }
        self.declare(Vec::new(), None);
        self.declare(vec![Class::I64], Some(Class::I32));
        self.declare(vec![Class::I32; 2], None);
        self.code
            .function(&runtime::reset(heap_base))
            .function(&runtime::grow_heap())
            .function(&runtime::fail());
        imports
    }

    fn write_functions(&mut self) {
        let mut stand_ins = Vec::new();
        for (index, id) in (abi::function::RUN..).zip(self.order.clone()) {
            let mut function = self.instances.take(id);
            legalise::legalise(&mut function, &mut self.result_globals);
            for instruction in function.instructions() {
                if let Op::Call { callee, .. } = instruction.op {
                    self.indices.entry(callee).or_insert_with(|| {
                        let result =
                            function.results(instruction).first().map(|&result| function.class(result));
                        stand_ins.push((function.classes(function.arguments(instruction)), result));
                        self.order.push(callee);
                        abi::function::RUN + self.order.len() as u32 - 1
                    });
                }
            }
            let parameters =
                function.parameters.iter().map(|&parameter| function.registers[parameter]).collect();
            self.declare(parameters, function.results.first().copied());
            let body = function::write(self, index, function);
            self.code.raw(&body);
        }
        for (parameters, result) in stand_ins {
            self.declare(parameters, result);
            self.code.function(&runtime::stand_in());
        }
    }

    fn globals(&self, heap_base: u32) -> GlobalSection {
        let mut fixed = [0; global::HIGH_HALF as usize];
        for (index, value) in
            [(global::STACK_POINTER, STACK_BYTES), (global::HEAP_TOP, heap_base), (global::EPOCH, 1)]
        {
            fixed[index as usize] = value as i32;
        }
        let mut section = GlobalSection::new();
        let results = self.result_globals.0.iter().map(|&class| (class, 0));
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
        let fixed = ["print", "panic", "reset", "grow_heap", "fail"];
        let compiled = self.order.iter().map(|&id| match self.instances.key(id) {
            Key::Run => "run",
            Key::Drop(_) | Key::VirtualDrop(_) => "drop",
            Key::Pointee(_) | Key::Indirect(_) => "call",
            Key::Body(def, _) | Key::Initialise(def, _) | Key::Force(def, _) | Key::Virtual(def, _) => {
                &self.instances.program.def(*def).name
            }
        });
        let mut uses: FxHashMap<&str, u32> = FxHashMap::default();
        let mut names = NameMap::new();
        for (index, name) in (0..).zip(fixed.into_iter().chain(compiled)) {
            let name = if name.starts_with(|first: char| first.is_alphabetic() || first == '_') {
                name
            } else {
                "closure"
            };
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
    let maximum = Some((abi::MEMORY_BYTES / PAGE_BYTES + runtime::SPARE_PAGES).into());
    let mut section = MemorySection::new();
    section.memory(MemoryType { minimum, maximum, memory64: false, shared: false, page_size_log2: None });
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

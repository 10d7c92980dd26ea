//! Builds the module around the snippet's own: the imports, exports, functions and globals that the ABI fixes.

use mutarium_abi::module::{self as abi, PAGE_BYTES, function, global};
use mutarium_abi::operator::OperatorSet;
use mutarium_abi::{DescribedModule, Description, Test};
use mutarium_ir::{Diagnostic, Span};
use wasm_encoder::ValType::{I32, I64};
use wasm_encoder::reencode::Reencode;
use wasm_encoder::{
    BlockType, CodeSection, ConstExpr, DataCountSection, DataSection, ElementSection, Encode, EntityType,
    ExportKind, ExportSection, Function, FunctionSection, GlobalSection, GlobalType, ImportSection,
    InstructionSink, MemorySection, MemoryType, Module, TableSection, TypeSection,
};
use wasmparser::{DataKind, Payload};

use crate::body::Copier;
use crate::layout::{Layout, Reencoded};
use crate::read::Parts;
use crate::{error, unsupported};

/// The snippet's sections except its code, and the code that sets up its state.
#[derive(Default)]
struct Sections {
    function_types: Vec<u32>,
    tables: TableSection,
    globals: GlobalSection,
    elements: ElementSection,
    data: DataSection,
    reset_globals: Vec<u8>,
    load_data: Vec<u8>,
    start: Option<u32>,
}

pub fn wrap(text: &str, parts: &Parts, operators: OperatorSet) -> Result<DescribedModule, Box<Diagnostic>> {
    let layout = Layout::new(text, parts);
    let mut copier = Copier {
        text,
        operators,
        layout,
        types: TypeSection::new(),
        description: Description::default(),
        opcodes: Default::default(),
    };
    let sections =
        copy_sections(parts, layout, &mut copier.types).map_err(|found| error(Span::default(), found))?;
    let (mut bodies, mut tests) = (Vec::new(), Vec::new());
    for (function, index) in parts.functions.iter().zip(Layout::FIRST_FUNCTION..) {
        bodies.push(copier.copy(function, index)?);
        let types = parts.types.as_ref();
        let signature = types[types.core_function_at(index - Layout::FIRST_FUNCTION)].unwrap_func();
        for name in function.test_names() {
            let span = function.written.span;
            if !signature.params().is_empty() || !signature.results().is_empty() {
                return Err(unsupported(span, "a test with parameters or results"));
            }
            let (name, range) = (name.to_owned(), span.start..span.end);
            copier.description.tests.push(Test {
                name,
                range,
                crate_root: String::new(),
                ignored: false,
                should_panic: false,
                expected_panic: None,
            });
            tests.push(index);
        }
    }
    copier.description.first_unreached = layout.copy() + 1;
    Ok(assemble(copier, &sections, bodies, &tests))
}

fn copy_sections(parts: &Parts, mut layout: Layout, types: &mut TypeSection) -> Reencoded<Sections> {
    let mut sections = Sections::default();
    for _ in 0..global::HIGH_HALF {
        sections
            .globals
            .global(GlobalType { val_type: I32, mutable: true, shared: false }, &ConstExpr::i32_const(0));
    }
    sections
        .globals
        .global(GlobalType { val_type: I64, mutable: true, shared: false }, &ConstExpr::i64_const(0));
    // Without imports, a constant expression is one instruction.
    let constant =
        |mut layout: Layout, expression: &wasmparser::ConstExpr, code: &mut Vec<u8>| -> Reencoded<()> {
            layout
                .parse_instruction(&mut expression.get_operators_reader())
                .map(|instruction| instruction.encode(code))
        };
    for payload in &parts.payloads {
        match payload {
            Payload::TypeSection(section) => layout.parse_type_section(types, section.clone())?,
            Payload::FunctionSection(section) => {
                sections.function_types = section.clone().into_iter().collect::<Result<_, _>>()?
            }
            Payload::TableSection(section) => {
                layout.parse_table_section(&mut sections.tables, section.clone())?
            }
            Payload::ElementSection(section) => {
                layout.parse_element_section(&mut sections.elements, section.clone())?
            }
            Payload::StartSection { func, .. } => sections.start = Some(layout.function_index(*func)?),
            Payload::GlobalSection(section) => {
                for declared in section.clone() {
                    let declared = declared?;
                    if declared.ty.mutable {
                        constant(layout, &declared.init_expr, &mut sections.reset_globals)?;
                        InstructionSink::new(&mut sections.reset_globals).global_set(sections.globals.len());
                    }
                    layout.parse_global(&mut sections.globals, declared)?;
                }
            }
            Payload::DataSection(section) => {
                for segment in section.clone() {
                    let segment = segment?;
                    let DataKind::Active { offset_expr, .. } = &segment.kind else { continue };
                    constant(layout, offset_expr, &mut sections.load_data)?;
                    let mut code = InstructionSink::new(&mut sections.load_data);
                    layout.address(code.local_set(1), 1);
                    code.i32_const(0)
                        .i32_const(segment.data.len() as i32)
                        .memory_init(0, sections.data.len());
                    sections.data.passive(segment.data.iter().copied());
                }
            }
            _ => {}
        }
    }
    Ok(sections)
}

fn function_of(locals: u32, prologue: &[u8], write: impl FnOnce(&mut InstructionSink)) -> Function {
    let mut function = Function::new([(locals, I32)]);
    write(&mut function.raw(prologue.iter().copied()).instructions());
    function.instructions().end();
    function
}

fn assemble(copier: Copier, sections: &Sections, bodies: Vec<Function>, tests: &[u32]) -> DescribedModule {
    let Copier { layout, mut types, description, .. } = copier;
    let mut declare = |parameters: &[_], results: &[_]| {
        types.ty().function(parameters.iter().copied(), results.iter().copied());
        types.len() - 1
    };
    let mut imports = ImportSection::new();
    imports.import(abi::IMPORT_MODULE, abi::PRINT_IMPORT, EntityType::Function(declare(&[I32; 2], &[])));
    imports.import(abi::IMPORT_MODULE, abi::PANIC_IMPORT, EntityType::Function(declare(&[I32; 4], &[])));
    imports.import(abi::IMPORT_MODULE, abi::ASK_IMPORT, EntityType::Function(declare(&[I32; 2], &[])));

    let reset = function_of(0, &sections.reset_globals, |code| {
        code.i32_const(layout.memory_start as i32)
            .i32_const(0)
            .i32_const((layout.pages * PAGE_BYTES) as i32)
            .memory_fill(0);
    });
    let unused = || function_of(0, &[], |code| _ = code.unreachable());
    // The entry after the tests evaluates constants, of which there are none.
    let mut unless_constants = Vec::new();
    InstructionSink::new(&mut unless_constants)
        .local_get(0)
        .i32_const(tests.len() as i32)
        .i32_ge_u()
        .br_if(0);
    let run = function_of(1, &[unless_constants, sections.load_data.clone()].concat(), |code| {
        sections.start.into_iter().for_each(|start| _ = code.call(start));
        for (test, entry) in tests.iter().zip(0..) {
            code.local_get(0).i32_const(entry).i32_eq().if_(BlockType::Empty).call(*test).end();
        }
    });
    let fill = function_of(0, &[], |code| {
        layout.address(code, 0);
        code.local_get(1).local_get(2).memory_fill(0);
    });
    let copy = function_of(0, &[], |code| {
        (0..2).for_each(|local| layout.address(code, local));
        code.local_get(2).memory_copy(0, 0);
    });
    let fixed = [
        (declare(&[], &[]), reset),
        (declare(&[I64], &[I32]), unused()),
        (declare(&[I32; 2], &[]), unused()),
        (declare(&[I32], &[]), run),
    ];
    let bulk = [fill, copy].map(|body| (declare(&[I32; 3], &[]), body));
    let (mut functions, mut code) = (FunctionSection::new(), CodeSection::new());
    for (ty, body) in fixed.into_iter().chain(sections.function_types.iter().copied().zip(bodies)).chain(bulk)
    {
        functions.function(ty);
        code.function(&body);
    }

    let pages = u64::from(layout.memory_start / PAGE_BYTES + layout.pages);
    let mut memories = MemorySection::new();
    memories.memory(MemoryType {
        minimum: pages,
        maximum: Some(pages),
        memory64: false,
        shared: false,
        page_size_log2: None,
    });
    let mut exports = ExportSection::new();
    exports.export(abi::MEMORY_EXPORT, ExportKind::Memory, 0).export(
        abi::STACK_POINTER_EXPORT,
        ExportKind::Global,
        global::STACK_POINTER,
    );
    exports.export(abi::RESET_EXPORT, ExportKind::Func, function::RESET).export(
        abi::RUN_EXPORT,
        ExportKind::Func,
        function::RUN,
    );

    let mut module = Module::new();
    module.section(&types).section(&imports).section(&functions).section(&sections.tables).section(&memories);
    module.section(&sections.globals).section(&exports).section(&sections.elements);
    module.section(&DataCountSection { count: sections.data.len() }).section(&code).section(&sections.data);
    DescribedModule { wasm: module.finish(), description }
}

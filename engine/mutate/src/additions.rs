//! The types, functions, globals and exports that a module gains, and how it is put together again.

use crate::input::Input;
use indexmap::IndexSet;
use mutarium_abi::Description;
use mutarium_abi::module::{
    ARM_EXPORT, FUEL_EXPORT, STACK_EXPORT, STORE_COUNTERS_EXPORT, TEST_STACK_BYTES, global,
};
use wasm_encoder::{
    BlockType, ConstExpr, Encode, ExportKind, Function, GlobalType, MemArg, Module, RawSection, SectionId,
    ValType,
};

/// For a start function, which runs before anything can be armed.
const INITIAL_FUEL: i64 = 1_000_000;
const FUNCTION_TYPE_TAG: u8 = 0x60;

#[derive(Clone, Copy)]
pub struct Globals {
    pub mutant: u32,
    pub fuel: u32,
    pub stack: u32,
    /// Unsafe code could overwrite coverage marks in memory. There they are the bits of the `i64`s from this one on.
    pub first_mark: u32,
}

pub struct Additions {
    pub globals: Globals,
    first_type: u32,
    types: IndexSet<Vec<u8>>,
    first_function: u32,
    functions: IndexSet<(u32, Vec<u8>)>,
}

impl Additions {
    pub fn new(input: &Input) -> Additions {
        let first = input.entries(SectionId::Global).0;
        Additions {
            globals: Globals { mutant: first, fuel: first + 1, stack: first + 2, first_mark: first + 3 },
            first_type: input.entries(SectionId::Type).0,
            types: IndexSet::new(),
            first_function: input.imported_functions + input.bodies.len() as u32,
            functions: IndexSet::new(),
        }
    }

    pub fn block_type(&mut self, params: &[ValType], results: &[ValType]) -> BlockType {
        match (params, results) {
            ([], []) => BlockType::Empty,
            ([], [result]) => BlockType::Result(*result),
            _ => BlockType::FunctionType(self.function_type(params, results)),
        }
    }

    /// Equal functions are added once.
    pub fn function(&mut self, params: &[ValType], results: &[ValType], body: Function) -> u32 {
        let function = (self.function_type(params, results), body.into_raw_body());
        self.first_function + self.functions.insert_full(function).0 as u32
    }

    fn function_type(&mut self, params: &[ValType], results: &[ValType]) -> u32 {
        let mut encoded = vec![FUNCTION_TYPE_TAG];
        params.encode(&mut encoded);
        results.encode(&mut encoded);
        self.first_type + self.types.insert_full(encoded).0 as u32
    }

    /// The input with these bodies for its functions, and without its custom sections.
    pub fn assemble(mut self, input: &Input, bodies: Vec<Vec<u8>>, description: &Description) -> Vec<u8> {
        use SectionId::*;
        let (mut exports, mut globals) = (self.exports().to_vec(), initial_globals().to_vec());
        if description.landmarks.uses_unsafe {
            let words = (description.sites.mark_count() as u32).div_ceil(u64::BITS);
            globals.extend((0..words).map(|_| (ValType::I64, ConstExpr::i64_const(0))));
            exports.push((STORE_COUNTERS_EXPORT, ExportKind::Func, self.store_counters(description, words)));
        }
        let function_types = input.bodies.iter().map(|body| body.type_index);
        let functions: Vec<_> = function_types.zip(bodies).chain(self.functions).collect();
        let mut module = Module::new();
        for id in
            [Type, Import, Function, Table, Memory, Global, Export, Start, Element, DataCount, Code, Data]
        {
            let data = match id {
                Type => list(input.entries(id), &self.types, |ty, data| data.extend(ty)),
                Function => list((0, &[]), &functions, |(ty, _), data| ty.encode(data)),
                Global => list(input.entries(id), &globals, |(val_type, value), data| {
                    GlobalType { val_type: *val_type, mutable: true, shared: false }.encode(data);
                    value.encode(data);
                }),
                Export => list(input.entries(id), &exports, |(name, kind, index), data| {
                    name.encode(data);
                    kind.encode(data);
                    index.encode(data);
                }),
                Code => list((0, &[]), &functions, |(_, body), data| body.encode(data)),
                _ => match input.section(id) {
                    Some(section) => section.to_vec(),
                    None => continue,
                },
            };
            module.section(&RawSection { id: id as u8, data: &data });
        }
        module.finish()
    }

    fn store_counters(&mut self, description: &Description, words: u32) -> u32 {
        let mut body = Function::new([]);
        let mut sink = body.instructions();
        let at = |address: u32| MemArg { offset: address.into(), align: 0, memory_index: 0 };
        for word in 0..words {
            sink.i32_const(0)
                .global_get(self.globals.first_mark + word)
                .i64_store(at(description.marks + 8 * word));
        }
        if let Some(address) = description.landmarks.debug_time {
            sink.i32_const(0).global_get(global::DEBUG_TIME).i32_store(at(address));
        }
        sink.end();
        self.function(&[], &[], body)
    }

    fn exports(&mut self) -> [(&'static str, ExportKind, u32); 3] {
        let Globals { mutant, fuel, stack, .. } = self.globals;
        let mut arm = Function::new([]);
        let mut sink = arm.instructions();
        sink.local_get(0).global_set(mutant).local_get(1).global_set(fuel);
        sink.i64_const(TEST_STACK_BYTES.into()).global_set(stack).end();
        [
            (ARM_EXPORT, ExportKind::Func, self.function(&[ValType::I32, ValType::I64], &[], arm)),
            (FUEL_EXPORT, ExportKind::Global, fuel),
            (STACK_EXPORT, ExportKind::Global, stack),
        ]
    }
}

/// In the order of [`Globals`].
fn initial_globals() -> [(ValType, ConstExpr); 3] {
    [
        (ValType::I32, ConstExpr::i32_const(-1)),
        (ValType::I64, ConstExpr::i64_const(INITIAL_FUEL)),
        (ValType::I64, ConstExpr::i64_const(TEST_STACK_BYTES.into())),
    ]
}

/// A section's content: the entries that it has, and then more.
fn list<T>(
    (count, entries): (u32, &[u8]),
    more: impl IntoIterator<Item = T, IntoIter: ExactSizeIterator>,
    encode: impl Fn(T, &mut Vec<u8>),
) -> Vec<u8> {
    let more = more.into_iter();
    let mut data = Vec::new();
    (count + more.len() as u32).encode(&mut data);
    data.extend(entries);
    more.for_each(|entry| encode(entry, &mut data));
    data
}

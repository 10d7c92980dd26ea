//! Moves every use of memory up by [`OFFSET`].

use mutarium_abi::module::{PAGE_BYTES, function};
use wasm_encoder::reencode::{Error, Reencode};
use wasm_encoder::{
    BlockType, ConstExpr, DataSection, Encode, Function, InstructionSink, MemArg, MemorySection, MemoryType,
};
use wasmparser::{DataKind, FunctionBody, Operator};

use super::Original;
use super::recursion::OFFSET;
use crate::HostError;

const OFFSET_PAGES: u32 = OFFSET / PAGE_BYTES;

#[derive(Clone, Copy)]
pub struct Relocator {
    /// The two [`helpers`] start here, and the [`import_wrappers`] follow.
    pub first_helper: u32,
    pub imports: u32,
}

impl Reencode for Relocator {
    type Error = std::convert::Infallible;

    fn mem_arg(&mut self, access: wasmparser::MemArg) -> Result<MemArg, Error> {
        let offset = (access.offset + u64::from(OFFSET)).min(u32::MAX.into());
        Ok(MemArg { offset, align: access.align.into(), memory_index: 0 })
    }

    fn memory_type(&mut self, ty: wasmparser::MemoryType) -> Result<MemoryType, Error> {
        let moved = |pages: u64| pages + u64::from(OFFSET_PAGES);
        Ok(MemoryType { minimum: moved(ty.initial), maximum: ty.maximum.map(moved), ..ty.into() })
    }
}

impl Relocator {
    /// The index after its last function.
    pub fn end(self) -> u32 {
        self.first_helper + 2 + self.imports
    }

    pub fn memories(mut self, section: wasmparser::MemorySectionReader) -> Result<MemorySection, HostError> {
        let mut memories = MemorySection::new();
        self.parse_memory_section(&mut memories, section)?;
        Ok(memories)
    }

    pub fn code(&mut self, body: &FunctionBody) -> Result<Vec<u8>, HostError> {
        let mut code = Vec::new();
        for operator in body.get_operators_reader()? {
            self.write(operator?, &mut code)?;
        }
        Ok(code)
    }

    /// The result of `memory.grow` is left as it is, since a module only asks whether that has failed.
    pub fn write(&mut self, operator: Operator, code: &mut Vec<u8>) -> Result<(), HostError> {
        let mut sink = InstructionSink::new(code);
        match operator {
            Operator::MemoryFill { .. } => _ = sink.call(self.first_helper),
            Operator::MemoryCopy { .. } => _ = sink.call(self.first_helper + 1),
            Operator::Call { function_index } if function_index < self.imports => {
                sink.call(self.first_helper + 2 + function_index);
            }
            Operator::MemorySize { mem } => {
                _ = sink.memory_size(mem).i32_const(OFFSET_PAGES as i32).i32_sub()
            }
            Operator::MemoryInit { .. } => return Err(HostError::new("`memory.init` cannot be moved")),
            _ => self.instruction(operator)?.encode(code),
        }
        Ok(())
    }
}

pub fn moved_data(section: wasmparser::DataSectionReader) -> Result<DataSection, HostError> {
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

/// What stands in for `memory.fill`, and what for `memory.copy`.
pub fn helpers() -> [Function; 2] {
    let (mut fill, mut copy) = (Function::new([]), Function::new([]));
    moved(&mut fill.instructions(), 0).local_get(1).local_get(2).memory_fill(0).end();
    moved(moved(&mut copy.instructions(), 0), 1).local_get(2).memory_copy(0, 0).end();
    [fill, copy]
}

/// For each import its type, and a function that calls it with the true address of its text.
pub fn import_wrappers(original: &Original) -> impl Iterator<Item = (u32, Function)> {
    (0..).zip(&original.import_types).map(|(import, &ty)| {
        let text = u32::from(import == function::PANIC);
        let mut wrapper = Function::new([]);
        let mut sink = wrapper.instructions();
        for parameter in 0..original.types[ty as usize].params().len() as u32 {
            if parameter == text {
                moved(&mut sink, parameter)
            } else {
                sink.local_get(parameter)
            };
        }
        sink.call(import).end();
        (ty, wrapper)
    })
}

/// Pushes the address in a local, moved, or traps if it would wrap around.
fn moved<'s, 'c>(sink: &'s mut InstructionSink<'c>, local: u32) -> &'s mut InstructionSink<'c> {
    sink.local_get(local).i32_const(-(OFFSET as i32)).i32_ge_u().if_(BlockType::Empty).unreachable().end();
    sink.local_get(local).i32_const(OFFSET as i32).i32_add()
}

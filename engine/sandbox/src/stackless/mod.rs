//! Rewrites a module so that some of its functions take none of the host's stack.
//!
//! Such a function becomes a *step*, which runs up to its next call of another, saves its locals in memory, and returns
//! the number of what is to run next. A loop, the *driver*, calls one step after another. Other code enters the steps
//! through a *starter*, a function that starts the driver.
//!
//! This serves [`recursion`] that is too deep for the host, and [`threads`], which stop half-way and go on later.

mod driver;
mod original;
pub mod recursion;
mod relocate;
mod segments;
mod steps;
pub mod threads;

use wasm_encoder::reencode::{self, Reencode, RoundtripReencoder};
use wasm_encoder::{
    CodeSection, ConstExpr, Function, FunctionSection, GlobalSection, GlobalType, Module, RawSection,
    TypeSection, ValType,
};
use wasmparser::Payload;

use crate::HostError;
use original::Original;
use relocate::Relocator;
use segments::Segments;

/// What a step returns to make the driver return.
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

/// The numbers of all that the module gains.
///
/// Its functions are followed by the driver, the helpers of the [`Home`], the steps, and the driver's parts.
/// Its globals are followed by
/// [`Self::frames_end`], one for the home, and those in which arguments and results pass between steps.
struct Plan<'p> {
    original: &'p Original<'p>,
    /// By the position of a body.
    steps: Vec<Option<Step>>,
    /// The global that holds the address after the last saved frame.
    frames_end: u32,
    driver: u32,
    home: Home,
}

/// Where frames are saved.
#[derive(Clone, Copy)]
enum Home {
    /// Below the memory of the original module, which moves up.
    Below(Relocator),
    /// On the heap, together with what the steps would keep on the shadow stack.
    Heap(Segments),
}

#[derive(Clone, Copy)]
struct Step {
    /// Steps of one group call each other through the driver.
    group: usize,
    function: u32,
    /// The number that starts it. Those that follow resume it after each of its calls within the group.
    entry: i32,
    resumptions: usize,
}

/// The functions of the rewritten module, in order.
#[derive(Default)]
struct Functions {
    types: FunctionSection,
    code: CodeSection,
}

impl Functions {
    fn add(&mut self, ty: u32, body: &Function) {
        self.types.function(ty);
        self.code.function(body);
    }
}

impl<'p> Plan<'p> {
    /// `groups` has the group of each body that is to become a step.
    fn new(original: &'p Original, groups: &[Option<usize>], home: Home) -> Self {
        let (mut function, mut entry) = match home {
            Home::Below(relocator) => (relocator.end(), FINISHED + 1),
            Home::Heap(segments) => (segments.end(), segments::LEAVE + 1),
        };
        let steps = groups.iter().zip(&original.bodies).map(|(&group, body)| {
            let resumptions = body.callees.iter().filter(|&&callee| groups[callee] == group).count();
            let step = Step { group: group?, function, entry, resumptions };
            (function, entry) = (function + 1, entry + 1 + resumptions as i32);
            Some(step)
        });
        Self {
            original,
            steps: steps.collect(),
            frames_end: original.globals,
            driver: original.function_count(),
            home,
        }
    }

    /// The type `(i32) -> i32`, of the driver and the steps.
    fn unary(&self) -> u32 {
        self.original.types.len() as u32
    }

    /// The type `(i32, i32, i32)`.
    fn ternary(&self) -> u32 {
        self.unary() + 1
    }

    /// The global for an argument or result.
    fn carrier(&self, position: usize) -> u32 {
        self.frames_end + 2 + position as u32
    }

    fn assemble(&self, functions: &Functions) -> Result<Vec<u8>, HostError> {
        let mut module = Module::new();
        for payload in &self.original.payloads {
            match (payload, self.home) {
                (Payload::TypeSection(section), _) => {
                    let mut types = TypeSection::new();
                    RoundtripReencoder.parse_type_section(&mut types, section.clone())?;
                    types.ty().function([ValType::I32], [ValType::I32]);
                    types.ty().function([ValType::I32; 3], []);
                    module.section(&types)
                }
                (Payload::FunctionSection(_), _) => module.section(&functions.types),
                (Payload::GlobalSection(section), _) => module.section(&self.globals(section.clone())?),
                (Payload::CodeSectionStart { .. }, _) => module.section(&functions.code),
                (Payload::MemorySection(section), Home::Below(relocator)) => {
                    module.section(&relocator.memories(section.clone())?)
                }
                (Payload::DataSection(section), Home::Below(_)) => {
                    module.section(&relocate::moved_data(section.clone())?)
                }
                _ => match payload.as_section() {
                    Some((id, range)) => module.section(&RawSection { id, data: &self.original.wasm[range] }),
                    None => continue,
                },
            };
        }
        Ok(module.finish())
    }

    fn globals(&self, section: wasmparser::GlobalSectionReader) -> Result<GlobalSection, HostError> {
        let mut globals = GlobalSection::new();
        RoundtripReencoder.parse_global_section(&mut globals, section)?;
        let mutable = |val_type| GlobalType { val_type, mutable: true, shared: false };
        for _ in self.frames_end..self.carrier(0) {
            globals.global(mutable(ValType::I32), &ConstExpr::i32_const(0));
        }
        let values = self.original.types.iter().map(|ty| ty.params().len().max(ty.results().len()));
        for _ in 0..values.max().unwrap_or(0) {
            globals.global(mutable(ValType::I64), &ConstExpr::i64_const(0));
        }
        Ok(globals)
    }
}

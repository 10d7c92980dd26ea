//! Reads a module, and turns each function that runs into a flat list of instructions with resolved jumps.

use std::cell::OnceCell;

use wasmparser::{
    BlockType, ConstExpr, DataKind, FuncType, FunctionBody, MemArg, Operator, Parser, Payload, ValType,
};

use crate::Halt;
use crate::arithmetic::{Binary, Unary};
use crate::operators;

#[derive(Default)]
pub struct Module<'m> {
    types: Vec<FuncType>,
    /// The type of each function, imports included.
    function_types: Vec<u32>,
    bodies: Vec<(FunctionBody<'m>, OnceCell<Option<Function>>)>,
    exports: Vec<(&'m str, u32)>,
    /// Their first values.
    pub globals: Vec<u64>,
    pub data: Vec<(u32, &'m [u8])>,
    pub memory_bytes: u64,
}

pub struct Function {
    /// The parameters first.
    pub locals: Vec<ValType>,
    pub code: Vec<Instruction>,
    /// Jumps name a position in this list.
    pub labels: Vec<Label>,
}

#[derive(Clone, Copy)]
pub struct Label {
    pub position: usize,
    /// The number of locals and operands below the values that a jump carries.
    pub height: usize,
    pub carried: usize,
}

pub enum Instruction {
    Plain(Plain),
    Call {
        function: u32,
        may_return: bool,
    },
    /// The body follows. A jump to `end`, which holds [`Instruction::EndOfRound`], starts the next round.
    Loop {
        end: usize,
    },
    EndOfRound,
    /// A `nop`, which precedes unsafe code.
    Unsafe,
    Jump(usize),
    JumpIf {
        label: usize,
        truth: bool,
    },
    /// The last label is the default.
    Switch(Vec<usize>),
    Trap,
}

/// An instruction that goes on to the next.
pub enum Plain {
    Constant(u64),
    Unary(Unary),
    Binary(Binary),
    Select,
    GetLocal(usize),
    TeeLocal(usize),
    GetGlobal(u32),
    /// Zeros fill the rest of the value.
    Load {
        offset: u32,
        bytes: u32,
    },
    Effect(Effect),
}

/// An instruction that leaves no value.
#[derive(Clone, Copy)]
pub enum Effect {
    Drop,
    SetLocal(usize),
    SetGlobal(u32),
    Store { offset: u32, bytes: u32 },
    Copy,
    Fill,
}

impl From<Plain> for Instruction {
    fn from(plain: Plain) -> Self {
        Instruction::Plain(plain)
    }
}

impl From<Effect> for Instruction {
    fn from(effect: Effect) -> Self {
        Plain::Effect(effect).into()
    }
}

impl<'m> Module<'m> {
    pub fn read(wasm: &'m [u8]) -> Result<Self, Halt> {
        let mut module = Module::default();
        for payload in Parser::new(0).parse_all(wasm) {
            match payload? {
                Payload::TypeSection(types) => {
                    module.types = types.into_iter_err_on_gc_types().collect::<Result<_, _>>()?;
                }
                Payload::ImportSection(imports) => {
                    for import in imports.into_imports() {
                        let wasmparser::TypeRef::Func(ty) = import?.ty else { return Err(Halt::GaveUp) };
                        module.function_types.push(ty);
                    }
                }
                Payload::FunctionSection(types) => {
                    module.function_types.extend(types.into_iter().collect::<Result<Vec<_>, _>>()?);
                }
                Payload::MemorySection(memories) => {
                    for memory in memories {
                        module.memory_bytes = memory?.initial * u64::from(mutarium_abi::module::PAGE_BYTES);
                    }
                }
                Payload::GlobalSection(globals) => {
                    for global in globals {
                        module.globals.push(evaluate(&global?.init_expr)?);
                    }
                }
                Payload::ExportSection(exports) => {
                    for export in exports {
                        module.exports.push(export.map(|export| (export.name, export.index))?);
                    }
                }
                Payload::DataSection(segments) => {
                    for segment in segments {
                        let segment = segment?;
                        if let DataKind::Active { offset_expr, .. } = &segment.kind {
                            module.data.push((evaluate(offset_expr)? as u32, segment.data));
                        }
                    }
                }
                Payload::CodeSectionEntry(body) => module.bodies.push((body, OnceCell::new())),
                _ => {}
            }
        }
        Ok(module)
    }

    pub fn export(&self, name: &str) -> Result<u32, Halt> {
        self.exports.iter().find(|export| export.0 == name).map(|export| export.1).ok_or(Halt::GaveUp)
    }

    pub fn type_of(&self, function: u32) -> &FuncType {
        &self.types[self.function_types[function as usize] as usize]
    }

    pub fn function(&self, index: u32) -> Result<&Function, Halt> {
        let imports = self.function_types.len() - self.bodies.len();
        let (body, decoded) = self.bodies.get((index as usize).wrapping_sub(imports)).ok_or(Halt::GaveUp)?;
        decoded.get_or_init(|| Decoder::function(self, index, body).ok()).as_ref().ok_or(Halt::GaveUp)
    }
}

fn evaluate(expression: &ConstExpr) -> Result<u64, Halt> {
    constant(&expression.get_operators_reader().read()?).ok_or(Halt::GaveUp)
}

fn constant(operator: &Operator) -> Option<u64> {
    Some(match *operator {
        Operator::I32Const { value } => (value as u32).into(),
        Operator::I64Const { value } => value as u64,
        Operator::F32Const { value } => value.bits().into(),
        Operator::F64Const { value } => value.bits(),
        _ => return None,
    })
}

struct Decoder<'d> {
    module: &'d Module<'d>,
    function: Function,
    open: Vec<Construct>,
    /// Of the locals and the operands. It means nothing in code that cannot be reached.
    height: usize,
}

/// A block, a loop or an `if` whose end is still to come.
struct Construct {
    /// The label after its end.
    exit: usize,
    kind: ConstructKind,
}

#[derive(Clone, Copy)]
enum ConstructKind {
    Block,
    If { otherwise: usize },
    Loop { start: usize, repeat: usize },
}

impl Decoder<'_> {
    fn function(module: &Module, index: u32, body: &FunctionBody) -> Result<Function, Halt> {
        let ty = module.type_of(index);
        let mut locals = ty.params().to_vec();
        for declaration in body.get_locals_reader()? {
            let (count, ty) = declaration?;
            locals.extend(std::iter::repeat_n(ty, count as usize));
        }
        let height = locals.len();
        let function = Function { locals, code: Vec::new(), labels: Vec::new() };
        let mut decoder = Decoder { module, function, open: Vec::new(), height };
        let exit = decoder.label(0, ty.results().len());
        decoder.open.push(Construct { exit, kind: ConstructKind::Block });
        for operator in body.get_operators_reader()? {
            decoder.operator(&operator?)?;
        }
        Ok(decoder.function)
    }

    fn operator(&mut self, operator: &Operator) -> Result<(), Halt> {
        use Operator::*;
        let (instruction, taken, given) = match *operator {
            Nop => (Instruction::Unsafe, 0, 0),
            Block { .. } | Loop { .. } | If { .. } | Else | End => return self.structure(operator),
            Unreachable => {
                if let Some(Instruction::Call { may_return, .. }) = self.function.code.last_mut() {
                    *may_return = false;
                }
                (Instruction::Trap, 0, 0)
            }
            Br { relative_depth } => (Instruction::Jump(self.target(relative_depth)), 0, 0),
            BrIf { relative_depth } => {
                (Instruction::JumpIf { label: self.target(relative_depth), truth: true }, 1, 0)
            }
            BrTable { ref targets } => {
                let depths = targets.targets().chain([Ok(targets.default())]);
                let labels = depths.map(|depth| depth.map(|depth| self.target(depth)));
                (Instruction::Switch(labels.collect::<Result<_, _>>()?), 1, 0)
            }
            Return => (Instruction::Jump(self.open[0].exit), 0, 0),
            Call { function_index } => {
                let ty = self.module.type_of(function_index);
                (
                    Instruction::Call { function: function_index, may_return: true },
                    ty.params().len(),
                    ty.results().len(),
                )
            }
            Drop => (Effect::Drop.into(), 1, 0),
            Select | TypedSelect { .. } => (Plain::Select.into(), 3, 1),
            LocalGet { local_index } => (Plain::GetLocal(local_index as usize).into(), 0, 1),
            LocalSet { local_index } => (Effect::SetLocal(local_index as usize).into(), 1, 0),
            LocalTee { local_index } => (Plain::TeeLocal(local_index as usize).into(), 1, 1),
            GlobalGet { global_index } => (Plain::GetGlobal(global_index).into(), 0, 1),
            GlobalSet { global_index } => (Effect::SetGlobal(global_index).into(), 1, 0),
            MemoryCopy { .. } => (Effect::Copy.into(), 3, 0),
            MemoryFill { .. } => (Effect::Fill.into(), 3, 0),
            I32Load8U { memarg } | I64Load8U { memarg } => (load(memarg, 1), 1, 1),
            I32Load16U { memarg } | I64Load16U { memarg } => (load(memarg, 2), 1, 1),
            I32Load { memarg } | F32Load { memarg } | I64Load32U { memarg } => (load(memarg, 4), 1, 1),
            I64Load { memarg } | F64Load { memarg } => (load(memarg, 8), 1, 1),
            I32Load8S { memarg } => return self.each(&[I32Load8U { memarg }, I32Extend8S]),
            I32Load16S { memarg } => return self.each(&[I32Load16U { memarg }, I32Extend16S]),
            I64Load8S { memarg } => return self.each(&[I64Load8U { memarg }, I64Extend8S]),
            I64Load16S { memarg } => return self.each(&[I64Load16U { memarg }, I64Extend16S]),
            I64Load32S { memarg } => return self.each(&[I64Load32U { memarg }, I64Extend32S]),
            I32Store8 { memarg } | I64Store8 { memarg } => (store(memarg, 1), 2, 0),
            I32Store16 { memarg } | I64Store16 { memarg } => (store(memarg, 2), 2, 0),
            I32Store { memarg } | F32Store { memarg } | I64Store32 { memarg } => (store(memarg, 4), 2, 0),
            I64Store { memarg } | F64Store { memarg } => (store(memarg, 8), 2, 0),
            _ => match (constant(operator), operators::unary(operator), operators::binary(operator)) {
                (Some(bits), ..) => (Plain::Constant(bits).into(), 0, 1),
                (_, Some(unary), _) => (Plain::Unary(unary).into(), 1, 1),
                (.., Some(binary)) => (Plain::Binary(binary).into(), 2, 1),
                _ => return Err(Halt::GaveUp),
            },
        };
        self.height = self.height.saturating_sub(taken) + given;
        self.push(instruction);
        Ok(())
    }

    fn each(&mut self, operators: &[Operator]) -> Result<(), Halt> {
        operators.iter().try_for_each(|operator| self.operator(operator))
    }

    fn structure(&mut self, operator: &Operator) -> Result<(), Halt> {
        if let Operator::Block { blockty } | Operator::Loop { blockty } | Operator::If { blockty } = *operator
        {
            let (params, results) = match blockty {
                BlockType::Empty => (0, 0),
                BlockType::Type(_) => (0, 1),
                BlockType::FuncType(ty) => {
                    let ty = &self.module.types[ty as usize];
                    (ty.params().len(), ty.results().len())
                }
            };
            let kind = match operator {
                Operator::If { .. } => {
                    self.height = self.height.saturating_sub(1);
                    let otherwise = self.label(params, params);
                    self.push(Instruction::JumpIf { label: otherwise, truth: false });
                    ConstructKind::If { otherwise }
                }
                Operator::Loop { .. } => {
                    let start = self.function.code.len();
                    self.push(Instruction::Trap);
                    ConstructKind::Loop { start, repeat: self.label(params, params) }
                }
                _ => ConstructKind::Block,
            };
            let exit = self.label(params, results);
            self.open.push(Construct { exit, kind });
            return Ok(());
        }
        let Construct { exit, kind } = self.open.pop().ok_or(Halt::GaveUp)?;
        match kind {
            ConstructKind::Block => {}
            ConstructKind::If { otherwise } if matches!(operator, Operator::Else) => {
                self.push(Instruction::Jump(exit));
                self.place(otherwise);
                self.open.push(Construct { exit, kind: ConstructKind::Block });
                return Ok(());
            }
            ConstructKind::If { otherwise } => self.place(otherwise),
            ConstructKind::Loop { start, repeat } => {
                self.push(Instruction::Jump(exit));
                self.place(repeat);
                self.function.code[start] = Instruction::Loop { end: self.function.code.len() };
                self.push(Instruction::EndOfRound);
            }
        }
        self.place(exit);
        Ok(())
    }

    /// A label of a construct that takes `params` of the present operands.
    fn label(&mut self, params: usize, carried: usize) -> usize {
        self.function.labels.push(Label { position: 0, height: self.height.saturating_sub(params), carried });
        self.function.labels.len() - 1
    }

    fn place(&mut self, label: usize) {
        let label = &mut self.function.labels[label];
        label.position = self.function.code.len();
        self.height = label.height + label.carried;
    }

    fn target(&self, depth: u32) -> usize {
        let construct = &self.open[self.open.len() - 1 - depth as usize];
        match construct.kind {
            ConstructKind::Loop { repeat, .. } => repeat,
            ConstructKind::Block | ConstructKind::If { .. } => construct.exit,
        }
    }

    fn push(&mut self, instruction: Instruction) {
        self.function.code.push(instruction);
    }
}

fn load(access: MemArg, bytes: u32) -> Instruction {
    Plain::Load { offset: access.offset as u32, bytes }.into()
}

fn store(access: MemArg, bytes: u32) -> Instruction {
    Effect::Store { offset: access.offset as u32, bytes }.into()
}

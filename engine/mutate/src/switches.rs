//! The code at a site: it marks the site as reached, and does what the chosen mutant does.

use crate::additions::Additions;
use crate::input::Body;
use crate::{Error, Splice};
use indexmap::IndexSet;
use mutarium_abi::arithmetic::{Operation, SCRATCH_LOCALS, Surroundings};
use mutarium_abi::module::global;
use mutarium_abi::site::Switch;
use mutarium_abi::{BinaryOp, Description, Mark, Placement, Scalar};
use wasm_encoder::{Function, InstructionSink, MemArg, ValType};

pub fn splice(
    body: &Body,
    placement: &Placement,
    description: &Description,
    is_active: &dyn Fn(u32) -> bool,
    additions: &mut Additions,
) -> Result<Splice, Error> {
    let range = placement.range.start as usize..placement.range.end as usize;
    let (original, table) = (body.part(range.clone())?, &description.sites);
    let mut code = Vec::new();
    let first_mark = additions.globals.first_mark;
    let mark = |code: &mut Vec<u8>, index: u32| {
        if description.landmarks.uses_unsafe {
            let word = first_mark + index / u64::BITS;
            InstructionSink::new(code)
                .global_get(word)
                .i64_const(1 << (index % u64::BITS))
                .i64_or()
                .global_set(word);
            return;
        }
        let byte = MemArg { offset: 0, align: 0, memory_index: 0 };
        InstructionSink::new(code)
            .i32_const((description.marks + index) as i32)
            .i32_const(1)
            .i32_store8(byte);
    };
    let chosen = additions.globals.mutant;
    let is_chosen = |code: &mut Vec<u8>, mutant: u32| {
        InstructionSink::new(code).global_get(chosen).i32_const(mutant as i32).i32_eq();
    };
    match placement.mark {
        Mark::Counter(counter) => mark(&mut code, table.counter_mark(counter)),
        Mark::Guard(mutant) => {
            let site = table.mutants[mutant as usize].site;
            let mut siblings = table.sites[site as usize].mutants.clone();
            if siblings.find(|&sibling| table.mutants[sibling as usize].switch == Switch::Guard)
                == Some(mutant)
            {
                mark(&mut code, site);
            }
            if is_active(mutant) { is_chosen(&mut code, mutant) } else { code.extend(original) }
        }
        Mark::Site { site, operation, location } => {
            mark(&mut code, site);
            let (operands, result) = (operands(operation), operation.result().values());
            let mut open_blocks = 0;
            for mutant in table.sites[site as usize].mutants.clone().filter(|&mutant| is_active(mutant)) {
                let switch = table.mutants[mutant as usize].switch;
                let Some(replacement) = Replacement::of(operation, switch, description) else { continue };
                is_chosen(&mut code, mutant);
                InstructionSink::new(&mut code).if_(additions.block_type(&operands, result));
                if replacement.code.len() <= 1 {
                    code.extend(replacement.code);
                } else {
                    // Checked arithmetic is long, so all sites share one copy.
                    let shared = additions.function(&operands, result, replacement.into_function());
                    let mut sink = InstructionSink::new(&mut code);
                    sink.i32_const(location as i32).global_set(global::LOCATION).call(shared);
                }
                InstructionSink::new(&mut code).else_();
                open_blocks += 1;
            }
            code.extend(original);
            (0..open_blocks).for_each(|_| _ = InstructionSink::new(&mut code).end());
        }
    }
    Ok(Splice { range, code })
}

fn operands(operation: Operation) -> Vec<ValType> {
    match operation {
        Operation::Unary { ty, .. } => ty.values().to_vec(),
        Operation::Binary { left, right, .. } => [left.values(), right.values()].concat(),
    }
}

/// The instructions that a mutant has in place of an operation.
pub struct Replacement<'d> {
    pub code: Vec<u8>,
    operand_count: u32,
    scratch: IndexSet<(ValType, usize)>,
    description: &'d Description,
}

impl<'d> Replacement<'d> {
    /// Nothing for a mutant that is switched on elsewhere.
    pub fn of(original: Operation, switch: Switch, description: &'d Description) -> Option<Replacement<'d>> {
        let mut replacement = Replacement {
            code: Vec::new(),
            operand_count: operands(original).len() as u32,
            scratch: IndexSet::with_capacity(SCRATCH_LOCALS),
            description,
        };
        match (original, switch) {
            (Operation::Binary { left, right, .. }, Switch::Instruction(op)) => {
                let mut code = Vec::new();
                Operation::Binary { op, left, right }.emit(None, &mut code, &mut replacement);
                Some(Replacement { code, ..replacement })
            }
            (Operation::Unary { .. }, Switch::Omit) => Some(replacement),
            _ => None,
        }
    }

    fn into_function(self) -> Function {
        let mut function = Function::new_with_locals_types(self.scratch.iter().map(|&(ty, _)| ty));
        (0..self.operand_count).for_each(|operand| _ = function.instructions().local_get(operand));
        function.raw(self.code).instructions().end();
        function
    }
}

impl Surroundings for Replacement<'_> {
    fn scratch(&mut self, ty: ValType, nth: usize) -> u32 {
        self.operand_count + self.scratch.insert_full((ty, nth)).0 as u32
    }

    fn helper(&mut self, ty: Scalar, op: BinaryOp) -> u32 {
        self.description.helper(ty, op).expect("a site comes with the helpers of all its replacements")
    }

    fn unwinds(&self) -> bool {
        self.description.unwinds
    }

    fn wraps(&self) -> bool {
        self.description.wraps
    }
}

//! Copies a function's body, adding counters and the guards of its mutants.

use std::collections::HashMap;

use mutarium_abi::operator::OperatorSet;
use mutarium_abi::site::{self, Counter, Mutant, Site, SiteKind, Switch};
use mutarium_abi::{Description, Mark, Placement};
use mutarium_ir::{Diagnostic, Span};
use wasm_encoder::reencode::Reencode;
use wasm_encoder::{BlockType, Encode, InstructionSink, TypeSection};
use wasmparser::Operator as Wasm;

use crate::layout::Layout;
use crate::operators::{self, Mutable};
use crate::read::Function;
use crate::{error, unsupported};

pub struct Copier<'a> {
    pub text: &'a str,
    pub operators: OperatorSet,
    pub layout: Layout,
    pub types: TypeSection,
    pub description: Description,
    /// The opcodes of the replacements so far, kept because finding one takes a run of the assembler.
    pub opcodes: HashMap<String, u8>,
}

/// The instructions of the function at hand.
struct Code {
    index: u32,
    bytes: Vec<u8>,
}

impl Copier<'_> {
    pub fn copy(
        &mut self,
        function: &Function,
        index: u32,
    ) -> Result<wasm_encoder::Function, Box<Diagnostic>> {
        let written = &function.written;
        let is_test = function.test_names().next().is_some();
        let mut code = Code { index, bytes: Vec::new() };
        let (mut starts_block, mut decisions) = (true, 0);
        for (position, instruction) in
            function.body.get_operators_reader().into_iter().flatten().flatten().enumerate()
        {
            let span = written.instructions.get(position).copied().unwrap_or(written.span);
            let is_delimiter = matches!(instruction, Wasm::Else | Wasm::End);
            if !is_test && !is_delimiter {
                self.count(&mut code, span, std::mem::take(&mut starts_block));
            }
            decisions += match &instruction {
                Wasm::If { .. } | Wasm::BrIf { .. } => 1,
                Wasm::BrTable { targets } => targets.len(),
                _ => 0,
            };
            starts_block |= is_delimiter
                || matches!(
                    instruction,
                    Wasm::Loop { .. }
                        | Wasm::If { .. }
                        | Wasm::BrIf { .. }
                        | Wasm::Br { .. }
                        | Wasm::BrTable { .. }
                        | Wasm::Return
                );
            let mnemonic = &self.text[span.start as usize..span.end as usize];
            let mutable = operators::mutable(mnemonic).filter(|_| !is_test && !is_delimiter);
            let guards = mutable.map_or(0, |mutable| self.open_guards(&mut code, span, mnemonic, mutable));
            self.instruction(&mut code.bytes, instruction, span)?;
            (0..guards).for_each(|_| wasm_encoder::Instruction::End.encode(&mut code.bytes));
        }
        if !is_test {
            let name = written.name.clone().or(function.exports.first().map(|name| name.to_string()));
            self.description.sites.functions.push(site::Function {
                name: name.unwrap_or_else(|| format!("function {}", index - Layout::FIRST_FUNCTION)),
                range: written.span.start..written.span.end,
                complexity: Some(1 + decisions),
                test_build: None,
            });
        }
        let mut copy = self
            .layout
            .new_function_with_parsed_locals(&function.body)
            .map_err(|found| error(written.span, found))?;
        copy.raw(code.bytes);
        Ok(copy)
    }

    fn place(&mut self, code: &Code, start: usize, mark: Mark) {
        self.description.placements.push(Placement {
            function: code.index,
            range: start as u32..code.bytes.len() as u32,
            mark,
        });
    }

    /// Adds the instruction's line to the counter of its block.
    fn count(&mut self, code: &mut Code, span: Span, starts_block: bool) {
        if starts_block {
            self.place(code, code.bytes.len(), Mark::Counter(self.description.sites.counters.len() as u32));
            self.description.sites.counters.push(Counter::default());
        }
        self.description
            .sites
            .counters
            .last_mut()
            .into_iter()
            .for_each(|counter| counter.lines.push(span.start));
    }

    /// Writes `if guard { replacement } else {` for each mutant, and gives their number.
    fn open_guards(&mut self, code: &mut Code, span: Span, mnemonic: &str, mut mutable: Mutable) -> usize {
        mutable.replacements.retain(|(operator, _)| self.operators.contains(*operator));
        let (count, table) = (mutable.replacements.len(), &mut self.description.sites);
        if count == 0 {
            return 0;
        }
        let (site, first) = (table.sites.len() as u32, table.mutants.len() as u32);
        table.sites.push(Site {
            range: span.start..span.end,
            kind: if mutable.operands.len() == 1 { SiteKind::Unary } else { SiteKind::Binary },
            function: Some(table.functions.len() as u32),
            mutants: first..first + count as u32,
            is_constant: false,
        });
        let block = BlockType::FunctionType(self.types.len());
        self.types.ty().function(mutable.operands, [mutable.result]);
        for ((operator, replacement), mutant) in mutable.replacements.into_iter().zip(first..) {
            let start = code.bytes.len();
            InstructionSink::new(&mut code.bytes).i32_const(0);
            self.place(code, start, Mark::Guard(mutant));
            InstructionSink::new(&mut code.bytes).if_(block);
            code.bytes.push(
                *self.opcodes.entry(replacement.clone()).or_insert_with_key(|name| operators::opcode(name)),
            );
            InstructionSink::new(&mut code.bytes).else_();
            let (range, description) =
                (span.start..span.end, format!("replace `{mnemonic}` with `{replacement}`"));
            self.description.sites.mutants.push(Mutant {
                site,
                operator,
                range,
                replacement,
                description,
                switch: Switch::Guard,
                ignored: None,
            });
        }
        count
    }

    fn instruction(
        &mut self,
        code: &mut Vec<u8>,
        instruction: Wasm,
        span: Span,
    ) -> Result<(), Box<Diagnostic>> {
        let mut sink = InstructionSink::new(code);
        match instruction {
            Wasm::MemorySize { .. } => sink.i32_const(self.layout.pages as i32),
            Wasm::MemoryFill { .. } => sink.call(self.layout.fill()),
            Wasm::MemoryCopy { .. } => sink.call(self.layout.copy()),
            // The effects of these instructions could not be undone between two tests.
            Wasm::MemoryGrow { .. }
            | Wasm::MemoryInit { .. }
            | Wasm::DataDrop { .. }
            | Wasm::TableSet { .. }
            | Wasm::TableGrow { .. }
            | Wasm::TableFill { .. }
            | Wasm::TableCopy { .. }
            | Wasm::TableInit { .. }
            | Wasm::ElemDrop { .. } => {
                return Err(unsupported(
                    span,
                    &format!("`{}`", &self.text[span.start as usize..span.end as usize]),
                ));
            }
            other => {
                self.layout.instruction(other).map_err(|found| error(span, found))?.encode(code);
                return Ok(());
            }
        };
        Ok(())
    }
}

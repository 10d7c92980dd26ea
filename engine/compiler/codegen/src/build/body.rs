//! Translates a body: its locals, statements and jumps.

use super::constant::scalar_values;
use super::place::{Home, Storage};
use super::unwind::Landing;
use super::{Builder, usage};
use crate::layout::Layout;
use crate::lir::{BlockId, Class, Op, Value};
use index_vec::{IndexVec, index_vec};
use mutarium_abi::{BinaryOp, Scalar};
use mutarium_ir::mir::{self, Constant, Operand, Rvalue, StatementKind, Terminator, Unwind};
use mutarium_ir::{DefId, DefKind, Lang, Ty, TyKind, Tys};
use std::rc::Rc;

impl Builder<'_, '_> {
    /// Builds code that returns the body's result, or that leaves the result at the address `storage`.
    pub fn body(&mut self, def: DefId, args: &Tys, storage: Option<u32>) {
        let (machine, program) = (self.instances.layouts.state_machine(def), self.instances.program);
        let cleaned = if machine.is_some() { None } else { self.instances.body_with_cleanups(def) };
        let body = machine.as_ref().map(|machine| &machine.body).or(cleaned.as_deref());
        let body = body.unwrap_or(self.instances.body(def));
        let future = machine.as_ref().map(|_| Ty::new(TyKind::Closure(def, args.clone())));
        self.args = args.clone();
        self.checks_pointers = !def.is_std();
        self.may_be_constant = match &program.def(def).kind {
            DefKind::Function(function) => function.is_const,
            kind => !matches!(kind, DefKind::Closure),
        };
        let is_mutable = matches!(program.def(def).kind, DefKind::Static { is_mutable: true });
        let aliases = self.declare_locals(body, storage, is_mutable, future);
        if self.stops_at_missing_type(def) {
            return self.function.end(Op::Unreachable, &[], &[]);
        }
        if program.stops_unwinding(def) {
            self.abort_when_panic_leaves();
        }
        let has_own_locations = program.has_source(def) && !program.tracks_caller(def);
        if program.has_source(def) && !has_own_locations {
            self.caller_location = Some(self.panic_location());
        }
        if self.checks_pointers && self.instances.uses_unsafe {
            self.mark_if_unsafe(body);
        }
        let first = self.function.blocks.next_idx();
        self.function.blocks.resize_with(first.index() + body.blocks.len(), Default::default);
        self.function.goto(first);
        // Each block comes after one that leads to it.
        let mut is_reached = index_vec![false; body.blocks.len()];
        is_reached[mir::ENTRY] = true;
        let counted = self.counted_blocks(def, body);
        for (id, block) in body.blocks.iter_enumerated() {
            self.function.current = first + id.index();
            if !is_reached[id] {
                self.function.end(Op::Unreachable, &[], &[]);
                continue;
            }
            self.function.blocks[first + id.index()].instructions.reserve(2 * block.statements.len() + 1);
            if counted.contains(&id) {
                self.mind_turn(Lang::CountRound);
            }
            for statement in &block.statements {
                if self.instances.must_stop() {
                    return;
                }
                self.location = has_own_locations.then_some(statement.span.location());
                (self.zero_or_one, self.decided) = (None, None);
                self.guarded_statement(statement, first, &aliases);
            }
            if self.instances.must_stop() {
                return;
            }
            let decided = self.decided_jump(&block.terminator);
            let terminator = decided.as_ref().unwrap_or(&block.terminator);
            terminator.successors().chain(body.cleanups(id)).for_each(|next| is_reached[next] = true);
            self.terminator(body, terminator, first, storage.is_some());
            (self.zero_or_one, self.decided) = (None, None);
        }
    }

    /// Decides a branch on a fact such as `intrinsics::unwinds` at once, so that a program pays nothing for the other side.
    fn decided_jump(&mut self, terminator: &Terminator) -> Option<Terminator> {
        let (register, holds) = self.decided?;
        let Terminator::If { condition, then, otherwise } = terminator else { return None };
        let condition = self.operand(condition);
        let target = if holds { then } else { otherwise };
        (self.read_first(&condition) == register).then_some(Terminator::Goto(*target))
    }

    /// Writes a statement with its way out for a panic. The body's blocks are numbered from `first`.
    fn guarded_statement(
        &mut self,
        statement: &mir::Statement,
        first: BlockId,
        aliases: &IndexVec<mir::Local, bool>,
    ) {
        if statement.kind.may_panic() {
            self.restore_caller_location();
        }
        self.landing = match statement.unwind {
            Unwind::Continue => Landing::Caller,
            Unwind::Cleanup(block) => Landing::Block(first + block.index()),
            Unwind::Abort => return self.clean_up(|builder| builder.statement(&statement.kind, aliases)),
        };
        self.statement(&statement.kind, aliases);
    }

    /// Gives each local its storage. Returns which locals are just another name for a constant's memory.
    fn declare_locals(
        &mut self,
        body: &mir::Body,
        storage: Option<u32>,
        is_mutable: bool,
        future: Option<Ty>,
    ) -> IndexVec<mir::Local, bool> {
        let saved = future.map(|future| self.instances.layouts.offsets_in(&future));
        let mut aliases = IndexVec::with_capacity(body.locals.len());
        self.locals.reserve(body.locals.len());
        for ((local, declaration), usage) in body.locals.iter_enumerated().zip(usage::of_locals(body)) {
            let layout = self.instantiate(&declaration.ty);
            let is_final = usage.changes == 1 && !layout.has_cell;
            let is_variable = local.raw() > body.argument_count;
            let alias = match usage.value {
                Some(Rvalue::Use(Operand::Constant(Constant::Item(def, args), _)))
                    if is_variable && is_final && layout.pieces.is_none() =>
                {
                    let (program, resolved) = (self.instances.program, self.resolve_constant(*def, args));
                    let compiled = resolved.filter(|&(def, _)| program.gap(def).is_none());
                    compiled.map(|(def, args)| self.instances.storage(def, &args))
                }
                _ => None,
            };
            aliases.push(alias.is_some());
            let address = alias.or(storage.filter(|_| local == mir::RETURN)).or_else(|| {
                declaration.is_promoted.then(|| self.instances.data.reserve(layout.size, layout.align))
            });
            let place = match address {
                Some(address) => Storage::new(
                    layout,
                    Home::Memory { base: Value::word(address), is_final: is_final && !is_mutable },
                ),
                None if let Some(&offset) = saved.as_ref().and_then(|saved| saved.get(&local)) => {
                    self.in_future(&layout, offset)
                }
                None if local == mir::RETURN => self.result_place(layout, usage.needs_address),
                None if is_variable => self.variable(layout, usage.needs_address),
                None => self.parameter(layout, usage.needs_address),
            };
            self.locals.push(place);
        }
        aliases
    }

    pub fn variable(&mut self, layout: Rc<Layout>, needs_address: bool) -> Storage {
        match layout.metadata {
            Some(kind) => {
                let metadata = Some(self.function.new_register(kind.class()));
                Storage { metadata, ..Storage::at(layout, self.function.new_register(Class::I32)) }
            }
            None if needs_address => self.slot(layout),
            None => self.temporary(layout),
        }
    }

    fn statement(&mut self, statement: &StatementKind, aliases: &IndexVec<mir::Local, bool>) {
        match statement {
            StatementKind::Assign(place, Rvalue::Use(constant))
                if aliases[place.local] && place.projection.is_empty() =>
            {
                self.operand(constant);
            }
            StatementKind::Assign(place, value) => {
                let target = self.place(place);
                self.assign(&target, value);
            }
            StatementKind::Call { callee, args, result, .. } => {
                let callee = self.operand(callee);
                let arguments: Vec<Storage> = args.iter().map(|argument| self.argument(argument)).collect();
                let result = self.place(result);
                self.call_value(&callee, &arguments, &result);
            }
            StatementKind::Drop(place) => {
                let place = self.place(place);
                self.drop(&place);
            }
            StatementKind::FreeBox(place) => {
                let place = self.place(place);
                self.call_drop_method(&place);
            }
            StatementKind::BoundsCheck { index, len } => self.bounds_check(index, len),
            StatementKind::Count(counter) => self.function.push(Op::Count(counter.raw()), &[], &[]),
            StatementKind::StorageDead(_) | StatementKind::Inspect(_) | StatementKind::Ascribe(..) => {}
        }
    }

    fn bounds_check(&mut self, index: &Operand, len: &Operand) {
        let (index, len) = (self.operand(index), self.operand(len));
        let (index, len) = (self.read_first(&index), self.read_first(&len));
        let is_outside = self.function.binary(Scalar::U64, BinaryOp::Ge, index, len);
        let (outside, inside) = (self.function.new_block(), self.function.new_block());
        self.function.branch(is_outside, outside, inside);
        self.function.current = outside;
        self.call_library(self.instances.program.lang(Lang::PanicBounds), &[index, len], &[]);
        self.function.end(Op::Unreachable, &[], &[]);
        self.function.current = inside;
    }

    /// The body's blocks are numbered from `first`.
    fn terminator(&mut self, body: &mir::Body, terminator: &Terminator, first: BlockId, is_stored: bool) {
        let block = |target: &mir::BlockId| first + target.index();
        match terminator {
            Terminator::Goto(target) => self.function.goto(block(target)),
            Terminator::If { condition, then, otherwise } => {
                let condition = self.operand(condition);
                let condition = self.read_first(&condition);
                self.function.branch(condition, block(then), block(otherwise));
            }
            Terminator::Switch { value, cases, otherwise } => {
                let rest = &body.blocks[*otherwise];
                let is_exhaustive =
                    rest.statements.is_empty() && matches!(rest.terminator, Terminator::Unreachable);
                let cases: Vec<_> = cases.iter().map(|(bits, target)| (*bits, block(target))).collect();
                let value = self.operand(value);
                self.switch(&value, &cases, block(otherwise), is_exhaustive);
            }
            Terminator::Suspend(_) => unreachable!("a state machine does not suspend"),
            Terminator::Return if is_stored => self.return_nothing(),
            Terminator::Return => self.return_from(&self.locals[mir::RETURN].clone()),
            Terminator::Unreachable => self.function.end(Op::Unreachable, &[], &[]),
            Terminator::Resume => self.resume_unwinding(),
        }
    }

    fn switch(
        &mut self,
        place: &Storage,
        cases: &[(u128, BlockId)],
        otherwise: BlockId,
        is_exhaustive: bool,
    ) {
        let ty = place.layout.scalar().unwrap_or(Scalar::U32);
        let values = self.read(place);
        if let [value] = values[..] {
            let held = |&(bits, target): &(u128, _)| Some((scalar_values(ty, bits)[0].bits()?, target));
            let cases: Vec<_> = cases.iter().filter_map(held).collect();
            if self.zero_or_one == Some(value) {
                let target = |bits| cases.iter().find(|case| case.0 == bits).map_or(otherwise, |case| case.1);
                return self.function.branch(value, target(1), target(0));
            }
            return self.function.switch(value, &cases, (!is_exhaustive).then_some(otherwise));
        }
        for &(bits, target) in cases {
            let matches = self.all_equal(&values, &scalar_values(ty, bits));
            let next = self.function.new_block();
            self.function.branch(matches, target, next);
            self.function.current = next;
        }
        self.function.goto(otherwise);
    }
}

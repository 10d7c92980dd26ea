//! Adds the probes that show what a survivor's site computes and what its function returns.
//!
//! A probe is a call of the library's `observe`, which prints a value if the host has asked to watch that site or
//! function.

use mutarium_abi::probe;
use mutarium_abi::site::SiteTable;
use mutarium_ir::mir::{
    Block, Body, Constant, ENTRY, Local, LocalDecl, Operand, Place, Projection, RETURN, Rvalue, Statement,
    StatementKind, Terminator, Unwind,
};
use mutarium_ir::program::Bodies;
use mutarium_ir::signature::TraitRef;
use mutarium_ir::{DefKind, IntTy, Lang, Mutability, Program, Ty, TyKind};
use mutarium_types::Oracle;

/// How far a struct or tuple without `Debug` is taken apart to find fields that have it.
const DEEPEST_FIELD: u32 = 3;

struct Prober<'a> {
    oracle: Oracle<'a>,
    body: &'a mut Body,
    /// The new statements of the block at hand.
    statements: Vec<Statement>,
}

/// Probes `sites`, which are in order, and the functions that hold them.
pub fn add(program: &Program, bodies: &mut Bodies, table: &SiteTable, sites: &[u32]) {
    if sites.is_empty() {
        return;
    }
    let mut functions: Vec<u32> =
        sites.iter().filter_map(|&site| table.sites[site as usize].function).collect();
    functions.dedup();
    for (&def, body) in bodies {
        // The calls of an `async` function do not nest, and all that they return is a future.
        let is_function = matches!(&program.def(def).kind, DefKind::Function(function) if !function.is_async);
        let range = |function: u32| &table.functions[function as usize].range;
        let name = program.def(def).span.start;
        let innermost = (0..table.functions.len() as u32).filter(|&function| range(function).contains(&name));
        let function = innermost.min_by_key(|&function| range(function).len());
        let function = function.filter(|function| is_function && functions.contains(function));
        Prober { oracle: Oracle::within(program, program.body_owner(def)), body, statements: Vec::new() }
            .probe(sites, function);
    }
}

impl Prober<'_> {
    fn probe(mut self, sites: &[u32], function: Option<u32>) {
        let mut results = vec![(probe::RETURNED, Place::from(RETURN))];
        if let Some(function) = function {
            self.signal(function, probe::ENTERED);
            results.extend(self.keep_mutable_arguments().into_iter().map(|target| (probe::CHANGED, target)));
        }
        self.statements.append(&mut self.body.blocks[ENTRY].statements);
        self.body.blocks[ENTRY].statements = std::mem::take(&mut self.statements);
        for block in self.body.blocks.indices() {
            for statement in std::mem::take(&mut self.body.blocks[block].statements) {
                self.statement(statement, sites);
            }
            if let (Terminator::Return, Some(function)) = (&self.body.blocks[block].terminator, function) {
                for (label, place) in &results {
                    self.observe_parts(probe::function_subject(function), label, place.clone(), 0);
                }
                self.signal(function, probe::EXITED);
            }
            self.body.blocks[block].statements = std::mem::take(&mut self.statements);
        }
        if let Some(function) = function.filter(|_| self.body.has_cleanups) {
            self.signal_exit_by_panic(function);
        }
    }

    /// A test can go on after a panic, so each call that was entered must be seen to end.
    fn signal_exit_by_panic(&mut self, function: u32) {
        let exit = self.body.blocks.next_idx();
        for block in &mut self.body.blocks {
            for statement in &mut block.statements {
                if statement.unwind == Unwind::Continue && statement.kind.may_panic() {
                    statement.unwind = Unwind::Cleanup(exit);
                }
            }
            if let Terminator::Resume = block.terminator {
                block.terminator = Terminator::Goto(exit);
            }
        }
        self.signal(function, probe::EXITED);
        let mut statements = std::mem::take(&mut self.statements);
        statements.iter_mut().for_each(|statement| statement.unwind = Unwind::Abort);
        self.body.blocks.push(Block { statements, terminator: Terminator::Resume, span: self.body.span });
    }

    /// Copies each mutable reference among the arguments, since the body may move it, and returns the places that
    /// they point to.
    fn keep_mutable_arguments(&mut self) -> Vec<Place> {
        let mut targets = Vec::new();
        for argument in (1..=self.body.argument_count).map(Local::from_raw) {
            let ty = self.body.locals[argument].ty.clone();
            if matches!(ty.kind(), TyKind::Ref(_, Mutability::Mutable, _)) {
                let local = self.assign(ty, Rvalue::Use(Operand::Copy(argument.into())));
                targets.push(Place { local, projection: vec![Projection::Deref] });
            }
        }
        targets
    }

    fn statement(&mut self, statement: Statement, sites: &[u32]) {
        let (place, site, operands) = match &statement.kind {
            StatementKind::Assign(place, Rvalue::Binary { op, left, right, site: Some(site) }) => {
                (place.clone(), site.raw(), vec![(probe::LEFT, left), (op.symbol(), right)])
            }
            StatementKind::Assign(place, Rvalue::Unary { site: Some(site), .. }) => {
                (place.clone(), site.raw(), Vec::new())
            }
            _ => return self.statements.push(statement),
        };
        if sites.binary_search(&site).is_err() {
            return self.statements.push(statement);
        }
        for (label, operand) in operands {
            let copy = match operand {
                Operand::Copy(place) | Operand::Move(place) => Operand::Copy(place.clone()),
                Operand::Constant(..) => operand.clone(),
            };
            let local = self.assign(self.body.operand_ty(operand), Rvalue::Use(copy));
            self.observe(site, label, local.into());
        }
        self.statements.push(statement);
        self.observe(site, probe::COMPUTED, place);
    }

    fn signal(&mut self, function: u32, label: &str) {
        let nothing =
            self.assign(Ty::bool(), Rvalue::Use(Operand::Constant(Constant::Scalar(0), Ty::bool())));
        self.observe(probe::function_subject(function), label, nothing.into());
    }

    fn observe_parts(&mut self, subject: u32, label: &str, place: Place, depth: u32) {
        let (program, ty) = (self.oracle.program, self.body.place_ty(&place));
        let has_fields = match ty.kind() {
            TyKind::Adt(def, _) => !def.is_std() && !program.adt(*def).is_enum && !program.adt(*def).is_union,
            kind => matches!(kind, TyKind::Tuple(_)),
        };
        if !has_fields
            || depth == DEEPEST_FIELD
            || self.oracle.holds(&TraitRef::new(program.lang(Lang::Debug), [ty.clone()]))
        {
            if !ty.is_never() {
                self.observe(subject, label, place);
            }
            return;
        }
        for (ty, index) in self.oracle.fields(&ty, 0).into_iter().zip(0..) {
            let mut field = place.clone();
            field.projection.push(Projection::Field { variant: 0, index, ty });
            self.observe_parts(subject, label, field, depth + 1);
        }
    }

    /// Passes a reference to a reference, since only a sized type can be seen as `dyn Debug`.
    fn observe(&mut self, subject: u32, label: &str, place: Place) {
        let borrow = |place| Rvalue::Borrow { mutability: Mutability::Shared, two_phase: false, place };
        let observed = Ty::reference(Mutability::Shared, self.body.place_ty(&place));
        let inner = self.assign(observed.clone(), borrow(place));
        let outer = self.assign(Ty::reference(Mutability::Shared, observed.clone()), borrow(inner.into()));
        let function = Ty::new(TyKind::FnDef(self.oracle.program.lang(Lang::Observe), [observed].into()));
        let text = Ty::reference(Mutability::Shared, Ty::new(TyKind::Str));
        let args = vec![
            Operand::Constant(Constant::Scalar(subject.into()), Ty::int(IntTy::U32)),
            Operand::Constant(Constant::Bytes(label.as_bytes().into()), text),
            Operand::Move(outer.into()),
        ];
        let (callee, result) =
            (Operand::Constant(Constant::ZeroSized, function), self.local(Ty::unit()).into());
        self.push(StatementKind::Call { callee, args, result, from_call_trait: false });
    }

    fn local(&mut self, ty: Ty) -> Local {
        self.body.locals.push(LocalDecl::temporary(ty, self.body.span))
    }

    fn assign(&mut self, ty: Ty, value: Rvalue) -> Local {
        let local = self.local(ty);
        self.push(StatementKind::Assign(local.into(), value));
        local
    }

    fn push(&mut self, kind: StatementKind) {
        self.statements.push(Statement::new(kind, self.body.span));
    }
}

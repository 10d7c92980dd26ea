//! An item of a trait impl must be one that the trait declares, and must keep that declaration's promises.

use super::{ItemCheck, explain, failure_of, has_lifetime, normal, types_of};
use crate::plural;
use crate::solve::{Failure, Solver, elaborate};
use mutarium_ir::def::Visibility;
use mutarium_ir::hir::ItemKind;
use mutarium_ir::signature::{Predicate, TraitRef};
use mutarium_ir::ty::{flags, substitute_all};
use mutarium_ir::{DefId, DefKind, Diagnostic, Program, Region, Span, Ty, TyKind};

/// What to call an item of this kind, and rustc's error codes for an item that the trait lacks or declares as another
/// kind.
fn kind_of(kind: &DefKind) -> (&'static str, &'static str, &'static str) {
    match kind {
        DefKind::Function(_) => ("method", "E0407", "E0324"),
        DefKind::Const { .. } => ("constant", "E0438", "E0323"),
        _ => ("type", "E0437", "E0325"),
    }
}

impl ItemCheck<'_> {
    pub(super) fn check_member(&mut self) {
        let program = self.program;
        let (def, owner) = (program.def(self.def), program.parent(self.def));
        let Some(header) = program.signature(owner).trait_ref() else { return };
        let (noun, unknown, other_kind) = kind_of(&def.kind);
        let (name, trait_def) = (&def.name, program.def(header.def));
        let mut namesakes =
            trait_def.items().iter().filter(|(other, _)| other == name).map(|&(_, item)| item);
        let Some(declared) = namesakes.clone().find(|&item| kind_of(&program.def(item).kind).0 == noun)
        else {
            return program.report(if namesakes.next().is_some() {
                Diagnostic::error(
                    other_kind,
                    def.span,
                    format!("`{name}` is not a {noun} in trait `{}`", trait_def.name),
                )
            } else if header.def.is_std() && program.library_lacks(&trait_def.name, name) {
                Diagnostic::unsupported(def.span, format!("`{}::{name}` is not supported", trait_def.name))
            } else {
                let stranger = Diagnostic::error(
                    unknown,
                    def.span,
                    format!("{noun} `{name}` is not a member of trait `{}`", trait_def.name),
                );
                crate::infer::suggest(stranger, name, trait_def.items().iter().map(|(name, _)| name.as_str()))
            });
        };
        if header.args.iter().any(|arg| arg.has(flags::ERROR)) {
            return;
        }
        match self.shape_fault(declared) {
            Some((code, fault)) => {
                program.report(self.against(declared, code, def.span, format!("{noun} `{name}` {fault}")))
            }
            None => self.compare_with(declared, header),
        }
    }

    pub(super) fn against(
        &self,
        declared: DefId,
        code: &'static str,
        span: Span,
        message: String,
    ) -> Diagnostic {
        let error = Diagnostic::error(code, span, message);
        if self.program.has_source(declared) {
            error.label(self.program.def(declared).span, "the trait declares it here")
        } else {
            error
        }
    }

    /// A difference in the number or kinds of parameters.
    fn shape_fault(&self, declared: DefId) -> Option<(&'static str, String)> {
        let program = self.program;
        let [own, expected] = [self.def, declared].map(|def| program.def(def));
        let counts = |noun: &str, own: usize, expected: usize| {
            format!("has {}, but the trait's has {expected}", plural(own, noun))
        };
        let has_self = |kind: &DefKind| matches!(kind, DefKind::Function(function) if function.has_self);
        let [own_inputs, inputs] = [self.def, declared].map(|def| program.signature(def).inputs().len());
        let (own_params, params) = (&own.generics.params, &expected.generics.params);
        Some(if has_self(&own.kind) && !has_self(&expected.kind) {
            ("E0185", "takes `self`, but the trait's does not".to_owned())
        } else if !has_self(&own.kind) && has_self(&expected.kind) {
            ("E0186", "does not take `self`, but the trait's does".to_owned())
        } else if own_params.len() != params.len() {
            ("E0049", counts("generic parameter", own_params.len(), params.len()))
        } else if own_params.iter().zip(params).any(|(own, expected)| own.is_const != expected.is_const) {
            ("E0053", "has other kinds of generic parameters than the trait's".to_owned())
        } else if let (DefKind::Function(own), DefKind::Function(expected)) = (&own.kind, &expected.kind)
            && own.header != expected.header
        {
            ("E0053", format!("is `{}fn`, but the trait's is `{}fn`", own.header, expected.header))
        } else if own_inputs != inputs {
            ("E0050", counts("parameter", own_inputs, inputs))
        } else if !declared.is_std()
            && own_params.iter().zip(params).any(|(own, expected)| own.is_synthetic != expected.is_synthetic)
        {
            ("E0643", "must use `impl Trait` exactly where the trait's does".to_owned())
        } else if early_lifetimes(program, self.def)
            .zip(early_lifetimes(program, declared))
            .is_some_and(|(own, expected)| own != expected)
        {
            ("E0195", "has other lifetime parameters or bounds than the trait's".to_owned())
        } else {
            return None;
        })
    }

    /// Compares types and bounds, assuming only what a caller of the trait's item proves.
    fn compare_with(&self, declared: DefId, header: &TraitRef) {
        let program = self.program;
        let def = program.def(self.def);
        let mut args = substitute_all(&header.args, &[]).to_vec();
        args.extend_from_slice(&program.identity_args(self.def)[def.generics.inherited as usize..]);
        let mut solver = Solver::within(program, program.parent(self.def));
        let given: Vec<_> =
            program.bounds(declared).required.iter().map(|clause| clause.substitute(&args)).collect();
        let asked = program.bounds(self.def).required.iter().map(|clause| clause.substitute(&[]));
        let stricter: Vec<_> = asked.filter(|clause| !given.contains(clause)).collect();
        solver.assume(given);

        let (own, expected) = (program.signature(self.def), program.signature(declared));
        let mut promised: Vec<_> =
            program.bounds(declared).promised.iter().map(|bound| bound.substitute(&args)).collect();
        let (inputs, value) = match &self.item.kind {
            ItemKind::Function { inputs, output } => (&inputs[..], output),
            ItemKind::Type(written) => (&[][..], written),
            _ => return,
        };
        if let DefKind::AssocType = def.kind {
            self.check_type_is_visible(header, &own.ty());
        } else {
            let expected_output =
                open_opaque_types(&mut solver, declared, &expected.ty().substitute(&args), &mut promised);
            let own_types = own.inputs().iter().map(Ty::erased).chain([own.ty().erased()]);
            let expected_types =
                expected.inputs().iter().map(|input| input.substitute(&args)).chain([expected_output]);
            for ((own, expected), written) in own_types.zip(expected_types).zip(inputs.iter().chain([value]))
            {
                if own != expected
                    && let (Some(own), Some(expected)) =
                        (normal(&mut solver, &own), normal(&mut solver, &expected))
                    && !solver.unify(&own, &expected)
                {
                    let code = if let DefKind::Function(_) = def.kind { "E0053" } else { "E0326" };
                    let message = format!(
                        "`{}` has an incompatible type for the trait: expected `{}`, found `{}`",
                        def.name,
                        self.show(&expected),
                        self.show(&own)
                    );
                    return program.report(self.against(declared, code, written.span, message));
                }
            }
        }
        if let DefKind::AssocType = def.kind {
            self.check_lending_bound_is_repeated(declared, &header.args[0], value.span);
        } else {
            self.compare_lifetimes(declared, header);
            self.check_no_added_static(declared);
        }
        if let Some(failure) = failure_of(&mut solver, &elaborate(program, promised)) {
            program.report(explain(program, self.def, &failure, value.span));
        } else if let Some(Failure::Unproved(bound)) = failure_of(&mut solver, &stricter) {
            let extra = format!("`{}: {}`", self.show(&bound.args[0]), program.show(self.def).bound(&bound));
            let message =
                format!("the impl has stricter requirements than the trait: it also asks for {extra}");
            program.report(self.against(declared, "E0276", self.span_of_clause(bound.def), message));
        }
    }

    /// An associated type can be seen wherever the impl's trait and types all can, so its value may not be more
    /// private than they are.
    fn check_type_is_visible(&self, header: &TraitRef, value: &Ty) {
        let program = self.program;
        let named = |ty: &Ty| match ty.kind() {
            TyKind::Adt(def, _) => Some(*def),
            TyKind::Dyn(shape, _) => shape.principal,
            _ => None,
        };
        value.any(&mut |part| {
            let Some(private) = named(part).map(|def| program.def(def)) else { return false };
            let is_as_private = |def: DefId| match program.def(def).visibility {
                Visibility::Public => private.visibility == Visibility::Public,
                Visibility::Within(module) => program.is_visible(private.visibility, module),
            };
            let leaks = !is_as_private(header.def)
                && !header.args.iter().any(|arg| {
                    arg.has(flags::PROJECTION) || arg.any(&mut |part| named(part).is_some_and(is_as_private))
                });
            if leaks {
                let leak = Diagnostic::error(
                    "E0446",
                    self.span(),
                    format!("private type `{}` in public interface", private.name),
                );
                program.report(leak.label(private.span, "declared as private here").help("make it `pub`"));
            }
            leaks
        });
    }
}

/// Replaces each `impl Trait` of a trait's method by a variable, and notes the bounds that it must meet.
fn open_opaque_types(solver: &mut Solver, method: DefId, ty: &Ty, promised: &mut Vec<Predicate>) -> Ty {
    let program = solver.program;
    match ty.kind() {
        _ if !ty.has(flags::OPAQUE) => ty.clone(),
        TyKind::Opaque(def, args) if program.parent(*def) == method => {
            let variable = solver.fresh();
            for bound in &program.bounds(*def).promised {
                let bound = bound.substitute(args).map(&mut |part| replaced(part, ty, &variable));
                let bound = bound.map(&mut |part| open_opaque_types(solver, method, part, promised));
                promised.push(bound);
            }
            variable
        }
        _ => ty.map_children(|child| open_opaque_types(solver, method, child, promised)),
    }
}

fn replaced(ty: &Ty, old: &Ty, new: &Ty) -> Ty {
    if ty == old { new.clone() } else { ty.map_children(|child| replaced(child, old, new)) }
}

/// How many of an item's lifetimes its user must choose before calling it. `None` where that is unclear.
fn early_lifetimes(program: &Program, def: DefId) -> Option<usize> {
    let declared = program.def(def).generics.lifetimes.len();
    if declared == 0 || matches!(program.def(def).kind, DefKind::AssocType) {
        return Some(declared);
    }
    let (signature, bounds) = (program.signature(def), program.bounds(def));
    if signature
        .inputs()
        .iter()
        .chain([&signature.ty()])
        .any(|ty| ty.has(flags::PROJECTION | flags::OPAQUE | flags::ERROR))
    {
        return None;
    }
    let is_early = |index: &u32| {
        let lifetime = Region::Param { owner: def, index: *index };
        let is_in = |ty: &Ty| has_lifetime(ty, |region| region == lifetime);
        bounds.outlives.iter().any(|(ty, region)| *region == lifetime || is_in(ty))
            || bounds.required.iter().flat_map(types_of).any(is_in)
            || (is_in(&signature.ty()) && !signature.inputs().iter().any(is_in))
    };
    Some((0..declared as u32).filter(is_early).count())
}

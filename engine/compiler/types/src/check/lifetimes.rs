//! An impl's method must accept every borrow that the trait's method does, and its result must live as long.
//!
//! The method's own lifetimes are free to choose, and all others are fixed. Matching the two signatures gives a graph
//! of which lifetime must outlive which, and each path between fixed lifetimes must be a known fact. Where variance
//! or implied bounds are not plain to see, the method is accepted.

use super::coherence::header;
use super::{ItemCheck, types_of};
use crate::declare::substitute_keeping_lifetimes;
use crate::solve::{elaborate, same_constructor, supertraits};
use mutarium_ir::signature::{Predicate, TraitRef};
use mutarium_ir::ty::flags;
use mutarium_ir::{DefId, Diagnostic, Lang, Program, Region, Span, Ty, TyKind};

/// Pairs of a lifetime and one that it outlives.
type Outlives = Vec<(Region, Region)>;

fn lifetimes_in(ty: &Ty) -> Vec<Region> {
    let mut found = Vec::new();
    ty.any(&mut |part| {
        if let TyKind::Ref(region, ..) | TyKind::Lifetime(region) = part.kind() {
            found.push(*region);
        }
        false
    });
    found
}

/// The lifetimes that `start` outlives, by paths whose inner steps pass the test.
fn reachable(graph: &Outlives, start: Region, passes: impl Fn(Region) -> bool) -> Vec<Region> {
    let (mut found, mut open) = (vec![start], vec![start]);
    while let Some(from) = open.pop() {
        for &(_, next) in graph.iter().filter(|(longer, _)| *longer == from) {
            if !found.contains(&next) {
                found.push(next);
                open.extend(passes(next).then_some(next));
            }
        }
    }
    found
}

/// Adds the facts that hold wherever a value of the type exists.
fn add_implied(ty: &Ty, facts: &mut Outlives) {
    match ty.kind() {
        TyKind::Ref(region, _, target) => {
            facts.extend(lifetimes_in(target).into_iter().map(|inner| (inner, *region)))
        }
        TyKind::Adt(_, args) | TyKind::Projection(_, args) => {
            let own = args.iter().filter(|arg| arg.is_lifetime()).flat_map(lifetimes_in);
            facts.extend(
                own.flat_map(|region| lifetimes_in(ty).into_iter().map(move |other| (other, region))),
            );
        }
        _ => {}
    }
    ty.kind().children().for_each(|child| add_implied(child, facts));
}

/// Whether a longer lifetime among the type's arguments can never make it a supertype.
fn is_never_contravariant(program: &Program, adt: DefId) -> bool {
    let mut fields =
        program.adt(adt).variants.iter().flat_map(|&variant| program.signature(variant).inputs());
    let may_invert = |part: &Ty| match part.kind() {
        TyKind::FnPtr(..) => true,
        TyKind::Adt(inner, args) => *inner != adt && !inner.is_std() && !args.is_empty(),
        _ => false,
    };
    adt.is_std() || !fields.any(|field| field.any(&mut |part| may_invert(part)))
}

/// Adds the facts that must hold for a value of `source` to serve as a `target`.
fn add_flow(program: &Program, source: &Ty, target: &Ty, needs: &mut Outlives) {
    match (source.kind(), target.kind()) {
        (TyKind::Lifetime(longer), TyKind::Lifetime(shorter))
        | (TyKind::Ref(longer, ..), TyKind::Ref(shorter, ..)) => {
            needs.push((*longer, *shorter));
        }
        (TyKind::Adt(adt, from), TyKind::Adt(other, to))
            if adt == other && *adt == program.lang(Lang::Box) =>
        {
            // Only here is it certain which lifetime a `dyn` has when it names none.
            if let (TyKind::Dyn(_, from), TyKind::Dyn(_, to)) = (from[0].kind(), to[0].kind()) {
                from.last()
                    .zip(to.last())
                    .into_iter()
                    .for_each(|(from, to)| add_flow(program, from, to, needs));
            }
        }
        (TyKind::Adt(adt, _), other)
            if same_constructor(source.kind(), other) && is_never_contravariant(program, *adt) => {}
        (TyKind::Tuple(_) | TyKind::Slice(_) | TyKind::Array(..), other)
            if same_constructor(source.kind(), other) => {}
        _ => return,
    }
    for (source, target) in source.kind().children().zip(target.kind().children()) {
        add_flow(program, source, target, needs);
    }
}

impl ItemCheck<'_> {
    pub(super) fn compare_lifetimes(&self, declared: DefId, trait_ref: &TraitRef) {
        let program = self.program;
        let (own, expected, owner) =
            (program.signature(self.def), program.signature(declared), program.parent(self.def));
        let own_types: Vec<Ty> = own.inputs().iter().cloned().chain([own.ty()]).collect();
        if !own_types.iter().any(|ty| ty.has(flags::REGION)) {
            return;
        }
        let in_impl = |ty: &Ty| {
            self.with_associated_types(
                &substitute_keeping_lifetimes(ty, trait_ref.def, &trait_ref.args),
                trait_ref,
            )
        };
        let (inputs, output) =
            (expected.inputs().iter().map(in_impl).collect::<Vec<_>>(), in_impl(&expected.ty()));

        let mut needs = Outlives::new();
        for (given, taken) in inputs.iter().zip(own.inputs()) {
            add_flow(program, given, &self.with_associated_types(taken, trait_ref), &mut needs);
        }
        add_flow(program, &self.with_associated_types(&own.ty(), trait_ref), &output, &mut needs);

        let mut facts = Outlives::new();
        header(program, owner)
            .iter()
            .chain(&inputs)
            .chain([&output])
            .for_each(|ty| add_implied(ty, &mut facts));
        for def in [owner, declared] {
            for (subject, shorter) in &program.bounds(def).outlives {
                let mut sides = [subject.clone(), Ty::new(TyKind::Lifetime(*shorter))];
                if def == declared {
                    sides = sides.each_ref().map(in_impl);
                }
                let [longer, shorter] = sides.each_ref().map(lifetimes_in);
                facts.extend(
                    longer.iter().flat_map(|&longer| shorter.iter().map(move |&shorter| (longer, shorter))),
                );
            }
        }

        let is_free = |region| matches!(region, Region::Param { owner, .. } if owner == self.def);
        let is_fixed = |region| !is_free(region) && matches!(region, Region::Param { .. } | Region::Static);
        let is_unmet = |&(longer, _): &(Region, Region)| {
            let known = reachable(&facts, longer, |_| true);
            let mut needed = reachable(&needs, longer, is_free).into_iter();
            is_fixed(longer)
                && !known.contains(&Region::Static)
                && needed.any(|shorter| is_fixed(shorter) && !known.contains(&shorter))
        };
        if needs.iter().any(is_unmet) {
            let message =
                format!("the lifetimes of `{}` do not match the trait's", program.def(self.def).name);
            let help =
                "it must accept every borrow that the trait's method does, and lend its result for as long";
            program.report(self.against(declared, "E0308", self.span(), message).help(help));
        }
    }

    /// An impl's method may not require `T: 'static` where the trait's method does not.
    pub(super) fn check_no_added_static(&self, declared: DefId) {
        let program = self.program;
        let [own, expected] = [self.def, declared].map(|def| program.def(def).generics.inherited);
        for (subject, region) in &program.bounds(self.def).outlives {
            let (TyKind::Param(index), Region::Static) = (subject.kind(), region) else { continue };
            let Some(position) = index.checked_sub(own) else { continue };
            let (param, bounds) = (Ty::param(expected + position), program.bounds(declared));
            let implied = elaborate(
                program,
                bounds.required.iter().filter(|clause| clause.args()[0] == param).cloned().collect(),
            );
            let may_outlive = |clause: &Predicate| matches!(clause, Predicate::Trait(bound) if !program.bounds(bound.def).outlives.is_empty());
            let is_borrowed_for_ever = |input: &Ty| {
                input.any(&mut |part| *part == param) && lifetimes_in(input).contains(&Region::Static)
            };
            if !bounds.outlives.iter().any(|(subject, _)| subject.any(&mut |part| *part == param))
                && !implied.iter().any(may_outlive)
                && !program.signature(declared).inputs().iter().any(is_borrowed_for_ever)
            {
                let message = format!(
                    "the impl has stricter requirements than the trait: it also asks for `{}: 'static`",
                    self.show(subject)
                );
                program.report(self.against(declared, "E0276", self.span(), message));
            }
        }
    }

    /// An associated type that every method borrows from `self` must say `where Self: 'a`.
    pub(super) fn check_lending_bound_is_declared(&self) {
        let program = self.program;
        let def = program.def(self.def);
        let [lifetime] = &def.generics.lifetimes[..] else { return };
        let mut uses = Vec::new();
        for &(_, item) in program.def(program.parent(self.def)).items() {
            let signature = program.signature(item);
            let lender = signature.inputs().first().and_then(|receiver| match receiver.kind() {
                TyKind::Ref(region, _, target) if *target == Ty::param(0) => Some(*region),
                _ => None,
            });
            let output = signature.ty();
            let promised =
                program.bounds(item).promised.iter().filter(|_| item != self.def).flat_map(types_of);
            for ty in signature.inputs().iter().chain([&output]).chain(promised) {
                ty.any(&mut |part| {
                    if let TyKind::Projection(item, args) = part.kind()
                        && *item == self.def
                    {
                        uses.push(
                            args[0] == Ty::param(0)
                                && lender.is_some_and(|lender| {
                                    lender != Region::Static && lifetimes_in(part).last() == Some(&lender)
                                }),
                        );
                    }
                    false
                });
            }
        }
        let has_bounds = |def| !program.bounds(def).outlives.is_empty();
        let parent = program.parent(self.def);
        let traits = supertraits(program, &TraitRef::new(parent, program.identity_args(parent)));
        if !uses.is_empty()
            && !uses.contains(&false)
            && !has_bounds(self.def)
            && !traits.iter().any(|implied| has_bounds(implied.def))
        {
            let missing =
                Diagnostic::unnumbered(def.span, format!("missing required bound on `{}`", def.name));
            program.report(missing.help(format!("add `where Self: {lifetime}`")));
        }
    }

    /// An impl for a type that may borrow must repeat the trait's `where Self: 'a`.
    pub(super) fn check_lending_bound_is_repeated(&self, declared: DefId, self_ty: &Ty, span: Span) {
        let program = self.program;
        let owner = program.parent(self.def);
        let is_asked = program.bounds(declared).outlives.iter().any(|(subject, _)| *subject == Ty::param(0));
        let has_types = program.def(owner).generics.params.iter().any(|param| !param.is_const);
        // Any bound that could make the type `'static` gets the benefit of the doubt.
        let is_unbounded = |def| {
            program
                .hir
                .items
                .get(&def)
                .is_some_and(|item| item.predicates.is_empty() && item.outlives.is_empty())
        };
        let code = if lifetimes_in(self_ty).iter().any(|region| matches!(region, Region::Param { .. })) {
            "E0477"
        } else if has_types && self_ty.has(flags::PARAM) {
            "E0309"
        } else {
            return;
        };
        if is_asked && is_unbounded(self.def) && is_unbounded(owner) {
            let message = format!("the type `{}` may not live long enough", self.show(&self_ty.erased()));
            program.report(
                self.against(declared, code, span, message).help("copy the `where` clause from the trait"),
            );
        }
    }

    /// Replaces `Self::Item` by what this impl says, keeping its lifetimes.
    fn with_associated_types(&self, ty: &Ty, trait_ref: &TraitRef) -> Ty {
        let program = self.program;
        match ty.kind() {
            _ if !ty.has(flags::PROJECTION) => ty.clone(),
            TyKind::Projection(item, args)
                if program.parent(*item) == trait_ref.def && *args == trait_ref.args =>
            {
                let value = program.def(program.parent(self.def)).item(&program.def(*item).name);
                value.map_or_else(Ty::error, |value| program.signature(value).ty())
            }
            _ => ty.map_children(|child| self.with_associated_types(child, trait_ref)),
        }
    }
}

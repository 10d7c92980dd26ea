//! Lifetimes in signatures: elision, what `impl Trait` captures, and substitution that keeps them.

use super::Converter;
use crate::solve::inherited_chain;
use mutarium_ir::hir::{self, ItemKind};
use mutarium_ir::ty::{flags, without_lifetimes};
use mutarium_ir::{DefId, DefKind, Diagnostic, Edition, Program, Region, Span, Ty, TyKind};

/// What an elided lifetime means here.
#[derive(Clone, Copy)]
pub enum Elision {
    Forbidden,
    /// A new parameter of the item.
    Fresh,
    /// A new lifetime of the function pointer or `Fn(…)` bound.
    Bound,
    Use(Region),
}

/// Elided higher-ranked lifetimes are numbered from here, clear of those that `for<…>` names.
const FIRST_ELIDED_BOUND: u32 = 1 << 12;

pub fn as_arg(region: Region) -> Ty {
    Ty::new(TyKind::Lifetime(region))
}

/// Generic arguments in which each of the definition's declared lifetimes stands for itself.
pub fn declared(program: &Program, owner: DefId) -> impl Iterator<Item = Ty> {
    (0..program.def(owner).generics.lifetimes.len() as u32)
        .map(move |index| as_arg(Region::Param { owner, index }))
}

/// Replaces the parameters and lifetimes of `owner` by `args`, and keeps all other lifetimes.
pub fn substitute(ty: &Ty, owner: DefId, args: &[Ty]) -> Ty {
    let (types, lifetimes) = args.split_at(without_lifetimes(args).len());
    let replace = |region: Region| match region {
        Region::Param { owner: own, index } if own == owner => {
            match lifetimes.get(index as usize).map(Ty::kind) {
                Some(TyKind::Lifetime(given)) => *given,
                _ => Region::Erased,
            }
        }
        other => other,
    };
    match ty.kind() {
        _ if !ty.has(flags::PARAM | flags::REGION) => ty.clone(),
        TyKind::Param(index) => types.get(*index as usize).unwrap_or(ty).clone(),
        TyKind::Lifetime(region) => as_arg(replace(*region)),
        TyKind::Ref(region, mutability, target) => {
            Ty::new(TyKind::Ref(replace(*region), *mutability, substitute(target, owner, args)))
        }
        _ => ty.map_children(|child| substitute(child, owner, args)),
    }
}

impl Converter<'_, '_> {
    pub(super) fn region(&mut self, written: Region, span: Span) -> Region {
        let region = match (written, self.elision) {
            (Region::Erased, Elision::Use(region)) => region,
            (Region::Erased, Elision::Fresh) => {
                self.elided_count += 1;
                let declared = self.program.def(self.owner).generics.lifetimes.len() as u32;
                Region::Param { owner: self.owner, index: declared + self.elided_count - 1 }
            }
            (Region::Erased, Elision::Bound) => {
                self.bound_count += 1;
                Region::Bound(FIRST_ELIDED_BOUND + self.bound_count)
            }
            (Region::Erased, Elision::Forbidden) => {
                let missing = Diagnostic::error("E0106", span, "missing lifetime specifier")
                    .label(span, "expected a named lifetime")
                    .help(
                        "say what this borrows from: declare `<'a>`, and write `'a` here and on the source",
                    );
                self.program.report(missing);
                Region::Erased
            }
            (named, _) => named,
        };
        self.seen_lifetimes.push(region);
        region
    }

    /// Converts inputs, then sets the elision rule for the output that follows.
    fn inputs(&mut self, inputs: &[hir::Type], has_self: bool) -> Vec<Ty> {
        let mut candidates = Vec::new();
        let mut of_self = None;
        let mut convert = |(position, input): (usize, &hir::Type)| {
            let before = self.seen_lifetimes.len();
            let ty = self.ty(input);
            let mut own = self.seen_lifetimes.split_off(before);
            own.dedup();
            if position > 0 || !has_self {
                candidates.extend(own);
            } else if ty.any(&mut |part| matches!(part.kind(), TyKind::Ref(..))) {
                of_self = own.first().copied();
            }
            ty
        };
        let converted = inputs.iter().enumerate().map(&mut convert).collect();
        self.elision = match (of_self, candidates.as_slice()) {
            (Some(region), _) | (None, &[region]) => Elision::Use(region),
            (None, _) => Elision::Forbidden,
        };
        converted
    }

    pub(super) fn function_inputs(&mut self, function: DefId, inputs: &[hir::Type]) -> Vec<Ty> {
        self.elision = Elision::Fresh;
        self.inputs(
            inputs,
            matches!(self.program.def(function).kind, DefKind::Function(function) if function.has_self),
        )
    }

    /// The inputs and output of a function pointer or `Fn(…)` bound, whose elided lifetimes are its own.
    pub(super) fn higher_ranked(
        &mut self,
        inputs: &[hir::Type],
        output: Option<&hir::Type>,
    ) -> (Vec<Ty>, Option<Ty>) {
        let (outer, seen) = (std::mem::replace(&mut self.elision, Elision::Bound), self.seen_lifetimes.len());
        let inputs = self.inputs(inputs, false);
        let output = output.map(|output| self.ty(output));
        self.elision = outer;
        self.seen_lifetimes.truncate(seen);
        (inputs, output)
    }

    /// The lifetimes that the type behind an `impl Trait` may hold.
    pub(super) fn captured_lifetimes(&mut self, opaque: DefId) -> Vec<Region> {
        let program = self.program;
        let Some(hir::Item { kind: ItemKind::Bounded { bounds, captures }, span, .. }) =
            program.hir.items.get(&opaque)
        else {
            return Vec::new();
        };
        if let Some(listed) = captures {
            return listed.iter().map(|&region| self.region(region, *span)).collect();
        }
        let function = program.parent(opaque);
        let is_async_output = program.is_async_function(function)
            && matches!(&program.hir.items[&function].kind, ItemKind::Function { output, .. }
                if matches!(output.kind, hir::TypeKind::Opaque(future) if future == opaque));
        if program.edition(function) < Edition::E2024
            && !is_async_output
            && !matches!(
                program.def(program.parent(function)).kind,
                DefKind::Trait { .. } | DefKind::Impl { of_trait: Some(_), .. }
            )
        {
            let before = self.seen_lifetimes.len();
            self.clauses(&Ty::error(), bounds, &mut Vec::new(), &mut Vec::new());
            return self.seen_lifetimes.split_off(before);
        }
        let in_scope = inherited_chain(program, function).flat_map(|owner| {
            let elided =
                if owner == function { self.elided_count } else { program.signature(owner).elided_lifetimes };
            (0..program.def(owner).generics.lifetimes.len() as u32 + elided)
                .map(move |index| Region::Param { owner, index })
        });
        in_scope.collect()
    }
}

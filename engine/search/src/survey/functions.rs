//! The snippet's functions that a test can call, with types chosen for the generic ones.

use mutarium_ir::ty::flags;
use mutarium_ir::{DefId, DefKind, FloatTy, IntTy, Lang, Program, Span, Ty, TyKind};
use mutarium_types::Oracle;
use rustc_hash::FxHashSet;

use super::hazards;
use super::names::Names;
use crate::catalogue::{Hazard, holes};

/// Of the choices of types for one generic function, this many are tried and this many are kept.
const CHOICES_TRIED: usize = 300;
const CHOICES_KEPT: usize = 3;

#[derive(Clone)]
pub struct Function {
    pub name_span: Span,
    pub template: String,
    pub inputs: Vec<Ty>,
    pub output: Ty,
    /// The call shows only one of the ways in which the function can be used.
    pub is_sample: bool,
    /// A test does not know the type behind `output`.
    pub is_opaque: bool,
}

/// The types without parameters that the snippet's code uses, each once and in a fixed order.
pub fn used_types(program: &Program) -> Vec<Ty> {
    let bodies = program.sound_bodies().filter(|body| program.def(body.owner).span.is_written());
    let (mut used, mut seen) = (Vec::new(), FxHashSet::default());
    let mut pending: Vec<Ty> = Vec::new();
    for expression in bodies.flat_map(|body| &body.exprs) {
        pending.push(expression.ty.erased());
        while let Some(ty) = pending.pop() {
            if seen.insert(ty.clone()) {
                pending.extend(ty.kind().children().cloned());
                used.extend(
                    (!ty.has(flags::PARAM | flags::CLOSURE | flags::OPAQUE | flags::ERROR)).then_some(ty),
                );
            }
        }
    }
    used
}

pub fn callable(oracle: &Oracle, names: &Names, used: &[Ty]) -> Vec<Function> {
    let program = oracle.program;
    let int = Ty::int(IntTy::I32);
    let library = |item, arguments: &[Ty]| Ty::new(TyKind::Adt(program.lang(item), arguments.into()));
    let mut candidates = vec![int.clone()];
    candidates
        .extend(used.iter().filter(|ty| matches!(ty.kind(), TyKind::Adt(def, _) if !def.is_std())).cloned());
    candidates.extend([
        Ty::int(IntTy::U32),
        Ty::new(TyKind::Float(FloatTy::F64)),
        library(Lang::String, &[]),
        library(Lang::Vec, &[int]),
    ]);

    let mut functions = Vec::new();
    for def in names.own_defs().filter(|&def| program.gap_cause(def).is_none()) {
        let details = program.def(def);
        let DefKind::Function(function) = details.kind else { continue };
        let is_test_code = program.hir.test_code.iter().any(|code| code.contains(details.span));
        let is_of_use = details.span.is_written() || details.name == "default";
        if function.has_body
            && !function.header.is_unsafe
            && !function.is_async
            && !is_test_code
            && is_of_use
            && names.is_visible(details.visibility)
        {
            let choices = choices(oracle, def, used, &candidates);
            functions.extend(
                choices
                    .iter()
                    .filter_map(|arguments| instance(oracle, names, def, arguments))
                    .take(CHOICES_KEPT),
            );
        }
    }
    functions
}

/// Arguments that meet the function's bounds: first those that the snippet itself uses.
fn choices(oracle: &Oracle, def: DefId, used: &[Ty], candidates: &[Ty]) -> Vec<Vec<Ty>> {
    let program = oracle.program;
    let count = program.def(def).generics.count();
    if count == 0 {
        return vec![Vec::new()];
    }
    let own_type = program.signature(program.parent(def)).ty().erased();
    let evidence = used.iter().filter_map(|ty| match ty.kind() {
        TyKind::FnDef(called, arguments) if *called == def => {
            Some(arguments.iter().cloned().map(Some).collect())
        }
        TyKind::Adt(..) => {
            let mut bound = vec![None; count];
            bind(&own_type, ty, &mut bound).then_some(bound)
        }
        _ => None,
    });
    let length = [Ty::new(TyKind::Const(3))];
    let is_const = |index| {
        program
            .param_owner(def, index)
            .is_some_and(|(owner, at)| program.def(owner).generics.params[at].is_const)
    };
    let mut found: Vec<Vec<Ty>> = Vec::new();
    for bound in evidence.take(CHOICES_KEPT).chain([vec![None; count]]) {
        let options: Vec<&[Ty]> = (bound.iter().zip(0..))
            .map(|(known, index): (&Option<Ty>, u32)| match known {
                Some(_) => known.as_slice(),
                None if is_const(index) => &length,
                None => candidates,
            })
            .collect();
        let total = options.iter().fold(1usize, |total, options| total.saturating_mul(options.len()));
        let nth = |mut number: usize| -> Vec<Ty> {
            let digit = |options: &&[Ty]| {
                let chosen = options[number % options.len()].clone();
                number /= options.len();
                chosen
            };
            options.iter().map(digit).collect()
        };
        let mut fitting = (0..total.min(CHOICES_TRIED)).map(nth).filter(|arguments| {
            oracle.requirements_hold(def, arguments)
                && hazards::of_call(oracle, def, arguments) != Some(Hazard::Unspecified)
                && runs_own_body(oracle, def, arguments)
        });
        found.extend(fitting.next().filter(|arguments| !found.contains(arguments)));
    }
    found
}

/// A trait's provided method is of use only for a type that does not override it.
fn runs_own_body(oracle: &Oracle, def: DefId, arguments: &[Ty]) -> bool {
    matches!(oracle.resolve(def, &arguments.into()), Some(mutarium_types::Instance::Item(chosen, _)) if chosen == def)
}

/// Matches `ty` against `pattern`, noting what each parameter stands for.
fn bind(pattern: &Ty, ty: &Ty, bound: &mut [Option<Ty>]) -> bool {
    match (pattern.kind(), ty.kind()) {
        (TyKind::Param(index), _) => {
            bound.get_mut(*index as usize).is_some_and(|slot| slot.get_or_insert_with(|| ty.clone()) == ty)
        }
        (TyKind::Adt(one, patterns), TyKind::Adt(other, types)) => {
            one == other && patterns.iter().zip(types.iter()).all(|(pattern, ty)| bind(pattern, ty, bound))
        }
        _ => pattern == ty,
    }
}

fn instance(oracle: &Oracle, names: &Names, def: DefId, arguments: &[Ty]) -> Option<Function> {
    let program = oracle.program;
    let (details, parent, signature) = (program.def(def), program.parent(def), program.signature(def));
    let mut inputs: Vec<Ty> =
        signature.inputs().iter().map(|input| oracle.instantiate(input, arguments)).collect();
    let mut output = oracle.instantiate(&signature.ty(), arguments);
    let own = arguments[details.generics.inherited as usize..].iter().zip(&details.generics.params);
    let spelt: Vec<Ty> = own.filter(|(_, param)| !param.is_synthetic).map(|(ty, _)| ty.clone()).collect();
    let turbofish = names.brackets(def, &spelt, "", "::")?;
    let call = |first: usize| format!("{}{turbofish}({})", details.name, holes(first..inputs.len()));
    let through_trait = |trait_def: DefId, arguments: &[Ty]| {
        Some(format!(
            "<{} as {}>::{}",
            names.ty(&arguments[0], "")?,
            names.applied(trait_def, &arguments[1..], "", "")?,
            call(0)
        ))
    };
    let has_self = matches!(details.kind, DefKind::Function(function) if function.has_self);
    let mut is_sample = !arguments.is_empty();
    let template = match &program.def(parent).kind {
        DefKind::Impl { of_trait: None, .. } if has_self => format!("$self.{}", call(1)),
        DefKind::Impl { of_trait, .. } if of_trait.is_none_or(|def| def == program.lang(Lang::Default)) => {
            let own_type = oracle.instantiate(&program.signature(parent).ty(), arguments);
            let TyKind::Adt(adt, arguments) = own_type.kind() else { return None };
            format!("{}::{}", names.applied(*adt, arguments, "", "::")?, call(0))
        }
        DefKind::Impl { of_trait: Some(implemented), .. } if *implemented == program.lang(Lang::Drop) => {
            return None;
        }
        DefKind::Impl { of_trait: Some(implemented), .. } => {
            let formats = [(Lang::Display, "format!(\"{}\", $0)"), (Lang::Debug, "format!(\"{:?}\", $0)")];
            match formats.into_iter().find(|(format, _)| program.lang(*format) == *implemented) {
                Some((_, template)) => {
                    is_sample = true;
                    inputs.truncate(1);
                    output = Ty::new(TyKind::Adt(program.lang(Lang::String), [].into()));
                    template.to_owned()
                }
                None => through_trait(
                    *implemented,
                    &program.signature(parent).trait_ref()?.substitute(arguments).args,
                )?,
            }
        }
        DefKind::Trait { .. } => through_trait(parent, &arguments[..details.generics.inherited as usize])?,
        _ => format!("{}{turbofish}({})", names.path(def)?, holes(0..inputs.len())),
    };
    let is_opaque = signature.ty().has(flags::OPAQUE);
    (!output.is_never()).then_some(Function {
        name_span: details.span,
        template,
        inputs,
        output,
        is_sample,
        is_opaque,
    })
}

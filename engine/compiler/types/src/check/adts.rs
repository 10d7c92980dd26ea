//! Structs and enums must have a finite size, and variants distinct discriminants.

use super::ItemCheck;
use crate::Oracle;
use mutarium_ir::hir::ItemKind;
use mutarium_ir::{DefId, DefKind, Diagnostic, IntTy, Program, Ty, TyKind, limits};
use rustc_hash::FxHashMap;

impl ItemCheck<'_> {
    pub(super) fn check_adt(&self) {
        let generics = &self.program.def(self.def).generics;
        if !generics.params.is_empty() || !generics.lifetimes.is_empty() {
            self.check_adt_uses_parameters();
        }
        self.check_discriminants();
    }

    fn check_discriminants(&self) {
        let program = self.program;
        let adt = program.adt(self.def);
        let variants = || adt.variants.iter().map(|&variant| program.variant(variant));
        if variants().all(|variant| variant.discriminant.is_none()) {
            return;
        }
        let errors = program.error_count();
        let values = Oracle::monomorphic(program).discriminants(self.def);
        let is_evaluated = |value| program.value(value, &Default::default(), self.span()).is_some();
        if program.error_count() > errors
            || !variants().filter_map(|variant| variant.discriminant).all(is_evaluated)
        {
            return;
        }
        let int = adt.repr_int.unwrap_or(IntTy::Isize);
        let (mut owners, mut previous) = (FxHashMap::default(), None);
        for (&variant, value) in adt.variants.iter().zip(values) {
            let (bits, span) = (int.truncate(value as u128), program.def(variant).span);
            if previous.replace(bits) == Some(int.max()) && program.variant(variant).discriminant.is_none() {
                return self.error("E0370", span, format!("enum discriminant overflowed `{}`", int.name()));
            }
            if let Some(first) = owners.insert(bits, span) {
                let message = format!("discriminant value `{value}` assigned more than once");
                let twice = Diagnostic::error("E0081", self.span(), message);
                program.report(twice.label(first, "first here").label(span, "and again here"));
            }
        }
    }
}

pub(super) fn check_sizes_are_finite(program: &Program) {
    let mut search = Containment { program, inline_params: FxHashMap::default(), depth: 0 };
    for def in super::checked_defs(program).filter(|&def| matches!(program.def(def).kind, DefKind::Adt(_))) {
        program.blaming(def, || search.inline_params_of(def));
    }
}

/// A depth-first search through what each type holds without a pointer between.
struct Containment<'p> {
    program: &'p Program,
    /// The parameters whose values a type holds without a pointer between. `None` while the type is being searched.
    inline_params: FxHashMap<DefId, Option<Vec<u32>>>,
    depth: u32,
}

impl Containment<'_> {
    fn inline_params_of(&mut self, adt: DefId) -> Option<Vec<u32>> {
        if let Some(known) = self.inline_params.get(&adt) {
            return known.clone();
        }
        let program = self.program;
        let mut params = Vec::new();
        // A library type without parameters cannot lead back to the snippet's.
        if self.depth >= limits::TRAIT_DEPTH || (adt.is_std() && program.def(adt).generics.params.is_empty())
        {
            return Some(params);
        }
        self.inline_params.insert(adt, None);
        self.depth += 1;
        for &variant in &program.adt(adt).variants {
            for (index, field) in program.signature(variant).inputs().iter().enumerate() {
                if let Err(recursive) = self.visit(field, &mut params) {
                    report_infinite(program, recursive, variant, index);
                }
            }
        }
        self.depth -= 1;
        params.sort();
        params.dedup();
        self.inline_params.insert(adt, Some(params.clone()));
        Some(params)
    }

    /// Fails with the type that turns out to hold itself.
    fn visit(&mut self, ty: &Ty, params: &mut Vec<u32>) -> Result<(), DefId> {
        match ty.kind() {
            TyKind::Param(index) => params.push(*index),
            TyKind::Array(element, _) => self.visit(element, params)?,
            TyKind::Tuple(fields) => fields.iter().try_for_each(|field| self.visit(field, params))?,
            TyKind::Adt(def, args) => {
                for index in self.inline_params_of(*def).ok_or(*def)? {
                    self.visit(&args[index as usize], params)?;
                }
            }
            _ => {}
        }
        Ok(())
    }
}

fn report_infinite(program: &Program, adt: DefId, variant: DefId, field: usize) {
    let def = program.def(adt);
    let mut infinite =
        Diagnostic::error("E0072", def.span, format!("recursive type `{}` has infinite size", def.name));
    if let Some(ItemKind::Variant { fields }) = program.hir.items.get(&variant).map(|item| &item.kind) {
        infinite = infinite.label(fields[field].span, "recursive without indirection");
    }
    program.report(infinite.help("put the value behind a pointer, such as `Box`, `Rc` or `&`"));
}

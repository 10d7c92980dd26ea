//! Turns the written types and bounds of each item into its signature.

mod associated;
mod clauses;
mod convert;
mod index;
mod lifetimes;
mod paths;

pub use convert::Converter;
pub use index::index_impls;
pub use lifetimes::{declared as declared_lifetimes, substitute as substitute_keeping_lifetimes};
pub use paths::Omitted;

use lifetimes::Elision;
use mutarium_ir::def::ConstRole;
use mutarium_ir::hir::{self, ItemKind};
use mutarium_ir::signature::{Bounds, ParamSignature, Predicate, Signature, SignatureKind, TraitRef};
use mutarium_ir::{DefId, DefKind, IntTy, Lang, Program, Region, Ty, TyKind};

pub fn signature(program: &Program, def: DefId) -> Signature {
    let Some(item) = program.hir.items.get(&def) else { return Signature::default() };
    let mut converter = Converter::for_item(program, def);
    let mut convert = |ty: &Option<hir::Type>| ty.as_ref().map(|ty| converter.ty(ty));
    let params = item
        .params
        .iter()
        .map(|param| ParamSignature {
            default: convert(&param.default),
            const_ty: convert(&param.const_type),
        })
        .collect();
    let kind = match &item.kind {
        ItemKind::Adt | ItemKind::Trait | ItemKind::Bounded { .. } => SignatureKind::None,
        ItemKind::Variant { fields } => {
            let inputs = fields.iter().map(|field| converter.ty(field)).collect();
            SignatureKind::Function { inputs, output: converter.self_type(program.parent(def)) }
        }
        ItemKind::Impl { trait_path, self_type } => {
            converter.elision = Elision::Fresh;
            let self_ty = converter.ty(self_type);
            converter.header_self = Some(self_ty.clone());
            let trait_ref = trait_path.as_ref().and_then(|path| converter.trait_ref(path, &self_ty));
            SignatureKind::Impl { self_ty, trait_ref }
        }
        ItemKind::Type(ty) => {
            if matches!(program.def(def).kind, DefKind::Const { .. } | DefKind::Static { .. }) {
                converter.elision = Elision::Use(Region::Static);
            }
            SignatureKind::Type(converter.ty(ty))
        }
        ItemKind::Function { inputs, output } => {
            let inputs = converter.function_inputs(def, inputs);
            SignatureKind::Function { inputs, output: converter.ty(output) }
        }
        ItemKind::AnonConst => match program.def(def).kind {
            DefKind::AnonConst(ConstRole::ArrayLength) => SignatureKind::Type(Ty::usize()),
            DefKind::AnonConst(ConstRole::Discriminant) => {
                let adt = program.adt(program.parent(program.parent(def)));
                SignatureKind::Type(Ty::int(adt.repr_int.unwrap_or(IntTy::Isize)))
            }
            _ => SignatureKind::None,
        },
    };
    Signature { kind, params, elided_lifetimes: converter.elided_count }
}

pub fn bounds(program: &Program, def: DefId) -> Bounds {
    let Some(item) = program.hir.items.get(&def) else { return Bounds::default() };
    let mut converter = Converter::for_item(program, def);
    let sized = |ty: Ty| Predicate::Trait(TraitRef::new(program.lang(Lang::Sized), [ty]));
    let mut bounds = Bounds::default();

    let generics = &program.def(def).generics;
    let is_trait = matches!(item.kind, ItemKind::Trait);
    for (param, index) in generics.params.iter().zip(generics.inherited..) {
        let is_relaxed =
            clauses::written_bounds(item, index).any(|bound| matches!(bound, hir::Bound::MaybeSized));
        if !(param.is_const || is_relaxed || is_trait && index == 0) {
            bounds.required.push(sized(Ty::param(index)));
        }
    }
    // An elided lifetime in `impl Trait` among the inputs is a parameter that nothing else can name.
    converter.elision = Elision::Use(Region::Erased);
    for predicate in &item.predicates {
        let subject = converter.ty(&predicate.subject);
        converter.clauses(&subject, &predicate.bounds, &mut bounds.required, &mut bounds.outlives);
    }
    bounds
        .outlives
        .extend(item.outlives.iter().map(|&(longer, shorter)| (Ty::new(TyKind::Lifetime(longer)), shorter)));

    if let ItemKind::Bounded { bounds: written, .. } = &item.kind {
        let subject = if let DefKind::Opaque = program.def(def).kind {
            let function = program.parent(def);
            converter = Converter::for_item(program, function);
            if let Some(ItemKind::Function { inputs, .. }) =
                program.hir.items.get(&function).map(|item| &item.kind)
            {
                converter.function_inputs(function, inputs);
            }
            TyKind::Opaque(def, program.identity_args(def))
        } else {
            let mut args = program.identity_args(def).to_vec();
            args.extend(
                [program.parent(def), def].into_iter().flat_map(|owner| lifetimes::declared(program, owner)),
            );
            TyKind::Projection(def, args.into())
        };
        let subject = Ty::new(subject);
        if !written.iter().any(|bound| matches!(bound, hir::Bound::MaybeSized)) {
            bounds.promised.push(sized(subject.clone()));
        }
        converter.clauses(&subject, written, &mut bounds.promised, &mut bounds.outlives);
    }
    bounds
}

//! The types, paths and bounds of HIR, which are still as the snippet wrote them.

use super::Printer;
use crate::code::{self, after, angled, joined, list};
use crate::literal::literal;
use mutarium_ir::hir::{Bound, GenericArgs, Item, ItemKind, Path, Primitive, Resolution, Type, TypeKind};
use mutarium_ir::{DefId, Mutability, Region};

impl Printer<'_> {
    /// The item's own parameters. An `impl Trait` among its inputs is written there.
    pub(super) fn generics(&self, item: &Item) -> String {
        let generics = &self.names.program.def(self.owner).generics;
        let params = generics.params.iter().zip(&item.params).filter(|(param, _)| !param.is_synthetic);
        let params = params.map(|(param, written)| match &written.const_type {
            Some(ty) => format!("const {}: {}", param.name, self.ty(ty)),
            None => param.name.to_string(),
        });
        angled("", generics.lifetimes.iter().map(ToString::to_string).chain(params))
    }

    /// All bounds on the item's parameters, as a `where` clause.
    pub(super) fn clauses(&self, item: &Item) -> String {
        let bounded = item.predicates.iter().filter(|predicate| !predicate.bounds.is_empty());
        let on_types = bounded.map(|it| format!("{}: {}", self.ty(&it.subject), self.bounds(&it.bounds)));
        let on_lifetimes =
            item.outlives.iter().map(|&(long, short)| self.region(long) + ": " + &self.region(short));
        after(" where ", Some(list(on_types.chain(on_lifetimes))).filter(|clauses| !clauses.is_empty()))
    }

    pub(super) fn arrow(&self, output: &Type) -> String {
        let is_unit = matches!(&output.kind, TypeKind::Tuple(fields) if fields.is_empty());
        after(" -> ", (!is_unit).then(|| self.ty(output)))
    }

    pub(super) fn ty(&self, ty: &Type) -> String {
        let all = |types: &[Type]| types.iter().map(|ty| self.ty(ty)).collect::<Vec<_>>();
        match &ty.kind {
            TypeKind::Path(path) => self.path("", path),
            TypeKind::Ref(region, mutability, target) => {
                let region =
                    if *region == Region::Erased { String::new() } else { self.region(*region) + " " };
                format!("&{region}{}{}", code::mutable(*mutability), self.ty(target))
            }
            TypeKind::Ptr(Mutability::Shared, target) => format!("*const {}", self.ty(target)),
            TypeKind::Ptr(Mutability::Mutable, target) => format!("*mut {}", self.ty(target)),
            TypeKind::Tuple(fields) => code::tuple(all(fields)),
            TypeKind::Slice(element) => format!("[{}]", self.ty(element)),
            TypeKind::Array(element, length) => format!("[{}; {}]", self.ty(element), self.ty(length)),
            TypeKind::FnPtr { header, inputs, output } => {
                header.with_inputs(&list(all(inputs))) + &self.arrow(output)
            }
            TypeKind::Dyn(bounds) => format!("dyn {}", self.bounds(bounds)),
            TypeKind::Opaque(def) => self.opaque(*def),
            TypeKind::Never => "!".into(),
            TypeKind::Infer => "_".into(),
            TypeKind::ConstLiteral(value) => literal(value, None),
            TypeKind::AnonConst(def) => self.names.path(*def),
            TypeKind::Error => code::ERROR.into(),
        }
    }

    fn opaque(&self, def: DefId) -> String {
        let ItemKind::Bounded { bounds, captures } = &self.names.program.hir.items[&def].kind else {
            return code::ERROR.into();
        };
        let captured =
            |regions: &Vec<Region>| format!("use<{}>", list(regions.iter().map(|&it| self.region(it))));
        format!("impl {}{}", self.bounds(bounds), after(" + ", captures.as_ref().map(captured)))
    }

    fn bounds(&self, bounds: &[Bound]) -> String {
        let bounds = bounds.iter().map(|bound| match bound {
            Bound::Trait(path) => self.path("", path),
            Bound::MaybeSized => "?Sized".into(),
            Bound::Lifetime(region) => self.region(*region),
        });
        joined(bounds, " + ")
    }

    fn region(&self, region: Region) -> String {
        match region {
            Region::Erased => "'_".into(),
            Region::Static => "'static".into(),
            Region::Param { owner, index } => {
                let declared = self.names.program.def(owner).generics.lifetimes.get(index as usize);
                declared.map_or("'_".into(), ToString::to_string)
            }
            Region::Bound(number) => format!("'bound{number}"),
        }
    }

    pub(super) fn value_path(&self, path: &Path) -> String {
        self.path("::", path)
    }

    /// `lead` comes before generic arguments.
    fn path(&self, lead: &str, path: &Path) -> String {
        let resolved = match &path.resolution {
            Resolution::Def(def) => self.definition(lead, *def, path),
            Resolution::Local(local) => self.variables.name(*local).into(),
            Resolution::Param(index) => self.names.param(*index, self.owner),
            Resolution::SelfType(_) => "Self".into(),
            Resolution::Primitive(Primitive::Bool) => "bool".into(),
            Resolution::Primitive(Primitive::Char) => "char".into(),
            Resolution::Primitive(Primitive::Str) => "str".into(),
            Resolution::Primitive(Primitive::Int(int)) => int.name().into(),
            Resolution::Primitive(Primitive::Float(float)) => float.name().into(),
            // The brackets show that only inference can resolve the name after them.
            Resolution::Relative { base, name, .. } => format!("<{}>::{name}", self.ty(base)),
            Resolution::Error => code::ERROR.into(),
        };
        resolved + &self.args(lead, &path.args)
    }

    fn definition(&self, lead: &str, def: DefId, path: &Path) -> String {
        let program = self.names.program;
        let parent = |lead| self.names.path(program.parent(def)) + &self.args(lead, &path.parent_args);
        match &path.self_type {
            Some(ty) => format!("<{} as {}>::{}", self.ty(ty), parent(""), program.def(def).name),
            None if self.args(lead, &path.parent_args).is_empty() => self.names.path(def),
            None => format!("{}::{}", parent(lead), program.def(def).name),
        }
    }

    pub(super) fn args(&self, lead: &str, args: &GenericArgs) -> String {
        let lifetimes = args.lifetimes.iter().map(|&region| self.region(region));
        let bindings = args.bindings.iter().map(|binding| match &binding.ty {
            Some(ty) => format!("{}{} = {}", binding.name, self.args("", &binding.args), self.ty(ty)),
            None => {
                format!("{}{}: {}", binding.name, self.args("", &binding.args), self.bounds(&binding.bounds))
            }
        });
        angled(lead, lifetimes.chain(args.types.iter().map(|ty| self.ty(ty))).chain(bindings))
    }
}

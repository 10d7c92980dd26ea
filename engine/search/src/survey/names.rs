//! What code at the snippet's root has to write to name a definition or a type.

use std::collections::VecDeque;

use mutarium_ir::def::{Shape, Visibility};
use mutarium_ir::ty::without_lifetimes;
use mutarium_ir::{DefId, DefKind, Lang, Mutability, Name, Program, Ty, TyKind};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::catalogue::holes;

pub struct Names<'p> {
    program: &'p Program,
    root: DefId,
    /// The shortest path to each definition that is visible from the root.
    paths: FxHashMap<DefId, String>,
}

impl<'p> Names<'p> {
    pub fn new(program: &'p Program, root: DefId) -> Self {
        let mut names = Self { program, root, paths: FxHashMap::default() };
        let roots =
            [(root, ""), (program.lang(Lang::Prelude), ""), (mutarium_ir::CrateId::STD.root(), "std::")];
        let mut modules: VecDeque<(DefId, String)> =
            roots.map(|(module, prefix)| (module, prefix.to_owned())).into();
        let mut taken = [FxHashSet::default(), FxHashSet::default()];
        while let Some((module, prefix)) = modules.pop_front() {
            let DefKind::Module(contents) = &program.def(module).kind else { continue };
            let types = contents.types.iter().map(|(name, binding)| (name, false, binding));
            let mut bindings: Vec<_> =
                types.chain(contents.values.iter().map(|(name, binding)| (name, true, binding))).collect();
            bindings.sort_by_key(|(name, is_value, _)| (*name, *is_value));
            for (name, is_value, binding) in bindings {
                let path = format!("{prefix}{name}");
                // The root's own names shadow the prelude's.
                let is_usable = names.is_visible(binding.visibility)
                    && name != "_"
                    && taken[usize::from(is_value)].insert(Name::from(&path));
                if is_usable && !names.paths.contains_key(&binding.def) {
                    modules.push_back((binding.def, format!("{path}::")));
                    names.paths.insert(binding.def, path);
                }
            }
        }
        names
    }

    /// The definitions of the crate itself.
    pub fn own_defs(&self) -> impl Iterator<Item = DefId> + use<> {
        self.program.defs_of(self.root.krate())
    }

    pub fn is_visible(&self, visibility: Visibility) -> bool {
        self.program.is_visible(visibility, self.root)
    }

    pub fn path(&self, def: DefId) -> Option<&str> {
        self.paths.get(&def).map(String::as_str)
    }

    /// The type with `lifetime` wherever it needs one.
    pub fn ty(&self, ty: &Ty, lifetime: &str) -> Option<String> {
        let spaced = if lifetime.is_empty() { String::new() } else { format!("{lifetime} ") };
        Some(match ty.kind() {
            TyKind::Bool
            | TyKind::Char
            | TyKind::Int(_)
            | TyKind::Float(_)
            | TyKind::Str
            | TyKind::Const(_) => self.program.show(self.root).ty(ty),
            TyKind::Tuple(fields) => tuple(self.list(fields, lifetime)?.join(", "), fields.len()),
            TyKind::Array(element, length) => {
                format!("[{}; {}]", self.ty(element, lifetime)?, self.ty(length, lifetime)?)
            }
            TyKind::Slice(element) => format!("[{}]", self.ty(element, lifetime)?),
            TyKind::Ref(_, Mutability::Shared, target) => format!("&{spaced}{}", self.ty(target, lifetime)?),
            TyKind::Ref(_, Mutability::Mutable, target) => {
                format!("&{spaced}mut {}", self.ty(target, lifetime)?)
            }
            TyKind::Adt(def, arguments) => self.applied(*def, arguments, lifetime, "")?,
            TyKind::Dyn(shape, arguments) if shape.bindings.is_empty() && shape.markers.is_empty() => {
                format!("dyn {}", self.applied(shape.principal?, arguments, lifetime, "")?)
            }
            TyKind::Dyn(..)
            | TyKind::Never
            | TyKind::Ptr(..)
            | TyKind::FnDef(..)
            | TyKind::FnPtr(..)
            | TyKind::Closure(..)
            | TyKind::Param(_)
            | TyKind::Projection(..)
            | TyKind::Opaque(..)
            | TyKind::Lifetime(_)
            | TyKind::Infer(_)
            | TyKind::Error => return None,
        })
    }

    fn list(&self, types: &[Ty], lifetime: &str) -> Option<Vec<String>> {
        without_lifetimes(types).iter().map(|ty| self.ty(ty, lifetime)).collect()
    }

    /// The path, then `before_brackets` and the arguments if there are any.
    pub fn applied(
        &self,
        def: DefId,
        arguments: &[Ty],
        lifetime: &str,
        before_brackets: &str,
    ) -> Option<String> {
        Some(format!("{}{}", self.path(def)?, self.brackets(def, arguments, lifetime, before_brackets)?))
    }

    pub fn brackets(&self, def: DefId, arguments: &[Ty], lifetime: &str, before: &str) -> Option<String> {
        let lifetimes = self.program.def(def).generics.lifetimes.iter().filter(|_| !lifetime.is_empty());
        let all: Vec<String> =
            lifetimes.map(|_| lifetime.to_owned()).chain(self.list(arguments, lifetime)?).collect();
        Some(if all.is_empty() { String::new() } else { format!("{before}<{}>", all.join(", ")) })
    }

    /// A variant of `ty`, or the struct itself, with a hole for each field.
    pub fn literal(&self, ty: &Ty, variant: DefId) -> Option<String> {
        let TyKind::Adt(adt, arguments) = ty.kind() else { return None };
        let (program, details) = (self.program, self.program.variant(variant));
        let path = match self.path(variant).filter(|_| variant.is_std()) {
            Some(from_prelude) => from_prelude.to_owned(),
            None if program.adt(*adt).is_enum => {
                format!("{}::{}", self.applied(*adt, arguments, "", "::")?, program.def(variant).name)
            }
            None => self.applied(*adt, arguments, "", "::")?,
        };
        let named =
            details.fields.iter().enumerate().map(|(index, field)| format!("{}: ${index}", field.name));
        Some(match details.shape {
            Shape::Unit => path,
            Shape::Tuple => format!("{path}({})", holes(0..details.fields.len())),
            Shape::Named => format!("{path} {{ {} }}", named.collect::<Vec<_>>().join(", ")),
        })
    }
}

pub fn tuple(parts: String, count: usize) -> String {
    format!("({parts}{})", if count == 1 { "," } else { "" })
}

//! Finds the way among definitions: parents, members, generic parameters and the items that the compiler knows.

use crate::def::{Adt, Variant, Visibility};
use crate::hir::ClosureFlavor;
use crate::impls::{ImplGroup, TypeKey};
use crate::signature::Predicate;
use crate::{CrateId, DefId, DefKind, Lang, Program, Ty, TyKind, Tys};

impl Program {
    pub fn parent(&self, def: DefId) -> DefId {
        self.def(def).parent.unwrap_or(def)
    }

    /// The definition and all that enclose it, innermost first.
    pub fn ancestors(&self, def: DefId) -> impl Iterator<Item = DefId> {
        std::iter::successors(Some(def), |&def| self.def(def).parent)
    }

    pub fn is_visible(&self, visibility: Visibility, from: DefId) -> bool {
        match visibility {
            Visibility::Public => true,
            Visibility::Within(module) => self.ancestors(from).any(|ancestor| ancestor == module),
        }
    }

    /// The fix that imports the path into the module around `user`.
    pub fn import_fix(&self, user: DefId, path: String) -> Option<crate::Fix> {
        let is_named =
            |def: &DefId| matches!(&self.def(*def).kind, DefKind::Module(module) if !module.is_block);
        Some(crate::Fix::Import {
            at: *self.hir.module_starts.get(&self.ancestors(user).find(is_named)?)?,
            path,
        })
    }

    pub fn adt(&self, def: DefId) -> &Adt {
        let DefKind::Adt(adt) = &self.def(def).kind else { panic!("`{}` is not an ADT", self.def(def).name) };
        adt
    }

    pub fn variant(&self, def: DefId) -> &Variant {
        let DefKind::Variant(variant) = &self.def(def).kind else {
            panic!("`{}` is not a variant", self.def(def).name)
        };
        variant
    }

    /// Generic arguments in which each of the definition's parameters stands for itself.
    pub fn identity_args(&self, def: DefId) -> Tys {
        (0..self.def(def).generics.count() as u32).map(Ty::param).collect()
    }

    /// The definition that declares parameter `index` of `def`, and its position there.
    pub fn param_owner(&self, def: DefId, index: u32) -> Option<(DefId, usize)> {
        let owner = self.ancestors(def).find(|&owner| self.def(owner).generics.inherited <= index)?;
        let generics = &self.def(owner).generics;
        ((index as usize) < generics.count()).then_some((owner, (index - generics.inherited) as usize))
    }

    /// The function or constant that holds a closure. Any other definition is its own owner.
    pub fn body_owner(&self, def: DefId) -> DefId {
        if matches!(self.def(def).kind, DefKind::Closure) { self.parent(def) } else { def }
    }

    /// Whether a function has `#[track_caller]`, itself or where its trait declares it.
    pub fn tracks_caller(&self, def: DefId) -> bool {
        let has_attribute =
            |def| matches!(&self.def(def).kind, DefKind::Function(function) if function.tracks_caller);
        let declaration = || match self.def(self.def(def).parent?).kind {
            DefKind::Impl { of_trait, .. } => self.counterpart(of_trait?, def),
            _ => None,
        };
        has_attribute(def) || declaration().is_some_and(has_attribute)
    }

    /// Whether code that handles a value of the type can see or damage how values lie in memory.
    pub fn is_unsafe_type(&self, ty: &Ty) -> bool {
        match ty.kind() {
            TyKind::Ptr(..) => true,
            TyKind::Adt(def, _) if def.is_std() => *def == self.lang(Lang::NonNull),
            TyKind::Adt(def, _) => self.adt(*def).is_union,
            TyKind::FnPtr(header, _) => header.is_unsafe,
            TyKind::FnDef(def, _) => {
                matches!(&self.def(*def).kind, DefKind::Function(function) if function.header.is_unsafe)
            }
            _ => false,
        }
    }

    pub fn has_global_allocator(&self) -> bool {
        self.crate_ids().any(|id| self.global_allocator(id).is_some())
    }

    /// The static that the crate itself marks with `#[global_allocator]`.
    pub fn global_allocator(&self, krate: CrateId) -> Option<DefId> {
        let root = (self.def_count(krate) > 0).then(|| self.def(krate.root()))?;
        if let DefKind::Module(root) = &root.kind { root.global_allocator } else { None }
    }

    /// The function that has the symbol of a function in an `extern` block, in any crate.
    pub fn linked(&self, declared: DefId) -> Option<DefId> {
        let symbols = |krate: CrateId| match &self.def(krate.root()).kind {
            DefKind::Module(root) => &root.symbols[..],
            _ => &[],
        };
        let renamed = symbols(declared.krate()).iter().find(|&&(_, def)| def == declared);
        let symbol = renamed.map_or(&self.def(declared).name, |(symbol, _)| symbol);
        let has_body = |def| matches!(self.def(def).kind, DefKind::Function(function) if function.has_body);
        // Other tests' crates are other programs under Cargo, so the declaration's own crate goes first.
        // A program's function takes the place of the C library's.
        let others = self.crate_ids().filter(|&id| id != CrateId::STD && self.def_count(id) > 0);
        let crates = [declared.krate()].into_iter().chain(others).chain([CrateId::STD]);
        crates.flat_map(symbols).find(|(name, def)| name == symbol && has_body(*def)).map(|&(_, def)| def)
    }

    /// Whether it is a function, such as an `extern "C"` one, that a panic must not leave.
    pub fn stops_unwinding(&self, def: DefId) -> bool {
        matches!(self.def(def).kind, DefKind::Function(function) if !function.header.abi.may_unwind())
            && !def.is_std()
    }

    /// The `Drop` impl of a struct or enum.
    pub fn drop_impl(&self, ty: &Ty) -> Option<DefId> {
        let key = TypeKey::of(ty).filter(|key| matches!(key, TypeKey::Adt(_)))?;
        let mut impls = self.impls(ImplGroup::OfTrait(self.lang(Lang::Drop)));
        impls.find(|entry| entry.key == Some(key)).map(|entry| entry.def)
    }

    pub fn lang(&self, item: Lang) -> DefId {
        self.lang_items[item as usize]
    }

    /// Whether it is `Fn`, `FnMut` or `FnOnce`.
    pub fn is_call_trait(&self, def: DefId) -> bool {
        def == self.lang(Lang::Fn) || def == self.lang(Lang::FnMut) || def == self.lang(Lang::FnOnce)
    }

    /// Whether it is one of the call traits or their `async` forms, which are written as in `Fn(A) -> B`.
    pub fn takes_parentheses(&self, def: DefId) -> bool {
        self.is_call_trait(def)
            || [Lang::AsyncFn, Lang::AsyncFnMut, Lang::AsyncFnOnce].iter().any(|&item| self.lang(item) == def)
    }

    pub fn is_async_function(&self, def: DefId) -> bool {
        matches!(&self.def(def).kind, DefKind::Function(function) if function.is_async)
    }

    /// The body that holds the definition must have its types.
    pub fn is_async_block(&self, def: DefId) -> bool {
        matches!(self.def(def).kind, DefKind::Closure)
            && self.closure_type(def).is_some_and(|closure| closure.flavor == ClosureFlavor::AsyncBlock)
    }

    /// The type after a function's `->`, which for an `async` function is not the one in its signature.
    pub fn written_output(&self, function: DefId) -> Ty {
        let output = self.signature(function).ty();
        let awaited = |bound: &Predicate| match bound {
            Predicate::Projection { ty, .. } => Some(ty.clone()),
            Predicate::Trait(_) => None,
        };
        match output.kind() {
            TyKind::Opaque(future, _) if self.is_async_function(function) => {
                self.bounds(*future).promised.iter().find_map(awaited).unwrap_or_else(Ty::error)
            }
            _ => output,
        }
    }

    pub fn is_trait(&self, def: DefId) -> bool {
        matches!(self.def(def).kind, DefKind::Trait { .. })
    }

    /// A method, associated type or variant of a library item that the compiler knows.
    pub fn lang_member(&self, item: Lang, name: &str) -> DefId {
        let owner = self.def(self.lang(item));
        let member = match &owner.kind {
            DefKind::Adt(adt) => adt.variants.iter().copied().find(|&variant| self.def(variant).name == name),
            _ => owner.item(name),
        };
        member.unwrap_or_else(|| panic!("the library lacks `{}::{name}`", item.path()))
    }

    /// An impl's version of a trait's item. A type and a function may share a name.
    pub fn counterpart(&self, of_impl: DefId, item: DefId) -> Option<DefId> {
        let is_type = |def| matches!(self.def(def).kind, DefKind::AssocType);
        let named = self.def(of_impl).items().iter().filter(|(name, _)| *name == self.def(item).name);
        named.map(|&(_, own)| own).find(|&own| is_type(own) == is_type(item))
    }
}

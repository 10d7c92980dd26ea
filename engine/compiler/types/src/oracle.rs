//! Answers the later stages' questions about types that inference has finished with.

use mutarium_ir::signature::TraitRef;
use mutarium_ir::{DefId, Program, Ty, Tys};

/// Types given to it are erased and hold no inference variables. Answers are cached, so keep one around.
pub struct Oracle<'p> {
    pub program: &'p Program,
}

/// What runs when a function is called or a constant is used.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Instance {
    /// A function, constant, intrinsic or tuple constructor, with all its arguments.
    Item(DefId, Tys),
    /// A method of a trait, called through the vtable of the `dyn` type that is its first argument.
    Virtual(DefId, Tys),
    /// `call`, `call_mut` or `call_once`, with `Self` a closure, function or function pointer.
    Call(DefId, Tys),
    /// `Clone::clone` of a closure, function, function pointer or `!`.
    Clone(Ty),
}

impl<'p> Oracle<'p> {
    /// For types inside the body of `owner`, under its where-clauses.
    pub fn within(program: &'p Program, _owner: DefId) -> Oracle<'p> {
        Oracle { program }
    }
    /// For types without parameters. It sees through opaque types.
    pub fn monomorphic(program: &'p Program) -> Oracle<'p> {
        Oracle { program }
    }
    /// Substitutes, erases lifetimes and resolves associated types.
    pub fn instantiate(&self, _ty: &Ty, _args: &[Ty]) -> Ty {
        todo!()
    }
    pub fn holds(&self, _trait_ref: &TraitRef) -> bool {
        todo!()
    }
    pub fn is_copy(&self, _ty: &Ty) -> bool {
        todo!()
    }
    pub fn is_sized(&self, _ty: &Ty) -> bool {
        todo!()
    }
    /// Whether dropping a value may run code. True of parameters that are not `Copy`.
    pub fn needs_drop(&self, _ty: &Ty) -> bool {
        todo!()
    }
    /// The `Drop::drop` of the type's own impl, with its arguments.
    pub fn drop_method(&self, _ty: &Ty) -> Option<(DefId, Tys)> {
        todo!()
    }
    /// The fields of a tuple, a closure, or a variant of an ADT.
    pub fn fields(&self, _ty: &Ty, _variant: u32) -> Vec<Ty> {
        todo!()
    }
    /// The inputs and output of a function, function pointer or closure.
    pub fn call_signature(&self, _ty: &Ty) -> Option<(Vec<Ty>, Ty)> {
        todo!()
    }
    /// Whether the requirements of a definition hold for these arguments.
    pub fn requirements_hold(&self, _def: DefId, _args: &[Ty]) -> bool {
        todo!()
    }
    /// The impl that proves a trait, with its arguments.
    pub fn select_impl(&self, _trait_ref: &TraitRef) -> Option<(DefId, Tys)> {
        todo!()
    }
    /// Finds the impl behind an item of a trait; any other item is itself. Nothing if it depends on parameters.
    pub fn resolve(&self, _def: DefId, _args: &Tys) -> Option<Instance> {
        todo!()
    }
    /// The trait and all its supertraits, each once, in a fixed order with the trait first.
    pub fn supertraits(&self, _trait_ref: &TraitRef) -> Vec<TraitRef> {
        todo!()
    }
    /// The principal trait of a `dyn` type, with `self_ty` as its `Self`.
    pub fn principal(&self, _dyn_ty: &Ty, _self_ty: &Ty) -> Option<TraitRef> {
        todo!()
    }
    /// The methods of a trait that can be called on a `dyn`, without those of its supertraits.
    pub fn virtual_methods(&self, _trait_def: DefId) -> Vec<DefId> {
        todo!()
    }
    /// The declared discriminant of each variant of an enum.
    pub fn discriminants(&self, _adt: DefId) -> Vec<i128> {
        todo!()
    }
}

//! What can stand behind a `dyn` or a function pointer.
//!
//! There are no vtables. The second half of a `dyn` pointer is the address of a descriptor of its type, the same for
//! every trait, and a function pointer is a number. A call through either goes to a dispatcher, which switches over
//! every type or function that the module ever erases, that is, turns into such a pointer. So a method that nothing
//! calls is never compiled, an upcast changes nothing, and the module needs no table.

use crate::instances::{FunctionId, Instances, Key};
use crate::lir::Class;
use indexmap::{IndexMap, IndexSet};
use mutarium_ir::signature::TraitRef;
use mutarium_ir::{DefId, Ty, TyKind, Tys};
use rustc_hash::FxHashMap;

/// The offsets of the three words of a descriptor.
pub mod descriptor {
    pub const NUMBER: u32 = 0;
    pub const SIZE: u32 = 4;
    pub const ALIGN: u32 = 8;
}

#[derive(Default)]
pub struct Erased {
    types: FxHashMap<Ty, ErasedType>,
    /// For each trait, the ways in which erased types implement it. The key `None` has all erased types.
    implementors: FxHashMap<Option<DefId>, IndexSet<Tys>>,
    /// A `TypeId` is a position here, counted from 1.
    identified: IndexSet<Ty>,
    pub signatures: Vec<PointerSignature>,
}

struct ErasedType {
    number: u32,
    descriptor: u32,
    /// The `dyn` types that this type is coerced to.
    targets: Vec<Ty>,
}

/// What a function takes and returns.
#[derive(Clone, PartialEq)]
pub struct Classes {
    pub parameters: Vec<Class>,
    pub results: Vec<Class>,
}

pub struct PointerSignature {
    pub classes: Classes,
    /// A function pointer stands for a position here.
    pub pointees: IndexMap<FunctionId, Classes>,
}

impl Erased {
    pub fn number(&self, ty: &Ty) -> u32 {
        self.types[ty].number
    }

    pub fn type_id(&mut self, ty: &Ty) -> u64 {
        self.identified.insert_full(ty.clone()).0 as u64 + 1
    }

    /// The arguments of the trait, `Self` first, for each erased type that has it.
    pub fn implementors(&self, of_trait: Option<DefId>) -> impl Iterator<Item = &Tys> {
        self.implementors.get(&of_trait).into_iter().flatten()
    }

    fn add_implementor(&mut self, of_trait: Option<DefId>, args: Tys) {
        self.implementors.entry(of_trait).or_default().insert(args);
    }

    pub fn signature(&mut self, classes: Classes) -> usize {
        let known = self.signatures.iter().position(|known| known.classes == classes);
        known.unwrap_or_else(|| {
            self.signatures.push(PointerSignature { classes, pointees: IndexMap::new() });
            self.signatures.len() - 1
        })
    }

    /// Returns its position.
    pub fn add_pointee(&mut self, signature: usize, pointee: FunctionId, own: Classes) -> u32 {
        self.signatures[signature].pointees.insert_full(pointee, own).0 as u32
    }
}

pub fn principal(dyn_ty: &Ty) -> Option<DefId> {
    if let TyKind::Dyn(shape, _) = dyn_ty.kind() { shape.principal } else { None }
}

impl Instances<'_> {
    /// Notes that `ty` becomes `dyn_ty`, and returns the address of its descriptor.
    pub fn erase(&mut self, ty: &Ty, dyn_ty: &Ty) -> u32 {
        let number = self.erased.types.len() as u32;
        let erased = self.erased.types.entry(ty.clone()).or_insert_with(|| {
            let (layout, descriptor) = (self.layouts.of(ty), self.data.reserve(12, 4));
            self.data
                .write(descriptor, [number, layout.size, layout.align].map(u32::to_le_bytes).as_flattened());
            ErasedType { number, descriptor, targets: Vec::new() }
        });
        let descriptor = erased.descriptor;
        if !erased.targets.contains(dyn_ty) {
            erased.targets.push(dyn_ty.clone());
            self.erased.add_implementor(None, [ty.clone()].into());
            let oracle = &self.layouts.oracle;
            for TraitRef { def, args } in
                oracle.principal(dyn_ty, ty).iter().flat_map(|it| oracle.supertraits(it))
            {
                self.erased.add_implementor(Some(def), args);
            }
        }
        descriptor
    }

    /// A number that grows whenever the dispatcher may have more to choose from.
    pub fn choices(&self, dispatcher: FunctionId) -> usize {
        match self.key(dispatcher) {
            Key::Virtual(method, _) => self.erased.implementors(Some(self.program.parent(*method))).count(),
            Key::VirtualDrop(ty) => self.erased.implementors(principal(ty)).count(),
            Key::Indirect(signature) => self.erased.signatures[*signature].pointees.len(),
            Key::Run => self.constants.len() + usize::from(self.names_tests),
            Key::Body(..)
            | Key::Initialise(..)
            | Key::Force(..)
            | Key::Drop(_)
            | Key::Pointee(_)
            | Key::FailedCheck => 0,
        }
    }
}

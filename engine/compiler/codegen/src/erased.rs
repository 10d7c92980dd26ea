//! What can stand behind a `dyn` or a function pointer.
//!
//! There are no vtables. The second half of a `dyn` pointer is the address of a descriptor of its type, the
//! same for every trait, and a function pointer is a number. A call through either goes to a dispatcher that
//! switches over all that the module ever erases. So a method that nothing calls is never compiled, an upcast
//! changes nothing, and the module needs no table.

use crate::instances::{FunctionId, Instances, Key};
use crate::lir::Class;
use mutarium_ir::signature::TraitRef;
use mutarium_ir::{DefId, Ty, TyKind, Tys};
use rustc_hash::{FxHashMap, FxHashSet};

/// The offsets of the three words of a descriptor.
pub mod descriptor {
    pub const NUMBER: u32 = 0;
    pub const SIZE: u32 = 4;
    pub const ALIGN: u32 = 8;
}

#[derive(Default)]
pub struct Erased {
    /// The number of each type, and the address of its descriptor.
    types: FxHashMap<Ty, (u32, u32)>,
    coercions: FxHashSet<(Ty, Ty)>,
    /// For each trait, the ways in which erased types implement it. Under nothing are all the types.
    implementors: FxHashMap<Option<DefId>, Vec<Tys>>,
    type_ids: FxHashMap<Ty, u64>,
    pub signatures: Vec<PointerSignature>,
}

pub struct PointerSignature {
    pub parameters: Vec<Class>,
    pub results: Vec<Class>,
    /// A function pointer is a position here, counted from 1.
    pub pointees: Vec<FunctionId>,
}

impl Erased {
    pub fn number(&self, ty: &Ty) -> u32 {
        self.types[ty].0
    }

    pub fn type_id(&mut self, ty: &Ty) -> u64 {
        let next = self.type_ids.len() as u64 + 1;
        *self.type_ids.entry(ty.clone()).or_insert(next)
    }

    /// The arguments of the trait, `Self` first, for each erased type that has it.
    pub fn implementors(&self, of_trait: Option<DefId>) -> &[Tys] {
        self.implementors.get(&of_trait).map_or(&[], |all| all)
    }

    pub fn signature(&mut self, parameters: Vec<Class>, results: Vec<Class>) -> usize {
        let known = self
            .signatures
            .iter()
            .position(|known| known.parameters == parameters && known.results == results);
        known.unwrap_or_else(|| {
            self.signatures.push(PointerSignature { parameters, results, pointees: Vec::new() });
            self.signatures.len() - 1
        })
    }

    pub fn function_pointer(&mut self, signature: usize, pointee: FunctionId) -> u32 {
        let pointees = &mut self.signatures[signature].pointees;
        let position = pointees.iter().position(|&known| known == pointee).unwrap_or_else(|| {
            pointees.push(pointee);
            pointees.len() - 1
        });
        position as u32 + 1
    }
}

pub fn principal(dyn_ty: &Ty) -> Option<DefId> {
    if let TyKind::Dyn(shape, _) = dyn_ty.kind() { shape.principal } else { None }
}

impl Instances<'_> {
    /// Notes that `ty` becomes `dyn_ty`, and returns the address of its descriptor.
    pub fn erase(&mut self, ty: &Ty, dyn_ty: &Ty) -> u32 {
        if !self.erased.types.contains_key(ty) {
            let layout = self.layouts.of(ty);
            let number = self.erased.types.len() as u32;
            let address = self.data.reserve(12, 4);
            self.data
                .write(address, [number, layout.size, layout.align].map(u32::to_le_bytes).as_flattened());
            self.erased.types.insert(ty.clone(), (number, address));
            self.erased.implementors.entry(None).or_default().push([ty.clone()].into());
        }
        if self.erased.coercions.insert((ty.clone(), dyn_ty.clone())) {
            let oracle = &self.layouts.oracle;
            for TraitRef { def, args } in
                oracle.principal(dyn_ty, ty).iter().flat_map(|it| oracle.supertraits(it))
            {
                let known = self.erased.implementors.entry(Some(def)).or_default();
                if !known.contains(&args) {
                    known.push(args);
                }
            }
        }
        self.erased.types[ty].1
    }

    /// A number that grows whenever the dispatcher may have more to choose from.
    pub fn choices(&self, dispatcher: FunctionId) -> usize {
        match self.key(dispatcher) {
            Key::Virtual(method, _) => self.erased.implementors(Some(self.program.parent(*method))).len(),
            Key::VirtualDrop(ty) => self.erased.implementors(principal(ty)).len(),
            Key::Indirect(signature) => self.erased.signatures[*signature].pointees.len(),
            Key::Run => self.constants.len(),
            Key::Body(..) | Key::Initialise(..) | Key::Force(..) | Key::Drop(_) | Key::Pointee(_) => 0,
        }
    }
}

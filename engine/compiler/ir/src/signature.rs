//! The types and bounds of definitions, in terms of their own generic parameters and with their lifetimes.

use crate::ty::{map_all, substitute_all};
use crate::{DefId, Region, Ty, Tys};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Signature {
    pub kind: SignatureKind,
    /// One for each of the definition's own generic parameters.
    pub params: Vec<ParamSignature>,
    /// How many lifetimes are elided in a function's inputs or an impl's header.
    pub elided_lifetimes: u32,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub enum SignatureKind {
    #[default]
    None,
    /// An alias, a constant, a static, or an associated type in an impl.
    Type(Ty),
    /// A function, or a variant: its fields are the inputs and its ADT is the output.
    Function {
        inputs: Vec<Ty>,
        output: Ty,
    },
    Impl {
        self_ty: Ty,
        trait_ref: Option<TraitRef>,
    },
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct ParamSignature {
    pub default: Option<Ty>,
    pub const_ty: Option<Ty>,
}

impl Signature {
    /// The type of an alias or constant, the `Self` of an impl, or the output of a function or variant.
    pub fn ty(&self) -> Ty {
        match &self.kind {
            SignatureKind::Type(ty)
            | SignatureKind::Function { output: ty, .. }
            | SignatureKind::Impl { self_ty: ty, .. } => ty.clone(),
            SignatureKind::None => Ty::error(),
        }
    }

    /// The inputs of a function, or the fields of a variant.
    pub fn inputs(&self) -> &[Ty] {
        match &self.kind {
            SignatureKind::Function { inputs, .. } => inputs,
            SignatureKind::None | SignatureKind::Type(_) | SignatureKind::Impl { .. } => &[],
        }
    }

    pub fn trait_ref(&self) -> Option<&TraitRef> {
        match &self.kind {
            SignatureKind::Impl { trait_ref, .. } => trait_ref.as_ref(),
            SignatureKind::None | SignatureKind::Type(_) | SignatureKind::Function { .. } => None,
        }
    }
}

/// `args[0]: def<args[1..]>`
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct TraitRef {
    pub def: DefId,
    pub args: Tys,
}

impl TraitRef {
    pub fn new(def: DefId, args: impl Into<Tys>) -> TraitRef {
        TraitRef { def, args: args.into() }
    }

    pub fn substitute(&self, args: &[Ty]) -> TraitRef {
        TraitRef { def: self.def, args: substitute_all(&self.args, args) }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Predicate {
    Trait(TraitRef),
    /// The associated type `item<args>` is `ty`.
    Projection {
        item: DefId,
        args: Tys,
        ty: Ty,
    },
}

impl Predicate {
    pub fn args(&self) -> &Tys {
        match self {
            Predicate::Trait(TraitRef { args, .. }) | Predicate::Projection { args, .. } => args,
        }
    }

    pub fn substitute(&self, with: &[Ty]) -> Predicate {
        match self {
            Predicate::Trait(trait_ref) => Predicate::Trait(trait_ref.substitute(with)),
            Predicate::Projection { item, args, ty } => Predicate::Projection {
                item: *item,
                args: substitute_all(args, with),
                ty: ty.substitute(with),
            },
        }
    }

    pub fn map(&self, map: &mut dyn FnMut(&Ty) -> Ty) -> Predicate {
        let args = map_all(self.args(), map);
        match self {
            Predicate::Trait(trait_ref) => Predicate::Trait(TraitRef { def: trait_ref.def, args }),
            Predicate::Projection { item, ty, .. } => {
                Predicate::Projection { item: *item, args, ty: map(ty) }
            }
        }
    }
}

/// The bounds that a definition requires and promises, without those of its parent.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Bounds {
    /// What a user of the definition must prove. A trait's supertraits are among them.
    pub required: Vec<Predicate>,
    /// What holds of an associated type in a trait, or of an opaque type.
    pub promised: Vec<Predicate>,
    /// A type or a lifetime, and a lifetime that it outlives.
    pub outlives: Vec<(Ty, Region)>,
}

//! The data that the compiler's stages hand to each other.
//!
//! Source text becomes [`hir`], inference turns each body into a [`typed`] tree, and lowering turns that into
//! [`mir`]. A [`Program`] holds them all and computes each on first use.

pub mod crates;
pub mod cursor;
pub mod def;
pub mod diagnostic;
mod gaps;
mod header;
pub mod hir;
pub mod image;
pub mod impls;
pub mod lang;
pub mod limits;
mod lookup;
pub mod mir;
pub mod operator;
pub mod plan;
pub mod procedural;
pub mod program;
pub mod show;
pub mod signature;
pub mod source;
pub mod stage;
pub mod ty;
pub mod typed;
pub mod value;

pub use crates::{Crate, CrateId};
pub use def::{Def, DefId, DefKind};
pub use diagnostic::{Diagnostic, Fix, Level, typing_errors};
pub use header::{Abi, FnHeader};
pub use image::{Image, Library, PartPlan, WrittenImage};
pub use lang::Lang;
pub use operator::{BinaryOp, LogicalOp, Precedence, UnaryOp};
pub use plan::{CratePlan, Role};
pub use program::Program;
pub use source::{Edition, MacroCall, Origin, Sources, Span, is_name_character};
pub use ty::{FloatTy, IntTy, Mutability, Region, Ty, TyKind, Tys};

pub type Name = smol_str::SmolStr;
